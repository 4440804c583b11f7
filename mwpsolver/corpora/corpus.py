"""What every data set provides."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import ClassVar

from filelock import FileLock

from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.splits import Split
from mwpsolver.equations.parser import parse
from mwpsolver.errors import EquationError
from mwpsolver.garbage import collector_paused
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.binding import spell_mixed_numbers
from mwpsolver.problems.problem import Problem
from mwpsolver.storage import cache_folder, digest, file_digest, replace_atomically


class Corpus(ABC):
    """A data set. A subclass names its files, reads its problems and cuts its folds."""

    name: ClassVar[str]
    files: ClassVar[tuple[str, ...]] = ()
    folds: int = 1
    numbers: str = "extracted"
    """`annotated` when the data set, and not the text alone, says which number fills a slot."""

    @property
    @abstractmethod
    def protocol(self) -> str:
        """How the test part is chosen, in words; it is saved with every result."""

    @property
    def skipped_rows(self) -> int:
        return 0

    @abstractmethod
    def read(self) -> list[Problem]: ...

    @abstractmethod
    def split(self, fold: int) -> Split:
        """The published parts. Where `valid` is empty, the caller cuts one from `train`."""

    def paths(self) -> list[Path]:
        return [locate(name) for name in self.files]

    @cached_property
    def checksum(self) -> str:
        return digest(*map(file_digest, self.paths()))

    @cached_property
    def problems(self) -> list[Problem]:
        if not type(self).__module__.startswith("mwpsolver."):
            return self.read()  # we cannot tell when someone else's reader has changed
        key = digest(self.checksum, self.numbers, _reader_digest())[:24]
        return _cached(cache_folder("problems") / f"{self.name}-{key}.pickle", self.read)


def published_problem(id: object, text: str, equation: str, answer: object) -> Problem:
    """A problem of a public data set. One with an unreadable equation stays, and is counted."""
    try:
        tree, failure = parse(spell_mixed_numbers(equation, text)), None
    except EquationError as error:
        tree, failure = None, str(error)
    problem = Problem.from_text(text.strip(), str(id), parse_answer(answer), tree)
    return replace(problem, equation_error=failure) if failure else problem


@cache
def _reader_digest() -> str:
    """A checksum of all code that shapes a problem, so that no edit meets a stale cache."""
    package = Path(__file__).parents[1]
    folders = ("equations", "problems", "corpora")
    code = sorted(path for name in folders for path in (package / name).rglob("*.py"))
    return digest(*map(file_digest, code), *map(version, ("rjieba", "text2num", "cn2an")))


def _cached(path: Path, read: Callable[[], list[Problem]]) -> list[Problem]:
    with collector_paused(), FileLock(f"{path}.lock"):
        try:
            return pickle.loads(path.read_bytes())  # our own file, in the user's own cache
        except (OSError, EOFError, pickle.UnpicklingError):
            problems = read()
            with replace_atomically(path) as file:
                pickle.dump(problems, file)
            return problems
