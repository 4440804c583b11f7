"""The base class of data sets, and the function that makes their labelled problems."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import ClassVar

from mwpsolver.corpora.downloads import PublishedFile, locate
from mwpsolver.corpora.problem_cache import cached
from mwpsolver.corpora.splits import Split, hold_out, seeded_fold
from mwpsolver.equations.parser import parse
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.binding import spell_mixed_numbers
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError, EquationError, ProblemError
from mwpsolver.support.storage import digest, file_digest

_TEST_FRACTION = 0.2


class Corpus(ABC):
    """A data set is a list of problems and a way to split them into parts.

    A subclass needs a `name` and `read`:

        class Homework(Corpus):
            name = "homework"

            def read(self):
                return [published_problem(1, "Ana has 9 figs and eats 2. How many?", "9-2", 7)]

    A random fifth, drawn with a fixed seed, is then its test part. Set `folds` for
    cross-validation, or override `split` and `protocol`.
    """

    name: ClassVar[str]
    """The name that `data=` and the reports use. It is saved with every result."""
    files: ClassVar[tuple[PublishedFile, ...]] = ()
    """The files to download. `locate(file)` gives the path of each."""
    folds: int = 1
    """The number of cross-validation folds, or 1 for a single fixed split."""
    numbers: str = "extracted"
    """`extracted` if numbers are found in the text; `annotated` if the data set points at them."""

    @abstractmethod
    def read(self) -> list[Problem]:
        """Read all problems, each with a unique id. Callers use `problems`, which reads once."""

    def split(self, fold: int) -> Split:
        """Split the problems into the training, validation and test parts of fold number `fold`.

        `fold` counts from 0. A data set without an official validation part leaves that part
        empty, and `Folds` then takes one from the training part.
        """
        if self.folds > 1:
            return seeded_fold(self.problems, fold, self.folds)
        train, test = hold_out(self.problems, _TEST_FRACTION, seed=0)
        return Split(train, [], test)

    @property
    def protocol(self) -> str:
        """The words that say how the test part is chosen. They are saved with every result."""
        if type(self).split is not Corpus.split:
            return "the data set's own split"
        return f"{self.folds} seeded folds" if self.folds > 1 else "a seeded fifth"

    @property
    def skipped_rows(self) -> int:
        """The number of faulty rows that `read` left out."""
        return 0

    def paths(self) -> list[Path]:
        """Return the paths of the data set's files, and download those that are missing."""
        return [locate(file) for file in self.files]

    @cached_property
    def checksum(self) -> str:
        """A hash of the files, or of the problems if there are none, that identifies the data."""
        if paths := self.paths():
            return digest(*map(file_digest, paths))
        contents = attrgetter("id", "text", "answer", "equation", "tags")
        return digest(*map(contents, self.problems))

    @cached_property
    def problems(self) -> list[Problem]:
        """All the problems, read once. Built-in data sets with files also cache them on disk."""
        is_built_in = type(self).__module__.startswith("mwpsolver.")
        # We cannot tell when someone else's reader has changed, and a checksum that is made from
        # the problems cannot be the key to find them by.
        if not is_built_in or not self.paths():
            return self._read_and_check_ids()
        return cached(self.name, (self.checksum, self.numbers), self._read_and_check_ids)

    def _read_and_check_ids(self) -> list[Problem]:
        """Call `read`, and refuse an empty data set or a repeated id, since parts are cut by id."""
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
    """Make a problem from a text and its gold labels, as a data set gives them.

    An equation that cannot be parsed raises nothing. The problem keeps its answer, so that it
    still counts in the accuracy, and its `equation_error` says what is wrong.

    Args:
        id: A value whose `str` is unique within the data set.
        text: The story and its question.
        equation: The gold equation, such as `9-2` or `x+2=9`, or None.
        answer: A number, a text such as `3/4`, or a list with a value for each unknown.
        tags: Categories to break accuracy down by, such as `{"grade": 3}`.

    Raises:
        ProblemError: The text or the answer cannot be read.
    """
    tree, equation_error = None, None
    try:
        tree = None if equation is None else parse(spell_mixed_numbers(equation, text))
    except EquationError as error:
        equation_error = str(error)
    try:
        problem = Problem.from_text(text.strip(), str(id), parse_answer(answer), tree)
    except ProblemError as error:
        raise ProblemError(f"problem {id}: {error}") from error
    if not equation_error and not tags:
        return problem
    pairs = tuple((name, str(value)) for name, value in (tags or {}).items())
    return replace(problem, equation_error=equation_error, tags=pairs)
