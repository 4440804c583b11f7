"""Twins: problems with the same wording, which make a test part easier than it looks."""

import hashlib
import re
from collections.abc import Container, Iterable

from mwpsolver.problems.cleaning.edits import EditedText
from mwpsolver.problems.cleaning.numbering import MARKS, start_of_problem
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support.errors import ProblemError


def twin_key(problem: Problem) -> int:
    """Hash the words of `problem`, so that twins get the same key.

    Twins are problems that differ only in numbers, case, spacing and punctuation.
    """
    wording = "".join(masked_words(problem)).encode()
    return int.from_bytes(hashlib.blake2b(wording, digest_size=7).digest())


def has_twin(problem: Problem, stored_keys: Container[int]) -> bool:
    """Tell whether `problem` has a twin among the `twin_key`s that a checkpoint stores.

    Older checkpoints hashed a text with its markup, choices and instructions, so that is tried too.
    """
    if twin_key(problem) in stored_keys:
        return True
    if problem.cleaned is None:
        return False
    text = re.sub(rf"{MARKS}\s*\Z", "", problem.text[start_of_problem(problem.text) :])
    try:
        uncleaned = Problem(problem.id, text, *tokenize(EditedText.of(text)))
    except ProblemError:  # with the numbers of its markup it has too many, so no run had it
        return False
    return twin_key(uncleaned) in stored_keys


def without_twins(problems: Iterable[Problem], others: Iterable[Problem]) -> list[Problem]:
    """Return the problems that have no twin among `others`."""
    keys = set(map(twin_key, others))
    return [problem for problem in problems if twin_key(problem) not in keys]


def masked_words(problem: Problem) -> list[str]:
    """Drop punctuation and case, and mask numbers: `Al has 3.` gives `al`, `has` and `#`."""
    numbers = {quantity.position for quantity in problem.quantities}
    return [
        "#" if at in numbers or token[0].isdigit() else token.lower()
        for at, token in enumerate(problem.tokens)
        if at in numbers or token[0].isalnum()
    ]
