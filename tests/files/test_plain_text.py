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


def cells(source, layout=None):
    if isinstance(source, str):
        Path("sheet.txt").write_text(source, encoding="utf-8")
        source = Path("sheet.txt")
    file = open_file(source, ReadOptions(layout=layout), needs_labels=False)
    return [record.cells for record in file.records]


def texts(source, layout=None):
    return [" ".join(found["text"].split()) for found in cells(source, layout)]


def by_id(source):
    found = [(each["id"], " ".join(each["text"].split())) for each in cells(source)]
    assert len(dict(found)) == len(found)
    return dict(found)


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


def test_parts_have_their_stem_and_ids_of_their_own():
    assert by_id(CASES / "faults" / "worksheet_ids.txt") == {
        "line 1": "45 - 17",
        "1": "Bo has 5 pens and buys 4. How many pens has he now?",
        "2": "Ana has 9 figs. She eats 2. How many remain?",
        "3a": "Cy has 8 pens. He loses 2. How many are left?",
        "3b": "Cy has 8 pens. He buys 3. How many now?",
    }


CY, LOSES, BUYS = "Cy has 8 pens.", "He loses 2. How many are left?", "He buys 3. How many now?"


@pytest.mark.parametrize("gap", ["\n", "\n\n  ", " "])
@pytest.mark.parametrize(
    ("markers", "ids"),
    [
        ("a) b)", "3a 3b"),
        ("(a) (b)", "3a 3b"),
        ("a. b.", "3a 3b"),
        ("A) B)", "3A 3B"),
        ("(i) (ii)", "3(i) 3(ii)"),
        ("(1) (2)", "3(1) 3(2)"),
    ],
)
def test_ways_to_mark_parts(markers, ids, gap):
    first, second = markers.split()
    found = by_id(gap.join([f"3. {CY}", f"{first} {LOSES}", f"{second} {BUYS}"]) + f"\n4. {ANA}")
    assert list(found) == [*ids.split(), "4"]
    assert list(found.values()) == [f"{CY} {LOSES}", f"{CY} {BUYS}", ANA]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"3. {CY}\n3a) {LOSES}\n3b) {BUYS}", {"3a": f"{CY} {LOSES}", "3b": f"{CY} {BUYS}"}),
        (
            f"{CY}\na) {LOSES}\nb) {BUYS}\n{ANA}",
            {"1a": f"{CY} {LOSES}", "1b": f"{CY} {BUYS}", "2": ANA},
        ),
        (
            f"3. {CY}\n\na) {LOSES}\n\nHe finds 5.\n\nb) {BUYS}",
            {"3a": f"{CY} {LOSES}", "3b": f"{CY} He finds 5. {BUYS}"},
        ),
        (
            "1. A pen is $3. Find the cost of\na) 4 pens\nb) 7 pens",
            {
                "1a": "A pen is $3. Find the cost of 4 pens",
                "1b": "A pen is $3. Find the cost of 7 pens",
            },
        ),
        ("1. Work out:\na) 3 + 4  b) 5 × 6", {"1a": "Work out: 3 + 4", "1b": "Work out: 5 × 6"}),
        (
            f"3. {CY}\na) He loses 2.\n(i) How many?\n(ii) And half?\nb) {BUYS}\nA) 11 B) 5",
            {
                "3a(i)": f"{CY} He loses 2. How many?",
                "3a(ii)": f"{CY} He loses 2. And half?",
                "3b": f"{CY} {BUYS} A) 11 B) 5",
            },
        ),
        (f"3. {CY}\n3.1 {LOSES}\n3.2 {BUYS}", {"3(1)": f"{CY} {LOSES}", "3(2)": f"{CY} {BUYS}"}),
        (
            f"3. {CY}\na) {LOSES}\n\n___\n\nc) He buys 3.\n\nHow many now?",
            {"3a": f"{CY} {LOSES} ___", "3c": f"{CY} {BUYS}"},
        ),
        (f"1. {TOM}\n\nSection B\n1. {ANA}", {"1": TOM, "1 (line 4)": ANA}),
        (f"1. {TOM}\nSection B\n1. {ANA}", {"1": TOM, "1 (line 3)": ANA}),
        (f"{TOM}\n\n1. {ANA}", {"line 1": TOM, "1": ANA}),
        (
            f"{TOM}\nA) 7\nB) 8\n{ANA}\nA) 7\nB) 6",
            {"1": f"{TOM} A) 7 B) 8", "2": f"{ANA} A) 7 B) 6"},
        ),
    ],
)
def test_stems_and_sections(content, expected):
    assert by_id(content) == expected


@pytest.mark.parametrize(
    "problem",
    [
        f"{TOM}\nA) 25 B) 13",
        f"{TOM}\na) 25\nb) 13\nc) none of these",
        f"{TOM}\n\n(a) 7 apples\n\n(b) 17 apples",
        f"{TOM}\n(1) 7\n(2) 17",
        f"{CY} He loses 2. Find how many are left.\na. 6\nb. 1/2",
        f"{CY} He loses 2. The number left is\na) 8 - 2\nb) 8 + 2",
        f"{CY} He loses 2. Which shows it?\nA. 8 - 2 = ?\nB. Add 8 and 2.",
        "Al buys:\na) 3 apples\nb) 4 pears\nHow many in all?",
        "Box (a) holds 3 and box (b) holds 5. How many in all?",
        "Al walks 3 km to point A. He walks 4 km to point B. How far?",
    ],
)
def test_choices_and_lists_are_no_parts(problem):
    assert by_id(f"1. {problem}\n2. {ANA}") == {"1": " ".join(problem.split()), "2": ANA}


def test_a_problem_keeps_its_line_breaks():
    problem = "Al buys:\n- 3 ap-\nples\n- 4 pears\nHow many?"
    assert cells(f"1. {problem}") == [{"id": "1", "text": problem}]


@pytest.mark.parametrize("first", [LOSES, "If he loses 2, how many?", "How many if he loses 2?"])
@pytest.mark.parametrize(
    ("second", "is_sequel"),
    [
        ("He then buys 3. How many now?", True),
        ("After that, he buys 3. How many now?", True),
        ("Next he buys 3. How many now?", True),
        ("He sells 3 of the remaining pens. How many now?", True),
        ("He shares the rest among 3. How many each?", True),
        ("He buys 3 and then loses 1. How many now?", False),
        ("If he buys 3, then how many has he?", False),
        ("He sells 3 and keeps the rest. How many is that?", False),
        ("Next to him are 3 more. How many in all?", False),
    ],
)
def test_a_part_that_goes_on_has_the_earlier_statements(first, second, is_sequel):
    earlier = "He loses 2. " if is_sequel else ""
    assert by_id(f"1. {CY}\na) {first}\nb) {second}")["1b"] == f"{CY} {earlier}{second}"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "1. A pen is $3.\na) Find 4 pens.\nb) Find 5 pens.\n"
            "A book is $7.\na) Find 2 books.\nb) Find 6 books.",
            {
                "1a": "A pen is $3. Find 4 pens.",
                "1b": "A pen is $3. Find 5 pens.",
                "1a (line 5)": "A book is $7. Find 2 books.",
                "1b (line 6)": "A book is $7. Find 6 books.",
            },
        ),
        (f"{TOM}\nA. {ANA}\nB. {TOM}", {"1": TOM, "2": f"A. {ANA}", "3": f"B. {TOM}"}),
        (f"{TOM}\n\nJ. {ANA}", {"1": TOM, "2": f"J. {ANA}"}),
        (f"A. {ANA}\nB. {TOM}", {"1A": ANA, "1B": TOM}),
        (f"1. {TOM}\n2a. {ANA}", {"1": TOM, "2a": ANA}),
        (f"3. {CY}\n3a) {LOSES}", {"3a": f"{CY} {LOSES}"}),
        (f"2b) {TOM}\n2c) {ANA}", {"2b": TOM, "2c": ANA}),
    ],
)
def test_restarted_letters_initials_and_lone_parts(content, expected):
    assert by_id(content) == expected
