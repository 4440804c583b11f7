"""Explanations, abstention and ensembles."""

from fractions import Fraction

import pytest

import mwpsolver as package
from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.parser import parse
from mwpsolver.evaluation.explanation import Derivation
from mwpsolver.evaluation.solutions import Guess, best_of, ranking_of, vote
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity
from tests.helpers import metrics, module, mwpsolver, predictions, run_evaluate, run_train

FIGS = "Ana has 9 figs and eats 2. How many remain?"


def options(text, scores):
    guesses = [Guess(parse(it, template=True), score) for it, score in scores.items()]
    return ranking_of(Problem.from_text(text), guesses, Facts())


@pytest.mark.parametrize(
    ("text", "template", "steps"),
    [
        ("2 laps a day for 3 weeks", "#0*(#1*7)", ["3 * 7 = 21", "2 * 21 = 42", "x = 42"]),
        ("70 less some is 27", "#0-x=#1", ["70 - 27 = 43", "x = 43"]),
        ("Take 1/3 of -6", "#1*#0", ["(-6) * (1/3) = -2", "x = -2"]),
        ("Sum 14, gap 4", "x+y=#0; x-y=#1", ["x+y=14", "x-y=4", "x = 9, y = 5"]),
        ("Add 1/4 and 3/8", "#0+#1", ["1/4 + 3/8 = 5/8", "x = 5/8"]),
        ("1,200 less 25%", "#0*(1-#1)", ["1 - 25% = 75%", "1,200 * 75% = 900", "x = 900"]),
        ("130 in 40s", "ceil(#0/#1)", ["130 / 40 = 3.25, rounded up to 4", "x = 4"]),
        ("50 by 7", "floor(#0/#1)", ["50 / 7 = 7.14..., rounded down to 7", "x = 7"]),
        ("About 2.5", "ceil(#0)", ["2.5 rounded up is 3", "x = 3"]),
        ("29 by six", "mod(#0, #1)", ["29 / 6 = 4, with a remainder of 5", "x = 5"]),
        (
            "15 or 9 or 18",
            "gcd(#0, #1, #2)",
            ["the greatest common factor of 15, 9 and 18 is 3", "x = 3"],
        ),
        ("Area 49", "sqrt(#0)", ["the square root of 49 is 7", "x = 7"]),
        ("25% and 10", "#0*x+x=#1", ["25%*x+x=10", "x = 8"]),
        ("Just 5", "#0", ["x = 5"]),
    ],
)
def test_steps(text, template, steps):
    assert list(options(text, {template: 1})[0].solution().steps) == steps


def test_clock_times_are_shown_as_times():
    start, end = (
        Quantity(Fraction(555), "9:15", 0, "clock"),
        Quantity(Fraction(600), "10:00", 1, "clock"),
    )
    problem = Problem("", "9:15 10:00 50", (), (start, end, Quantity(Fraction(50), "50", 2)))
    steps = [
        Derivation(problem, parse(text, template=True), Facts()).steps()
        for text in ("#1-#0", "#0+#2")
    ]
    assert steps[0] == ("10:00 - 9:15 = 45 minutes", "x = 45 minutes")
    assert steps[1] == ("9:15 + 50 = 10:05", "x = 605 (10:05)")


def test_the_exponent_of_a_root_has_no_source():
    sources = options("Area 49", {"sqrt(#0)": 1})[0].solution().sources
    assert [source.number for source in sources] == ["49"]


def test_each_number_has_its_words():
    text = "Bo, who is 9, pays $2 a day for three weeks."
    assert options(text, {"#1*#2*7/4": 1})[0].solution().sources == (
        ("2", "pays $2 a day", False),
        ("3", "day for three weeks", False),
        ("7", "weeks", True),
        ("4", None, False),
    )


def test_a_vote_sums_probability_over_equations_and_models():
    first = options(FIGS, {"#0-#1": 0.4, "#0+#1": 0.3, "#1+#0": 0.3})
    sigmoids = options(FIGS, {"#0*#1": 0.8, "#0-#1": 0.6, "#0+#1": 0.6})
    merged = vote([first, sigmoids])
    assert [it.answer[0] for it in merged] == [11, 7, 18]
    assert [it.score for it in merged] == pytest.approx([0.45, 0.35, 0.2])


def test_abstaining_keeps_the_best_as_an_alternative():
    problem, ranking = Problem.from_text(FIGS), options(FIGS, {"#0-#1": 0.6, "#0+#1": 0.3})
    assert best_of(problem, ranking, 3, 0.6).answer == (7,)
    unsure = best_of(problem, ranking, 3, 0.61)
    assert (unsure.answer, unsure.alternatives[0].answer) == ((), (7,))
    assert "0.600, is below 0.61" in unsure.reason


@pytest.mark.slow
def test_solve_explains_and_abstains(propose_rank_run, ranker_run):
    shown = mwpsolver("solve", ranker_run, FIGS).ok().out
    assert "steps:" in shown
    assert '9 from "Ana has 9 figs and"' in shown
    unsure = mwpsolver("solve", propose_rank_run, FIGS, "--min-confidence", 1, "--json").ok()
    assert (unsure.records[0]["answer"], unsure.err) == ([], "")
    assert "not calibrated" in mwpsolver("solve", ranker_run, FIGS, "--min-confidence", 0.1).err
    mwpsolver("solve", ranker_run, FIGS, "--min-confidence", 90).refused("from 0 to 1")


@pytest.mark.slow
def test_solve_with_several_runs(propose_rank_run, jaccard_run):
    together = mwpsolver("solve", propose_rank_run, "--with", jaccard_run, FIGS, "--json").ok()
    same = package.load(jaccard_run, propose_rank_run).solve(FIGS)
    assert together.records[0]["score"] == pytest.approx(same.score)
    assert same.score != pytest.approx(package.load(propose_rank_run).solve(FIGS).score)


@pytest.mark.slow
def test_an_ensemble_is_evaluated_as_it_solves_and_reported_apart(propose_rank_run, ranker_run):
    tested = run_evaluate(f"[{propose_rank_run},{ranker_run}]", "both")
    rows = predictions(tested)
    solved = package.load(propose_rank_run, ranker_run).solve_many(it["text"] for it in rows)
    assert [it["score"] for it in rows] == pytest.approx([it.score for it in solved])
    assert metrics(tested)["test"]["n"] == 12
    systems = set(package.Report([tested, propose_rank_run]).accuracies().system)
    assert systems == {"ensemble of propose_rank + nt_lstm", "propose_rank, search"}


@pytest.mark.slow
@pytest.mark.parametrize("split", ["data.test_seed=1", "data.reshuffle=whole"])
def test_an_ensemble_refuses_a_run_that_trained_on_its_test_problems(ranker_run, on_small, split):
    other = run_train("另一个", "model=jaccard", *on_small, split)
    module("evaluate", f"run=[{ranker_run},{other}]").refused("另一个 has another split")


@pytest.mark.slow
def test_a_run_from_other_data_joins_in_any_order_and_its_twins_are_named(
    ranker_run, jaccard_run, on_small
):
    tested = module("evaluate", f"run=[{jaccard_run},{ranker_run}]", *on_small).ok()
    assert "of the 12 test problems have a twin" in tested.err
