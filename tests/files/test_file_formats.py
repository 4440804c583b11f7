"""Formats, columns and cells: each kind of file reads rightly, or is refused with the way out."""

import gzip
import json
import os
import shutil
from fractions import Fraction
from itertools import islice
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from mwpsolver.corpora.file import FileCorpus
from mwpsolver.equations.printer import to_text
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError, MwpError
from tests.helpers import CASES, real_data

FILES, FAULTS = CASES / "files", CASES / "faults"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())
WAYS_OUT = {
    "input_target.jsonl": {"columns": {"text": "input", "answer": "target"}},
    "instruction.json": {"columns": {"text": "instruction"}},
    "no_header.tsv": {"columns": {"text": 1, "answer": 2}},
    "multiple_choice.jsonl": {"columns": {"answer": "correct"}},
    "semi_list.csv": {"decimal": "point"},
}
TEXT = "Al has 9 figs and eats 2. How many remain?"


def rows(content, name="file.csv", **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(FileCorpus(name, **options).rows())


def row(**cells):
    return rows(json.dumps({"text": TEXT} | cells), "file.jsonl")[0]


def summary(problems):
    return [(problem.text, list(map(float, problem.answer.values))) for problem in problems]


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {"unquoted_thousand.csv"}))
def test_cases(name):
    if name in WAYS_OUT:
        assert EXPECTED[name]["may_refuse"]
        with pytest.raises(DataError, match=f"data.{next(iter(WAYS_OUT[name]))}="):
            FileCorpus(FILES / name).read()
    problems = FileCorpus(FILES / name, **WAYS_OUT.get(name, {})).problems
    assert summary(problems) == [(case["text"], case["answer"]) for case in EXPECTED[name]["rows"]]
    for problem in problems:
        assert problem.equation_error is None
        assert problem.template is None or problem.is_solved_by(problem.template)


@pytest.mark.parametrize(
    "name",
    [
        "worked_answers.jsonl",
        "placeholders.csv",
        "mawps_hf.jsonl",
        "problems.xml",
        "checked_formula.csv",
        "eq_with_answer.csv",
        "expression_answers.jsonl",
    ],
)
def test_cases_that_imply_an_equation(name):
    assert all(problem.significant for problem in FileCorpus(FILES / name).problems)


def test_an_unquoted_comma_in_a_number():
    with pytest.raises(DataError, match=r"one number, 1,550.*--column answer=answer"):
        FileCorpus(FILES / "unquoted_thousand.csv").read()
    pages = f"text,answer,page\n{TEXT},7,120\n"
    assert rows(pages, columns={"answer": "answer"})[0].problem.answer.values == (7,)
    assert rows(f"text,equation,answer,page\n{TEXT},9-2,7,120\n")[0].problem
    assert "goes on" in rows("answer,text,note\n3,Of 1,200 hens 3 go. How many go?\n")[0].error


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        (
            "Frage;Lösung\nAl hat 9;9\n",
            None,
            "found 'Frage', 'Lösung'. Name one with --column text=",
        ),
        ("text,Lösung\nAl has 9,9\n", None, "answer or the equation; found 'text', 'Lösung'"),
        ("text,answer\nAl has 9,9\n", {"equation": "sum"}, "no column 'sum'"),
        ("text,answer\nAl has 9,9\n", {"txet": "text"}, "the fields are text, context"),
        ("text,answer\nAl has 9,9\n", "text", "must be a mapping"),
    ],
)
def test_a_refusal_lists_the_columns(content, columns, cause):
    with pytest.raises(MwpError, match=cause):
        rows(content, columns=columns)


def test_chosen_columns_replace_the_usual_ones():
    content = f"Title\n\nFrage;question;Lösung;answer;formula\n{TEXT};Why 3?;7;8;3+\n"
    chosen = {"text": "frage", "answer": "Lösung", "equation": None}
    assert summary([rows(content, columns=chosen)[0].problem]) == [(TEXT, [7])]


@pytest.mark.parametrize(
    "cells",
    [
        {"text": "Q17", "problem": TEXT},
        {"text": "Problem 3", "question": TEXT},
        {"text": "Fig trees", "question": TEXT},
        {"context": "N/A"},
        {"text": f"\x1b[32m{TEXT}\x1b[0m".replace("?", "&#63;&nbsp;")},
        {"text": "Al has NUM figs and eats NUM. How many remain?", "question": TEXT},
        {"text": "Al has n0 figs and eats n1. How many remain?", "numbers": [9, 2]},
        {"text": "Al has [NUM] figs and eats [NUM]. How many remain?", "numbers": "9, 2"},
        {"text": None, "problem": "Al has 9 figs and eats 2.", "question": "How many remain?"},
        {"body": "Al has 9 figs  and eats 2 .", "question": "how many remain ?"},
    ],
)
def test_the_real_text_is_found(cells):
    assert row(answer=7, **cells).problem.text == TEXT


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"text": 12}, "just '12'"),
        ({"text": "Al has number0 figs and eats number1 ."}, "masked"),
        ({"text": None, "body": "Al has number0 figs.", "question": "How many?"}, "masked"),
        ({"text": "Al has number1 figs and eats number2 .", "numbers": "9 2"}, "has no value"),
    ],
)
def test_row_numbers_and_masks_are_no_text(cells, cause):
    assert cause in row(answer=7, **cells).error


def test_names_that_look_like_masks():
    assert row(text="N95 masks cost 3. What do n1 and n2 cost?", answer=6).problem


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        ("9 - 2 = 7\n#### 7", [7]),
        ("Take 2 from 9. The answer is 7.", [7]),
        ("Take 2 from 9.\n**Final Answer:** **7** figs", [7]),
        ("Take 2 from 9. The answer is $7.50. Well done!", [7.5]),
        (r"From $9-2$ we get $\boxed{\frac{7}{2}}$.", [3.5]),
        (r"The final answer is $\boxed{7}$. I checked 2 times.", [7]),
        ("9-2=7（个），答案是7。", [7]),
        ("78\n62", [78, 62]),
        ("9-2", [7]),
        ("3-5", None),
        (r"First \boxed{9}, then \boxed{7}", None),
        ("He has 9 and eats 2, so 7 are left", None),
        ("The answer is not known", None),
    ],
)
def test_worked_answers(answer, values):
    problem = row(answer=answer).problem
    assert (problem and list(problem.answer.values)) == values


@pytest.mark.parametrize(
    "choices", [["5", "7"], ["(A) 5", "(B) 7"], {"A": 5, "B": 7}, "a ) 5 , b ) 7"]
)
def test_choices(choices):
    assert row(answer="b", options=choices).problem.answer.values == (7,)
    assert "place of a choice" in row(answer=1, options=choices).error


# A number is the only right reading; None is a bad row; a tuple allows either.
ANSWERS = {
    **dict.fromkeys(["−5", "–5", "-$5", "$-5", "-£5"], -5),
    **dict.fromkeys(["x = 7", "7.", "seven", "7个", r"\boxed{7}"], 7),
    **dict.fromkeys(["75 %", "3/4 cup", r"\frac{3}{4}", r"$\frac{3}{4}$", "3 fourths"], 0.75),
    **dict.fromkeys(["2π", "2pi", "B", "3:30", "7 R 2"]),
    **dict.fromkeys(["(5)", "($5.00)", "$(5)", "5 below zero"], (-5,)),
    "5 million": 5e6,
    "3万": 3e4,
    "1 1/2": 1.5,
    "1½": 1.5,
    "2 and a half": 2.5,
    "1,200": 1200,
    "1,200,000": 1.2e6,
    "1.5E+06": 1.5e6,
    "5 trillion": 5e12,
    "5M": (5e6,),
    "5 thousandths": (0.005,),
    "1.5 lakh": (1.5e5,),
    "1,00,000": (1e5,),
}


def test_an_answer_is_never_just_its_leading_digits():
    lines = (FAULTS / "answers.csv").read_text(encoding="utf-8").splitlines()
    found = {}
    for case in FileCorpus(FAULTS / "answers.csv").rows():
        written = lines[case.line - 1].partition("<")[2].partition(">")[0]
        found[written] = case.problem and float(case.problem.answer.values[0])
    wrong = {
        written: found[written]
        for written, right in ANSWERS.items()
        if found[written] not in ((None, *right) if isinstance(right, tuple) else (right,))
    }
    assert wrong == {}


def test_only_an_equation_tells_the_sign_of_an_answer_in_brackets():
    assert row(equation="2-9", answer="($7.00)").problem.answer.values == (-7,)
    assert row(equation="9-2", answer="(7)").problem.answer.values == (7,)
    assert "may be negative" in row(answer="(7)").error


def test_a_formula_in_another_notation_keeps_its_row_but_a_typo_does_not():
    kept = row(formula="take 2 away from 9!", answer=7).problem
    assert (kept.equation, bool(kept.equation_error)) == (None, True)
    assert row(formula="x=9-", answer=7).error
    assert row(formula="take 2 away from 9!").error
    assert row(formula="9/2=4 r1", answer=1).problem.significant == {0, 1}
    assert row(formula="gcd(12,18)").problem.answer.values == (6,)
    assert row(formula="- 9 2").problem.answer.values == (7,)


@pytest.mark.parametrize("name", ["date.xlsx", "excel_date.csv"])
def test_cells_that_became_dates(name):
    errors = [case.error for case in FileCorpus(FAULTS / name).rows()]
    assert len(errors) >= 4
    assert all("made a date" in error or "error #NAME?" in error for error in errors)


def test_arithmetic_that_looks_like_a_date():
    problem = row(text="Take 12 and 10 from 2000.", equation="2000-12-10").problem
    assert problem.answer.values == (1978,)


def test_formulas_in_workbooks():
    cached = FileCorpus(FAULTS / "formula_cached.xlsx").problems
    assert [to_text(problem.equation) for problem in cached] == ["3/4", "12-5"]
    bare = FileCorpus(FAULTS / "formula_nocache.xlsx").problems
    assert [problem.answer.values for problem in bare] == [(Fraction(3, 4),)] * 3
    assert bare[0].significant == {0, 1}
    book = openpyxl.Workbook()
    book.active.append(["text", "equation", "answer"])
    for cells in ([TEXT, "=D2-E2", 7], [TEXT, None, "=D3-E3"], ['="Al has "&D4', None, 7]):
        book.active.append(cells)
    book.save("book.xlsx")
    errors = [case.error for case in FileCorpus("book.xlsx").rows()]
    assert "other cells" in errors[0]
    assert all("not saved" in error for error in errors[1:])


def test_cells_of_several_lines():
    problems = FileCorpus(FAULTS / "multiline.xlsx").problems
    assert [problem.values for problem in problems] == [[140, 16], [140, 16], [12, 5], [12, 0.5]]
    assert all(problem.is_solved_by(problem.template) for problem in problems)


def test_a_merged_cell_reaches_each_of_its_rows():
    problems = FileCorpus(FAULTS / "merged.xlsx").problems
    assert [problem.values for problem in problems] == [[12, 5], [12, 5, 3]]


def test_windows_1252_is_not_taken_for_chinese():
    assert "2½°C" in FileCorpus(FAULTS / "cp1252_half.csv").problems[0].text


def test_parquet_and_gzip():
    packed = FileCorpus(FAULTS / "rows.jsonl.gz").problems
    assert [problem.answer.values[0] for problem in packed] == [7, 7.5, 1550, -5]
    table = pd.read_parquet(FAULTS / "train-00000-of-00001.parquet")
    problems = FileCorpus(FAULTS / "train-00000-of-00001.parquet").problems
    assert [problem.text for problem in problems] == list(table["question"])
    Path("parts").mkdir()
    for name in ("train-00000-of-00002", "train-00001-of-00002", "test-00000-of-00001"):
        shutil.copy(FAULTS / "train-00000-of-00001.parquet", f"parts/{name}.parquet")
    parts = FileCorpus("parts").split(0)
    assert (len(parts.train), len(parts.test)) == (2 * len(table), len(table))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"text,answer\n" * 9, mtime=0)[:-9], "damaged gzip"),
        (gzip.compress(b"a" * 9999, mtime=0), "too large"),
        (b"PAR1 and no more", "not a readable Parquet"),
        (b"<?xml version='1.0'?>\n<a><text>1</a>", "line 2: not valid XML"),
        (b"<?xml version='1.0'?><!DOCTYPE a [<!ENTITY b 'c'>]><a/>", "entities"),
        (b"<?xml version='1.0'?><a><b><task>Add 1</task></b></a>", "found 'task'"),
    ],
    ids=range(6),
)
def test_damaged_files(content, cause, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 999)
    with pytest.raises(DataError, match=cause):
        rows(content)


@pytest.mark.parametrize(
    "orient", ["columns", "index", "split", "table", "records", "list", "parquet"]
)
def test_what_pandas_writes(orient):
    table = pd.DataFrame({"Frage": [TEXT] * 2, "equation": ["9-2", None], "answer": [None, 7]})
    if orient == "list":
        content = json.dumps(table.to_dict("list"))
    else:
        content = table.to_parquet() if orient == "parquet" else table.to_json(orient=orient)
    found = rows(content, "table", columns={"text": "Frage"})
    assert summary(case.problem for case in found) == [(TEXT, [7])] * 2


def test_json_with_a_list_for_each_part():
    problem = {"text": TEXT, "answer": 7}
    found = rows(json.dumps({"train": [problem] * 2, "test": [problem]}), "parts.json")
    assert [case.part for case in found] == ["train", "train", "test"]


@pytest.mark.parametrize(
    "element",
    [
        f'<item question="{TEXT}" answer="7"/>',
        f'<problem answer="7">{TEXT}</problem>',
        f"<item><text>{TEXT.replace('9', '<b>9</b>')}</text><answers><a>7</a></answers></item>",
    ],
)
def test_shapes_of_xml(element):
    found = rows(f"<all>\n{element}\n{element}</all>", "file.xml")
    assert [case.line for case in found] == [2, 3]
    assert summary(case.problem for case in found) == [(TEXT, [7])] * 2


def test_a_quoted_word_in_tsv_and_a_long_unused_cell():
    (found,) = rows(f'text\tanswer\tnote\n"Big" {TEXT}\t7\t{"a" * 200_000}\n', "file.tsv")
    assert found.problem.text == f'"Big" {TEXT}'


def test_joined_files_whose_columns_differ_in_order():
    found = rows(f"id,text,answer\n1,{TEXT},7\nanswer,text,id\n7,{TEXT},2\n")
    assert summary(case.problem for case in found) == [(TEXT, [7])] * 2


@pytest.mark.slow
@real_data
@pytest.mark.parametrize(
    ("name", "problems", "equations"),
    [
        ("asdiv/ASDiv.xml", 2092, 2000),
        ("svamp/mawps_asdiv_a_train.csv", 3138, 3100),
    ],
)
def test_published_files(name, problems, equations):
    found = FileCorpus(Path(os.environ["MWPSOLVER_DATA_DIR"], name), skip_bad_rows=True).problems
    assert len(found) >= problems
    solved = [problem.template and problem.is_solved_by(problem.template) for problem in found]
    assert sum(map(bool, solved)) >= equations


@pytest.mark.slow
@real_data
def test_the_start_of_gsm8k():
    file = Path(os.environ["MWPSOLVER_DATA_DIR"], "gsm8k", "train.jsonl")
    problems = [case.problem for case in islice(FileCorpus(file).rows(), 200)]
    assert sum(problem.template is not None for problem in problems) >= 185
