"""`data=written`: model-written school problems. The validation part was written separately."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mwpsolver.corpora.corpus import Corpus, labelled_problem
from mwpsolver.corpora.splits import Split, partition
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem

_FOLDER = Path(__file__).parent


class Written(Corpus):
    """The 5,170 bundled model-written problems, each tagged with its `kind`.

    There is a training part and a validation part, but no test part. Some problems cannot be
    answered, on purpose: they have an empty `Answer` and no equation.
    """

    name = "written"
    protocol = "model-written problems with a validation part and no test part; no benchmark"

    def paths(self) -> list[Path]:
        """Return the bundled TSV files, in the order of their names."""
        return sorted(_FOLDER.glob("*.tsv"))

    def read(self) -> list[Problem]:
        """Read all the files. An id names its file and row, as `valid-1` does."""
        return [problem for path in self.paths() for problem in _read_file(path)]

    def split(self, fold: int) -> Split:
        """Validate on the problems of `valid.tsv`, and train on the rest."""
        ids = {problem.id for problem in self.problems if problem.id.startswith("valid")}
        return Split(*partition(self.problems, ids), [])


def _read_file(path: Path) -> Iterator[Problem]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        for number, row in enumerate(rows, 1):
            id, text, tags = f"{path.stem}-{number}", row["text"], {"kind": row["kind"]}
            if row["answer"]:
                yield labelled_problem(id, text, row["equation"], row["answer"], tags)
            else:  # a text that has no answer, on purpose
                yield replace(Problem.from_text(text, id, Answer(())), tags=tuple(tags.items()))
