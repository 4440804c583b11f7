import csv
import io
import re
from pathlib import Path

import pytest

from mwpsolver import MwpError, Report, plots
from tests.helpers import mwpsolver
from tests.reports.saved import full, save, table_of

TO_OUTCOMES = "--format", "outcomes", "--output", "outcomes.json"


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


def test_the_summary_sets_extra_training_apart_and_marks_the_best():
    data = {"name": "math23k", "folds": 1}
    save("a", "+rrr", **data)
    save("b", "++rr", model="b", **data)
    save("c", "+++r", model="c", settings={"trained_on": "more"}, **data)
    save("partial", "++")
    table = table_of("Answer accuracy of every system")
    assert table["rows"] == [
        ["Standard protocol", "", ""],
        ["a", "25.0", "100.0 (some folds)"],
        ["b", "50.0", "-"],
        ["Other or extra training data", "", ""],
        ["c, trained on more", "75.0", "-"],
        ["Published", "", ""],
        ["best", "87.1§ Multi-view", "-"],
        ["best without §", "84.4 ATHENA", "-"],
    ]
    assert table["best"] == [[2, 1], [4, 1]]
    assert r"b & \textbf{50.0} & - \\" in mwpsolver("report", "runs", "--format", "latex").out
    page = mwpsolver("report", "runs", "--format", "html").ok().out
    assert page.index("50.0 by b.") < page.index("<table") < page.index("<svg")


def legend_of(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


@pytest.mark.parametrize(
    ("data", "marks"),
    [
        ({"name": "mawps"}, ["the model's paper, another split"]),
        ({"name": "draw", "numbers": "annotated"}, ["the model's paper, same split"]),
        (
            {"name": "svamp"},
            [
                "best published, other training data, epoch picked on test data",
                "best published, other training data",
            ],
        ),
    ],
)
def test_plots_mark_a_published_figure_from_another_protocol(data, marks):
    save("a", "+r", model="jaccard", folds=1, **data)
    assert [
        label
        for label in legend_of(plots.plot_accuracies(Report(["runs"])))
        if "paper" in label or "published" in label
    ] == marks


RECIPES = {
    "paper": {"model.loss": "pointwise", "model.marks": False},
    "old": {"model.marks": True, "candidates.lines": "isolated"},
    "ours": {"model.marks": True, "candidates.lines": "isolated", "model.train_on_gold": True},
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

    old, paper = "format 1 (isolated lines)", "the paper's recipe"
    assert labels("Zaporojets et al., Table 5")[1:-2] == [old, paper]
    assert labels("singleeq: two folds") == [old, "our recipe", paper]
    assert labels("Robaidek et al., Table 2") == ["oracle", f"lstm_seq2seq, {paper}"]
    assert labels("mawps: two folds") == ["lstm_seq2seq, our recipe", f"lstm_seq2seq, {paper}"]
    assert Report(["runs/paper"]).errors("singleeq", "nt_lstm, ilp+asym")["ranked wrong"] == ["0.1"]


def test_the_rankers_are_set_against_the_lstm_of_the_papers_recipe():
    save_ranker("old", "r" * 20, "lstm", "old")
    for model in ("lstm", "nt_lstm"):
        save_ranker(model, "+" * 20, model, "paper")
    rows = table_of("Zaporojets et al., Table 2")["rows"]
    ours = [row[-1] for row in rows if row[0] != "ALGES"]  # It has a row where its logs are found.
    assert ours == ["0.0‡ (75.9)", "100.0 (75.9)", "100.0 (75.5)"]


def test_many_differing_settings_make_a_short_label():
    for value in (1, 2):
        save(f"a{value}", "+r", settings={f"model.key{at}": value for at in range(20)})
    assert full().system.tolist() == ["a, key0=1 and 19 more", "a, key0=2 and 19 more"]


@pytest.mark.parametrize(("search", "label"), [(True, "a, search"), (False, "a")])
def test_a_label_names_the_search_only_where_it_is_used(search, label):
    candidates = {"names.candidates": "search", "candidates.asymmetric": False}
    save("a", "+r", settings=candidates | {"model.search": search})
    assert full().system.tolist() == [label]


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
    assert [(row[1], row[-2]) for row in table["rows"]] == [
        ("0.3", "100.0"),
        ("0.2", "90.0"),
        ("0.1", "80.0"),
    ]
    assert table["best"] == [[1, 5]]
    assert "a, rate=0.1: seed 1 lacks folds and is left out" in table["note"]
    assert Report(["runs"]).tuning()["model.rate"].tolist() == [0.3, 0.2, 0.1]
    assert (
        "90.0 on validation by a, rate=0.2" in mwpsolver("report", "runs", "--format", "html").out
    )
    mwpsolver("report", "runs", *TO_OUTCOMES).refused("these runs have none")
    save("tested", "+r")
    rows = list(csv.DictReader(io.StringIO(mwpsolver("report", "runs", "--format", "csv").out)))
    assert (rows[0]["n"], rows[-1]["subset"], rows[-1]["model.rate"]) == ("2", "validation", "0.1")
    assert "3 untested settings are left out" in mwpsolver("report", "runs", *TO_OUTCOMES).ok().err


def test_learning_curves_join_the_logs_of_a_resumed_run():
    save("a", "+r")
    logs = {9: "0,4,\n1,9,\n1,,0.5\n", 10: "1,2,\n1,,0.25\n", 11: "x,y,z\n"}
    for version, rows in logs.items():
        Path(f"runs/a/logs/version_{version}").mkdir(parents=True)
        header = "epoch,train/loss,valid/answer_accuracy\n"
        Path(f"runs/a/logs/version_{version}/metrics.csv").write_text(header + rows)
    report = Report(["runs"])
    loss, accuracy = plots.plot_learning_curves(report, "toy").axes
    assert loss.lines[0].get_xydata().tolist() == [[1, 4], [2, 2]]
    assert accuracy.lines[0].get_xydata().tolist() == [[2, 25]]
    assert "version_11/metrics.csv is damaged" in report.notes[0]
