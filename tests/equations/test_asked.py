"""Systems that end in what is asked, from the parser to the decoders and the steps."""

import pytest
import torch

from mwpsolver.candidates.facts import Facts
from mwpsolver.candidates.near_misses import near_misses_of, with_near_misses
from mwpsolver.candidates.spelling import standard_spelling
from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import solve, solve_equations
from mwpsolver.equations.tree import Node, split_asked, walk
from mwpsolver.evaluation.solutions import Guess, best_of, ranking_of
from mwpsolver.nn.decoders.grammar import PrefixGrammar, beam_search
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import EquationError

TEXT = "50 tickets cost $130. A child pays $2 and an adult $3. How many adults are there?"
SYSTEM = "a+b=50; 2*a+3*b=130"


def template(text: str) -> Node:
    return parse(text, template=True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (f"{SYSTEM}; a", 20),
        (f"{SYSTEM}; b;", 30),
        (f"{SYSTEM}; a*b", 600),
        (f"{SYSTEM}; a+5", 25),
        (f"{SYSTEM}; ceil(b/a)", 2),
        ("a+b=50, 2a+3b=130, 3b", 90),
        ("x+y=50\n2x+3y=130\nx", 20),
        ("3m+2s=12; 2m+3s=13; m", 2),
        ("3m+2s=12; 2m+3s=13; 2m+s", 7),
        ("4 pens + 2 pads = 16; 2 pens + 3 pads = 12; pads", 2),
        ("x + 3 pens = 10 pens; x + 2 pens", 9),
        ("x+(x+1)+(x+2)=48; x+2", 17),
        ("10-4=6; x+2=5; x*6", 18),
    ],
)
def test_the_solution_is_the_one_value_asked(text, value):
    tree = parse(text)
    assert solve(tree) == (value,)
    assert parse(to_text(tree)) == template(to_text(tree)) == tree
    assert isolate(tree) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SYSTEM}; c", "'c' is asked for"),
        ("7+2=9; x", "'x' is asked for"),
        (f"{SYSTEM}; 5", "needs '='"),
        ("7+2=9; 9*3", "needs '='"),
        (f"a; {SYSTEM}", "needs '='"),
        (f"{SYSTEM}; a; b", "needs '='"),
        ("a+b=50; 2*a+3*b", "leave an unknown free"),
        (f"{SYSTEM}; a/(b-30)", "division by zero"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(EquationError, match=cause):
        solve_equations(text)


def test_meaning_and_spelling_follow_what_is_asked():
    larger, smaller = template("x+y=#0; x-y=#1; x"), template("x+y=#0; x-y=#1; y")
    reordered = template("x+#1=y; #0=y+x; y")
    assert meaning(larger) == meaning(reordered) == meaning(template("x=(#0+#1)/2"))
    assert meaning(larger) != meaning(smaller)
    assert standard_spelling(larger) == standard_spelling(reordered) != standard_spelling(smaller)
    assert meaning(standard_spelling(smaller)) == meaning(smaller)
    rounded = [template(f"x+y=#0; x=#1*y; floor(y/{below})") for below in ("x", "(x+y)")]
    assert meaning(rounded[0]) != meaning(rounded[1])


def test_a_bound_system_is_explained_and_has_the_other_unknown_as_a_near_miss():
    problem = Problem.from_text(TEXT, equation=parse(f"{SYSTEM}; b"))
    gold = template("x+y=#0; #2*x+#3*y=#1; y")
    assert problem.template == gold
    solution = best_of(problem, ranking_of(problem, [Guess(gold, 1.0)], Facts()), top_k=1)
    assert solution.answer == (30,)
    assert solution.steps == ("x+y=50", "2*x+3*y=130", "x = 20, y = 30", "the answer is y = 30")
    assert with_near_misses(gold, problem, 1) == [gold, template("x+y=#0; #2*x+#3*y=#1; x")]
    misses = near_misses_of(template("x+y=#0; #2*x+#3*y=#1; y+#2"), numbers=4)
    assert {len(problem.solution_of(miss)) for miss in misses} == {0, 1}


def everything_written(grammar: PrefixGrammar) -> list[Node]:
    """List every tree that the grammar allows, by a beam that is wide enough for them all."""

    def step(last, state, _):
        return torch.zeros(*last.shape, len(grammar.symbols)), state

    return [tree for tree, _ in beam_search(step, torch.zeros(1, 1), grammar, width=3000)[0]]


def test_a_grammar_asks_only_if_a_training_template_does():
    asking, plain = template("x=#0; x+#0"), template("x=#0; x=#0")
    assert PrefixGrammar([plain]).write(template("x=#0; x")) is None
    assert all(split_asked(tree)[1] is None for tree in everything_written(PrefixGrammar([plain])))
    trees = everything_written(PrefixGrammar([asking]))
    assert {asking, plain, template("x=#0; x"), template("x=#0+x; x")} <= set(trees)
    assert all(tree.operator in "=;" and len(list(walk(tree))) <= 7 for tree in trees)
    assert len(trees) == len(set(trees))
