"""ceil, floor, mod, gcd, lcm and sqrt."""

from fractions import Fraction
from itertools import combinations

import pytest

from mwpsolver import solve_equations
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Operation, Slot, number
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import subset_of
from mwpsolver.support.errors import EquationError


def template(text):
    return parse(text, template=True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("ceil(120/40)", 3),
        ("ceil(2.1)", 3),
        ("ceil(-7/2)", -3),
        ("floor(-7/2)", -4),
        ("floor(0.3/0.1)", 3),
        ("floor((10^30-1)/10^30)", 0),
        ("mod(5.5, 2)", "3/2"),
        ("gcd(120,180)", 60),
        ("gcd(12,120,180)", 12),
        ("mod(1,200, 7)", 3),
        ("mod(gcd(120,180),7)", 4),
        ("LCM(4, 6, 10)", 60),
        ("2sqrt(9/4)", 3),
        ("sqrt(3^2+4^2)^2", 25),
        ("2x+ceil(7/2)=10", 3),
        ("floor=3+4", 7),
    ],
)
def test_values_are_exact(text, value):
    assert solve_equations(text) == (Fraction(value),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ceil(x/4)=3", r"unknown inside ceil\(\)"),
        ("mod(17, x)=2", r"unknown inside mod\(\)"),
        ("sqrt(x)=3", r"unknown inside sqrt\(\)"),
        ("sqrt(2)", "no exact solution"),
        ("sqrt(-4)", "negative"),
        ("mod(3, 0)", "division by zero"),
        ("ceil(3/0)", "division by zero"),
        ("gcd(1.5, 3)", "whole numbers, not 1.5"),
        ("gcd(4)", "two numbers or more"),
        ("mod(7, 2, 1)", "two numbers, not 3"),
        ("ceil(7, 2)", "one number, not 2"),
        ("ceil(7/2", "not closed"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(EquationError, match=cause):
        solve_equations(text)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("ceil(#0/#1)", Operation("ceil", Slot(0), Slot(1))),
        ("floor(#0*#1)", Operation("floor", Operation("*", Slot(0), Slot(1)), number(1))),
        ("gcd(#0, #1, #2)", Operation("gcd", Operation("gcd", Slot(0), Slot(1)), Slot(2))),
        ("sqrt(#0)", Operation("^", Slot(0), number(Fraction(1, 2)))),
    ],
)
def test_a_call_is_a_binary_operation(text, tree):
    assert (template(text), to_text(tree)) == (tree, text)


def test_calls_that_differ_have_different_meanings():
    pairs = [("#0", "#1"), ("#0", "#2"), ("#1", "#2")]
    shapes = ["ceil({}/{})", "floor({}/{})", "floor({1}/{0})", "mod({}, {})", "mod({1}, {0})"]
    shapes += ["gcd({}, {})", "lcm({}, {})", "sqrt({}*{})", "{}*{}", "{}/{}", "floor({}*{})"]
    texts = [shape.format(*pair) for shape in shapes for pair in pairs] + ["#0", "#1", "0", "1"]
    for first, second in combinations(texts, 2):
        assert meaning(template(first)) != meaning(template(second)), (first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("gcd(#0, #1)", "gcd(#1, #0)"),
        ("lcm(#0, #1, #2)", "lcm(#2, lcm(#1, #0))"),
        ("ceil(#0*#1/#2)", "ceil(#1/#2*#0)"),
        ("x-#2=ceil((#0+#1)/4)", "x=#2+ceil((#1+#0)/4)"),
        ("mod(#0, #1)", "#0-#1*floor(#0/#1)"),
        ("4*sqrt(#0+#1)", "sqrt(#1+#0)*4"),
        ("#0*sqrt(9)", "#0*3"),
    ],
)
def test_calls_that_agree_have_one_meaning(first, second):
    assert meaning(template(first)) == meaning(template(second))


@pytest.mark.parametrize(
    ("text", "equation", "bound"),
    [
        ("130 pupils, 40 in 1 bus", "ceil(130/40)", "x=ceil(#0/#1)"),
        ("1 tin a wall, 2.5 walls, 3 rooms", "ceil(2.5*3)", "x=ceil(#1*#2)"),
        ("1/2 of the side of a square of 49", "sqrt(49)*(1/2)", "x=sqrt(#1)*#0"),
        ("Round 7/2 down", "floor(7/2)", "x=floor(#0)"),
        ("Ropes of 12, 18 and 30", "gcd(12,18,30)", "x=gcd(#0, #1, #2)"),
    ],
)
def test_binding_leaves_the_structure_alone(text, equation, bound):
    assert to_text(Problem.from_text(text, equation=parse(equation)).template) == bound


def test_a_call_counts_as_one_operator():
    subsets = [subset_of(parse(text)) for text in ("ceil(7/2)", "gcd(4, 6)", "lcm(4, 6)/4")]
    assert subsets == ["single_asym", "single_sym", "multi_asym"]
