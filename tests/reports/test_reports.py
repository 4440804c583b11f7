import csv
import io
import random
from pathlib import Path

import numpy as np
import pytest

from mwpsolver import Report
from mwpsolver.formats import write_results
from mwpsolver.reports.bootstrap import mark, p_value
from tests.helpers import metrics, mwpsolver, run_evaluate

DATA = {
    "name": "toy",
    "numbers": "extracted",
    "protocol": "two folds",
    "checksum": "c",
    "deduplicate": False,
}
DATA |= {"folds": 2, "problems": 6, "templates": {"literal": 1, "canonical": 1}, "sentences": 6}


def save(folder, letters, seed=0, fold=0, model="a", size=1, **data):
    """A run with a problem for each letter: + is right, and q, c and r are the kinds of error."""
    rows = [
        {
            "id": f"{fold}.{at}",
            "fold": fold,
            "subset": "single_sym",
            "twin": at == 0,
            "candidates": None,
        }
        | {"correct": it == "+", "reachable": it in "+r", "quantities_usable": it != "q"}
        for at, it in enumerate(letters)
    ]
    settings = {
        "seed": seed,
        "data": {"fold": fold},
        "names": {"model": model},
        "model": {"size": size},
    }
    Path("runs", folder).mkdir(parents=True)
    saved = {
        "data": DATA | data,
        "settings": settings,
        "pretrained": None,
        "test": {"n": len(rows)},
    }
    write_results(Path("runs", folder), saved, rows)


@pytest.fixture
def two_seeds():
    save("a00", "++qr", seed=0, fold=0)
    save("a01", "+c", seed=0, fold=1)
    save("a10", "+rqr", seed=1, fold=0)
    save("a11", "rc", seed=1, fold=1)


def full(source="runs"):
    return Report([source]).accuracies().query("subset == 'full'")


def test_accuracy_is_pooled_over_folds_and_averaged_over_seeds(two_seeds):
    (row,) = full().itertuples()
    assert (row.n, row.seeds, row.oracle) == (6, 2, pytest.approx(4 / 6))
    assert (row.accuracy, row.sd) == pytest.approx((2 / 6, np.std([3 / 6, 1 / 6], ddof=1)))
    assert Report(["runs"]).errors("toy", "a") == {
        "no usable quantities": ["0.2"],
        "no right candidate": ["1.1"],
        "ranked wrong": ["0.3"],
    }


def test_missing_folds_are_named_and_repeats_count_once(two_seeds):
    save("a20", "++++", seed=2)
    save("copy", "++qr")
    shown = mwpsolver("report", "runs", "runs/a00").ok().out
    assert "seed 2 lacks fold 1 and is left out" in shown
    assert "repeats 4 predictions" in shown
    assert full().accuracy.tolist() == pytest.approx([2 / 6])


@pytest.mark.parametrize(
    "other", [{"checksum": "d"}, {"protocol": "other"}, {"deduplicate": True}, {"size": 2}], ids=str
)
def test_other_data_splits_or_settings_are_never_pooled(other):
    save("first", "++")
    save("second", "rr", seed=1, **other)
    found = full()
    assert sorted(found.accuracy) == [0, 1]
    assert len(set(zip(found.data, found.system, strict=True))) == 2


def test_disagreement():
    save("a", "++rr")
    save("b", "+r+r", model="b")
    found = Report(["runs"]).compare("toy", "a", "b")
    assert (found["only_first"], found["only_second"], found["p"]) == (["0.1"], ["0.2"], 1)


def test_the_bootstrap_equals_resampling_by_hand():
    rng = random.Random(0)
    first, second = ({str(at): float(rng.random() < it) for at in range(200)} for it in (0.7, 0.62))
    differences = np.array([first[it] - second[it] for it in first])
    totals = np.random.default_rng(1).choice(differences, (20_000, 200)).sum(axis=1)
    by_hand = 2 * min((totals <= 0).mean(), (totals >= 0).mean())
    assert 0.02 < by_hand < 0.9
    assert p_value(first, second) == pytest.approx(by_hand, abs=0.03)
    assert list(map(mark, (0.005, 0.02, 0.07, 0.1))) == ["‡", "†", "*", ""]


def test_a_file_of_outcomes_gives_the_same_report(two_seeds):
    mwpsolver("report", "runs", "--format", "outcomes", "--output", "outcomes.json").ok()
    assert mwpsolver("report", "outcomes.json").ok().out == mwpsolver("report", "runs").out


def test_names_stay_text_in_every_format():
    save("odd", "+r", model="=<script>a_b|$x$\x1b")
    shown = {
        it: mwpsolver("report", "runs", "--format", it).ok().out
        for it in ("text", "markdown", "latex", "csv", "html")
    }
    assert "\x1b" not in shown["text"]
    assert r"\<script>a_b\|" in shown["markdown"]
    assert r"a\_b" in shown["latex"]
    assert next(csv.DictReader(io.StringIO(shown["csv"])))["system"].startswith("'=")
    assert "<script>" not in shown["html"]
    assert shown["html"].count("<svg") == 2
    assert "src=" not in shown["html"]


def test_a_real_run(ranker_run):
    (report,) = mwpsolver("report", ranker_run, "--json").ok().records
    assert report["accuracies"][0]["accuracy"] == metrics(ranker_run)["test"]["answer_accuracy"]
    assert report["accuracies"][0]["system"] == "nt_lstm, search"


def test_a_run_on_other_candidates_is_another_system(ranker_run):
    tested = run_evaluate(ranker_run, "few", "candidates=search", "candidates.limit=2")
    systems = set(Report([ranker_run, tested]).accuracies().system)
    assert systems == {"nt_lstm, search", "nt_lstm, search, tested on search"}
