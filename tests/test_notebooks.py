"""The notebooks run on our own results, and on a user's when `SOURCES` alone is replaced."""

import json
from typing import NamedTuple

import pytest

from tests.helpers import ROOT, SMALL, metrics, predictions, run_train
from tests.reports.saved import save

nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")

pytestmark = pytest.mark.slow

NOTEBOOKS = ROOT / "notebooks"


class Shown(NamedTuple):
    plots: int
    text: str
    """What was printed, and the tables as HTML."""


def execute(name, *sources):
    """Run a notebook. Any sources go in a cell after the tagged one, as papermill puts them."""
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    cells = notebook.cells
    (tagged,) = [
        at for at, cell in enumerate(cells) if "parameters" in cell.metadata.get("tags", ())
    ]
    if sources:
        cells.insert(tagged + 1, nbformat.v4.new_code_cell(f"SOURCES = {list(map(str, sources))}"))
    nbclient.execute(notebook, cwd=NOTEBOOKS)
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    contents = [output.get("data", {}) for output in outputs]
    printed = "".join(output.get("text", "") for output in outputs)
    tables = "".join(content.get("text/html", "") for content in contents)
    return Shown(sum("image/png" in content for content in contents), printed + tables)


@pytest.fixture(scope="module")
def default_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "default"
    brief = "data.generated=0", "candidates.limit=10", "+trainer.limit_train_batches=2"
    return run_train(folder, *SMALL["nt_lstm"], *brief)


def test_subsets_of_our_outcomes():
    shown = execute("subsets")
    assert "The plots below are of singleeq." in shown.text
    assert shown.plots == 4  # overall, subsets, differences, and the effect of the noise


def test_errors_of_our_outcomes():
    shown = execute("errors")
    assert shown.plots == 2  # causes and calibration
    assert "<td>ranked wrong</td>" in shown.text
    assert "the sources hold no trained model" in shown.text


def test_our_probes():
    shown = execute("probes")
    assert shown.plots == 1
    assert "<td>irrelevant clause</td>" in shown.text


def test_our_search():
    shown = execute("search")
    assert shown.plots == 1
    for key, value in json.loads((NOTEBOOKS / "trials.json").read_bytes())["tuned"].items():
        assert f"<th>{key}</th>" in shown.text
        if not isinstance(value, float):  # pandas has its own way of writing those
            assert f"<td>{value}</td>" in shown.text


def test_subsets_of_a_default_run(default_run):
    shown, results = execute("subsets", default_run), metrics(default_run)
    assert f"The plots below are of {results['data']['name']}." in shown.text
    assert f"<td>{results['test']['n']}</td>" in shown.text
    assert "only one system" in shown.text
    tags = {tag for row in predictions(default_run) for tag in row["tags"]}
    assert shown.plots == 2 + len(tags)  # overall and subsets


def test_errors_of_a_default_run(default_run):
    shown = execute("errors", default_run)
    wrong = [row for row in predictions(default_run) if not row["correct"]]
    assert f": {len(wrong)} problems are wrong" in shown.text
    assert any(row["text"] in shown.text for row in wrong)
    assert shown.plots == 4  # causes, calibration, learning curves and candidates


def test_the_search_notebook_shows_how_a_default_run_learned(default_run):
    shown = execute("search", default_run)
    assert "no finished staged search" in shown.text
    assert shown.plots == 1


def test_the_search_notebook_finds_nothing_to_tune_on_in_outcomes():
    shown = execute("search", "outcomes.json")
    assert "there are no tuning runs" in shown.text
    assert shown.plots == 0


@pytest.mark.parametrize(
    ("name", "plots", "message"),
    [("subsets", 1, "no test results"), ("errors", 0, "no test results"), ("search", 1, "logs")],
)
def test_a_tuning_sweep_without_logs(name, plots, message, tmp_path):
    for rate in (0.1, 0.2):
        save(str(rate), "", settings={"model.rate": rate}, valid=(10, rate))
    shown = execute(name, tmp_path / "runs")
    assert shown.plots == plots
    assert message in shown.text
