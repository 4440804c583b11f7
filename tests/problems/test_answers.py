from fractions import Fraction

import pytest

from mwpsolver.problems.answers import parse_answer
from mwpsolver.support.errors import ProblemError
from tests.helpers import CASES, read_jsonl

SPELLINGS = {
    "-5": ["−5", "–5", "-$5", "$-5", "-£5", "5 below zero", "negative five", "(-5)", "零下5度"],
    "7": [
        "x = 7",
        "7.",
        "seven",
        "七",
        "7个",
        r"\boxed{7}",
        "$7$",
        r"$\boxed{\$7}$",
        "Rs. 7",
        "7¢",
    ],
    "9": ["9 (apples)", "9 (square feet)", "9（个）", "9 (m)", "9 (dozen)", "9 (km/h)", "9 months"],
    "12": ["12 cm2", "12 m^2", "12 m²", "12m", r"12 \text{ cm}^2", r"12^\circ", "12 T-shirts"],
    "3/4": ["75 %", "3/4 cup", r"\frac{3}{4}", r"$\frac{3}{4}$", r"\(75\%\)", "3 fourths", "(3/4)"],
    "3/2": ["1 1/2", "1½", "1 and a half", "1-1/2 cups", r"1\frac{1}{2}", "1((1)/(2))"],
    "1/200": ["5 thousandths"],
    "1200": ["1,200", "1 200", "1{,}200", "one thousand, two hundred", "1.2E+03", "$1.2k"],
    "150000": ["1,50,000", "1.5 lakh", "15万", "15万元", "0.15 million", "$0.15M"],
    "5e12": ["5 trillion"],
    "64": ["90-26", "(100+28)/2", "8²", "2^6", "x=8×8", "90-26=64", "66-6/3", "90-26（袋）"],
    "7 3": ["7 apples and 3 pears", "7; 3", "[7, 3]", "x=7, y=3", "7 (figs); 3 (pears)", "7，3"],
    "19 11": ["(19, 11)", "(19,11)", "(x, y) = (19, 11)", r"$\left(19, 11\right)$", "[[19, 11]]"],
    "1 200": ["(1, 200)", [[1, 200]], [[1], [200]], "[[1], [200]]"],
    "1/2 3/4": ["(1/2), (3/4)", "(1/2, 3/4)"],
    "": ["unanswerable", "No answer.", "It cannot be determined", "[]", ["no solution"], "无解"],
}
UNCLEAR = ["many", "B", "3 or 4", "5 or more", "nan", True, [], "", "1e9999", "1/0", "3+4=8"]
UNCLEAR += ["(5)", "($5.00)", "$(5)", "5M", "5k", "5 bn", "2 dozen", "3 quarters", "3 tens"]
UNCLEAR += ["2π", "2pi", r"2\pi", "2 (π)", "2x", "2(x)", "3/x", "5 squared", "2√3", "5!", "3rd"]
UNCLEAR += ["3:30", "2:30 pm", "7 R 2", "2 hours 30 minutes", "2 hours and 30 minutes", "20多个"]
UNCLEAR += ["10-15", "1-1/3", "3/4/2026", "2026-03-04", "04.Mär", "4-Mar", "4 March", "两三个"]
UNCLEAR += ["(1,200)", "[1, 5)", [[1, 2], [3, 4]], "none", "N/A", "null", "no answer given"]


@pytest.mark.parametrize(
    ("written", "values"),
    [(written, values) for values, spellings in SPELLINGS.items() for written in spellings],
)
def test_the_value_of_an_answer(written, values):
    assert parse_answer(written).values == tuple(map(Fraction, values.split()))


@pytest.mark.parametrize("written", UNCLEAR, ids=repr)
def test_an_unclear_answer_is_refused_and_never_cut_to_its_digits(written):
    with pytest.raises(ProblemError, match="the answer"):
        parse_answer(written)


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
    "written", ["25%", "-12.5%", "100/3%", "12.5000%", "3.30; 7", "unanswerable"]
)
def test_an_answer_is_written_as_it_is_read(written):
    assert parse_answer(written).to_text() == written


def test_a_percent_sign_changes_no_checksum():
    assert repr(parse_answer("25%")) == "Answer(labels=(Label(value=Fraction(1, 4), places=2),))"
