"""The bundled starter set: model-written problems for trying things out. It is no benchmark."""

import json
from pathlib import Path

from mwpsolver.corpora.corpus import Corpus, labelled_problem
from mwpsolver.corpora.splits import Split, hold_out
from mwpsolver.problems.problem import Problem

_FILE = Path(__file__).with_suffix(".jsonl")


class Starter(Corpus):
    """A small bundled set of 760 model-written problems, with a seeded tenth for the test."""

    name = "starter"
    protocol = "a seeded tenth of model-written problems; no benchmark"

    def paths(self) -> list[Path]:
        """Return the bundled `starter.jsonl`."""
        return [_FILE]

    def read(self) -> list[Problem]:
        """Read one problem from each line of the bundled file."""
        lines = _FILE.read_text(encoding="utf-8").splitlines()
        return [labelled_problem(**json.loads(line)) for line in lines]

    def split(self, fold: int) -> Split:
        """Test on a tenth that is drawn with a fixed seed. The validation part is empty."""
        train, test = hold_out(self.problems, 0.1, seed=0)
        return Split(train, [], test)
