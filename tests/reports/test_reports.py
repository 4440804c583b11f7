"""A report pools, names and tabulates saved results, and writes them in every format."""

import csv
import io
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from mwpsolver import MwpError, Report, plots
from mwpsolver.reports.comparisons import bootstrap_p_value, significance_mark
from mwpsolver.support.dotted_keys import flatten
from tests.helpers import ROOT, metrics, mwpsolver, run_evaluate
from tests.reports.saved import DATA, TO_OUTCOMES, full, save, table_of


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
    assert bootstrap_p_value(first, second) == pytest.approx(by_hand, abs=0.03)
    assert list(map(significance_mark, (0.005, 0.02, 0.07, 0.1))) == ["‡", "†", "*", ""]


def test_a_file_of_outcomes_gives_the_same_report(two_seeds):
    mwpsolver("report", "runs", *TO_OUTCOMES).ok()
    assert mwpsolver("report", "outcomes.json").ok().out == mwpsolver("report", "runs").out


@pytest.mark.slow
def test_names_stay_text_in_every_format():
    model, tags = "=<script>a_b|$x$\x1b", {"<script>": "$}<script>$"}
    save("odd", "+r", model=model, text="<script>", tags=tags)
    formats = "text", "markdown", "latex", "csv", "html"
    shown = {name: mwpsolver("report", "runs", "--format", name).ok().out for name in formats}
    assert "\x1b" not in shown["text"]
    assert r"\<script>a_b\|" in shown["markdown"]
    assert r"a\_b" in shown["latex"]
    assert next(csv.DictReader(io.StringIO(shown["csv"])))["system"].startswith("'=")
    assert "<script>" not in shown["html"]
    assert "&lt;script&gt;" in shown["html"]
    assert "src=" not in shown["html"]


@pytest.mark.slow
def test_a_real_run(ranker_run):
    (report,) = mwpsolver("report", ranker_run, "--json").ok().records
    assert report["accuracies"][0]["accuracy"] == metrics(ranker_run)["test"]["answer_accuracy"]
    assert report["accuracies"][0]["system"] == "nt_lstm, search"


@pytest.mark.slow
def test_a_run_on_other_candidates_is_another_system(ranker_run):
    tested = run_evaluate(ranker_run, "few", "candidates=search", "candidates.limit=2")
    systems = set(Report([ranker_run, tested]).accuracies().system)
    assert systems == {"nt_lstm, search", "nt_lstm, search, tested on search"}


def test_seeds_from_outcomes_and_from_runs_are_pooled(two_seeds):
    mwpsolver("report", "runs/a00", "runs/a01", "runs/a10", *TO_OUTCOMES).ok()
    assert full("outcomes.json").seeds.tolist() == [1]
    assert full("outcomes.json", "runs/a11").equals(full())
    save("changed", "rrqr", seed=0, fold=0, settings={"trainer.accelerator": "gpu"})
    done = mwpsolver("report", "outcomes.json", "runs/changed", *TO_OUTCOMES, "--overwrite").ok()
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
    on_runs = "unmeasured has neither", "stopped has not finished"
    for note in (*on_runs, "runs/link, runs/loose.csv", "empty holds no run"):
        assert note in done.out + done.err


@pytest.mark.parametrize("stored", [{}, {"sets": {"web": {"n": 2}, "book": {"n": 2}}}])
def test_a_users_column_named_source_is_an_ordinary_tag(stored):
    save("a", "+++r", tags={"source": ["web", "web", "book", "book"]})
    content = metrics("runs/a") | {"test": {"n": 4} | stored}  # some stored runs have `sets`
    Path("runs/a/metrics.json").write_text(json.dumps(content))
    assert full()[["data", "system", "accuracy"]].values.tolist() == [["toy", "a", 0.75]]
    rows = table_of("toy: accuracy by source")["rows"]
    assert rows == [["book", "2", "50.0"], ["web", "2", "100.0"]]


def test_a_mixture_is_a_system_on_each_of_its_test_sets():
    tests = {name: DATA | {"name": name} for name in "uv"}
    save("a", "+++r", tags={"source": list("uuvv")}, trained_on=["w"], tests=tests)
    assert full()[["data", "accuracy"]].values.tolist() == [["u", 1], ["v", 0.5]]
    assert Report(["runs"]).data_sets().tags.tolist() == [[], []]


def test_a_run_inside_another_is_found():
    save("a", "+r")
    save("a/again", "rr", model="b")
    assert full().system.tolist() == ["a", "b"]


@pytest.mark.slow
def test_failed_problems_are_listed_on_request(two_seeds):
    failures = Report(["runs"]).failures("toy", "a")
    assert failures.id.tolist() == ["0.2", "0.3", "1.1", "0.1", "1.0"]
    expected = ["0.3", 2, "ranked wrong", "Problem 3", "x=0", "0", "x=4", "4"]
    assert failures.iloc[1].tolist() == expected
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


def test_outcomes_keep_tags_and_scores_but_no_text():
    save("a", "+r+r", tags={"grade": ["2", "2", "10", "3"]}, scores=[0.95, 0.95, 0.2, None])
    mwpsolver("report", "runs", *TO_OUTCOMES).ok()
    assert not re.search("Problem|x=", Path("outcomes.json").read_text())
    rows = table_of("toy: accuracy by grade", "outcomes.json")["rows"]
    assert rows == [["2", "2", "50.0"], ["3", "1", "0.0"], ["10", "1", "100.0"]]
    figure = plots.plot_calibration(Report(["outcomes.json"]), "toy")
    assert figure.axes[0].lines[1].get_xydata().tolist() == [[0, 0], [20, 100], [95, 50]]
    assert figure.axes[0].get_title() == "a (some folds)\nECE 42.5, 4 answers"


def test_a_run_without_tags_gets_those_of_its_data():
    save("a", "+r", tags={"grade": ["1", "2"]})
    save("b", "r+", model="b")
    report = Report(["runs"])
    assert report.compare("toy", "a", "b", "grade=2")["only_second"] == ["0.1"]
    bars = plots.plot_tag(report, "toy", "grade").axes[0].patches
    assert [bar.get_width() for bar in bars] == [100, 0, 0, 100]
    with pytest.raises(MwpError, match="no subset 'grade=3'"):
        report.compare("toy", "a", "b", "grade=3")


@pytest.mark.slow
def test_the_summary_sets_extra_training_apart_and_marks_the_best():
    data = {"name": "math23k", "folds": 1}
    save("a", "+rrr", **data)
    save("b", "++rr", model="b", **data)
    save("c", "+++r", model="c", settings={"trained_on": "more"}, **data)
    save("partial", "++")
    table = table_of("Answer accuracy of every system")
    assert table["rows"] == [
        ["Standard protocol", "", ""],
        ["a", "0.0 (25.0 with twins)", "100.0 (some folds)"],
        ["b", "33.3 (50.0 with twins)", "-"],
        ["Other or extra training data", "", ""],
        ["c, trained on more", "66.7 (75.0 with twins)", "-"],
        ["Published", "", ""],
        ["best", "87.1§¶ Multi-view", "-"],
        ["best, same protocol", "84.4 ATHENA", "-"],
    ]
    assert table["best"] == [[2, 1], [4, 1]]
    assert (
        r"b & \textbf{33.3 (50.0 with twins)} & - \\"
        in mwpsolver("report", "runs", "--format", "latex").out
    )
    page = mwpsolver("report", "runs", "--format", "html").ok().out
    assert page.index("(50.0 with twins) by b.") < page.index("<table") < page.index("<svg")


RECIPES = {
    "paper": {"model.loss": "pointwise", "model.marks": False},
    "ours": {"model.marks": True},
}


def save_ranker(folder, outcomes, model, recipe, asymmetric=False):
    settings = RECIPES[recipe] | {
        "names.candidates": "ilp",
        "candidates.asymmetric": asymmetric,
        "model.kind": "ranker",
        "trainer.max_epochs": 1,
        "model.optimization.learning_rate": 1,
    }
    save(folder, outcomes, model=model, settings=settings, name="singleeq", folds=1)


def test_the_papers_tables_hold_the_papers_recipes():
    for recipe in RECIPES:
        save_ranker(recipe, "+r", "nt_lstm", recipe, asymmetric=True)
    for algorithm in ("sgd", "adam"):
        settings = {"model.optimization.algorithm": algorithm}
        save(algorithm, "+r", model="lstm_seq2seq", settings=settings, name="mawps", folds=1)

    def labels(title):
        return [row[0].removeprefix("nt_lstm, ilp+asym, ") for row in table_of(title)["rows"]]

    paper = "the paper's recipe"
    assert labels("Zaporojets et al., Table 5") == ["ALGES", paper, "candidate ceiling"]
    assert labels("singleeq: two folds") == ["our recipe", paper]
    assert labels("Robaidek et al., Table 2") == ["oracle", f"lstm_seq2seq, {paper}"]
    assert labels("mawps: two folds") == ["lstm_seq2seq, our recipe", f"lstm_seq2seq, {paper}"]
    assert Report(["runs/paper"]).errors("singleeq", "nt_lstm, ilp+asym")["ranked wrong"] == ["0.1"]


def test_the_rankers_are_set_against_the_lstm_of_the_papers_recipe():
    save_ranker("ours", "r" * 20, "lstm", "ours")
    save_ranker("lstm", "+" * 20, "lstm", "paper")
    save_ranker("nt_lstm", "r" * 20, "nt_lstm", "paper")
    rows = table_of("Zaporojets et al., Table 2")["rows"]
    ours = [row[-1] for row in rows if row[0] != "ALGES"]  # It has a row where its logs are found.
    assert ours == ["100.0 (75.9)", "0.0‡ (75.5)"]


def test_many_differing_settings_make_a_short_label():
    for value in (1, 2):
        save(f"a{value}", "+r", settings={f"model.key{at}": value for at in range(20)})
    assert full().system.tolist() == ["a, key0=1 and 19 more", "a, key0=2 and 19 more"]


@pytest.mark.parametrize(("search", "label"), [(True, "a, search"), (False, "a")])
def test_a_label_names_the_search_only_where_it_is_used(search, label):
    candidates = {"names.candidates": "search", "candidates.asymmetric": False}
    save("a", "+r", settings=candidates | {"model.search": search})
    assert full().system.tolist() == [label]


@pytest.mark.slow
def test_a_tuning_sweep_is_reported_by_validation_and_swept_values():
    for rate, seed, fold, valid in [
        (0.1, 0, 0, (10, 0.5)),
        (0.1, 0, 1, (30, 0.9)),
        (0.1, 1, 0, (10, 0.0)),
        (0.2, 0, 0, (10, 0.9)),
        (0.2, 0, 1, (30, 0.9)),
        (0.3, 0, 0, (10, 1.0)),
    ]:
        save(f"{rate}-{seed}-{fold}", "", seed, fold, settings={"model.rate": rate}, valid=valid)
    table = table_of("toy: tuning")
    assert table["columns"][:2] == ["model", "rate"]
    rates_and_accuracies = [(row[1], row[-2]) for row in table["rows"]]
    assert rates_and_accuracies == [("0.3", "100.0"), ("0.2", "90.0"), ("0.1", "80.0")]
    assert table["best"] == [[1, 5]]
    assert "a, rate=0.1: seed 1 lacks folds and is left out" in table["note"]
    assert Report(["runs"]).tuning()["model.rate"].tolist() == [0.3, 0.2, 0.1]
    page = mwpsolver("report", "runs", "--format", "html").out
    assert "90.0 on validation by a, rate=0.2" in page
    mwpsolver("report", "runs", *TO_OUTCOMES).refused("these runs have none")
    save("tested", "+r")
    rows = list(csv.DictReader(io.StringIO(mwpsolver("report", "runs", "--format", "csv").out)))
    assert (rows[0]["n"], rows[-1]["subset"], rows[-1]["model.rate"]) == ("2", "validation", "0.1")
    assert "3 untested settings are left out" in mwpsolver("report", "runs", *TO_OUTCOMES).ok().err
