"""Text that is stored as bytes or in an old encoding, and tags that are spelled in several ways."""

from collections import Counter
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from mwpsolver.corpora.file import FileCorpus
from mwpsolver.support.errors import DataError
from tests.helpers import CASES, write_jsonl

FAULTS = CASES / "faults"
ZOE = "Zoë has €20 and spends €5. How much is left?"


def text_of(content, name="file.csv", **options):
    Path(name).write_bytes(content)
    return FileCorpus(name, **options).problems[0].text


def parquet(**columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), "file.parquet")
    return "file.parquet"


def test_binary_text_in_parquet():
    cells = pyarrow.parquet.read_table(FAULTS / "binary_text.parquet").column(0).to_pylist()
    problems = FileCorpus(FAULTS / "binary_text.parquet").problems
    assert [problem.text for problem in problems] == [cell.decode() for cell in cells]


def test_large_and_nested_binary_columns():
    path = parquet(
        text=pyarrow.array([ZOE.encode()], pyarrow.large_binary()),
        answer=[[b"15"]],
        tags=[{"topic": b"money"}],
        picture=[{"bytes": b"\x89PNG\xff"}],
    )
    (problem,) = FileCorpus(path).problems
    assert (problem.text, problem.answer.values, problem.tags) == (
        ZOE,
        (15,),
        (("topic", "money"),),
    )


def test_a_binary_column_in_another_encoding():
    path = parquet(text=[ZOE.encode("cp1252")], answer=[15])
    with pytest.raises(DataError, match=r"'text' is not utf-8.*--encoding"):
        FileCorpus(path).read()
    assert FileCorpus(path, encoding="cp1252").problems[0].text == ZOE


def test_the_encoding_that_xml_declares():
    assert "€20 and spends €5" in FileCorpus(FAULTS / "declared_encoding.xml").problems[0].text


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("windows-1250", "cp1250", "Győző has 5 and 2."),
        ("KOI8-R", "koi8_r", "У Ани 9 яблок и 2."),
        ("macintosh", "mac_roman", ZOE),
        ("Shift_JIS", "shift_jis", "りんごが5個と2個。"),
        ("GB2312", "gbk", "小喆有8支笔，送出3支。"),
        ("ISO-8859-1", "cp1252", ZOE),
        ("ISO-8859-1", "utf-8", ZOE),
        ("UTF-16", "utf-8", ZOE),
        ("UTF-16", "utf-16", ZOE),
    ],
)
def test_declarations(declared, saved, text):
    xml = f"<?xml version='1.0' encoding='{declared}'?><p><text>{text}</text><answer>7</answer></p>"
    assert text_of(xml.encode(saved), "file.xml") == text


def test_an_unknown_declared_encoding():
    with pytest.raises(DataError, match=r"unknown encoding 'x-own'.*--encoding"):
        text_of(b"<?xml version='1.0' encoding='x-own'?><p>\xe9</p>", "file.xml")


def test_mac_roman_is_refused_until_it_is_named():
    with pytest.raises(DataError, match=r"JosŽÕs.*--encoding"):
        FileCorpus(FAULTS / "macroman.csv").read()
    assert "José’s" in FileCorpus(FAULTS / "macroman.csv", encoding="mac_roman").problems[0].text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("mac_roman", "Tom’s 5 pens and Ann’s 3."),
        ("mac_roman", "It is 20°C and warms by 3°C."),
        ("mac_roman", "What is 6 ÷ 2?"),
        ("cp850", "Tom has £5 and £3."),
        ("cp850", "A café sells 3 pies."),
        ("cp1250", "Małgosia has 5 pens and Michał has 3."),
        ("cp1250", "Dvořák has 5 pens."),
        ("cp1251", "Иван has 5 pens and buys 4. How many?"),
    ],
)
def test_other_single_byte_encodings_are_refused(encoding, text):
    with pytest.raises(DataError, match="--encoding"):
        text_of(f"text,answer\n{text},7\n".encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        "José’s cake needs 2 cups at £3 each.",
        "“Tom” has 5 pens – he buys 4.",
        "Tom has 5\xa0kg and 3\xa0kg. Total?",
        "Jürgen hat 5 Äpfel und ißt 2.",
        "¿Cuántos años tiene Iñigo si tenía 5 y pasan 3?",
        "João tem 5 maçãs e dá 2.",
        "Søren har 5 æbler og får 2.",
    ],
)
def test_windows_1252_is_read(text):
    assert text_of(f"text,answer\n{text},7\n".encode("cp1252")) == text.replace("\xa0", " ")


def test_a_nul_character_is_named():
    with pytest.raises(DataError, match="line 2 has a NUL"):
        text_of(f"text,answer\n{ZOE}\0,15\n{ZOE},15\n".encode())


def tag_counts(path):
    return Counter(value for problem in FileCorpus(path).problems for _, value in problem.tags)


def test_spellings_of_a_tag_are_one_value():
    assert tag_counts(FAULTS / "tag_case.csv") == {"easy": 12, "hard": 8}


@pytest.mark.parametrize("column", ["level", "tags.level"])
def test_only_spellings_are_merged(column):
    distinct = ["A+", "A-", "A", "C", "C++", "C#", "1.5", "15", ".5", "5", "-5", "1-2", "12"] * 2
    values = [*distinct, "Two-step", "two step", "two step", "TWO_STEP."]
    rows = [{"text": "Add 100 and 2.", "answer": 102, column: value} for value in values]
    assert tag_counts(write_jsonl("mine.jsonl", rows)) == Counter(distinct) + Counter(
        {"two step": 4}
    )
