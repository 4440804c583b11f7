"""Reading files as people save them: encodings, line ends, decimal marks and bad rows."""

import datetime
import json
import tracemalloc
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mwpsolver.corpora.file import FileCorpus
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError
from tests.helpers import (
    CASES,
    STARTER,
    metrics,
    module,
    mwpsolver,
    predictions,
    read_jsonl,
    run_train,
    write_jsonl,
)

FILES = CASES / "files"
CLEAN = read_jsonl(FILES / "clean.jsonl")
EXPECTED = json.loads((FILES / "expected.json").read_bytes())
ALIKE = {file.name for file in FILES.iterdir()} - {"expected.json", *EXPECTED}
CSV = (FILES / "clean.csv").read_text(encoding="utf-8")


def read(content, name="file.csv", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return FileCorpus(name, **options).problems


def clean():
    return FileCorpus(FILES / "clean.csv").problems


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    return "book.xlsx"


@pytest.mark.parametrize("name", sorted(ALIKE))
def test_example_files_read_alike(name):
    problems = FileCorpus(FILES / name, skip_bad_rows=name == "one_bad_row.csv").problems
    assert [(it.text, it.answer.values) for it in problems] == [
        (it["text"], (Fraction(it["answer"]),)) for it in CLEAN
    ]
    assert [it.equation for it in problems] == [it.equation for it in clean()]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline):
    assert read(CSV.replace("\n", newline).encode(encoding)) == clean()


@pytest.mark.parametrize("encoding", ["gbk", "gb18030"])
@pytest.mark.parametrize("rows", [1, 40])
def test_chinese_encodings(encoding, rows):
    texts = [f"小红有{count + 8}支笔，送出3支，还剩几支？" for count in range(rows)]
    content = "题目,答案\n" + "".join(f"{text},{count + 5}\n" for count, text in enumerate(texts))
    assert [problem.text for problem in read(content.encode(encoding))] == texts


def test_a_doubtful_encoding_is_refused_until_it_is_named():
    russian = "text,answer\nУ Ани было 9 яблок и ещё 2,11\n".encode("cp1251")
    with pytest.raises(DataError, match=r"unknown encoding.*--encoding"):
        read(russian)
    assert "яблок" in read(russian, encoding="cp1251")[0].text
    with pytest.raises(DataError, match="UTF-8 is mixed"):
        read(CSV.encode() + "Zoë has 1 and 2,x=1+2,3\n".encode("cp1252"))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(CLEAN),
        json.dumps(CLEAN, indent=2),
        json.dumps({"data": CLEAN}, indent=1),
        "\n".join(json.dumps(it, indent=2) for it in CLEAN),
        "".join(map(json.dumps, CLEAN)),
    ],
    ids=["array", "indented", "wrapped", "concatenated", "on one line"],
)
def test_kinds_of_json(content):
    assert read(content, "file.json") == clean()


@pytest.mark.parametrize(
    "record",
    [
        {
            "sQuestion": "Al has 9. He eats 2.",
            "lEquations": ["X=9-2"],
            "lSolutions": [7.0],
            "text": "masked",
        },
        {
            "original_text": "Al has 9. He eats 2.",
            "segmented_text": "A l",
            "equation": "x=9-2",
            "ans": "7",
        },
        {"Body": "Al has 9.", "Question": "He eats 2.", "Equation": "( 9.0 - 2.0 )", "Answer": 7},
        {" TEXT ": "Al has 9.  He eats 2. ", "EQUATION": "9-2"},
    ],
)
def test_the_field_names_of_other_data_sets(record):
    (problem,) = read(json.dumps(record), "file.json")
    assert (problem.text, problem.answer.values) == ("Al has 9. He eats 2.", (7,))
    assert problem.is_solved_by(problem.template)


def test_workbooks():
    rows = [["Week 3"], [], [None, "Text", "Equation", "Answer"]]
    rows += [[None, it["text"], it["equation"], float(it["answer"])] for it in CLEAN]
    assert FileCorpus(workbook(notes=[["hello"]], week=rows)).problems == clean()
    dated = [["text", "answer"], ["3 of 4", datetime.date(2020, 3, 4)]]
    mwpsolver("data", "check", workbook(a=rows, b=dated)).refused("a, b", "--sheet")
    assert (
        "line 2: error: the spreadsheet made a date"
        in mwpsolver("data", "check", "book.xlsx", "--sheet", "b").out
    )


@pytest.mark.parametrize(
    ("equation", "answer", "options", "values"),
    [
        ("", "3,5", {}, ["3.5"]),
        ("", "1.234,5", {}, ["1234.5"]),
        ("", "1 200,5", {}, ["1200.5"]),
        ("", "0,125", {}, ["0.125"]),
        ("x=600*2", "1,200", {}, ["1200"]),
        ("x=0,6*2", "1,200", {}, ["1.2"]),
        ("x=600*2", "1.200", {}, ["1200"]),
        ("x+y=8, y-x=2", "3,5", {}, ["3", "5"]),
        ("", "1,200", {"decimal": "comma"}, ["1.2"]),
        ("", "1,200", {"decimal": "point"}, ["1200"]),
    ],
)
def test_decimal_marks(equation, answer, options, values):
    (problem,) = read(f"text;equation;answer\nSome 2;{equation};{answer}\n", **options)
    assert problem.answer.values == tuple(map(Fraction, values))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "text;answer\nSome 2;1,200\n", "line 2: the answer '1,200' is ambiguous"),
        ("a.csv", "text,answer\nAl has 1, and 2,3\n", "line 2: 3 cells under 2 headings"),
        ("a.csv", 'text,answer\n"Al has 1,3\nBo has 2,2\n', "line 2: a quotation mark"),
        ("a.csv", "text,answer,Answer\nAl has 1,1,2\n", "'answer' twice"),
        ("a.csv", "text,answer,split\nAl has 1,1,later\n", "train, valid or test"),
        ("a.csv", "Al has 1,1\n", "no header row"),
        ("a.csv", "text,answer\n", "no problems"),
        ("a.csv", "", "empty"),
        ("a.json", json.dumps(CLEAN, indent=1)[:-2], "cut off"),
        ("a.json", json.dumps(CLEAN, indent=1)[:-30], "line 19: not valid JSON"),
        ("a.json", "[" * 9999 + '{"a":' * 9999, "nested too deeply"),
        ("a.jsonl", json.dumps(CLEAN[0]) + "\n{oops}\n", "line 2: not valid JSON"),
        ("a.xlsx", "PK\x03\x04oops", "not a readable .xlsx"),
    ],
    ids=lambda it: it[:30],
)
def test_messages_name_the_cause(name, content, cause):
    with pytest.raises(DataError, match=cause):
        read(content, name)


def test_decimal_commas_in_the_text():
    content = "text;answer\nCut 1,25 m from 3,5 m;2,25\n"
    with pytest.raises(DataError, match=r"'1,25' in the text is ambiguous.*--decimal"):
        read(content)
    assert read(content, decimal="comma")[0].values == [Fraction("1.25"), Fraction("3.5")]
    assert read("text;answer\nAdd 1,200 and 1,2,3;1206\n")[0].values == [1200, 1, 2, 3]
    (named,) = read("text;equation\nAdd 1.200 and 0,125;x=1.200+0,125\n", decimal="comma")
    assert (named.significant, named.answer.values) == ({0, 1}, (Fraction("1200.125"),))


@pytest.mark.parametrize("lead", ["text", "context", "body"])
def test_a_question_in_its_own_column_is_part_of_the_text(lead):
    assert read(f"{lead},question,answer\nAl has 3.,And 4?,7\n")[0].text == "Al has 3. And 4?"


def test_a_mixed_number_as_math23k_writes_it():
    assert read("text,equation\n每段1(1/2)米，4段多长,x=1(1/2)*4\n")[0].answer.values == (6,)


def test_an_open_quotation_mark_cannot_be_skipped_as_one_row():
    with pytest.raises(DataError, match="line 3: a quotation mark"):
        read('text,answer\nHas 1,1\n"Has 2,2\nHas 3,3\n', skip_bad_rows=True)


@pytest.mark.slow
def test_the_test_part_does_not_move_with_the_validation_seed(on_small):
    runs = [
        run_train(f"run{it}", "model=jaccard", *on_small, f"data.split_seed={it}") for it in (0, 1)
    ]
    first, second = ([row["id"] for row in predictions(run)] for run in runs)
    assert first == second


def test_the_limit_on_size(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    mwpsolver("data", "check", FILES / "clean.csv").refused("too large")


@pytest.mark.slow
def test_bad_rows_stop_training_together_unless_they_are_skipped():
    Path("mine.csv").write_bytes((FILES / "one_bad_row.csv").read_bytes() + b",x=1,1\n")
    arguments = "model=jaccard", "data=file", "data.path=mine.csv"
    refusal = module("train", *arguments)
    refusal.refused(
        "mine.csv, line 4: incomplete", "mine.csv, line 7: the text is missing", lines=3
    )
    assert not Path("runs").exists()
    assert (
        metrics(run_train("run", *arguments, "data.skip_bad_rows=true"))["data"]["skipped_rows"]
        == 2
    )


def test_check_lists_what_is_doubtful():
    Path("a.csv").write_text(
        "text,equation,answer\nAdd 1 and 2,x=1+2,4\nAdd 1 and 2,x=1+5,6\nAdd 1,x=,1\n"
    )
    outcome = mwpsolver("data", "check", "a.csv", "--json")
    kinds = "equations_missing_answer", "numbers_not_in_text", "bad_rows"
    assert [[it["line"] for it in outcome.records[0][kind]] for kind in kinds] == [[2], [3], [4]]
    assert outcome.code == 1


@pytest.mark.slow
def test_a_folder_of_parts_with_a_path_that_is_not_ascii():
    Path("题目 1").mkdir()
    for name, part in (
        ("trainset", STARTER[:9]),
        ("dev", STARTER[9:12]),
        ("my_test", STARTER[12:17]),
    ):
        write_jsonl(f"题目 1/{name}.jsonl", [{**it, "id": at} for at, it in enumerate(part)])
    run = run_train("跑", "model=jaccard", "data=file", "data.path=题目 1")
    assert [metrics(run)[it]["n"] for it in ("train", "valid", "test")] == [9, 3, 5]
    assert [it["text"] for it in predictions(run)] == [it["text"] for it in STARTER[12:17]]


@pytest.mark.slow
def test_checking_keeps_no_rows_in_memory():
    peaks = []
    for rows in (1_000, 2_000):
        Path("big.csv").write_text("text,answer,note\n" + f"Add 1,1,{'a' * 800}\n" * rows)
        tracemalloc.start()
        assert mwpsolver("data", "check", "big.csv", "--json").records[0]["problems"] == rows
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text()
    | st.sampled_from(["x=1+2", "3", "1,5", "\ud800"]),
    lambda it: (
        st.lists(it)
        | st.dictionaries(
            st.sampled_from(["text", "equation", "answer", "id", "split", "body"]), it
        )
    ),
)
contents = (
    st.binary()
    | st.tuples(
        st.sampled_from([b"text,equation,answer\n", b"text;answer\n", b"\xff\xfe", b"[{"]),
        st.binary(),
    ).map(b"".join)
    | st.text('a1x=,;"\n\r.').map(lambda it: f"text,equation,answer\n{it}".encode())
    | json_values.map(lambda it: json.dumps(it).encode())
)


@pytest.mark.slow
@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(contents, st.sampled_from(["a.csv", "a.json", "a.txt"]))
def test_any_bytes_give_problems_or_our_own_error(content, name):
    with suppress(DataError):
        assert all(problem.text.encode() and problem.answer for problem in read(content, name))


def test_a_row_of_totals_gets_a_warning():
    Path("sums.csv").write_text("text,answer\nAdd 1 and 2,3\nTotal,3\n")
    assert "line 3: the text has no numbers" in mwpsolver("data", "stats", "sums.csv").ok().err
