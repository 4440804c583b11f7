import pytest

from mwpsolver.corpora import audit
from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.problem_cache import shaping_files
from mwpsolver.corpora.splits import Split
from mwpsolver.support.errors import MwpError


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


def test_the_cache_follows_what_can_shape_a_data_set(tmp_path):
    shaping = {
        "limits.py": "",
        "equations/parser.py": "",
        "problems/languages/english/words.txt": "",
        "corpora/mine.py": "from mwpsolver.files.notations.steps import compose",
        "corpora/mine.jsonl": "",
        "corpora/notations/steps.py": "from mwpsolver.corpora import (\n    splits,\n)",
        "corpora/splits.py": "from mwpsolver.corpora.mine import Mine",
    }
    others = ("corpora/other.py", "corpora/files/rows.py", "problems/__pycache__/tokens.pyc")
    for name, code in (shaping | dict.fromkeys(others, "")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code)
    found = shaping_files("mwpsolver.corpora.mine", tmp_path)
    assert found == sorted(tmp_path / name for name in shaping)
