"""The documents' commands run, and their tables are those of the saved outcomes."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mwpsolver import Report
from tests.helpers import ROOT, metrics, module, mwpsolver

pytestmark = pytest.mark.slow


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def code_of(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", read(f"docs/{page}"), re.DOTALL))


def run_commands(page):
    """Run the page's bash blocks with this environment's programs, and return what they print."""
    Path("examples").symlink_to(ROOT / "examples")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-ec", code_of(page, "bash")]
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_plain_trainer_as_the_page_shows_it():
    names = {}
    exec(code_of("extending.md", "python"), names)
    assert sum(map(len, names["batches_of_solutions"])) == 76


def test_a_model_of_ones_own_trains_evaluates_solves_and_reports():
    Path("examples").symlink_to(ROOT / "examples")
    shown = ""
    for line in filter(None, code_of("extending.md", "bash").replace("\\\n", "").splitlines()):
        match shlex.split(line):  # in this process, which saves importing torch five times
            case "python", "-m", name, *arguments:
                shown += module(name.removeprefix("mwpsolver."), *arguments).ok().out
            case _, *arguments:
                shown += mwpsolver(*arguments).ok().out
    assert metrics("runs/tree_gru")["settings"]["model"]["kind"] == "tree_gru"
    assert "equation: x=30-4" in shown
    assert "keywords, trained on figs" in shown
    for example in ("keywords", "tree_gru"):
        assert len(read(f"examples/{example}.py").splitlines()) < 60


def test_the_tutorial():
    shown = run_commands("tutorial.md")
    for expected in ("300 usable problems; 1 bad rows", "equation: x=", "the text has no numbers"):
        assert expected in shown
    assert metrics("runs/worksheet")["test"]["answer_accuracy"] > 0.9  # the page shows 98.3%


def test_the_published_figures_are_those_of_the_saved_outcomes():
    table = Report([ROOT / "notebooks" / "outcomes.json"]).accuracies().query("subset == 'full'")
    docs = read("docs/results.md") + read("docs/school.md")
    for row in table.itertuples():
        spread = f" ± {100 * row.sd:.1f}" if row.seeds > 1 else ""
        assert f"| {100 * row.accuracy:.1f}{spread}" in docs, (row.data, row.system)
    # A figure in a table's cell or after "gets", as in "| 87.1*, 84.4 |" and "it gets 81.3."
    headlines = re.findall(r"(?:[|,]|gets) (\d+\.\d\*?†?)(?=[ ,.])", read("README.md"))
    assert len(headlines) == 21
    assert all(figure in docs for figure in headlines)


def test_links_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", read(page)):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
