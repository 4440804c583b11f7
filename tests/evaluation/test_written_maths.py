"""Maths that a text writes out is worked exactly, declined, or left to the model."""

from fractions import Fraction

import pytest

from mwpsolver.evaluation.written_maths import solve_written_maths

ANSWERS = {
    "What is 7 - 2?": "5",
    "What's 6 * 7": "42",
    "What is 2 + 3 * 4?": "14",
    "What is 2^10?": "1024",
    "Work out 3/4 ÷ 1/8.": "6",
    "Evaluate 5² − 3²": "16",
    "Simplify 6/8": "3/4",
    "WHAT IS 9 X 9": "81",
    "Can you tell me what 8 * 9 is?": "72",
    "What is Rs. 450 + Rs. 120?": "570",
    "What is 14 cm × 4?": "56",
    "What is 100 × (1 + 5%)?": "105",
    r"$\frac{3}{4}+\frac{1}{8}$": "7/8",
    "45 - 17": "28",
    "45 - 17 =": "28",
    "45 - 17 = ___": "28",
    "12 = 5 + ?": "7",
    "8 + 4 = __ + 5": "7",
    "□ + 3 = 10, □ = ?": "7",
    "__ ÷ 7 = 3 R 2": "23",
    "solve 2x + 3 = 11": "4",
    "Solve for $y$: $3y - 4 = 11$.": "5",
    "Solve for m: 5m + 3m = 8": "1",
    "What value of x makes 2x = 10 true?": "5",
    "Solve x + y = 10 and x - y = 2": "6 4",
    "x + y = 10\nx - y = 2\nWhat is y?": "4",
    "If x + 2 = 5, what is 2x?": "6",
    "Evaluate 3ab when a = 2 and b = 5.": "30",
    "Evaluate 2x(y+1) when x=3, y=2": "18",
    "If x = -2, evaluate x^2 - 3x": "10",
    "Find A = l × w if l = 3 and w is 4.": "12",
    "What is 15% of 80?": "12",
    "What is three quarters of 20?": "15",
    "twelve divided by four": "3",
    "the sum of 7 and 2/9": "65/9",
    "What is 3 times the sum of 4 and 5?": "27",
    "What is 6 less than 23 times 8?": "178",
    "Subtract 3 from 10.": "7",
    "What is 2/3 squared?": "4/9",
    "the square root of 49": "7",
    "5 plus what is 12?": "7",
    "What is the remainder of 17 ÷ 5?": "2",
    "Round 2.5 to the nearest whole number": "3",
    "What is 10 ÷ 3? Round to 2 decimal places.": "3.33",
    "Write 3/4 as a percent": "75",
    "Round 45.67% to 1 decimal place": "45.7",
    "What is 27 to the power of 2/3?": "9",
    "What is 6 over 3/4?": "8",
    "What is -3 x -4?": "12",
    "What is 2ⁿ when n = 3?": "8",
    "Subtract: 12 - 5": "7",
    "Find 12 - 5 using a number line.": "7",
    "Solve each equation. Show your work. 2x + 3 = 11": "4",
    "计算 12×5": "60",
    "十二除以四等于多少？": "3",
    "已知x+2=5，求2x的值": "6",
}
REASONS = {
    "What is seven divided by zero?": "division by zero",
    "Solve x^2=4": "not linear",
    "What is sqrt(2)?": "no exact solution",
    "What is sin 30?": "'sin'",
    "Solve 2x + 1 > 5": "inequality",
    "What is (3+4?": "bracket not closed",
    "Simplify 2m+3m": "'m' has no value",
    "Is 3+4=8?": "yes or no",
    "If x = 4, is 2x = 8?": "nothing to find",
    "1,5 + 2": "decimals with a point",
    "Estimate 49 × 21": "'estimate'",
    "49 × 21 ≈ __": "'≈'",
    "What is 7 - 2 in Roman numerals?": "'roman'",
    "What is 2 hours + 3 hours in minutes?": "not one calculation",
    "What is 2 m + 30 cm?": "mixed",
    "What is 80 + 15%?": "percentage is ambiguous",
    "What is 6÷2(1+2)?": "ambiguous",
    "What is the sum of 3 and 4 times 2?": "ambiguous",
    "What is 10 divided by twice 5?": "ambiguous",
    "What is 17 % 5?": "ambiguous",
    "What is 2-1/2 cups + 1-1/4 cups?": "ambiguous",
    "What is 1 hour - 20 minutes?": "mixed",
    "What is 4 sixes + 2?": "'sixes'",
    "How many tens in 20 + 30?": "'tens'",
    "What is 5!?": "factorial",
    "Simplify 12:16": "ratio",
    "__ + __ = 10": "several blanks",
    "2_ + 5 = 28": "a digit",
    "3 dogs + 2 dogs = __ legs": "other things",
    "x+y=5 x-y=1": "several '='",
    "f(x)=2x+3. Find f(2).": "functions",
}
OTHER_TEXTS = [
    "A 3 x 5 card has what area?",
    "Our team won 3-1. How many goals were scored?",
    "Tom has 3 + 4 apples and eats 2. How many are left?",
    "7 less than 4 times a number equals 13. What is the number?",
    "What is 20% more than 50?",
    "What is 1/2 of 3 hours in minutes?",
    "How much is three quarters plus two dimes?",
    "Is 3 less than 5?",
    "What is 5 of 12?",
    "3 hours = ___ minutes",
    "How many 3 x 5 cards are in 4 packs of 50?",
    "pages 10-15",
    "10-15",
    "2024-01-15",
    "(555) 123-4567",
    "10:30 - 9:15",
    "2, 4, 6, __",
    "42",
    "",
]


@pytest.mark.parametrize(("text", "answer"), ANSWERS.items())
def test_it_answers_what_is_asked(text, answer):
    solution = solve_written_maths(text)
    assert (solution.answer, solution.score) == (tuple(map(Fraction, answer.split())), 1.0)


@pytest.mark.parametrize(("text", "reason"), REASONS.items())
def test_it_declines_with_the_cause(text, reason):
    solution = solve_written_maths(text)
    assert reason in solution.reason
    assert not solution.answer


@pytest.mark.parametrize("text", OTHER_TEXTS)
def test_other_texts_are_left_to_the_model(text):
    assert solve_written_maths(text) is None


@pytest.mark.parametrize(
    ("text", "equation", "steps"),
    [
        ("What is 15% of 80?", "x=0.15*80", ["15% * 80 = 12", "x = 12"]),
        ("1/4 + 3/8 = __", "x=1/4+3/8", ["1/4 + 3/8 = 5/8", "x = 5/8"]),
        ("Solve 3y - 4 = 11", "3*y-4=11", ["11 + 4 = 15", "15 / 3 = 5", "y = 5"]),
        ("Find 2a if a = 4", "a=4; answer=2*a", ["a = 4", "2 * 4 = 8", "answer = 8"]),
        ("Write 3.5 as a mixed number", "x=3.5", ["x = 3.5", "as a mixed number, that is 3 1/2"]),
    ],
)
def test_the_steps_read_as_a_model_s_do(text, equation, steps):
    solution = solve_written_maths(text)
    assert (solution.equation, list(solution.steps)) == (equation, steps)
