from fractions import Fraction
from pathlib import Path

import pytest

import mwpsolver as package
from mwpsolver.candidates.assignments import contexts_of, reassigned
from mwpsolver.candidates.facts import Facts, built_in_rows, checked_facts
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem
from tests.helpers import SMALL, module, predictions, run_evaluate, run_train


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jo, her aunt and her uncle eat 9 figs.", {3: "Jo, her aunt and her uncle"}),
        ("Al cuts 8 pies for Jo, himself, Bo, and a guest.", {4: "Jo, himself, Bo, and a guest"}),
        ("On Monday, Ann and Bob split 8 pens.", {2: "Ann and Bob"}),
        ("Ann and Bob found 8 pens.", {}),
        ("Tom and his 3 friends eat 8 pies.", {1: "Tom"}),
        ("Jo, Sam and 3 friends eat 8 pies.", {2: "Jo, Sam"}),
        ("Yesterday, Tom and Sam shared 12 figs.", {2: "Tom and Sam"}),
        ("In the park, Al, Bo and Cy eat 6 figs.", {3: "Al, Bo and Cy"}),
        ("Mr. Lee, Mrs. Kim and Mr. Fox eat 6 figs.", {3: "Mr. Lee, Mrs. Kim and Mr. Fox"}),
        ("Ann has 3 red pens, 4 blue pens and 5 hats.", {}),
        ("He saw 4 cats, dogs, and mice.", {}),
        ("Bo swims 2 laps a day for 3 weeks.", {7: "weeks"}),
        ("Bo rests for 3 weeks.", {}),
    ],
)
def test_what_a_text_implies_and_by_which_words(text, expected):
    problem = Problem.from_text(text)
    implied = Facts().implied_by(problem)
    assert {value: problem.quote(tokens) for value, tokens in implied} == expected


@pytest.mark.slow
def test_a_users_facts_go_into_the_checkpoint(on_small):
    Path("facts.txt").write_text("\ufeff# time\r\n\r\n14: Fortnights & day\r\n", encoding="utf-8")
    run = run_train("run", *SMALL["nt_lstm"], *on_small, "candidates.facts=facts.txt")
    Path("facts.txt").unlink()
    assert predictions(run_evaluate(run, "same", "candidates=search")) == predictions(run)
    best = package.load(run).solve("How many days are 3 fortnights?", top_k=10)
    (found,) = (
        solution for solution in (best, *best.alternatives) if solution.answer == (Fraction(42),)
    )
    assert ("14", "fortnights", True) in found.sources


@pytest.mark.parametrize("row", ["fortnight", "14:", "x: day", "0: day", "1/3: day", "7: a & & b"])
@pytest.mark.slow
def test_a_bad_fact_is_named_with_its_line(row):
    Path("facts.txt").write_text(f"14: fortnight\n{row}\n")
    module("train", "candidates.facts=facts.txt").refused("facts.txt, line 2", row)


@pytest.mark.parametrize("row", ["4: t-shirt", "3.14: 圆的周长", "count: <lst>", "count: spider"])
@pytest.mark.slow
def test_a_fact_that_could_never_hold_is_refused(row):
    with pytest.raises(package.MwpError, match="line 1"):
        Facts([row])


@pytest.mark.slow
def test_the_built_in_facts_pass_the_same_checks():
    assert len(checked_facts(built_in_rows(), "facts.txt")) > 20


@pytest.mark.slow
def test_missing_facts():
    module("train", "candidates.facts=事实.txt").refused("cannot read the facts 事实.txt")


def test_a_template_follows_the_words_around_its_numbers():
    source = contexts_of(Problem.from_text("Al ate 2 figs. At first he had 9 in a bowl."))
    target = contexts_of(Problem.from_text("Bo is 30. At first he had 8 in a bowl. Bo ate 5 figs."))
    moved = reassigned(parse("#1-#0", template=True), source, target, 6)
    assert to_text(moved[0]) == "#1-#2"
    assert len(set(moved)) == 6
    assert reassigned(parse("#1-#0", template=True), source, target[:1], 6) == []
