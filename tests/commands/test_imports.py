from pathlib import Path

from tests.helpers import mwpsolver, read_jsonl

PLUGIN = """
from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.splits import Split


class Sums(Corpus):
    name = "counted_sums"
    protocol = "all training"

    def __init__(self, count=1, seed=5):
        self.numbers_added = range(seed, seed + count)

    def read(self):
        return [published_problem(n, f"Add {n}, 1.", f"{n}+1", n + 1) for n in self.numbers_added]

    def split(self, fold):
        return Split(self.problems, [], [])
"""


def test_an_imported_data_set_is_exported_with_count_and_seed(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())  # so that the path is restored afterwards
    Path("counted_sums.py").write_text(PLUGIN)
    command = "data export counted_sums --count 3 --seed 0 --output out.jsonl"
    mwpsolver(*command.split()).refused("no data set")
    mwpsolver(*command.split(), "--import", "counted_sums.py").ok()
    assert [row["answer"] for row in read_jsonl("out.jsonl")] == ["1", "2", "3"]


def test_a_module_that_cannot_be_imported():
    mwpsolver("solve", "run", "Add 1 and 2.", "--import", "absent.py").refused("cannot import")
