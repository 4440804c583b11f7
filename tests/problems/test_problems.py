import pytest

from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.parser import parse
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import subset_of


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
