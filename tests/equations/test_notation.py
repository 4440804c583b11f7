"""Equations as people write them."""

from fractions import Fraction

import pytest

from mwpsolver import solve_equations
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import EquationError

READINGS = {
    "x=7+2": ["7+2=9", "9=7+2", "x=7+2=9", "x=9=7+2", "x=7+2=?", "7+2=9 red figs", "7+2=9(个)"],
    "x=3*4": ["3*4=12cm²", "3 x 4 = 12 m", "3x4=12", "x=3X4", "x = 3 x 4", "$3 ✕ 4 = $12"],
    "x=3*4+2": ["3*4+2=12+2=14"],
    "x=84/4": ["84/4=20+1=21", "21=84÷4", "84:4=21"],
    "x=1/4+3/8": ["1/4+3/8=5/8", "5/8=1/4+3/8", "¼+⅜=⅝", r"$\frac14+\dfrac{3}{8}=\frac{5}{8}$"],
    "x=10/3": ["10/3=3.33", "10/3≈3.3", "10/3=3 1/3"],
    "x=(7+2)*3": ["7+2=9; 9*3=27", "7+2=9, 9x3=27", "7+2=9,9*3=27", "7+2=9\nx=9*3"],
    "x=2*4+2*4*3": ["2*4=8; 8*3=24; 8+24=32"],
    "x=7+2; y=7-2": ["7+2=9; 7-2=5"],
    "5+?=12": ["5+?=12", "5+_=12", "5 + ___ = 12", "5+（ ）=12", "5+[]=12", "5+？=12"],
    "□*4=12": ["☐ x 4 = 12", "□x4=12", r"\square\times 4=12"],
    "26+17=?": ["26+17=", "26 + 17 = ??"],
    "2*x=10": ["2x=10, x=?", "2 x = 10"],
    "3*4*5.5": ["3x4x5.5", "3 x 4 x 5.5", "3 x4 x5.5"],
    "x=3*(4+2)": ["x=3x(4+2)", "3 x (4+2)=18", "x=3〔4+2〕", r"x=3\left(4+2\right)"],
    "3*n=12": ["3 x n = 12"],
    "3*x-4=8": ["3 x - 4 = 8"],
    "2*x*(3+1)+x=18": ["2x(3+1)+x=18"],
    "2*x1+3*x2=12; x1-x2=1": ["2x1+3x2=12; x1-x2=1"],
    "1/4+1/6=1/hours": ["1/4+1/6=1/hours"],
    "20-8=3*x": ["20-8=3x"],
    "12=3*apples": ["12=3 apples"],
    "y+1=3*cost; cost=4": ["y+1=3 cost; cost=4"],
    "6/(2+1/2)": ["6 ÷ 2 1/2", "6/2½", "6 / 2 ½", "6÷2又1/2", r"6\div 2\frac{1}{2}", "6/2 and 1/2"],
    "0-(2+1/2)": ["-2 1/2"],
    "3/4/(1/2)": ["3/4 ÷ 1/2", "3/4 / 1/2", "3/4:1/2", r"\frac{\frac{3}{4}}{\frac{1}{2}}"],
    "x/6=10/4": ["x:6=10:4", "x∶6 :: 10∶4", "x：6＝10：4"],
    "3/(2*x)=1/2/5": ["3:2x=1/2:5"],
    "2/x=1/2; x/6=2/3": ["2:x:6=1:2:3"],
    "x/6=10/45": ["x:6=10:45"],
    "x=12/3+2": ["x=12:3+2"],
    "x=630-555": ["x=10:30-9:15", "10:30 am - 9:15 a.m. = 75 minutes"],
    "780-x=555": ["1:00pm-x=9:15", "13:00-x=9:15"],
    "1500000/3": ["1 500 000/3", "1'500'000/3", "15,00,000/3", "1_500_000/3", r"1\,500\,000/3"],
    "x=1200+300": ["x=1,200+300=1,500", "x=₹1\u202f200+300 ₹"],
    "a+b=20; 2*a-b=7": [
        "a+b=20,2a-b=7",
        "a+b=20，2a-b=7。",
        "a+b=20 and 2a-b=7",
        r"\begin{cases} a+b&=20 \\ 2a-b&=7 \end{cases}",
    ],
    "a=b; b=5": ["a=b=5"],
    "0.2*50": ["20% of 50", r"20\% \cdot 50"],
    "x/100*50=10": ["x% of 50=10"],
    "ceil(130/40)": ["⌈130/40⌉", r"\left\lceil\frac{130}{40}\right\rceil", "CEILING(130÷40)"],
    "4*sqrt(49)+1": ["4√49+1", r"4\sqrt{49}+1", "4 x √(49)+1"],
    "2/3": ["0.(6)", r"0.\overline{6}", "0.666...", "0.66…", "0.6\u0305", r"0.\dot{6}"],
    "1/6": [r"0.1\bar{6}", "0.1666...", "0.16\u0307"],
    "1/7": ["0.(142857)", "0.1\u030742857\u0307", "0.14285714285714..."],
    "2.5*4": ["2.5(4)", "(2.5)4", "= 2.5 * 4"],
    "floor(2*7/3)": ["2*7//3", "2 × 7 // 3"],
    "15-6": ["abs(6-15)", "|6-15|", "|15-6|", r"\left|6-15\right|"],
    "2*(5-3)+(9-4-1)": ["2|3-5|+|1-|4-9||"],
    "x=(6+5)*3": ["6+5=11 -> 11*3=33", "6+5=11 ⇒ 11*3=33", "6+5=11, then 11*3=33"],
    "mod(29, 6)": ["29 mod 6", r"29 \bmod 6"],
    "gcd(12, 18, 120)": ["HCF(12,18,120)", r"\gcd(12, 18, 120)", r"\text{gcf}(12,18,120)"],
}


@pytest.mark.parametrize(
    ("written", "plain"), [(text, plain) for plain, texts in READINGS.items() for text in texts]
)
def test_readings(written, plain):
    assert to_text(parse(written)) == plain


def test_each_kind_of_blank_is_an_unknown():
    assert solve_equations("□+△=10, □-△=4") == (7, 3)
    assert solve_equations("?+?=5") == (Fraction(5, 2),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7+2=10", r"7\+2 is 9, not 10"),
        ("x=7+2=10", "is 9, not 10"),
        ("7+2=8 figs", "is 9, not 8"),
        ("7+2=9-3=6", "is 9, not 6"),
        ("7/2=3", "is 3.5, not 3"),
        ("10/3=3.4", "is 10/3, not 3.4"),
        ("0.1+0.25=0.4", "is 0.35, not 0.4"),
        ("17/5=3R2", "remainder"),
        ("17÷5=3……2", "remainder"),
        ("x=1 200/400", "ambiguous"),
        ("x=9:15+45", "ambiguous"),
        ("a+b=20,100a+b=218", "ambiguous"),
        ("x=3,5+1", "decimals with a point"),
        ("x=0,125*8", "decimals with a point"),
        ("x=$1+50¢", "cents"),
        ("0.1(6)*6", "write 1/6 or"),
        ("3.14159...", "which digits recur"),
        ("|x-3|=5", "absolute value"),
        ("|3-5", "not closed"),
        ("x=15 00", "unexpected '00'"),
        ("3□=12", "unexpected '□'"),
        ("x=", "incomplete"),
        (r"x=2\pi", r"\\pi is not known"),
        (r"x=\sqrt[3]{8}", r"8\^\(1/3\)"),
        (r"x=\frac{1}", "incomplete"),
        ("x=log(4)", "'log' is none of ceil"),
        ("1" + "+1" * 900 + "=901", "too deep"),
        ("√" * 900 + "1", "too deep"),
        ("1+2=3;" + "".join(f"{n}+{n + 1}-{n - 1}={n + 2};" for n in range(2, 60)), "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(EquationError, match=cause):
        solve_equations(text)


@pytest.mark.parametrize(
    ("text", "equation", "template"),
    [
        ("Ana has 7 figs and buys 2. Bo has 9.", "7+2=9", "x=#0+#1"),
        ("Ana had 5 figs and now has 12.", "5+?=12", "#0+x=#1"),
        ("Add 2 1/2 cups to 1/2 cup.", "2 1/2+1/2=3", "x=#0+#1"),
        ("Take 3/4 of 12 figs.", "12 x 3/4", "x=#1*#0"),
        ("Add ½ cup to 2½ cups.", "½+2½", "x=#0+#1"),
        ("It costs 1.25 and 8 more grow by 1/4.", "8*(1+1/4)", "x=#1*(1+#2)"),
    ],
)
def test_they_bind_to_the_text(text, equation, template):
    assert to_text(Problem.from_text(text, equation=parse(equation)).template) == template


def test_a_saved_template_without_an_unknown_is_read_as_it_is():
    assert to_text(parse("#2=#0+6", template=True)) == "#2=#0+6"
