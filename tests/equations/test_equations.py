from contextlib import suppress
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mwpsolver import solve_equations
from mwpsolver.equations.canonical import TemplateTable, isolate, meaning
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import FUNCTIONS, Number, Operation, Slot, Unknown, X, number
from mwpsolver.support.errors import EquationError
from tests.helpers import CASES, read_jsonl

PIECES = [*"0123456789xy+-*/^=;()[]{}%.,e ²½?:√_", "gcd(", "ceil(", " mod ", "\\frac", "10:30"]
numbers = st.decimals(-999, 999, places=3).map(lambda value: Number(Fraction(value)))
leaves = (
    numbers
    | st.sampled_from([number(1), number(0.5)])
    | st.sampled_from([X, Unknown("left_over"), Unknown("e"), Slot(0), Slot(12)])
)
expressions = st.recursive(
    leaves,
    lambda inner: st.builds(Operation, st.sampled_from([*"+-*/^", *FUNCTIONS]), inner, inner),
)
equations = st.builds(Operation, st.just("="), expressions, expressions)
systems = st.lists(equations, min_size=1, max_size=3).map(
    lambda members: reduce(lambda left, right: Operation(";", left, right), members)
)


def template(text):
    return parse(text, template=True)


@pytest.mark.parametrize("case", read_jsonl(CASES / "equations.jsonl"), ids=str)
def test_cases(case):
    if "error" in case:
        with pytest.raises(EquationError, match=case["error"]):
            solve_equations(case["equation"])
    else:
        assert solve_equations(case["equation"]) == tuple(map(Fraction, case["solution"]))


@pytest.mark.parametrize(
    ("text", "solution"),
    [
        ("12/(15+x)=9/(15-x)", ["15/7"]),
        ("1/x+1/(2x)=1/4", ["6"]),
        ("x/y=2; x+y=9", ["6", "3"]),
        ("a+b+c=6\na-b=1\nc=3", ["2", "1", "3"]),
        ("x=2³+1½", ["19/2"]),
        ("x=（1,200＋3）×2", ["2406"]),
        ("x=(9/4)^0.5", ["3/2"]),
        ("x=2**-2", ["1/4"]),
    ],
)
def test_more_forms(text, solution):
    assert solve_equations(text) == tuple(map(Fraction, solution))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x*x=4", "not linear"),
        ("2^x=8", "not linear"),
        ("x/x=2", "division by zero"),
        ("x=2^0.5", "no exact solution"),
        ("x=log(4)", "not an equation"),
        ("x=#0", "not an equation"),
        ("x=1e999999999", "too large"),
        ("x=(9^999)^999", "too large"),
        ("x=" + "(" * 500 + "1" + ")" * 500, "too deep"),
        ("x=" + "-" * 500 + "1", "too deep"),
        ("x=1" + "+1" * 500, "too deep"),
        ("x=1" + "+1" * 5000, "too long"),
    ],
    ids=lambda it: it[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(EquationError, match=cause):
        solve_equations(text)


@given(expressions | systems)
@pytest.mark.slow
def test_printing_then_parsing_gives_the_same_tree(tree):
    assert template(to_text(tree)) == tree


@given(st.fractions(-99, 99, max_denominator=999))
def test_any_fraction_prints_exactly(value):
    assert solve_equations(to_text(number(value))) == (value,)


@given(
    st.fractions(1, 50, max_denominator=9),
    st.lists(st.tuples(st.sampled_from("+-*/"), st.booleans(), st.integers(1, 9)), max_size=4),
)
def test_the_unknown_is_found_wherever_it_stands(value, steps):
    side, known = X, number(value)
    for sign, on_left, operand in steps:
        pairs = [
            (it, number(operand)) if on_left else (number(operand), it) for it in (side, known)
        ]
        side, known = (Operation(sign, *pair) for pair in pairs)
        assume(any(try_solve(known)))
    equation = Operation("=", side, number(solve(known)[0]))
    assert solve(equation) == solve(isolate(equation)) == (value,)


@given(st.lists(st.integers(-9, 9), min_size=6, max_size=6))
def test_linear_systems(entries):
    a, b, c, d, x, y = entries
    assume(a * d != b * c)
    assert solve_equations(f"{a}x+{b}y={a * x + b * y}; {c}x+{d}y={c * x + d * y}") == (x, y)


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | systems.map(to_text))
@pytest.mark.slow
def test_any_text_gives_fractions_or_our_own_error(text):
    with suppress(EquationError):
        assert all(isinstance(value, Fraction) for value in solve_equations(text))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("x=#0+#1", "x=#1+#0", True),
        ("x+#0=#1", "x=#1-#0", True),
        ("x=#0*(#1+#2)", "x=#0*#1+#2*#0", True),
        ("x+y=#0; x-y=#1", "y-x=#1; x+y=#0", True),
        ("x=#0-#1", "x=#1-#0", False),
        ("x=#0*2", "x=#0*3", False),
        ("x=#0^#1", "x=#1^#0", False),
    ],
)
def test_meaning(first, second, same):
    assert (meaning(template(first)) == meaning(template(second))) == same


def test_canonical_templates_merge_what_literal_ones_keep_apart():
    gold = [template(it) for it in ("x+#0=#1", "x=#1-#0", "x=#0*#1")]
    assert len(TemplateTable.fit(gold, canonical=False)) == 3
    table = TemplateTable.fit(gold, canonical=True)
    assert list(map(to_text, table.templates)) == ["x=#1-#0", "x=#0*#1"]
    assert table.index(template("#1-x=#0")) == 0
    assert table.index(template("x=#0/#1")) is None
