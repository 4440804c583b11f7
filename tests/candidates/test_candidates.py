import itertools
from fractions import Fraction
from unittest import mock

import pytest

from mwpsolver.candidates import expressions
from mwpsolver.candidates.ilp import PublishedIlp
from mwpsolver.candidates.search import Search
from mwpsolver.candidates.source import coverage
from mwpsolver.candidates.spelling import normal_form, with_commuted_forms
from mwpsolver.corpora.singleeq import SingleEq
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Operation, Slot, walk
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from tests.helpers import STARTER, mwpsolver, real_data


def answers(text, source=None):
    problem = Problem.from_text(text)
    return [problem.solution_of(tree)[0] for tree in (source or Search())(problem)]


def chained(tree):
    products = [it for it in walk(tree) if isinstance(it, Operation) and it.operator in "*/"]
    return any(side in products for it in products for side in (it.left, it.right))


def test_search_finds_what_brute_force_finds_under_the_constraints():
    problem, signs = Problem.from_text("Take 17 and 5 and 3."), "+-*/"
    pairs = [
        Operation(sign, *it)
        for it in itertools.permutations(map(Slot, range(3)), 2)
        for sign in signs
    ]
    triples = [
        Operation(sign, *operands)
        for pair in pairs
        for third in set(map(Slot, range(3))) - {pair.left, pair.right}
        for operands in ((pair, third), (third, pair))
        for sign in signs
    ]
    allowed = {
        meaning(it) for it in pairs + triples if not chained(it) and problem.solution_of(it)[0] >= 0
    }
    found = list(map(meaning, Search()(problem)))
    assert len(found) == len(set(found))
    assert set(found) == allowed


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Bo swims 2 laps a day. How many in 3 weeks?", 42),
        ("Eggs cost 4 cents. What do 5 dozen cost?", 240),
        ("She has 3 dimes and 2 nickels. How many cents?", 40),
        ("How many minutes are 4 hours?", 240),
        ("A coat of 80 dollars is 25% off. What does it cost?", 60),
        ("Al is 9 and has 14 figs. He eats 3 figs. How many figs are left?", 11),
        ("It was -4 degrees and fell by 9.", -13),
    ],
)
def test_search_knows_constants_and_leaves_out_numbers(text, answer):
    assert answer in answers(text)


def test_whole_answers_and_agreeing_units_come_first():
    assert answers("Add 7 cats and 2 cats.")[:2] == [9, 5]
    assert answers("Take 7 boxes of 2 pens.")[0] == 14


def test_chains_of_products_are_an_option():
    text = "3 boxes hold 5 packs of 7 pens"
    assert 105 not in answers(text)
    assert 105 in answers(text, Search(chain_products=True))


def test_search_never_sees_the_answer():
    for record in STARTER[:30]:
        labelled = Problem.from_text(record["text"], answer=parse_answer(record["answer"]))
        assert Search()(labelled) == Search()(Problem.from_text(record["text"]))


def test_thirty_numbers_take_bounded_work(monkeypatch):
    monkeypatch.setattr(expressions, "_joins", joins := mock.Mock(wraps=expressions._joins))
    trees = Search()(Problem.from_text(" and ".join(f"{it} cats" for it in range(3, 33))))
    assert len(trees) == 100
    assert 0 < sum(len(call.args[0].cost) for call in joins.call_args_list) < 20_000


def test_asymmetric_noise_adds_every_reordering():
    problem = Problem.from_text("Share 8 figs among 2 boys.")
    noisy = set(map(to_text, Search(asymmetric=True)(problem)))
    assert noisy - set(map(to_text, Search()(problem))) == {"#1-#0"}
    assert Fraction(1, 4) in answers(problem.text, Search(asymmetric=True))


def test_the_order_of_noisy_candidates_does_not_give_the_original_away():
    lists = [
        Search(asymmetric=True)(Problem.from_text(f"From {it} take 2.")) for it in range(3, 103)
    ]
    texts = [list(map(to_text, trees)) for trees in lists]
    assert 30 < sum(it.index("#0-#1") < it.index("#1-#0") for it in texts) < 70


@pytest.mark.slow
@real_data
def test_coverage_of_singleeq():
    (stats,) = mwpsolver("data", "stats", "singleeq", "--json").ok().records
    assert stats["problems"] == 508
    assert stats["subsets"] == {
        "single_sym": 208,
        "single_asym": 182,
        "multi_sym": 68,
        "multi_asym": 50,
    }
    ilp, noisy, search = (
        stats["candidates"][it]["subsets"]["full"] for it in ("ilp", "ilp+asym", "search")
    )
    assert search["covered"] >= 0.93
    assert (ilp["right"], ilp["wrong"]) == pytest.approx((2.53, 12), rel=0.05)  # Table 4
    assert (noisy["right"], noisy["wrong"]) == pytest.approx((2.41, 15.08), rel=0.05)
    assert ilp["covered"] >= 0.9
    assert stats["candidates"]["ilp"]["subsets"]["multi_asym"]["covered"] >= 0.78


@pytest.mark.slow
@real_data
def test_the_isolated_lines_are_the_candidates_of_format_1():
    found = coverage(PublishedIlp(lines="isolated"), SingleEq().problems)["subsets"]["full"]
    assert found == pytest.approx({"right": 2.95, "wrong": 12.19, "covered": 0.88}, abs=0.005)


@pytest.mark.parametrize(
    ("spellings", "normal"),
    [
        (["#2-(#1-#0)", "#0-#1+#2", "#2+#0-#1"], "#0+#2-#1"),
        (["#1/#0/#2", "#1/(#2*#0)"], "#1/(#0*#2)"),
        (["12*(#1+#0)"], "(#0+#1)*12"),
    ],
)
def test_the_normal_form(spellings, normal):
    assert {to_text(normal_form(parse(it, template=True))) for it in spellings} == {normal}


def test_commuted_forms_come_after_all_the_originals():
    originals = [parse(it, template=True) for it in ("#0+#1", "#0-#1", "#0*#1")]
    forms = dict.fromkeys(map(to_text, with_commuted_forms(originals)))
    assert list(forms) == ["#0+#1", "#0-#1", "#0*#1", "#1+#0", "#1*#0"]
