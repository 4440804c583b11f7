"""`mwpsolver probe`, for runs and for outside systems, and its results in a report."""

import json
import re
from pathlib import Path

import pytest

import mwpsolver as package
from mwpsolver import Report
from mwpsolver.reports.intervals import change_interval, share_interval
from tests.helpers import SMALL, metrics, mwpsolver, read_jsonl, run_train, write_jsonl


def probes_of(*arguments):
    return json.loads(mwpsolver("probe", *arguments, "--json").ok().out)["probes"]


@pytest.fixture
def exported(small_file):
    mwpsolver("probe", "--data", small_file, "--export", "problems.jsonl").ok()
    return read_jsonl("problems.jsonl")


def test_a_system_that_ignores_every_edit_is_found_out(small_file, exported):
    gold = {row["id"]: row["answer"] for row in exported}
    lines = [{"id": id, "system": "right", "answer": answer} for id, answer in gold.items()]
    lines += [{"id": id, "system": "by heart", "answer": gold[id.split("/")[0]]} for id in gold]
    right, by_heart = probes_of(write_jsonl("answers.jsonl", lines), "--data", small_file)
    for name, counts in right["edits"].items():
        size = sum(row["tags"]["edit"] == name for row in exported)
        assert counts["problems"] == counts["right_after"] == size == 60 - counts["skipped"] > 0
        other = by_heart["edits"][name]
        changes_answer = name in ("other numbers", "no question", "missing number")
        assert (other["lost"], other["old_answers"]) == (size * changes_answer, size)


def test_answers_to_other_problems_are_refused(small_file, exported):
    answers = write_jsonl("answers.jsonl", exported)
    mwpsolver("probe", answers, "--data", small_file, "--seed", 1).refused("no line for", "--seed")


@pytest.mark.slow
def test_a_run_is_probed_on_its_test_part_as_it_solves(ranker_run, small_file, exported):
    (probe,) = probes_of(ranker_run, "--data", small_file)
    assert (probe["data"], probe["problems"]) == ("small.jsonl", metrics(ranker_run)["test"]["n"])
    assert not any(counts["trained_on"] for counts in probe["edits"].values())
    tested = {row["id"] for row in read_jsonl(ranker_run / "predictions.jsonl")}
    rows = [row for row in exported if "/other_numbers/" in row["id"]]
    rows = [row for row in rows if row["id"].split("/")[0] in tested]
    solutions = package.load(ranker_run).solve_many(row["text"] for row in rows)
    right = sum(
        solution.answer == package.solve_equations(row["equation"])
        for row, solution in zip(rows, solutions, strict=True)
    )
    counts = probe["edits"]["other numbers"]
    assert (counts["problems"], counts["right_after"]) == (len(rows), right)


@pytest.mark.slow
def test_probes_are_marked_saved_and_reported(on_small, small_file):
    run_train("run", *SMALL["nt_lstm"], *on_small, "model.augment=0.5")
    shown = mwpsolver("probe", "run", "--data", small_file, "--output", "probes.json").ok().out
    assert "irrelevant sentence*" in shown and "other names*" not in shown
    assert "How many" not in Path("probes.json").read_text()
    assert mwpsolver("report", "probes.json").ok().out == shown
    named = Report(["probes.json", "run"], names={"run": "Ours"})
    assert {*named.probes().system, *named.accuracies().system} == {"Ours"}
    page = mwpsolver("report", "probes.json", "--format", "html").ok().out
    assert "Probes on small.jsonl" in page and "<svg" in page
    for format in ("csv", "json", "latex"):
        assert "other names" in mwpsolver("report", "probes.json", "--format", format).ok().out


@pytest.mark.slow
def test_twins_of_training_problems_are_counted(jaccard_run, small_file):
    shown = mwpsolver("probe", jaccard_run, "--data", small_file).ok().out
    assert re.search(r"\(5\d of the 60 problems have a twin in training\)", shown)


def test_mistakes_are_named_before_any_work(small_file):
    data = "--data", small_file
    mwpsolver("probe", *data).refused("name a run")
    mwpsolver("probe", "absent", *data).refused("no such run")
    mwpsolver("probe", "school", *data, "--output", "a.csv").refused(".json")
    before = small_file.read_bytes()
    mwpsolver("probe", *data, "--export", small_file, "--overwrite").refused(small_file.name)
    assert small_file.read_bytes() == before


def test_intervals_against_known_values():
    assert share_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    low, high = change_interval(lost=0, gained=0, problems=98)
    assert -low == high == pytest.approx(1.96 * 0.02**0.5 / 10)
    assert change_interval(lost=30, gained=2, problems=100)[1] < 0
