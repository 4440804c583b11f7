"""Names, a chosen baseline, single tables, and figures that do not mislead."""

import pytest

from mwpsolver import Report
from tests.helpers import ROOT, mwpsolver, run_evaluate, write_jsonl
from tests.reports.saved import full, save, table_of


@pytest.fixture
def two_systems():
    for seed in (0, 1):
        save(f"a/{seed}", "+" * 100, seed, folds=1, problems=100)
    save("b", "+" * 81 + "r" * 19, model="b", folds=1, problems=100)


def test_one_table_with_names_intervals_and_seeds(two_systems):
    flags = "--name", "runs/a", "Ours & co", "--name", "b", "B_1", "--baseline", "B_1"
    shown = mwpsolver("report", "runs", *flags, "--table", "results", "--format", "latex").ok().out
    assert shown.count(r"\begin{table}") == 1
    assert r"Ours \& co & 2 & 100.0$^\ddagger$ {[}96.3, 100.0]" in shown
    assert r"B\_1 & 1 & 81.0 {[}72.2, 87.5]" in shown
    assert r"a difference from B\_1" in shown


def test_names_that_do_not_fit_are_refused(two_systems):
    mwpsolver("report", "runs", "--baseline", "c").refused("no system 'c'", "a; b")
    mwpsolver("report", "runs", "--name", "runs", "All").refused("fits several systems")
    mwpsolver("report", "runs", "--name", "a", "b").refused("would be named 'b'")
    mwpsolver("report", "runs", "--table", "best").refused("results, summary", "toy/subsets")
    mwpsolver("report", "runs", "--table", "toy", "--json").refused("latex")


def test_the_summary_leaves_out_twins_that_move_a_figure():
    save("a", "+rr+", folds=1, problems=4)  # the first problem is a twin
    save("b", "rr++", model="b", folds=1, problems=4)
    summary = table_of("Answer accuracy")
    assert summary["rows"][1:] == [["a", "33.3 (50.0 with twins)"], ["b", "66.7 (50.0 with twins)"]]
    assert summary["best"] == [[2, 1]]
    shown = mwpsolver("report", "runs", "--table", "results").ok().out
    assert "toy, without twins" in shown and "66.7 [20.8, 93.9]" in shown


def test_systems_of_equal_accuracy_disagree_equally():
    save("a", "++rr", folds=1, problems=4)
    for seed, letters in enumerate(["+r+r", "r+r+"]):
        save(f"b{seed}", letters, seed, model="b", folds=1, problems=4)
    assert table_of("Where the leading")["rows"][0][3:5] == ["1", "1"]


def test_the_text_summary_fits_a_terminal_and_loses_no_figure():
    outcomes = ROOT / "notebooks" / "outcomes.json"
    shown = mwpsolver("report", outcomes, "--table", "summary").ok().out
    assert max(map(len, shown.splitlines())) <= 120
    rows = table_of("Answer accuracy", outcomes)["rows"]
    assert all(cell in shown for row in rows for cell in row)


def test_a_file_of_equations_is_solved():
    save("a", "+++", folds=1, problems=3)
    equations = "x+1=2", "x=1+1=5", "x=1+"
    write_jsonl("lm.jsonl", [{"id": f"0.{at}", "equation": it} for at, it in enumerate(equations)])
    assert full("runs", "lm.jsonl").set_index("system").accuracy["lm"] == pytest.approx(2 / 3)


@pytest.mark.slow
def test_a_file_and_school_go_by_their_names():
    rows = [{"text": "Ana has 9 figs and eats 2. How many remain?", "answer": 7}]
    run_evaluate("school", "test", "data=file", f"data.path={write_jsonl('mine.jsonl', rows)}")
    report = Report(["test"])
    assert report.data_sets().best.to_dict() == {"mine.jsonl": "school"}
    assert report.errors("file", "school") == report.errors("mine.jsonl", "test")
    assert "mine.jsonl: all its problems" in mwpsolver("report", "test").ok().out
