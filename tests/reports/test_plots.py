"""The plots of the notebooks show the right figures, and stay readable with many systems."""

import json
from itertools import combinations, product
from pathlib import Path

import pytest

from mwpsolver import MwpError, Report, plots
from tests.helpers import ROOT
from tests.reports.saved import save

OUTCOMES = ROOT / "notebooks" / "outcomes.json"


def texts_of(axes):
    return [text.get_text() for text in axes.texts]


def rows_of(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


def columns_of(axes):
    return [label.get_text() for label in axes.get_xticklabels()]


def assert_no_overlap(figure):
    figure.draw_without_rendering()
    for axes in figure.axes:
        texts = [*axes.texts, *axes.get_xticklabels(), *axes.get_yticklabels()]
        boxes = [(text.get_text(), text.get_window_extent()) for text in texts]
        for (first, one), (second, other) in combinations(boxes, 2):
            assert not one.overlaps(other), (first, second)


def test_many_systems_get_a_heat_map_with_counts_and_published_figures():
    for model in ("a", "b", "c", "jaccard"):
        save(model, "+rrr", model=model, name="mawps", folds=1)
    save("second seed", "+++r", seed=1, name="mawps", folds=1)
    figure = plots.plot_subsets(Report(["runs"]), "mawps")
    (axes,) = figure.axes
    assert columns_of(axes) == ["full\nn=4", "single\nn=4", "single_sym\nn=4"]
    full = dict(zip(rows_of(axes), texts_of(axes)[::3], strict=True))
    assert full == {"jaccard": "25.0\n[45.6]", "a": "50.0 ± 35.4", "b": "25.0", "c": "25.0"}
    assert "another split" in figure.get_supxlabel()


@pytest.mark.parametrize(("systems", "values"), [(3, 8), (12, 9), (11, 13)])
@pytest.mark.slow
def test_long_labels_do_not_overlap(systems, values):
    kinds = [f"a rather long kind of problem, number {at}" for at in range(values)]
    for at in range(systems):
        model = f"model {at} with a name that is too long to fit on a single line of a label"
        save(str(at), "+" * values, model=model, tags={"kind": kinds}, folds=1)
    assert_no_overlap(plots.plot_tag(Report(["runs"]), "toy", "kind"))


def test_a_tag_with_many_values_is_cut_to_the_most_frequent():
    save("a", "+" * 41, tags={"page": [*map(str, range(40)), "39"]})
    figure = plots.plot_tag(Report(["runs"]), "toy", "page")
    assert "30 most frequent of 40" in figure.get_suptitle()
    assert rows_of(figure.axes[0])[-2:] == ["28 (n=1)", "39 (n=2)"]


def test_differences_are_measured_on_the_problems_that_both_systems_have():
    save("a0", "r" * 20)
    save("a1", "+" * 20, fold=1)
    save("b0", "+" * 20, model="b")
    report = Report(["runs"])
    assert texts_of(plots.plot_differences(report, "toy").axes[0])[0] == "+100.0‡"
    assert texts_of(plots.plot_differences(report, "toy", "b").axes[0])[0] == "-100.0‡"


def test_an_effect_pairs_systems_that_differ_in_that_setting_alone():
    save("small", "+rrr", folds=1)
    save("large", "+++r", settings={"model.size": 2}, folds=1)
    save("other", "rrrr", model="b", settings={"model.size": 3}, folds=1)
    (axes,) = plots.plot_effect(Report(["runs"]), "toy", "model.size").axes
    assert rows_of(axes) == ["a, size=1\n1 → 2"]
    assert texts_of(axes)[0] == "+50.0"


@pytest.mark.slow
def test_asymmetric_noise_hurts_the_t_lstm_most_in_our_outcomes():
    (axes,) = plots.plot_effect(Report([OUTCOMES]), "singleeq", "candidates.asymmetric").axes
    assert [row.partition(",")[0] for row in rows_of(axes)] == ["lstm", "t_lstm", "nt_lstm"]
    assert texts_of(axes)[::7] == ["-1.8*", "-17.8‡", "-1.8†"]


def test_errors_are_counted_on_the_chosen_data_set():
    save("a", "+qccrrr")
    save("elsewhere", "rr", name="other")
    (axes,) = plots.plot_errors(Report(["runs"]), "toy").axes
    assert axes.get_title("left") == "toy: 7 test problems"
    assert texts_of(axes) == ["1", "2", "3"]


@pytest.mark.slow
def test_data_sets_of_run_folders_come_first_and_those_only_tuned_on_last():
    save("a", "+rrr", tags={"grade": "1"})
    save("b", "+++r", model="b")
    save("tuning", "", valid=(10, 0.5), name="tuned")
    table = Report([OUTCOMES, "runs"]).data_sets()
    assert [*table.index[:2], table.index[-1]] == ["toy", "singleeq", "tuned"]
    assert table.loc["toy"].tolist() == [4, 2, "b", 0.75, ["grade"]]


def test_missing_results_are_explained_but_a_mistake_still_raises(capsys):
    save("tuning", "", valid=(10, 0.5))
    report = Report(["runs"])
    with plots.if_available():
        plots.plot_subsets(report, "toy")
    assert "toy has no test results" in capsys.readouterr().out
    assert texts_of(plots.plot_tuning(report).axes[0]) == ["50.0 (n=10, 1 seed)"]
    with pytest.raises(MwpError, match="no results on 'typo'"), plots.if_available():
        plots.plot_subsets(report, "typo")


@pytest.mark.slow
def test_a_search_may_have_any_number_of_keys_and_any_values():
    grids = [
        {"model.loss": ["pointwise", "listwise"]},
        {"model.marks": [True, False], "model.limit": [None, 2], "model.size": [8, 16]},
    ]
    trials = [
        {"repeat": repeat, "stage": stage, "values": dict(zip(grid, point, strict=True))}
        | {"accuracy": at / 10 + repeat / 50}
        for repeat in range(2)
        for stage, grid in enumerate(grids, 1)
        for at, point in enumerate(product(*grid.values()))
    ]
    record = {"format_version": 2, "trials": trials, "command": ["model=lstm"], "epochs": 3}
    record |= {"tuned": {"model.size": 12}, "winners": [{"model.size": 8}, {"model.size": 16}]}
    Path("trials.json").write_text(json.dumps(record))
    figure = plots.plot_search(".")
    first, second = figure.axes
    assert (columns_of(first), texts_of(first)) == (["pointwise", "listwise"], ["1.0", "11.0"])
    assert rows_of(second) == ["true, null", "true, 2", "false, null", "false, 2"]
    assert texts_of(second) == [f"{10 * at + 1}.0" for at in range(8)]
    assert second.patches[0].get_xy() == (0.5, 2.5)  # the frame is around the last cell
    assert "2 repeats, 3 epochs" in figure.get_supxlabel()
    assert "model=lstm" in figure.get_supxlabel()
    assert plots.search_winners(".").loc["model.size"].tolist() == [12, 8, 16]
    assert plots.is_search(".")
    assert not plots.is_search(OUTCOMES)
    with pytest.raises(MwpError, match="of a search"):
        plots.plot_search(OUTCOMES)


@pytest.mark.parametrize(
    ("data", "marks"),
    [
        ({"name": "mawps"}, ["the model's paper, another split"]),
        ({"name": "draw", "numbers": "annotated"}, ["the model's paper, same split"]),
        ({"name": "svamp"}, ["best published, other training data, epoch picked on test data"]),
        ({"name": "gsm8k"}, ["best published, other training data"]),
    ],
)
def test_plots_mark_a_published_figure_from_another_protocol(data, marks):
    save("a", "+r", model="jaccard", folds=1, **data)
    legend = plots.plot_accuracies(Report(["runs"])).legends[0]
    labels = [text.get_text() for text in legend.get_texts()]
    assert [label for label in labels if "paper" in label or "published" in label] == marks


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
