"""Gold answers in users' files: worked ones, percentages, and problems that have no answer."""

import json
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from mwpsolver import Report
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.generated.corpus import Generated
from mwpsolver.corpora.math23k import _read_problem
from mwpsolver.equations.printer import to_text
from mwpsolver.evaluation.scoring import judge
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.runs.formats import read_metrics, read_predictions, write_results
from tests.helpers import CASES, mwpsolver, write_jsonl
from tests.reports.saved import full, save

TEXT = "A shelf has 5 rows of 9 tins. How many tins is that?"


def row(**cells):
    Path("file.jsonl").write_text(json.dumps({"text": TEXT} | cells))
    return next(FileCorpus("file.jsonl").rows())


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        ("5*9=45\n45", [45]),
        ("Multiply them.\n\n**45**", [45]),
        ("x = 38/2 = 19\ny = 11", [19, 11]),
        ("x+y=30\n19\n11", None),
        ("5*9=45\nSo there are 45 tins.", None),
        ("The answer is 14.</think>45", [45]),
        ("<think>The answer is 45", None),
        ("<answer>45</answer><|im_end|>", [45]),
        ("The answer is 45 because 5*9=45.", [45]),
        ("#### 45\n\nQuestion: Ivo has 4 hats and buys 7.\n#### 11", [45]),
        ("A: 9\nQ: And in 5 rows?\nA: 45", None),
        ("#### 45 or 46", None),
        ("(19,11)", [19, 11]),
        ("(1,200)", None),
        ("[100,200]", None),
        ("[[100,200]]", None),
        ("Answer:\n1) 5*9\n2) 45", None),
        ("[100, 200]", [100, 200]),
        ("Answer:\n1. He has 5 rows.\n2. 5*9=45", None),
        ("Answer:\n1. He has 5 rows.\n2. 5*9=45\n#### 45", [45]),
        ("There are 5 rows.\nQuestion: how many in 5 rows?\n5*9=45\n#### 45", [45]),
        ("Each has 9.\nQ: And 5 rows?\n#### 45\nQ: And 6 rows?\n#### 54", [45]),
        ([[45]], [45]),
        ([], []),
        ("The width is missing.\n#### unanswerable", []),
        ("", None),
        (None, None),
        ("None", None),
    ],
)
def test_an_answer_is_read_or_refused_but_never_guessed(answer, values):
    problem = row(answer=answer).problem
    assert (problem and list(problem.answer.values)) == values


@pytest.mark.parametrize(
    ("cells", "equation"),
    [
        ({"equation": [["X=5*9"]]}, "X=5*9"),
        ({"equation": [["a+b=9"], ["a-b=5"]]}, "a+b=9; a-b=5"),
        ({"equation": "[['X=5*9']]"}, "X=5*9"),
        ({"equation": "[5+9]*2"}, "(5+9)*2"),
        ({"equation": "5*9", "answer": []}, "5*9"),
        ({"answer": "<think><<9*5=45>></think><<5*9=45>>\n#### 45"}, "5*9"),
        ({"answer": "Each has 9.\nQuestion: and 5 rows?\n<<5*9=45>>\n#### 45"}, "5*9"),
    ],
)
def test_equations(cells, equation):
    problem = row(**cells).problem
    assert to_text(problem.equation) == equation
    assert problem.is_solved_by(problem.template)


def test_a_problem_without_an_answer_has_no_equation_that_gives_one():
    assert row(answer="no answer", equation="N/A").problem.equation is None
    assert "5*9 gives one" in row(answer="no answer", equation="5*9").error
    assert "write 'unanswerable'" in row(answer="").error


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl"])
def test_an_export_keeps_percentages_and_problems_without_an_answer(output):
    answers = ["25%", "-12.5%", "25", "no answer", []]
    source = write_jsonl(Path("in.jsonl"), [{"text": TEXT, "answer": cell} for cell in answers])
    mwpsolver("data", "export", source, "--output", output).ok()
    assert FileCorpus(output).split(0) == FileCorpus(source).split(0)
    assert "5 usable problems; 0 bad rows" in mwpsolver("data", "check", output).ok().out
    mwpsolver("data", "stats", output).ok()


@pytest.mark.slow
def test_an_export_of_generated_problems_reads_back():
    mwpsolver("data", "export", "generated", "--count", 60, "--output", "out.csv").ok()
    expected = {problem.id: problem.answer.values for problem in Generated(60).problems}
    assert () in expected.values()
    assert {it.id: it.answer.values for it in FileCorpus("out.csv").problems} == expected


def test_a_saved_run_keeps_its_percent_labels_for_outside_systems():
    problems = FileCorpus(CASES / "faults" / "percent.csv").problems
    rows = [
        judge(problem, Solution(problem.text, answer=(Fraction(value),)), 0, True, False, None)
        for problem, value in zip(problems, [25, "3/4", 20, 6], strict=True)
    ]
    assert [line["correct"] for line in rows] == [True, True, True, False]
    save("a", "++++", folds=1)
    write_results(Path("runs/a"), read_metrics(Path("runs/a")), rows)
    replies = enumerate(["25", "0.75", "It is 20 percent.", "0.6%"], 1)
    write_jsonl("llm.jsonl", [{"id": id, "answer": reply} for id, reply in replies])
    assert Report(["runs", "llm.jsonl"]).failures("toy", "llm").id.tolist() == ["4"]


@pytest.mark.parametrize("older", ["a", "z"])  # it is read before the newer run, or after it
@pytest.mark.parametrize(("letters", "accuracies"), [("r+", [0.5, 1]), ("+r", [0.75])])
def test_runs_that_mark_percentages_differently_are_not_pooled(older, letters, accuracies):
    save(older, letters, seed=0, folds=1)
    save("newer", "++", seed=1, folds=1)
    newer = Path("runs/newer")
    first, second = read_predictions(newer)
    write_results(newer, read_metrics(newer), [first | {"gold_label": "100%"}, second])
    assert sorted(full().accuracy) == accuracies
    noted = [note for note in Report(["runs"]).notes if "evaluate it again" in note]
    assert [note.split()[0] for note in noted] == [f"runs/{older}"] * (len(accuracies) - 1)


def test_math23k_keeps_its_published_marking():
    record = {"id": "1", "original_text": "5是20的百分之几？", "equation": "x=5/20", "ans": "25%"}
    answer = _read_problem(record).answer
    assert answer.matches([Fraction(1, 4)])
    assert not answer.matches([Fraction(25)])


def test_a_cell_that_is_shown_as_a_percentage_is_one():
    book = openpyxl.Workbook()
    book.active.append(["question", "answer"])
    numbers = [(0.07, "0%"), (1, "0.0%"), (25, '0"%"'), (0.25, "General")]
    for value, shown in [*numbers, ("=1/4", "0%"), ("=1/4", "General")]:
        book.active.append(["What percent of 20 is 5?", value])
        book.active.cell(book.active.max_row, 2).number_format = shown
    book.save("marks.xlsx")
    answers = [problem.answer.to_text() for problem in FileCorpus("marks.xlsx").problems]
    assert answers == ["7%", "100%", "25", "0.25", "25%", "0.25"]
