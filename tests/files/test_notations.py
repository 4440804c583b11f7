import pytest

from mwpsolver.files.notations.formulas import clean_formula
from mwpsolver.files.notations.masked_numbers import from_placeholders
from mwpsolver.files.notations.worked_answers import equation_from_steps
from mwpsolver.problems.answers import parse_answer
from mwpsolver.support.errors import MwpError


@pytest.mark.parametrize(
    ("numbers", "equation", "text", "infix"),
    [
        ("23.0 8.0", "- number0 number1", "23 and 8", "23-8"),
        ("[23, 8]", "* - number0 number1 0.5", "23 and 8", "(23-8)*0.5"),
        ([23, -8.5], "- number0 - number1 1.0", "23 and -8.5", "23-((-8.5)-1)"),
        ("0.16666666666666666 2", "/ number1 number0", "1/6 and 2", "2/(1/6)"),
        ("1,200 0.33", "x = number0 * number1", "1200 and 0.33", "x=1200*0.33"),
        ("4 5", None, "4 and 5", None),
    ],
)
def test_placeholders_are_filled(numbers, equation, text, infix):
    assert from_placeholders("number0 and number1", numbers, equation) == (text, infix)


@pytest.mark.parametrize(
    ("numbers", "equation", "cause"),
    [
        ("4", None, "number1 has no value"),
        ("4 nan", None, "not a number"),
        ("4,5", None, "not a number"),
        ("4 5", "+ number0 number2", "number2 has no value"),
        ("4 5", "- number0 + number1", "needs two numbers"),
        ("4 5", "+ number0 number1 3", "operator is missing"),
    ],
)
def test_faulty_placeholders_are_refused(numbers, equation, cause):
    with pytest.raises(MwpError, match=cause):
        from_placeholders("number0 and number1", numbers, equation)


@pytest.mark.parametrize(
    ("text", "working", "answer", "equation"),
    [
        ("6 trays of 14, less 30", "<<6*14=84>>84\n<<84-30=54>>54", 54, "6*14-30"),
        ("4 less 9", "4-9=<<4-9=-5>>-5", -5, "4-9"),
        # 12 is a result, and a number of the text.
        ("3 of 4. 12 of 5.", "<<3*4=12>>\n<<12*5=60>>\n<<12+60=72>>", 72, "3*4+12*5"),
        ("3 of 4. Times 5. 12 more.", "<<3*4=12>>\n<<12*5=60>>\n<<60+12=72>>", 72, "3*4*5+12"),
        ("3 of 4, 12 more", "<<3*4=12>>\n<<12+12=24>>", 24, "12+3*4"),
        ("3 of 4, 5 more", "<<3*4=12>>\n<<12+5=17>>\n<<12+17=29>>", 29, "3*4+(3*4+5)"),
        # Steps without a mark.
        ("350 for 8, 9 off", "<<350*8=2800>>\n$2,800 - $9 = $2,791", "2,791", "350*8-9"),
        ("6 bags of 7", "So 6 bags x 7 figs/bag = 42 figs", 42, "6*7"),
        ("90 among 6, 3 more", "90/6 = <<15=15>>15\n<<15+3=18>>", 18, "90/6+3"),
        ("3 of 4, 5 of 6", "<<3*4=12>>\n<<5*6=30>>\nIn all 42.", 42, "3*4+5*6"),
        ("26 in vans of 8", "<<26/8=3.25>>3.25, so 4 vans", 4, "ceil(26/8)"),
        ("26 in vans of 8 at 9", "<<26/8=3.25>>\n<<4*9=36>>", 36, "ceil(26/8)*9"),
        ("2.5 hours and 9 minutes", "<<150+9=159>>", 159, "2.5*60+9"),
        # Fractions and percentages.
        ("30% of 80", "<<80*30*.01=24>>", 24, "80*0.3"),
        ("30% of 80", "<<30/100*80=24>>", 24, "0.3*80"),
        ("30% off 80", "<<80*.7=56>>", 56, "80*(1-0.3)"),
        ("30% off 80", "<<100-30=70>>\n<<80*.7=56>>", 56, "80*(1-0.3)"),
        ("What percent is 3 of 12?", "<<3/12=0.25>>, or 25%", 25, "3/12*100"),
        ("half of 48", "<<48/2=24>>", 24, "48*0.5"),
        ("2/3 of 48", "<<48*2/3=32>>", 32, "48*(2/3)"),
        ("3 times, 28 in all", "x + 3x = 28\n4x = 28\nx = <<28/4=7>>7", 7, "x+3*x=28"),
        ("3 of 4", "<<3*4=12>>", 99, None),
        ("3 of 4", "<<3/0=12>>", 12, None),
        ("3 of 4", "It is plain to see.", 12, None),
    ],
)
def test_steps_are_composed(text, working, answer, equation):
    assert equation_from_steps(f"{working}\n#### {answer}", text) == equation


def test_steps_that_double_in_length_give_no_equation():
    steps = "\n".join(f"<<{3 * 2**at}+{3 * 2**at}={6 * 2**at}>>" for at in range(40))
    assert equation_from_steps(f"{steps}\n#### {3 * 2**40}", "3") is None


@pytest.mark.parametrize(
    ("formula", "answer", "equation"),
    [
        ("7+2=9", None, "7+2"),
        ("x=7+2", None, "x=7+2"),
        ("2+4=3x", None, "2+4=3x"),
        ("2(5+w)=30", None, "2(5+w)=30"),
        ("3 (kg)*1000 (g/kg) - 250 (g) = 2750 (g)", None, "3*1000-250"),
        ("3+4=7; 20-7=13", None, "20-(3+4)"),
        ("17/5=3 r2", 3, "floor(17/5)"),
        ("17/5=3 r2", 4, "ceil(17/5)"),
        ("17/5=3 r2", 2, "mod(17,5)"),
        ("17/5=3 r2", None, "17/5"),
        ("27/5=5 r2; 5-2=3", 3, "5-mod(27,5)"),
        ("GCD(12,18,27)=3", None, "gcd(12,18,27)"),
        ("LCM[4,6]=12; 12/4=3", None, "lcm(4,6)/4"),
        ("x:the length; 2x (cm)+3 (cm)=11 (cm)", None, "2x+3=11"),
        ("w:the width; 2 (w)+3 (m)=11 (m)", None, "2(w)+3=11"),
        ("(6h)/2=12", None, "(6h)/2=12"),
        ("3:12=5:20", 5, "3*20/12"),
        ("x:the first (small) one; y:the other; x+y=9; x=2y", None, "x+y=9;x=2y"),
    ],
)
def test_formulas_are_cleaned(formula, answer, equation):
    assert clean_formula(formula, answer and parse_answer(answer)).replace(" ", "") == equation


def test_the_named_rounding_breaks_a_tie():
    for rounding in ("floor", "mod"):
        assert clean_formula("18/5=3 r3", parse_answer(3), rounding=rounding).startswith(rounding)
