from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mwpsolver.problems.ambiguity import ambiguity_of
from mwpsolver.problems.cleaning.statement import statement_of
from mwpsolver.problems.languages.detection import language_of, languages_of
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.questions import question_of
from mwpsolver.support.errors import ProblemError

STORY = "Eli has 19 stamps and gives away 6. How many are left?"
ENDINGS = [
    " A) 25 B) 13 C) 12 D) 3",
    "\nA. 25\nB. 13\nC. 12\nD. None of these\nAnswer:",
    " Answer Choices: (A) 25 (B) 13",
    " a ) 25 , b ) 13 , c ) 12",
    " (1) 25 (2) 13 (3) 12 [2 marks]",
    " ○ 25 ○ 13",
    "\nF 7\nG 11\nH 18\nJ 2",
    " ① 7 ② 11 ③ 3",
    " Explain in 2 sentences.",
    " Answer: __________",
    " ______ stamps (2 marks)",
    "\n.................... [1]",
    " Explain your reasoning. Use a number line. Let's think step by step.",
    " (Show all your work.)\n\nAns: ____",
]
CLEANED = {
    "<ul><li>6 shirts</li><li>2 hats</li></ul><p>How many?</p>": "6 shirts, 2 hats. How many?",
    '<style>p{margin:3px}</style><!-- 5 --><b style="display:none">9</b>5 m<sup>2</sup>': "5 m^2",
    "the 3<sup>rd</sup> <del>4</del> &frac12; of &pound;7&nbsp;each": "the 3rd ½ of £7 each",
    "<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math> of <img src=a.png width=9>8": "3/4 of 8",
    "**Tom** has *3* ![x](a1.png) [figs](http://a.example/12).": "Tom has 3 figs.",
    "Items:\n• 6 shirts\n- $2 for hats\nHow many?": "Items: 6 shirts, $2 for hats. How many?",
    "Al buys:\n1. 3 pens\n2. 4 caps\nHow many?": "Al buys: 3 pens, 4 caps. How many?",
    "Mix:\n-2 kg flour\n-3 cups of milk": "Mix: 2 kg flour, 3 cups of milk.",
    "8<sup>1/3</sup> + 2<sup>2<sup>&minus;3</sup></sup>": "8^(1/3) + 2^(2^−3)",
    "She packs: -6 shirts -2 hats": "She packs: 6 shirts 2 hats",
    "Apples –$3, pears –$4.": "Apples $3, pears $4.",
    "stick-\ners, seven-\nteen, ten-\ndollar, two\nthirds": (
        "stickers, seventeen, ten-dollar, two thirds"
    ),
    "𝟏𝟐 𝐟𝐢𝐠𝐬, ٣ cafe\u0301s, ﬁf\u00adty, 2⁵⁄₁₆ and £3·50": (
        "12 figs, 3 cafés, fifty, 2 5/16 and £3.50"
    ),
    "小明有8个苹果，还剩几个？ A．5 B．11 C．24 答：____": "小明有8个苹果，还剩几个？",
}
UNCHANGED = [
    "If a<b and c>2, is x <3 or 2*3*4 or 2 ** 3 for AT&T;?",
    "Temperatures: -6 degrees, -2 degrees. Bo starts on -$5.",
    "Her balance: -$30. She adds $50.",
    "-5 is added to 9.",
    "-8 subtracted from 3",
    "10 - sqrt(4)",
    "-3 kg + 8 kg = ?",
    "Calculate -$5 + $8",
    "(3)(x + 2) = 12",
    "(8)-3+2",
    "His total became -$20, and in June -$5.",
    "Find the total mass. Box A: 7 kg, Box B: 11 kg, Box C: 3 kg",
    "Al has $20. He buys three things: a) $3 b) $4 c) $5",
    "A bag costs $3. How much do they cost? a) 4 bags b) 7 bags",
    "A rug is 12 m by 3 m. Draw a diagram and calculate its area.",
    "What is 1/4 + 1/4? Show your answer as a percentage.",
    "What is 3 × 4 m? Answer: ___ cm",
    "x + y = 10\nx - y = 2",
    "Let a + b = 5 and a - b = 1. a = ___",
    "Cy has 8 pens. a) He loses 2. How many? b) He buys 3. How many now?",
    "How many pens in all? A: 5 pens. B: 7 pens.",
    "Add up these amounts: a) 25 b) 13 c) 4",
    "A rope is 3 m. How long is it? Give your answer in cm.",
    "Lena has 15 and gives 6. Write an equation to find how many are left.",
    "She has ___ left of 5 m² and 1½ cups，共１２个．",
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_follows_the_question_is_left_out(ending):
    problem = Problem.from_text(STORY + ending)
    assert problem.tokens == Problem.from_text(STORY).tokens
    assert problem.text == STORY + ending


@pytest.mark.parametrize(("text", "statement"), CLEANED.items())
def test_a_statement_is_what_a_reader_sees(text, statement):
    assert statement_of(text).text.split() == statement.split()


@pytest.mark.parametrize("text", UNCHANGED)
def test_text_that_only_looks_like_markup_or_an_ending_stays(text):
    assert statement_of(text).text == text


def test_cells_and_signed_lines_keep_their_numbers():
    assert Problem.from_text("<tr><td>12</td><td>500</td></tr>").values == [12, 500]
    assert Problem.from_text("Add:\n-6 degrees\n-2 degrees").values == [-6, -2]
    assert Problem.from_text("Changes:\n-3 kg\n+2 kg\n-1 kg").values == [-3, 2, -1]
    assert Problem.from_text("The balances are:\n-$20\n-$35").values == [-20, -35]


def test_mathml_whose_layout_would_be_lost_is_refused():
    with pytest.raises(ProblemError, match="<msqrt>"):
        statement_of("<math><msqrt><mn>16</mn></msqrt><mo>+</mo><mn>9</mn></math>")


def test_quotes_are_the_users_own_words():
    problem = Problem.from_text("<p>2. Oren has sixty-ﬁve <b>beads</b> and 4³⁄₈ m.</p>")
    assert problem.values == [65, Fraction(35, 8)]
    assert problem.quote(range(1, 4)) == "has sixty-ﬁve <b>beads"
    assert problem.without_labels().quote(range(5, 7)) == "4³⁄₈ m"


PIECES = ["<p>", "</p>", "<li>", "&amp;", "\n", "-", "• ", "6", " hats", "ﬁ", "**", "A) ", "B) "]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "?", "____", "³⁄₈", "\u00ad", " "]), max_size=14))
def test_every_character_has_its_source_in_order(pieces):
    text = "".join(pieces)
    statement = statement_of(text)
    assert len(statement.text) == len(statement.starts) == len(statement.ends)
    assert list(statement.starts) == sorted(statement.starts)
    for start, end in zip(statement.starts, statement.ends, strict=True):
        assert 0 <= start < end <= len(text)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Bo has 5. If he eats 2, how many are left?", "how many are left?"),
        ("It is 3 m. How long is it? Give your answer in cm.", "How long is it?"),
        ("The radius is 2. Find its area. Use 3.14 for pi.", "Find its area."),
        ("It costs 5. Calculate what Mr. Lee pays for 2 of them.", "Lee pays for 2 of them."),
        ("Bo has 5 and eats 2. Give the number left.", "Give the number left."),
        ("12 - ? = 9", "12 - ? = 9"),
    ],
)
def test_the_question_is_the_last_clause_that_asks(text, question):
    problem = Problem.from_text(text)
    assert problem.quote(question_of(problem.tokens)) == question


@pytest.mark.parametrize(
    "words",
    [
        "1,50",
        "0,750",
        "101₂",
        "1.200,50",
        "1.200.000",
        "3·4",
        "0.45 recurring",
        "0.1(6)",
        "3 and 1/2",
    ],
)
def test_an_ambiguous_number_is_named(words):
    unit = "" if "·" in words else " euros"
    reason = ambiguity_of(Problem.from_text(f"What is the sum of {words}{unit}?"))
    assert reason.replace('"', "").startswith(f"{words} is ambiguous")


def test_lists_points_and_groups_are_not_ambiguous():
    text = "Ages 3,5 and 7; the point (3,4); 85,90,100; 1,200 on May 3,2020; 0.33 recurring"
    assert ambiguity_of(Problem.from_text(text)) is None


LANGUAGES = {
    "Apples: 5, pears: 3. Total?": "English",
    "Oluwaseun has 8 akara. Chukwuemeka takes 3. How many left?": "English",
    "Convert 5 km to metres.": "English",
    "Radius 7. Find circumference.": "English",
    "Piet is 8 jaar. Zijn zus is 3 jaar ouder. Hoe oud is zij?": "another language",
    "Paul a 12 oranges et 5 bananes. Total des fruits ?": "another language",
    "太郎はりんごを8個持っています。残りは何個ですか。": "another language",
    "小红有8支笔，送出3支，还剩几支？": "Chinese",
    "jhgf 8 the kjhg 3 poiu mnbv?": "no language",
    "12 7": "no language",
}


@pytest.mark.slow
@pytest.mark.parametrize(("text", "language"), LANGUAGES.items())
def test_languages(text, language):
    assert language_of(text) == language


def test_a_stray_text_or_some_bare_sums_add_no_language_to_a_data_set():
    assert languages_of([STORY] * 30 + ["小红有8支笔"] + ["3 + 4"] * 10) == ["English"]
    assert languages_of([STORY] * 3 + ["小红有8支笔"]) == ["Chinese", "English"]
