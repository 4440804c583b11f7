"""A table of solutions keeps texts as texts, and numbers as numbers."""

import csv
import datetime
import io
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from mwpsolver.commands.solution_formats import Request
from mwpsolver.commands.solution_tables import CsvFormat, WorkbookFormat
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.files.opening import open_file
from mwpsolver.files.records import Formula, JsonNumber, ReadOptions
from mwpsolver.support.errors import DataError


def write_workbook(cells, delimiter=None, answer=(3,)):
    """Write one solution, with `cells` as the input's other columns, and return its row."""
    other = {f"c{place}": cell for place, cell in enumerate(cells)}
    with Path("a.xlsx").open("wb") as file:
        book = WorkbookFormat(file, list(other))
        book.write(Request("007", 1, "", other, None, delimiter), Solution("Add", "x", answer))
        book.finish()
    return openpyxl.load_workbook("a.xlsx").active[2]


def test_a_workbook_gives_back_every_text():
    texts = ["=1+1", "-1-1", "#N/A", "3", " a\tb\r\nc ", "\0\x1b\x0b\ufffe", "_x0041_", "😀\u200c"]
    row = write_workbook(texts)
    assert [cell.data_type for cell in row[7:-1]] == ["s"] * len(texts)
    assert (row[0].value, row[7].quotePrefix) == ("007", True)
    (record,) = open_file(Path("a.xlsx"), ReadOptions(), needs_labels=False).records
    assert list(record.cells.values())[7:-1] == texts


DAY = datetime.datetime(2024, 3, 1, 8, 30)


@pytest.mark.parametrize(
    ("delimiter", "pairs"),
    [
        (None, [(JsonNumber("-2.50"), -2.5), (Formula("=1+1", 2), 2), (True, True), (DAY, DAY)]),
        (None, [(10**17 + 1, "100000000000000001"), (float("inf"), "inf"), ([1], "[1]")]),
        (None, [(DAY.replace(tzinfo=datetime.UTC), "2024-03-01 08:30:00+00:00")]),
        (",", [("-3", -3), ("7.5", 7.5), ("007", "007"), ("1.10", "1.10"), ("1e5", "1e5")]),
        (";", [("12", 12), ("1.234", "1.234")]),
    ],
)
def test_a_workbook_keeps_the_types_that_it_can_hold(delimiter, pairs):
    row = write_workbook([given for given, _ in pairs], delimiter)
    assert [cell.value for cell in row[7:-1]] == [written for _, written in pairs]


def test_answers_in_a_workbook():
    assert write_workbook([], answer=(Fraction(-1, 4),))[4].value == -0.25
    assert write_workbook([], answer=(-1, 2))[4].value == "-1; 2"


def test_a_workbook_cuts_no_text():
    with pytest.raises(DataError, match="row 2 has a cell of over 32,767"):
        write_workbook(["a" * 32768])


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_csv_keeps_texts_and_negative_answers(delimiter):
    out, cells = io.StringIO(), {"=a": "می\u200cشود\xa01\t2\n3", "b": "\x1b[2J"}
    solution = Solution("-1-1", "x", (Fraction(-1, 10**7), -2))
    CsvFormat(out, list(cells), delimiter).write(Request("@1", 1, "", cells), solution)
    (row,) = csv.DictReader(io.StringIO(out.getvalue()), delimiter=delimiter)
    assert (row["id"], row["text"], row["answer"]) == ("'@1", "'-1-1", "-1e-07; -2")
    assert (row["'=a"], row["b"]) == (cells["=a"], r"\x1b[2J")


def test_a_time_of_day_is_the_last_column():
    out, solution = io.StringIO(), Solution("When?", "x", (600,), clock_time="10:00")
    CsvFormat(out, ["clock_time"], ",").write(Request("1", 1, "", {"clock_time": "a"}), solution)
    (row,) = csv.DictReader(io.StringIO(out.getvalue()))
    assert row["answer"] == "600"
    assert list(row.items())[-2:] == [("input_clock_time", "a"), ("clock_time", "10:00")]
