"""`candidates=file`, which gives a ranker the equations of an outside system."""

from pathlib import Path

import pytest

import mwpsolver as package
from mwpsolver.candidates.outside import CandidateFile
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from tests.helpers import (
    SMALL,
    STARTER,
    metrics,
    module,
    predictions,
    run_evaluate,
    run_train,
    write_jsonl,
)

FIGS = Problem.from_text("Ana has 9 figs and eats 2. How many remain?", "7")
GOLD = [{"id": row["id"], "equation": row["equation"]} for row in STARTER[:60]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id": 7, "equation": ["x+2=9", "what?"]}\n{"id": "7", "equation": "9*2"}\n'),
        ("a.csv", "\ufeffID, Equation\r\n7,x+2=9\r\n7,\r\n\r\n8,1+1\r\n7,x = 9 × 2 = 18\r\n"),
        ("a.tsv", "id\tequation\n7\t9-2\n7\tx=9-2\n7\t9/0\n7\t9*2\n"),
        ("a.tsv", "id\tequation\tnote, or, why\n7\t9-2\t\n7\t9*2\t\n"),
        ("a.csv", "id;equation\n7;9-2\n  \n7;9*2\n"),
        ("a.csv", "id\tequation\n7\t9-2\n7\t9*2\n"),
    ],
)
def test_equations_become_candidates_over_slots(name, content):
    Path(name).write_bytes(content.encode())
    assert list(map(to_text, CandidateFile(name)(FIGS))) == ["#0-#1", "#0*#1"]


def test_a_comma_in_a_number_is_refused_between_semicolons():
    Path("a.csv").write_text("id;equation\n7;x=1,200*2\n")
    with pytest.raises(DataError, match=r"line 2: 'x=1,200\*2' may have a decimal comma"):
        CandidateFile("a.csv")(FIGS)


@pytest.mark.slow
@pytest.mark.parametrize("run", ["ranker_run", "propose_rank_run"])
def test_a_run_is_tested_on_them(run, request):
    source = "candidates=file", f"candidates.path={write_jsonl('gold.jsonl', GOLD)}"
    tested = run_evaluate(request.getfixturevalue(run), "test", *source)
    assert metrics(tested)["test"]["oracle_accuracy"] == 1
    assert run != "ranker_run" or all(row["candidates"] == [1, 0] for row in predictions(tested))


@pytest.mark.slow
def test_a_ranker_trains_on_them_and_solves_without_them(on_small):
    file = Path(write_jsonl("both.jsonl", [*GOLD, *(row | {"equation": "x=1001"} for row in GOLD)]))
    run = run_train(
        "run", *SMALL["nt_lstm"], *on_small, "candidates=file", f"candidates.path={file}"
    )
    assert all(row["candidates"] == [1, 1] for row in predictions(run))
    file.unlink()
    assert package.load(run).solve(FIGS.text).answer


@pytest.mark.slow
def test_a_file_that_does_not_fit_is_named(ranker_run, on_small):
    def evaluate(records):
        source = "candidates=file", f"candidates.path={write_jsonl('a.jsonl', records)}"
        return module("evaluate", f"run={ranker_run}", *source)

    evaluate([{"id": "other", "equation": "1+1"}]).refused("no equation for any test problem")
    evaluate([{"id": "s001", "answer": 1}]).refused("columns id and equation")
    one = [row for row in GOLD if row["id"] == predictions(ranker_run)[0]["id"]]
    assert "for 11 of the 12 test problems" in evaluate(one).ok().err
    absent = "candidates=file", "candidates.path=absent.csv", "output_dir=run"
    module("train", *SMALL["nt_lstm"], *on_small, *absent).refused("cannot read absent.csv")
    assert not Path("run").exists()
