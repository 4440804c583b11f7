import random
from contextlib import suppress
from fractions import Fraction

import cn2an
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from mwpsolver import find_quantities
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ProblemError
from tests.helpers import CASES, read_jsonl

# A text, and its values. A clock time has an @ before its minutes.
DIGITS = {
    "In 2010 1/3 of them fell. He had 12 and 1/3 of them were red.": "2010 1/3 12 1/3",
    "Take 10 -4 apples on 12/25/2020.": "10 4 12 25 2020",
    "He owes -$5, then $-6, and has 4/0 plans.": "-5 -6 4 0",
    "Work out 40-6/3, then 1-1/3=x, for 2-1/2 cups.": "40 2 1 1/3 5/2",
    "What is 12 / 4 of 2 1 / 2 ?": "12 4 5/2",
    "four 2 1/2-pound bags, a 3 1/2-inch nail and 3 250 ml cans": "4 5/2 7/2 3 250",
    "The scores are 85,90,100 and 100 200 300.": "85 90 100 100 200 300",
    "12 500 people paid ₹12,34,567 or $ 10 ,000 or 1 000 000": "12500 1234567 10000 1000000",
    "On day 3 120 people came.": "3 120",
    "3 x 10^8 or 1.5 × 10⁻³ or 2E-2, but 3 x 10 eggs": "300000000 3/2000 1/50 3 10",
    r"$2\frac{1}{2}$ and \dfrac{ 7 }{ 10 } and -\frac34 and 1\,000 and $8$": "5/2 7/10 -3/4 1000 8",
    r"5 cm2, 6 ft^3, 7 \text{ m}^{2}, 8 m/s^2 and 9 km², but x^2": "5 6 7 8 9 2",
    "4 A4 sheets, 2 3D films and R50 on the 21st": "4 2 50",
    r"0.333... or -0.1666…, 0.(27), 1.\dot{2}\dot{7}, 0.3 recurring, 0.16̇, but 3.14...": (
        "1/3 -1/6 3/11 14/11 1/3 1/6 3.14"
    ),
    "$2.5M, £3bn and 40k views in a 5k race of 6m laps, 3‰": "2500000 3e9 40000 5 6 3/1000",
}
ENGLISH = {
    "between two hundred and three hundred": "200 300",
    "between one hundred and two thousand": "100 2000",
    "twenty one-dollar bills weigh two point five grams": "20 1 5/2",
    "two and a half cups, or 3 and a half, or one and half": "5/2 7/2 3/2",
    "a hundred ants and two thousand five hundred bees": "100 2500",
    "2 million 500 thousand, 4 hundred and fifty, 1.5 lakh": "2500000 450 150000",
    "a quarter of a million; a million and a half; two and a half million": "250000 1.5e6 2.5e6",
    "several hundred ants, a few thousand bees and hundreds of flies": "",
    "He has three quarters, and spends three quarters of them.": "3 3/4",
    "He has 3 quarters and cuts two halves into two half-litre cups.": "3 2 2 1/2",
    "seven hundredths, one twenty-fifth, three thirty-seconds of an inch": "7/100 1/25 3/32",
    "three ten-thousandths of twenty‐five, or 5 thousand 3 years ago": "3/10000 25 5000 3",
    "one hundred and two thirds": "302/3",
    "It takes an hour and a half to eat two figs and a half pear.": "3/2 2 1/2",
    "Each one got twice as many on the 3rd day, in the first half.": "2",
    "A third boy ate a third of it.": "1/3",
    "the one hundred and first guest, the two hundredth day, her thirty-second year": "",
    "twenty first graders and 3 fifth graders take a thirty-second break": "20 3 30",
    "The big one and the wooden one is near one another. Give the boy one fig.": "1",
    "A double room costs double the price, and the price triples.": "2 3",
    "It is minus four, and 9 minus 2 is not negative two and a half.": "-4 9 2 -5/2",
    "It fell to ten below zero from 3°C below 0.": "-10 -3",
    "Do both. (1) Add 4. (2) Add 5.": "4 5",
    "Add 5 and 3/4. Find the sum of seven and two ninths.": "5 3/4 7 2/9",
    "Multiply 2 and 1/2 by 4. Add 2 and 1/2 cups. The sum of two and a half and 3": (
        "5/2 4 5/2 5/2 3"
    ),
    "The first has 12, another has 5 and a third jar has 7, in 2 and a third days.": "12 5 7 7/3",
    "2 thousand and 50 people, 3 million and 2 dogs, 4 hundred and 35 of them": (
        "2050 3000000 2 400 35"
    ),
    "nought point five, 3 point 5, two point twenty-five; at this point four left": "1/2 7/2 9/4 4",
    "a quarter of a percent of three quarter-pound patties; a three-quarter-inch bolt": (
        "1/400 3 1/4 3/4"
    ),
    "an average of two and a half miles; of 5, two and a half were eaten": "5/2 5 5/2",
    "A team scored 12 and a fifth team 7. 5 thousand and 200 moved away.": "12 7 5000 200",
    "Move the decimal point two places. He scores 1 point 3 times.": "2 1 3",
    "A $9.99 recurring fee, a 2.5 recurring charge and $4.99...": "9.99 2.5 4.99",
    "Round 3.456 to 2 decimal places, or to one significant figure.": "3.456",
}
CLOCKS = {
    "12:30 am, 1:15, 8 o'clock, 9:15, 2:30 pm, 7 p.m.": "@30 @75 @480 @555 @870 @1140",
    "12 PM, 17:45, 6.30pm, seven thirty a.m. and 12 noon": "@720 @1065 @1110 @450 @720",
    "half past three, a quarter to 5 and ten past 4 in the afternoon": "@210 @285 @970",
    "She works from 9 am until noon, and from 8 pm to midnight.": "@540 @720 @1200 @1440",
    "By noon he had sold 5 amps and gave a quarter to 3 friends.": "5 3",
    "Open from 9 to 11 am, from 11 to 2 pm and 3-4 pm.": "@540 @660 @660 @840 @900 @960",
    "He carried 2 past 3 houses.": "2 3",
    "He left at 7 in the evening and sold 6 in the morning.": "@1140 6",
    "the bus leaves at 9 : 15 a . m . with 3 people": "@555 3",
    "They are mixed 3:4 in a ratio of 5:12 at 9:30.": "3 4 5 12 @570",
    "We won 21:15. The game ended at 4:45.": "21 15 @285",
    "It leaves at 8.40 and arrives at 11.05. How long is the trip?": "@520 @665",
    "It starts at 19.30 and lasts 95 minutes. What time does it end?": "@1170 95",
    "He buys at 1.50 and sells at 2.25. How long until he makes 30?": "1.5 2.25 30",
    "It starts at 1430 hours and ends at 1615 hours. How long is it?": "@870 @975",
    "He was born before 1950 and died after 2005. How long did he live?": "1950 2005",
    "A bulb lasts 1200 hours, and bulb 0215 lasts 1500 hours. How many hours more?": (
        "1200 215 1500"
    ),
    "They fail after 1200 hours and after 2000 hours. How many hours more?": "1200 2000",
    "The bus leaves at 08.40. The fare is 2.50. Tickets run from 0101 to 0150.": "@520 2.5 101 150",
    "It is 20 minutes to one town. He cut it from twenty to twelve.": "20 1 20 12",
    "It is a quarter after two, or at ten to 6, and it lands at 2350h": "@135 @350 @1430",
    "from 14h30 to 16h05": "@870 @965",
    "It is ten to six. He comes at 10 minutes to 4.": "@350 @230",
    "It is open from ten to six. They won twenty to six.": "10 6 20 6",
    "8:30出发，下午2点半到达，晚上7时15分返回": "@510 @870 @1155",
    "从8时30分到11时，用了2时30分": "@510 @660 2 30",
    "他早一点，8:30到": "@510",
    "甲乙的比是3:10，从8时到11时": "3 10 8 11",
}
CHINESE = {
    "小红有八支笔，送出三支": "8 3",
    "一百二十元的书打八五折，用了三分之一和百分之二十": "120 17/20 1/3 1/5",
    "第三天加工一批零件40个，打8折": "40 4/5",
    "来了两三个人，十几只鸟，二十多本书，三四十元，几十个，十五六岁": "",
    "有3万5千人，1亿2000万元，一万五千米，三千米，5千克": "35000 120000000 15000 3 5",
    "有3万元，用去5000元，还剩多少元？": "30000 5000",
    "有3万元，用去1.2万元，还剩多少万元？": "3 6/5",
    "零下5度，负三度，气温-4℃，胜3场负2场": "-5 -3 -4 3 2",
    "3又1/2米，增产二成五，3个半小时，上半年": "7/2 1/4 7/2",
    "三年级把40元存了两年，面积是5米^2": "40 2 5",
    "（3）班有35人": "3 35",
    "一百二十加三十五": "120 35",
}
NUMBERINGS = [
    "1. ",
    "12) ",
    "(3) ",
    "Q2: ",
    "Q.2 ",
    "Problem 4. ",
    "Question 7\n",
    "Exercise 2.1: ",
]
NUMBERINGS += [
    "**5.** ",
    "#6 ",
    "b) ",
    "3. (a) ",
    "1 . ",
    "4. (2 marks) ",
    "例1：",
    "1、",
    "（2）",
    "①",
]
PIECES = [
    "1",
    "0",
    "25",
    ",",
    ".",
    "/",
    "-",
    " ",
    "%",
    "(",
    ")",
    "½",
    ":",
    "$",
    "e",
    "pm",
    "\\frac",
]
PIECES += ["a", "and", "one", "half", "twenty", "hundred", "trillion", "thirds", "first", "past"]
PIECES += [
    "negative",
    "zero",
    "三",
    "十",
    "百",
    "万",
    "两",
    "零",
    "分之",
    "个",
    "折",
    "点",
    "又",
    "半",
]


def values_of(text):
    return [quantity.value for quantity in find_quantities(text)]


@pytest.mark.parametrize(
    "case", read_jsonl(CASES / "quantities.jsonl"), ids=lambda row: row["text"]
)
def test_cases(case):
    assert values_of(case["text"]) == list(map(Fraction, case["values"]))


@pytest.mark.parametrize(("text", "values"), (DIGITS | ENGLISH | CLOCKS | CHINESE).items())
def test_each_kind_of_number(text, values):
    found = [(quantity.form == "clock", quantity.value) for quantity in find_quantities(text)]
    assert found == [(value[0] == "@", Fraction(value.lstrip("@"))) for value in values.split()]


def test_a_clock_time_is_one_masked_token_and_leaves_the_full_stop():
    problem = Problem.from_text("It ends at 2:30 p.m. How long?")
    assert problem.words() == ["it", "ends", "at", "<number>", ".", "how", "long", "?"]


def test_a_unit_inside_a_number_stays_a_word():
    assert "hours" in Problem.from_text("It runs for two hours and a half.").words()


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("bare", ["Tom has 1 pen. How many?", "小红有1支笔。"])
def test_numbering_and_marks_are_not_tokens(numbering, bare):
    problem = Problem.from_text(f"{numbering}{bare} [3 marks]")
    plain = Problem.from_text(bare)
    assert (problem.tokens, problem.quantities) == (plain.tokens, plain.quantities)
    assert problem.quote(range(len(problem.tokens))) == bare


@pytest.mark.parametrize(
    "text", ["3.5 kg fell.", "Problem 4 is hard.", "(3) + 4 is?", "5 - x is 2.", "2、3和5", "12."]
)
def test_a_number_that_starts_the_problem_is_not_numbering(text):
    assert "".join(Problem.from_text(text).tokens) == text.replace(" ", "")


def random_numbers(count, most_digits):
    """Of every length, and rich in the zeros that make spellings irregular."""
    generator = random.Random(0)
    for _ in range(count):
        digits = generator.choices("0000123456789", k=generator.randint(1, most_digits))
        yield int("".join(digits))


@pytest.mark.parametrize(("language", "most_digits"), [("en", 15), ("en_IN", 9)])
@pytest.mark.slow
def test_spelled_english_numbers_are_read_back(language, most_digits):
    for number in random_numbers(300, most_digits):
        words = num2words(number, lang=language)
        plain = words.replace(",", "").replace(" and", "").replace("-", " ")
        for spelling in (words, words.upper(), plain):
            assert values_of(f"Ana counts {spelling} figs and 7 pears.") == [number, 7], spelling
        assert values_of(f"It is {num2words(-number, lang='en')}.") == [-number]


def test_spelled_fractions_are_read_back_and_ordinals_are_not():
    generator = random.Random(0)
    for bottom in range(3, 100):
        top, rank = generator.randint(2, 19), num2words(bottom, to="ordinal")
        assert values_of(f"Cut {num2words(top)} {rank}s of an inch.") == [Fraction(top, bottom)]
    for number in random_numbers(200, 6):
        rank = num2words(number + 1, to="ordinal")
        assert values_of(f"On the {rank} day she ran 6 miles.") == [6], rank


@pytest.mark.parametrize("style", ["low", "up"])
def test_spelled_chinese_numbers_are_read_back(style):
    for number in random_numbers(300, 12):
        spelling = cn2an.an2cn(number + 11, style)
        assert values_of(f"商店收了{spelling}元，付出7元。") == [number + 11, 7], spelling


@given(st.lists(st.decimals(0, 10**9, places=2), max_size=5))
def test_written_numbers_are_found_again(values):
    assert values_of(" and ".join(f"${value:,}" for value in values)) == list(map(Fraction, values))


@settings(max_examples=600)
@given(
    st.text()
    | st.lists(st.sampled_from(PIECES)).map("".join)
    | st.lists(st.sampled_from(PIECES)).map(" ".join)
)
@pytest.mark.slow
def test_any_text_is_tokenised_whole_or_refused_with_our_own_error(text):
    with suppress(ProblemError):
        problem = Problem.from_text(text)
        for quantity in problem.quantities:
            assert problem.tokens[quantity.position] == quantity.text
        statement = problem.statement.text
        assert "".join("".join(problem.tokens).split()) == "".join(statement.split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a" * 6000, "too long"), ("1 x " * 101, "too many"), ("9" * 200, "digits")],
    ids=["length", "count", "digits"],
)
def test_limits(text, cause):
    with pytest.raises(ProblemError, match=cause):
        find_quantities(text)
