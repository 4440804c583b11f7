from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mwpsolver import find_quantities
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.parser import parse
from mwpsolver.errors import ProblemError
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import subset_of
from mwpsolver.problems.tokens import tokenize
from tests.helpers import CASES, read_jsonl

MORE_QUANTITIES = {
    "In 2010 1/3 of them fell. He had 12 and 1/3 of them were red.": ["2010", "1/3", "12", "1/3"],
    "between two hundred and three hundred": ["200", "300"],
    "twenty one-dollar bills weigh two point five grams": ["20", "1", "5/2"],
    "two and a half cups, or 3 and a half": ["5/2", "7/2"],
    "a hundred ants and two thousand five hundred bees": ["100", "2500"],
    "He has three quarters, and spends three quarters of them.": ["3", "3/4"],
    "Each one got twice as many on the 3rd day, in the first half.": ["2"],
    "A third boy ate a third of it.": ["1/3"],
    "Take 10 -4 apples on 12/25/2020.": ["10", "4", "12", "25", "2020"],
    "He owes -$5 and has 4/0 plans.": ["-5", "4", "0"],
    "小红有八支笔，送出三支": ["8", "3"],
    "一百二十元的书打八五折，用了三分之一和百分之二十": ["120", "17/20", "1/3", "1/5"],
    "第三天加工一批零件40个，打8折": ["40", "4/5"],
}
PIECES = ["1", "0", "25", ",", ".", "/", "-", " ", "%", "(", ")", "½", "a", "and", "one", "half"]
PIECES += [
    "twenty",
    "hundred",
    "million",
    "thirds",
    "三",
    "十",
    "百",
    "两",
    "零",
    "分之",
    "个",
    "折",
    "点",
]
awkward_text = (
    st.text()
    | st.lists(st.sampled_from(PIECES)).map("".join)
    | st.lists(st.sampled_from(PIECES)).map(" ".join)
)


@pytest.mark.parametrize(
    ("text", "values"),
    [(it["text"], it["values"]) for it in read_jsonl(CASES / "quantities.jsonl")]
    + list(MORE_QUANTITIES.items()),
)
def test_quantities(text, values):
    assert [it.value for it in find_quantities(text)] == list(map(Fraction, values))


@settings(max_examples=1500)
@given(awkward_text)
def test_any_text_is_tokenised_whole_or_refused_with_our_own_error(text):
    with suppress(ProblemError):
        tokens, quantities = tokenize(text)
        assert [tokens[it.position] for it in quantities] == [it.text for it in quantities]
        assert "".join("".join(tokens).split()) == "".join(text.split())


@given(st.lists(st.decimals(0, 10**9, places=2), max_size=5))
def test_written_numbers_are_found_again(values):
    text = " and ".join(f"${value:,}" for value in values)
    assert [it.value for it in find_quantities(text)] == list(map(Fraction, values))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a" * 6000, "too long"), ("1 x " * 101, "too many"), ("9" * 200, "digits")],
    ids=["length", "count", "digits"],
)
def test_limits(text, cause):
    with pytest.raises(ProblemError, match=cause):
        find_quantities(text)


@pytest.mark.parametrize(
    "case",
    [
        *read_jsonl(CASES / "answers.jsonl"),
        {"gold": "0.33", "predicted": ["1/3"], "correct": True},
        {"gold": "0.25", "predicted": ["0.254"], "correct": False},
        {"gold": "3.10", "predicted": ["65/21"], "correct": True},
        {"gold": "3 and 1/2", "predicted": ["7/2"], "correct": True},
        {"gold": "3", "predicted": ["10/3"], "correct": False},
        {"gold": "x = 12 apples", "predicted": ["12"], "correct": True},
        {"gold": "78; 62", "predicted": ["78"], "correct": False},
    ],
    ids=str,
)
def test_answers(case):
    predicted = list(map(Fraction, case["predicted"]))
    assert parse_answer(case["gold"]).matches(predicted) == case["correct"]


@pytest.mark.parametrize(
    "written", ["many", "3 or 4", "nan", True, [], "1e9999", "3+4", "2 dozen", "5k", "3万"]
)
def test_an_answer_must_be_a_number(written):
    with pytest.raises(ProblemError):
        parse_answer(written)


@pytest.mark.parametrize(
    ("text", "equation", "template"),
    [
        *(
            ("Take 25% of 80.", spelling, "x=#0*#1")
            for spelling in ("x=80*25%", "x=80*0.25", "x=80*25/100", "x=0.01*25*80", "80*(25/100)")
        ),
        ("有120米，修了(3/5)", "x=120*(1-(3/5))", "x=#0*(1-#1)"),
        ("Two thirds of 18 left.", "n=18*0.667", "x=#0*#1"),
        ("He has 5 cats and 5 dogs.", "x=5+5", "x=#0+#1"),
        ("It takes 3 weeks.", "days=3*7", "x=#0*7"),
        ("Half of 3 is shared by 6.", "x=3/6", "x=#1/#2"),
        ("Their sum is 9, and they differ by 1.", "m+n=9; m-n=1", "x+y=#0; x-y=#1"),
    ],
)
def test_binding(text, equation, template):
    problem = Problem.from_text(text, equation=parse(equation))
    assert meaning(problem.template) == meaning(parse(template, template=True))


@pytest.mark.parametrize(
    ("equation", "subset"),
    [
        ("x-3=4", "single_sym"),
        ("3+x=4", "single_asym"),
        ("x/2-3=4", "multi_sym"),
        ("2*x+3=4", "multi_asym"),
    ],
)
def test_subsets_are_judged_with_the_unknown_isolated(equation, subset):
    assert subset_of(parse(equation)) == subset
