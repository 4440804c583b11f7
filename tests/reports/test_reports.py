import csv
import io
import json
import random
from pathlib import Path

import numpy as np
import pytest

from mwpsolver import MwpError, Report
from mwpsolver.reports.bootstrap import mark, p_value
from mwpsolver.support.dotted_keys import flatten
from tests.helpers import ROOT, metrics, mwpsolver, run_evaluate
from tests.reports.saved import full, save

TO_OUTCOMES = "--format", "outcomes", "--output", "outcomes.json"


@pytest.fixture
def two_seeds():
    save("a00", "++qr", seed=0, fold=0)
    save("a01", "+c", seed=0, fold=1)
    save("a10", "+rqr", seed=1, fold=0)
    save("a11", "rc", seed=1, fold=1)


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
    "other",
    [
        {"checksum": "d"},
        {"protocol": "other"},
        {"deduplicate": True},
        {"settings": {"model.size": 2}},
    ],
    ids=str,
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
    first, second = (
        {str(at): float(rng.random() < share) for at in range(200)} for share in (0.7, 0.62)
    )
    differences = np.array([first[id] - second[id] for id in first])
    totals = np.random.default_rng(1).choice(differences, (20_000, 200)).sum(axis=1)
    by_hand = 2 * min((totals <= 0).mean(), (totals >= 0).mean())
    assert 0.02 < by_hand < 0.9
    assert p_value(first, second) == pytest.approx(by_hand, abs=0.03)
    assert list(map(mark, (0.005, 0.02, 0.07, 0.1))) == ["‡", "†", "*", ""]


def test_a_file_of_outcomes_gives_the_same_report(two_seeds):
    mwpsolver("report", "runs", "--format", "outcomes", "--output", "outcomes.json").ok()
    assert mwpsolver("report", "outcomes.json").ok().out == mwpsolver("report", "runs").out


def test_names_stay_text_in_every_format():
    save(
        "odd", "+r", model="=<script>a_b|$x$\x1b", text="<script>", tags={"<script>": "$}<script>$"}
    )
    shown = {
        name: mwpsolver("report", "runs", "--format", name).ok().out
        for name in ("text", "markdown", "latex", "csv", "html")
    }
    assert "\x1b" not in shown["text"]
    assert r"\<script>a_b\|" in shown["markdown"]
    assert r"a\_b" in shown["latex"]
    assert next(csv.DictReader(io.StringIO(shown["csv"])))["system"].startswith("'=")
    assert "<script>" not in shown["html"]
    assert "&lt;script&gt;" in shown["html"]
    assert "src=" not in shown["html"]


def test_a_real_run(ranker_run):
    (report,) = mwpsolver("report", ranker_run, "--json").ok().records
    assert report["accuracies"][0]["accuracy"] == metrics(ranker_run)["test"]["answer_accuracy"]
    assert report["accuracies"][0]["system"] == "nt_lstm, search"


def test_a_run_on_other_candidates_is_another_system(ranker_run):
    tested = run_evaluate(ranker_run, "few", "candidates=search", "candidates.limit=2")
    systems = set(Report([ranker_run, tested]).accuracies().system)
    assert systems == {"nt_lstm, search", "nt_lstm, search, tested on search"}


def test_seeds_from_outcomes_and_from_runs_are_pooled(two_seeds):
    mwpsolver("report", "runs/a00", "runs/a01", "runs/a10", *TO_OUTCOMES).ok()
    assert full("outcomes.json").seeds.tolist() == [1]
    assert full("outcomes.json", "runs/a11").equals(full())
    save("changed", "rrqr", seed=0, fold=0, settings={"trainer.accelerator": "gpu"})
    done = mwpsolver("report", "outcomes.json", "runs/changed", *TO_OUTCOMES).ok()
    assert "repeats 4 predictions that were read before, 2 of them with another" in done.err
    assert full("outcomes.json").accuracy.tolist() == pytest.approx([1 / 6])


def test_a_run_of_format_1_pools_with_outcomes_of_format_1():
    run = ROOT / "tests" / "saved_runs" / "format1" / "nt_lstm"
    content = json.loads(mwpsolver("report", run, "--format", "outcomes").ok().out)
    (entry,) = content["systems"]
    saved = dict(flatten(metrics(run)["settings"]))
    assert "model._target_" in saved
    entry["settings"] = saved | {"pretrained": None}
    entry["outcomes"] = {"7": entry["outcomes"]["0"]}
    del entry["confidences"]
    Path("old.json").write_text(json.dumps(content | {"format_version": 1}))
    assert full(run, "old.json").seeds.tolist() == [2]


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "csv", "json", "outcomes"])
def test_nothing_is_left_out_in_silence(format):
    save("a", "+r")
    save("unmeasured", "")
    Path("runs/stopped").mkdir()
    Path("runs/stopped/config.yaml").touch()
    Path("runs/loose.csv").touch()
    Path("empty").mkdir()
    Path("runs/link").symlink_to(Path.cwd())
    done = mwpsolver("report", "runs", "empty", "--format", format).ok()
    for note in (
        "unmeasured has neither",
        "stopped has not finished",
        "runs/link, runs/loose.csv",
        "empty holds no run",
    ):
        assert note in done.out + done.err


def test_a_run_inside_another_is_found():
    save("a", "+r")
    save("a/again", "rr", model="b")
    assert full().system.tolist() == ["a", "b"]


def test_failed_problems_are_listed_on_request(two_seeds):
    failures = Report(["runs"]).failures("toy", "a")
    assert failures.id.tolist() == ["0.2", "0.3", "1.1", "0.1", "1.0"]
    assert failures.iloc[1].tolist() == [
        "0.3",
        2,
        "ranked wrong",
        "Problem 3",
        "x=0",
        "0",
        "x=4",
        "4",
    ]
    assert "Problem" not in mwpsolver("report", "runs").ok().out
    shown = mwpsolver("report", "runs", "--failures", "2").ok().out
    assert (shown.count("Problem"), "2 of the 5 problems" in shown) == (2, True)
    assert mwpsolver("report", "runs", "--format", "html").out.count("Problem") == 5
    mwpsolver("report", "runs", "--failures", "2", "--format", "csv").refused("no failed problems")


def test_a_data_set_under_two_protocols_is_named_by_them():
    save("first", "++", protocol="five folds")
    save("second", "+r", protocol="test only")
    assert set(full().data) == {"toy (five folds)", "toy (test only)"}
    report = Report(["runs"])
    assert report.errors("toy (test only)", "a")["ranked wrong"] == ["0.1"]
    with pytest.raises(MwpError, match="five folds"):
        report.errors("toy", "a")
