"""The bundled sets of model-written problems, none of which is a benchmark."""

import csv
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.splits import Split, hold_out, partition
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem

_STARTER_FILE = Path(__file__).with_name("starter.jsonl")

_WRITTEN_FOLDER = Path(__file__).with_name("written")
_HARD_FILE = Path(__file__).with_name("written_hard.tsv")


class Starter(Corpus):
    """A small bundled set of 760 model-written problems, with a seeded tenth for the test."""

    name = "starter"
    protocol = "a seeded tenth of model-written problems; no benchmark"

    def paths(self) -> list[Path]:
        """Return the bundled `starter.jsonl`."""
        return [_STARTER_FILE]

    def read(self) -> list[Problem]:
        """Read one problem from each line of the bundled file."""
        lines = _STARTER_FILE.read_text(encoding="utf-8").splitlines()
        return [published_problem(**json.loads(line)) for line in lines]

    def split(self, fold: int) -> Split:
        """Test on a tenth that is drawn with a fixed seed. The validation part is empty."""
        train, test = hold_out(self.problems, 0.1, seed=0)
        return Split(train, [], test)


class Written(Corpus):
    """The bundled model-written problems, each tagged with its `kind`.

    There is a training part and a validation part, but no test part. Some problems cannot be
    answered, on purpose: they have an empty `Answer` and no equation.
    """

    name = "written"
    protocol = "model-written problems with a validation part and no test part; no benchmark"

    def paths(self) -> list[Path]:
        """Return the bundled TSV files, in the order of their names."""
        return sorted(_WRITTEN_FOLDER.glob("*.tsv"))

    def read(self) -> list[Problem]:
        """Read all the files. An id names its file and row, as `valid-1` does."""
        return [problem for path in self.paths() for problem in _read_file(path)]

    def split(self, fold: int) -> Split:
        """Validate on the problems of `valid.tsv`, and train on the rest."""
        ids = {problem.id for problem in self.problems if problem.id.startswith("valid")}
        return Split(*partition(self.problems, ids), [])


class WrittenHard(Corpus):
    """A second validation set of 600 model-written problems, written apart from all training text.

    Its tag `group` names six hundreds: worksheets, wordy stories, chains, algebra, tricky wording,
    and texts with no answer.
    """

    name = "written_hard"
    protocol = "model-written problems for validation alone; no benchmark"

    def paths(self) -> list[Path]:
        """Return the bundled TSV file."""
        return [_HARD_FILE]

    def read(self) -> list[Problem]:
        """Read one problem from each row of the bundled file."""
        return list(_read_file(_HARD_FILE))

    def split(self, fold: int) -> Split:
        """Put all the problems in the validation part."""
        return Split([], self.problems, [])


def _read_file(path: Path) -> Iterator[Problem]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        for number, row in enumerate(rows, 1):
            id, text = f"{path.stem}-{number}", row["text"]
            tags = {name: row[name] for name in ("kind", "group") if name in row}
            if row["answer"]:
                yield published_problem(id, text, row["equation"], row["answer"], tags)
            else:  # a text that has no answer, on purpose
                yield replace(Problem.from_text(text, id, Answer(())), tags=tuple(tags.items()))
