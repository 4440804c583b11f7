import subprocess
import sys
from pathlib import Path

import pytest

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


def as_a_script(before, *arguments):
    code = f"import atexit, sys\nfrom mwpsolver import cli\n{before}\ncli.script()"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


def test_a_mistake_in_solve_is_told_before_torch_is_imported():
    watch = "atexit.register(lambda: print('torch' in sys.modules))"
    done = as_a_script(watch, "solve", "school", "--file", "absent.csv")
    assert (done.returncode, done.stdout) == (1, "False\n")
    assert "absent.csv" in done.stderr


@pytest.mark.slow
def test_the_quick_end_of_solve_loses_no_output_and_no_exit_handler():
    solve = "lambda _: (print('answer'), atexit.register(print, 'handler'))"
    done = as_a_script(f"from mwpsolver.commands import solve; solve.run = {solve}", "solve", "run")
    assert (done.returncode, done.stdout, done.stderr) == (0, "answer\nhandler\n", "")


@pytest.mark.slow
def test_solve_imports_no_library_for_torchmetrics_sake(jaccard_run):
    unused = {"matplotlib", "scipy.signal", "transformers"}
    watch = f"atexit.register(lambda: print({unused} & sys.modules.keys()))"
    # Handlers run last in, first out, so this one must follow that of the quick end.
    before = f"main = cli.main\ncli.main = lambda **given: (main(**given), {watch})"
    done = as_a_script(before, "solve", str(jaccard_run), "Ana has 9 figs and eats 2. How many?")
    assert (done.returncode, done.stderr) == (0, "")
    assert "answer:" in done.stdout
    assert done.stdout.endswith("set()\n")


@pytest.mark.parametrize(("plugins", "is_found"), [([], False), (["mine"], True)])
def test_libraries_are_hidden_only_where_no_plugin_is_installed(plugins, is_found):
    code = f"""
import importlib.util
from mwpsolver.commands.lean_imports import skip_optional_libraries
from mwpsolver.support import registry
registry.installed_plugins = lambda: {plugins}
skip_optional_libraries()
print(bool(importlib.util.find_spec("scipy")))
import scipy.sparse
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{is_found}\n"
