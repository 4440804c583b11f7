"""Worksheets in plain text, as `solve --file` reads them."""

from pathlib import Path

import pytest

from mwpsolver.files import plain_text_records
from mwpsolver.files.opening import open_file
from mwpsolver.files.records import ReadOptions
from mwpsolver.support.errors import DataError
from tests.helpers import CASES

TOM = "Tom has 12 apples and eats 5. How many are left?"
ANA = "Ana has 9 figs and eats 2. How many remain?"


@pytest.fixture
def warnings(monkeypatch):
    messages = []
    monkeypatch.setattr(
        plain_text_records.log, "warning", lambda form, line: messages.append(form % line)
    )
    return messages


def texts(source, layout=None):
    if isinstance(source, str):
        Path("sheet.txt").write_text(source, encoding="utf-8")
        source = Path("sheet.txt")
    file = open_file(source, ReadOptions(layout=layout), needs_labels=False)
    return [record.cells["text"].strip() for record in file.records]


def test_a_title_and_labels(warnings):
    assert texts(CASES / "faults" / "numbered.txt") == [TOM, ANA]
    assert len(warnings) == 1
    assert "Line 1 is taken for a title" in warnings[0]
    assert len(texts(CASES / "faults" / "numbered.txt", "lines")) == 3


def test_wrapped_paragraphs():
    first, second = texts(CASES / "faults" / "wrapped.txt")
    assert "his sister. Then he buys 3 more. How many apples" in first
    assert second == ANA


@pytest.mark.parametrize(
    "content",
    [
        f"{TOM}\n{ANA}\n",
        f"Week 3\n{TOM}\n{ANA}\n",
        f"Grade 3, week 12\nShow your work.\n\n(1) {TOM}\n(2) {ANA}",
        f"Problem 1\n{TOM}\n\nPart 2\n\nProblem 2: {ANA}",
        "1. Tom has 12 apples and eats\n5. How many are left?\n2. " + ANA,
        f"{TOM}\n\n{ANA}".replace(". ", ".\n"),
    ],
)
def test_ways_to_lay_out_two_problems(content):
    assert texts(content) == [TOM, ANA]


@pytest.mark.parametrize(
    "lines", [["Add 1 and 2", "What is 3 less 1?"], ["1.5 kg and 2 kg make?", "Add 3 and 4."]]
)
def test_short_lines_are_problems(lines):
    assert texts("\n".join(lines)) == lines


def test_chinese_is_joined_without_spaces():
    assert texts("1、小明有12个苹果，吃了\n5个，还剩多少？\n2、3加4是几？") == [
        "小明有12个苹果，吃了5个，还剩多少？",
        "3加4是几？",
    ]


def test_lines_that_may_be_wrapped_get_a_warning(warnings):
    assert len(texts(f"{TOM}\n{ANA}".replace(" and ", "\nand "))) == 4
    assert "--layout paragraphs" in warnings[0]
    assert texts(f"{TOM}\n{ANA}", "paragraphs") == [f"{TOM} {ANA}"]


def test_a_table_has_no_layout():
    with pytest.raises(DataError, match="--layout has no meaning"):
        texts(CASES / "files" / "clean.csv", "lines")
