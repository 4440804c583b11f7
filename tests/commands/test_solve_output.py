import csv
import io
import json
from contextlib import redirect_stdout
from fractions import Fraction
from pathlib import Path

import pytest

from mwpsolver import cli
from mwpsolver.commands.solution_formats import Request, TextFormat
from mwpsolver.evaluation.solutions import Solution
from tests.helpers import CASES, ROOT, mwpsolver, read_jsonl, write_jsonl

RUN = ROOT / "tests" / "saved_runs" / "format1" / "cosine"
PROBLEM = "Ana has 9 figs and eats 2. How many remain?"


def shown(text, value, score, is_calibrated=True):
    out, solution = io.StringIO(), Solution(text, "x=1", (Fraction(value),), score)
    TextFormat(out, is_calibrated).write(Request("1", 1, text, {}), solution)
    return out.getvalue()


def test_a_low_calibrated_score_is_put_in_words():
    assert "unsure" in shown(PROBLEM, 7, 0.49)
    assert "unsure" not in shown(PROBLEM, 7, 0.5)
    assert "unsure" not in shown(PROBLEM, 7, 0.1, is_calibrated=False)


def test_fractions_are_answered_with_fractions():
    assert "answer:   3/4 (0.75)\n" in shown("Add 1/2 and 1/4.", "3/4", 1)
    assert "answer:   0.75\n" in shown("Add 0.5 and 0.25.", "3/4", 1)
    assert "answer:   1\n" in shown("Add 1/2 and 1/2.", 1, 1)


@pytest.mark.slow
def test_the_other_columns_are_kept():
    cells = {"Pupil": "=Zoë", "grade": 3, "Answer": 7.5, "marks": [1, None]}
    write_jsonl("in.jsonl", [{"id": "a", "question": PROBLEM} | cells])
    mwpsolver("solve", RUN, "--file", "in.jsonl", "--output", "out.jsonl").ok()
    (record,) = read_jsonl("out.jsonl")
    assert list(record.values())[-4:] == list(cells.values())
    assert (record["id"], record["input_Answer"], "question" in record) == ("a", 7.5, False)
    mwpsolver("solve", RUN, "--file", "in.jsonl", "--output", "out.csv").ok()
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert list(row)[-5:-1] == ["Pupil", "grade", "input_Answer", "marks"]
    assert list(row.values())[-5:-1] == ["'=Zoë", "3", "7.5", "[1, null]"]


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_a_windows_1252_stdout(form):
    out = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    file = CASES / "faults" / "cp1252_stdout.txt"
    with redirect_stdout(out):
        cli.main(["solve", str(RUN), "--file", str(file), "--format", form])
    written = out.buffer.getvalue().decode()
    if form == "jsonl":
        written = json.loads(written.splitlines()[1])["text"]
    assert (r"\u2153" if form == "text" else "⅓") in written


@pytest.mark.slow
def test_a_worksheet_keeps_its_labels_as_ids():
    outcome = mwpsolver("solve", RUN, "--file", CASES / "faults" / "numbered.txt").ok()
    assert [(record["id"], record["line"]) for record in outcome.records] == [("1", 3), ("2", 4)]


def test_options_for_files_need_a_file():
    mwpsolver("solve", RUN, PROBLEM, "--decimal", "comma").refused("without --file")


def test_a_time_of_day_is_shown_in_place_of_its_minutes():
    out, solution = io.StringIO(), Solution("When?", "x=600", (600,), 1, clock_time="10:00")
    TextFormat(out, True).write(Request("1", 1, "When?", {}), solution)
    assert "answer:   10:00\n" in out.getvalue()
