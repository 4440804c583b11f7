"""The documents' commands run, and their tables are those of the saved outcomes."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mwpsolver import Report
from tests.helpers import ROOT, metrics


@pytest.fixture(autouse=True)
def _this_environment(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def code_of(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


def run_commands(page):
    Path("examples").symlink_to(ROOT / "examples")
    done = subprocess.run(["bash", "-ec", code_of(page, "bash")], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def test_a_plain_trainer_as_the_page_shows_it():
    names = {}
    exec(code_of("extending.md", "python"), names)
    assert sum(map(len, names["batches_of_solutions"])) == 76


def test_a_model_of_ones_own_trains_evaluates_solves_and_reports():
    shown = run_commands("extending.md").stdout
    assert "equation: x=30-4" in shown
    assert "keywords, trained on figs" in shown
    assert len((ROOT / "examples" / "keywords.py").read_text().splitlines()) < 60


def test_the_tutorial():
    done = run_commands("tutorial.md")
    for expected in ("300 usable problems; 1 bad rows", "equation: x=", "the text has no numbers"):
        assert expected in done.stdout
    assert metrics("runs/worksheet")["test"]["answer_accuracy"] > 0.35  # chance is about a quarter


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_published_figures_are_those_of_the_saved_outcomes():
    table = Report([ROOT / "notebooks" / "outcomes.json"]).accuracies().query("subset == 'full'")
    docs = read("docs/results.md") + read("docs/school.md")
    for row in table.itertuples():
        spread = f" ± {100 * row.sd:.1f}" if row.seeds > 1 else ""
        assert f"| {100 * row.accuracy:.1f}{spread}" in docs, (row.data, row.system)
    headlines = re.findall(r"(?:[|,]|gets) (\d+\.\d\*?)(?=[ ,.])", read("README.md"))
    assert len(headlines) == 21
    assert all(figure in docs for figure in headlines)


def test_links_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
