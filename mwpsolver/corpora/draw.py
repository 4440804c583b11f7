"""DRAW-1K (Upadhyay and Chang): algebra problems, most with two equations."""

import json
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.downloads import Repository, locate
from mwpsolver.corpora.singleeq import problem_from_record
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Leaf, Slot, Unknown, fill, map_leaves
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity
from mwpsolver.support.errors import ConfigError

ROBAIDEK_REPOSITORY = Repository(
    "BenRobaidek/nn_math_solver_clean", "1a81f0e156ead1e0122455db37ba622881fd4334"
)
_PROBLEMS = ROBAIDEK_REPOSITORY.file(
    "draw/draw.json",
    "ms_draw/data/input/draw.json",
    "2cd6712178633730ca13fe10769d83dd129dbb873d97f2e2c436bca2c68404e2",
)
_TRAIN = ROBAIDEK_REPOSITORY.file(
    "draw/train.txt",
    "ms_draw/data/input/train.txt",
    "24f1ead8d45e2a85b3931354bca13903da0f208863aee660931d7b2470c85364",
)
_VALID = ROBAIDEK_REPOSITORY.file(
    "draw/val.txt",
    "ms_draw/data/input/val.txt",
    "708b675588b98d84c256aa787140c4e34528802f1ce5a72494ab0c7188e1fa7e",
)
_TEST = ROBAIDEK_REPOSITORY.file(
    "draw/test.txt",
    "ms_draw/data/input/test.txt",
    "3abc7f65a2ab2cd2d2cdad5c6f1d253255f3eb79505927ace54e68cdf1051360",
)


class Draw(Corpus):
    """DRAW-1K, in its official training, validation and test parts.

    Args:
        numbers: `extracted` finds the numbers in the raw text. `annotated` gives a problem only
            the numbers that the data set marks as its equations' coefficients. It does so at test
            time too, as Robaidek et al. do.
    """

    name = "draw"
    files = (_PROBLEMS, _TRAIN, _VALID, _TEST)
    protocol = "official split"

    def __init__(self, numbers: str = "extracted") -> None:
        if numbers not in ("extracted", "annotated"):
            raise ConfigError(f"data.numbers must be extracted or annotated, not {numbers!r}")
        self.numbers = numbers

    def read(self) -> list[Problem]:
        """Read each problem once, with its numbers extracted or annotated as `numbers` says."""
        records = json.loads(locate(_PROBLEMS).read_bytes())
        by_id = {record["iIndex"]: record for record in records}  # the file has one problem twice
        if self.numbers == "annotated":
            return [_with_annotated_numbers(record) for record in by_id.values()]
        return [problem_from_record(record) for record in by_id.values()]

    def split(self, fold: int) -> Split:
        """Return the official parts, whatever `fold` is."""
        valid, test = (locate(file).read_text().split() for file in (_VALID, _TEST))
        return split_by_ids(self.problems, test, valid)


def _with_annotated_numbers(record: dict[str, Any]) -> Problem:
    """Make a problem whose quantities are the numbers that the record aligns with its template.

    The template names its coefficients by letters, as in `a*m+b*n=c`. Slot 0 is the number aligned
    with `a`, slot 1 that with `b`, and so on.
    """
    tokens = tuple(record["sQuestion"].split())
    sentence_starts = [0, *(at + 1 for at, token in enumerate(tokens) if token in (".", "?", "!"))]
    aligned = sorted(record["Alignment"], key=lambda number: number["coeff"])
    quantities = []
    for number in aligned:
        position = sentence_starts[number["SentenceId"]] + number["TokenId"]
        # Some values went through single precision: a dime is 0.10000000149.
        value = Fraction(str(number["Value"])).limit_denominator(10_000)
        quantities.append(Quantity(value, tokens[position], position))
    slots: dict[Leaf, Leaf] = {
        Unknown(number["coeff"]): Slot(at) for at, number in enumerate(aligned)
    }
    with_letters = parse(";".join(record["Template"]))
    template = standardise(map_leaves(with_letters, lambda leaf: slots.get(leaf, leaf)))
    problem = Problem(str(record["iIndex"]), record["sQuestion"], tokens, tuple(quantities))
    return replace(
        problem,
        answer=parse_answer(record["lSolutions"]),
        equation=fill(template, problem.values),
        template=template,
    )
