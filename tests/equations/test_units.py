"""Units in equations, and the unknowns that look like them."""

import pytest

from mwpsolver import solve_equations
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.support.errors import EquationError

READINGS = {
    "x=3*4": [
        "3cmx4cm=12cm²",
        "3 m × 4 m = 12 m²",
        "3m*4=12m",
        "3 rows of 4 tins = 12 tins",
        "3 km/h * 4 h = 12 km",
        "3元×4=12（元）",
        "x = 3 miles per hour * 4 hours",
    ],
    "3*4": ["$3/hour * 4 hours", "$3 each * 4", "3 T-shirts x 4", r"3 \text{ cm} \times 4"],
    "5+3": ["USD 5 + USD 3", "5 min + 3 minutes", "5 pens + 3 (pens)", "5 sq. ft + 3 sq. ft"],
    "x=5+3": ["5pens+3pens=8pens", "5 red + 3 blue = 8", "5个+3个=8个", "5 m + 3 m = 8"],
    "x=1200+300": ["x=1,200 kg+300 kg=1,500 kg"],
    "x=2+1/2+1/2": ["2 1/2 cups of flour + ½ cup of flour = 3 cups"],
    "x=(3+4)*2": ["3 pens+4 pens=7 pens; 7 pens*2=14 pens", "3 pens + 4 pens = 7; x = 7 pens*2"],
    "x+3=10": ["x + 3 apples = 10 apples", "x cm + 3 cm = 10 cm", "x + 3 m = 10 m"],
    "2*x+3=11": ["2x cm + 3 cm = 11 cm"],
    "1+2": ["1 box + 2 boxes"],
    "x=50+20": ["50c+20c=70c", "50 t + 20 t = 70", "50 m2 + 20 m2 = 70"],
    "5+?=12": ["5 kg + ? kg = 12 kg"],
    "x=2*60": ["2 h * 60 = 120 min"],
    "2*60+15": ["2 h * 60 min/h + 15 min"],
    "30-5": ["30°C - 5°C"],
    "555+45": ["9:15am + 45 min"],
}


@pytest.mark.parametrize(
    ("written", "plain"), [(text, plain) for plain, texts in READINGS.items() for text in texts]
)
def test_units_are_dropped(written, plain):
    assert to_text(parse(written)) == plain


@pytest.mark.parametrize(
    ("text", "solution"),
    [
        ("5 m = 20", (4,)),
        ("2m+3=5", (1,)),
        ("2 m + 3 = 11", (4,)),
        ("5m+3m=16", (2,)),
        ("5g-3=2g+9", (4,)),
        ("3(2m+1)=9", (1,)),
        ("2(m)+3=11", (4,)),
        ("3 price + 5 = 20", (5,)),
        ("3m+2n=12; 2m-3n=-5", (2, 3)),
        ("3m+2s=12; 2m+3s=13", (2, 3)),
        ("4 apples + 2 pears = 10; apples - pears = 1", (2, 1)),
        ("4 apples + 2 pears = 10; 2 apples + 3 pears = 7", (2, 1)),
    ],
)
def test_unknowns_stay_unknowns(text, solution):
    assert solve_equations(text) == solution


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 m + 30 cm", "'m' and 'cm' are mixed"),
        ("2m+30cm=32", "mixed"),
        ("3 kg + 2 m", "mixed"),
        ("60km/h*30min", "mixed"),
        ("$5 + €3", "mixed"),
        ("£2+50p", "mixed"),
        ("3元+5角", "mixed"),
        ("9:15am + 2 hours", "mixed"),
        ("5m+3m=8", "ambiguous"),
        ("3 apples + 5 = 20", "ambiguous"),
        ("14 cm × 4 = 57", "is 56, not 57"),
        ("8 pens + 5 pens = 14 pens", "is 13, not 14"),
        ("x=2 million+3", "'million' is no unit"),
        ("3 out of 4", "no unit"),
        ("3万+5", "no unit"),
        ("10-15 apples", "not an equation"),
        ("$5m+$3m", "not an equation"),
        ("3m+2n=12", "no single solution"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(EquationError, match=cause):
        solve_equations(text)
