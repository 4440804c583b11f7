import re
from pathlib import Path

import pytest

from mwpsolver.corpora import audit, problem_cache
from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.splits import Split
from mwpsolver.support.errors import MwpError
from tests.helpers import ROOT


class Homework(Corpus):
    name = "homework"

    def __init__(self, figs=range(10, 30)):
        self.figs = figs

    def read(self):
        return [
            published_problem(figs, f"Al has {figs} figs, less 2.", f"{figs}-2", figs - 2)
            for figs in self.figs
        ]


def test_a_name_and_a_reader_make_a_data_set():
    folds = Folds(Homework())
    parts = folds.split(0)
    assert (len(parts.train), len(parts.valid), len(parts.test)) == (14, 2, 4)
    assert parts == Folds(Homework()).split(0)
    assert folds.description["protocol"] == "a seeded fifth"
    assert audit.statistics(Homework())["training"] == {"problems": 16, "usable_equations": 16}


def test_without_files_the_checksum_follows_the_problems():
    assert Homework().checksum == Homework().checksum != Homework(range(11, 31)).checksum


def test_the_protocol_says_how_the_data_set_is_split():
    class Folded(Homework):
        folds = 4

    class Exam(Homework):
        def split(self, fold):
            return Split([], [], self.problems)

    tested = [problem.id for fold in range(4) for problem in Folded().split(fold).test]
    assert sorted(tested) == [problem.id for problem in Folded().problems]
    assert (Folded().protocol, Exam().protocol) == ("4 seeded folds", "the data set's own split")


@pytest.mark.parametrize(("figs", "cause"), [([], "no problems"), ([5, 6, 5], "the id '5'")])
def test_a_faulty_reader_is_refused(figs, cause):
    with pytest.raises(MwpError, match=cause):
        Homework(figs).split(0)


def test_a_published_problem_keeps_what_can_be_read():
    assert published_problem(1, "3 and 4", None, 7, {"grade": 2}).tags == (("grade", "2"),)
    broken = published_problem(1, "3 and 4", "3+", 7)
    assert broken.equation is None
    assert "incomplete" in broken.equation_error
    with pytest.raises(MwpError, match="problem q7: "):
        published_problem("q7", "3 and 4", "3+4", "Ann")


@pytest.mark.parametrize(
    ("changed", "matters"),
    [
        ("corpora/mine.py", True),
        ("corpora/written/more.tsv", True),
        ("problems/languages/english/words.txt", True),
        ("problems/__pycache__/tokens.pyc", False),
        ("candidates/spelling.py", True),
        ("models/ranker.py", False),
    ],
)
def test_the_cache_key_follows_the_files_that_can_shape_a_problem(tmp_path, changed, matters):
    path = tmp_path / changed
    path.parent.mkdir(parents=True)
    digests = []
    for content in ("before", "after"):
        path.write_text(content)
        digests.append(problem_cache.code_digest.__wrapped__(tmp_path))
    assert (digests[0] != digests[1]) == matters


def test_problems_are_read_again_when_the_key_or_the_code_changes(monkeypatch):
    def cached(key, code, problems):
        monkeypatch.setattr(problem_cache, "code_digest", lambda root: code)
        return problem_cache.cached("toy", [key], lambda: problems)

    assert cached("key", "code", [1]) == cached("key", "code", [2]) == [1]
    assert cached("other key", "code", [3]) == [3]
    assert cached("key", "other code", [4]) == [4]


def test_the_packages_in_the_cache_key_import_no_others():
    imported = set()
    for package in problem_cache.READING_PACKAGES:
        for path in (ROOT / "mwpsolver" / package).rglob("*.py"):
            code = path.read_text(encoding="utf-8")
            imported.update(re.findall(r"^\s*(?:from|import) mwpsolver\.(\w+)", code, re.MULTILINE))
    assert imported == set(problem_cache.READING_PACKAGES)


@pytest.mark.parametrize(
    ("headings", "cells", "kept"),
    [
        ("source", "book", {"original_source": "book"}),
        (
            "source,original_source",
            "book,web",
            {"original_original_source": "book", "original_source": "web"},
        ),
    ],
)
def test_a_mixture_keeps_a_column_named_source(headings, cells, kept):
    rows = [f"Al has {figs} figs and eats 2.,{figs}-2,{cells}" for figs in (3, 4)]
    rows += [row.replace("book", "exam").replace("web", "app").replace("Al", "Bo") for row in rows]
    Path("mine.csv").write_text("\n".join([f"text,equation,{headings}", *rows]))
    problem = Mix(train=["mine.csv"], valid=[]).problems[0]
    assert problem.data_set == "mine.csv"
    assert dict(problem.tags) == {"source": "mine.csv", **kept}
