"""What every data set provides."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from mwpsolver.corpora.downloads import PublishedFile, locate
from mwpsolver.corpora.problem_cache import cached_problems
from mwpsolver.corpora.splits import Split, hold_out, seeded_fold
from mwpsolver.equations.parser import parse
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.binding import spell_mixed_numbers
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError, EquationError, ProblemError
from mwpsolver.support.storage import digest, file_digest

_TEST_FRACTION = 0.2


class Corpus(ABC):
    """A data set. A subclass needs a `name` and `read`:

        class Homework(Corpus):
            name = "homework"

            def read(self):
                return [published_problem(1, "Ana has 9 figs and eats 2. How many?", "9-2", 7)]

    A seeded fifth is then its test part. Set `folds` for cross-validation, or give it a `split`
    and a `protocol` of its own.
    """

    name: ClassVar[str]
    """Saved with every result."""
    files: ClassVar[tuple[PublishedFile, ...]] = ()
    """What it downloads; `locate(file)` gives the path of each."""
    folds: int = 1
    numbers: str = "extracted"
    """`annotated` when the data set, and not the text alone, says which number fills a slot."""

    @abstractmethod
    def read(self) -> list[Problem]:
        """All problems, each with an id of its own. Callers use `problems`, which reads once."""

    def split(self, fold: int) -> Split:
        """The parts of a fold. Where `valid` is empty, the caller cuts one from `train`."""
        if self.folds > 1:
            return seeded_fold(self.problems, fold, self.folds)
        train, test = hold_out(self.problems, _TEST_FRACTION, seed=0)
        return Split(train, [], test)

    @property
    def protocol(self) -> str:
        """How the test part is chosen, in words; it is saved with every result."""
        if type(self).split is not Corpus.split:
            return "the data set's own split"
        return f"{self.folds} seeded folds" if self.folds > 1 else "a seeded fifth"

    @property
    def skipped_rows(self) -> int:
        """How many rows `read` left out as faulty."""
        return 0

    def paths(self) -> list[Path]:
        """The files that it reads, downloaded if need be."""
        return [locate(file) for file in self.files]

    @cached_property
    def checksum(self) -> str:
        """Tells results on different data apart. It follows the files, or else the problems."""
        if paths := self.paths():
            return digest(*map(file_digest, paths))
        return digest(
            *(
                (problem.id, problem.text, problem.answer, problem.equation, problem.tags)
                for problem in self.problems
            )
        )

    @cached_property
    def problems(self) -> list[Problem]:
        module = type(self).__module__
        has_key = type(self).checksum is not Corpus.checksum or self.paths()
        # We cannot tell when someone else's reader has changed, and a checksum that is made from
        # the problems cannot be the key to find them by.
        if not module.startswith("mwpsolver.") or not has_key:
            return self._read_distinct()
        key = self.checksum, self.numbers
        return cached_problems(self.name, module, key, self._read_distinct)

    def _read_distinct(self) -> list[Problem]:
        """Parts are cut by id, so a repeated one would move problems between them unnoticed."""
        problems = list(self.read())
        if not problems:
            raise DataError(f"{self.name} has no problems")
        [(id, count)] = Counter(problem.id for problem in problems).most_common(1)
        if count > 1:
            raise DataError(f"{self.name} has {count} problems with the id {id!r}; ids must differ")
        return problems


def published_problem(
    id: object,
    text: str,
    equation: str | None,
    answer: object,
    tags: Mapping[str, object] | None = None,
) -> Problem:
    """A problem as a data set gives it. One with an unreadable equation stays, and is counted.

    `equation` is such as `9-2` or `x+2=9`, or None. `answer` is a number, a text such as `3/4`,
    or a list with one for each unknown. Accuracy is broken down by `tags`, such as `{"grade": 3}`.
    """
    tree, failure = None, None
    try:
        tree = None if equation is None else parse(spell_mixed_numbers(equation, text))
    except EquationError as error:
        failure = str(error)
    try:
        problem = Problem.from_text(text.strip(), str(id), parse_answer(answer), tree)
    except ProblemError as error:
        raise ProblemError(f"problem {id}: {error}") from error
    if not failure and not tags:
        return problem
    pairs = tuple((name, str(value)) for name, value in (tags or {}).items())
    return replace(problem, equation_error=failure, tags=pairs)
