import random
from dataclasses import replace

import pytest

from mwpsolver.candidates.near_misses import near_misses_of
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import solve
from mwpsolver.parts import labelled_problem, parse_template
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.augmentation import (
    Draft,
    add_distractor,
    ask_for_a_difference,
    ask_for_a_given,
    reorder,
    variants_of,
)
from mwpsolver.problems.languages.english.verbs import past_of, present_of, with_do
from tests.helpers import STARTER


def problem_of(text, equation):
    return labelled_problem("p", text, equation, str(solve(parse(equation))[0]))


def outcomes(edit, text, equation):
    """Every text that the edit can give, with its equation."""
    draft = Draft.of(problem_of(text, equation))
    edited = (edit(draft, random.Random(seed)) for seed in range(30))
    problems = [one.finish("v") for one in edited if one]
    return {problem.text: to_text(problem.equation) for problem in problems}


def test_asking_for_a_given_number_inverts_the_equation():
    text = "Ana had 9 figs. She ate 2 figs at noon. How many figs does Ana have left?"
    told = "Ana has 7 figs left. How many figs did"
    assert outcomes(ask_for_a_given, text, "x=9-2") == {
        f"Ana had some figs. She ate 2 figs at noon. {told} Ana have?": "x=7+2",
        f"Ana had 9 figs. She ate some figs at noon. {told} she eat at noon?": "x=9-7",
    }


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("Bo shares 7 pies among 2 aunts. How many pies does each aunt get?", "x=7/2"),
        ("Bo has 4 rows. The rows are square. How many tiles does Bo have?", "x=4*4"),
        ("Bo had some nuts. He ate 4 nuts. He has 3 nuts. How many nuts did he have?", "x=4+3"),
        ("Bo has 8 nuts. Bo gave 3 to Cy. How many nuts does Bo have now?", "x=8-3"),
        ("Bo buys 4 pens for $20. How much does each of the pens cost?", "x=20/4"),
        ("Bo has 4 nuts. Cy has 3 nuts. What is their total?", "x=4+3"),
    ],
)
def test_no_given_is_asked_for_where_that_would_be_unsound(text, equation):
    assert not outcomes(ask_for_a_given, text, equation)


@pytest.mark.parametrize(
    ("told", "asked"),
    [
        ("Bo baked 4 buns. Cy baked 9 buns.", "buns did Cy bake than Bo"),
        ("Bo has 4 cups and 9 plates.", "plates than cups does Bo have"),
        ("Bo ran 4 laps in May and 9 laps in June.", "laps did Bo run in June than in May"),
    ],
)
def test_a_difference_is_asked_for_from_the_larger_side(told, asked):
    found = outcomes(ask_for_a_difference, f"{told} How many in all?", "x=4+9")
    assert found == {f"{told} How many more {asked}?": "x=9-4"}


def test_reordering_moves_the_slots_with_their_numbers():
    problem = problem_of("Bo has 9 figs. Cy has 2 figs. How many more has Bo?", "x=9-2")
    moved = reorder(Draft.of(problem), random.Random(0)).finish("v")
    assert moved.text == "Cy has 2 figs. Bo has 9 figs. How many more has Bo?"
    assert moved.template == parse_template("x=#1-#0")


def test_a_distractor_never_adds_to_what_is_asked_of_everyone():
    text = "Bo has 9 figs. Cy has 2 figs. How many figs do Bo and Cy have in all?"
    found = outcomes(add_distractor, text, "x=9+2")
    assert len(found) > 10
    assert set(found.values()) == {"x=9+2"}
    assert {variant.count("figs") for variant in found} == {3}


@pytest.mark.slow
def test_variants_are_solved_by_their_equations_and_are_always_the_same():
    problems = [labelled_problem("p", it["text"], it["equation"], it["answer"]) for it in STARTER]
    variants = [variant for problem in problems[:150] for variant in variants_of(problem)]
    assert len(variants) > 100
    assert all(variant.answer.matches(solve(variant.equation)) for variant in variants)
    assert variants == [variant for problem in problems[:150] for variant in variants_of(problem)]


def test_a_text_that_depends_on_its_order_has_no_variants():
    text = "Bo sold 3 hats and 4 coats for 5 and 9 dollars respectively. How much did he earn?"
    assert not variants_of(problem_of(text, "x=3*5+4*9"))


def test_other_languages_and_wrong_labels_have_no_variants():
    assert not variants_of(problem_of("小红有8支笔，又买了3支，一共有几支？", "x=8+3"))
    problem = problem_of("Bo has 9 figs. Cy has 2 figs. How many figs do they have?", "x=9+2")
    assert variants_of(problem)
    assert not variants_of(replace(problem, answer=Answer.exactly([5])))


@pytest.mark.parametrize(
    "forms",
    ["bake baked bakes", "carry carried carries", "wash washed washes", "eat ate eats",
     "have had has", "play played plays", "divide divided divides", "pick picked picks"],
)  # fmt: skip
def test_verb_forms(forms):
    base, past, present = forms.split()
    assert (past_of(base), present_of(base)) == (past, present)
    assert (with_do(past), with_do(present)) == (("did", base), ("does", base))


def test_near_misses_are_one_slip_away():
    gold = parse_template("x=#0-#1")
    found = set(map(to_text, near_misses_of(gold, 3)))
    assert {"x=#1-#0", "x=#0+#1", "x=#0-#2", "x=#0", "x=#0-#1+#2"} <= found
    assert not {"x=#0-#1", "x=#2+#1"} & found
