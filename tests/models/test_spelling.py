"""Nothing about a training candidate may tell its label but its meaning."""

import random
from collections import Counter, defaultdict

import pytest

import mwpsolver
from mwpsolver.candidates.spelling import standard_spelling
from mwpsolver.corpora.model_written import Starter
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.parts import labelled_problem


def spelled(text):
    return to_text(standard_spelling(parse(text, template=True)))


@pytest.mark.parametrize(
    "spellings",
    [
        ["#0+#1", "#1+#0", "x=#1+#0", "x-#0=#1", "#1=y-#0"],
        ["#0-(#1+#2)", "#0-#2-#1", "#1+x+#2=#0"],
        ["#0/#1*#2", "#2*#0/#1", "#0/(#1/#2)", "x/#2=#0/#1"],
        ["gcd(#0,#1,#2)", "gcd(#2,gcd(#1,#0))"],
        ["#0*#1+#0/#1", "#0/#1+#1*#0"],
        ["#0*x+#1=x", "x-#1=x*#0", "x-#0*x-#1=0"],
        ["x+y=#0; x-y=#1", "y=#1+x; #0=y+x", "a-b-#1=0; b=#0-a"],
    ],
    ids=lambda it: it[0],
)
def test_spellings_of_one_equation_become_one(spellings):
    assert len(set(map(spelled, spellings))) == 1


def test_the_standard_spelling_keeps_the_meaning():
    templates = {problem.template for problem in Starter().problems}
    assert len(templates) > 50
    for template in templates:
        assert meaning(standard_spelling(template)) == meaning(template)


def coin_tosses():
    """The text does not say which operation is right, and the gold is never in text order."""
    rng, problems = random.Random(0), []
    for number in range(60):
        a, b, c = rng.randrange(50, 99), rng.randrange(11, 30), rng.randrange(2, 10)
        equation = [f"x={c}+{b}+{a}", f"x+{c}={a}", f"x={c}*{a}+{c}*{b}", f"x/{c}={b}"][number % 4]
        answer = mwpsolver.solve_equations(equation)[0]
        problems.append(labelled_problem(number, f"Take {a}, {b}, {c}. What?", equation, answer))
    return problems


def training_candidates(name, **settings):
    """For each problem, the candidates that the scorer's loss is computed over."""
    problems, model = coin_tosses(), mwpsolver.create_model(name, **settings)
    model.build_once(model.survey(problems))
    model.before_training(problems)
    batch, seen = model.collate(model.featurize(problems)), []
    model.scorer.register_forward_pre_hook(lambda _, inputs: seen.extend(inputs[2].candidates))
    model.loss(batch)
    return seen


def blind_accuracy(lists, key):
    """That of the best model which sees no text, and knows a candidate by its `key` alone."""
    verdicts = defaultdict(Counter)
    for candidate in (candidate for candidates in lists for candidate in candidates):
        verdicts[key(candidate.spelling)][candidate.right] += 1

    def chance(candidate):
        counts = verdicts[key(candidate.spelling)]
        return counts[True] / counts.total()

    return sum(max(candidates, key=chance).right for candidates in lists) / len(lists)


def gain_from_spelling(lists):
    return blind_accuracy(lists, to_text) - blind_accuracy(lists, meaning)


ALL_PROPOSERS = {"search": True, "neighbours": 8, "near_misses": 4, "decoders": ["sequence"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("nt_lstm", {}),
        ("nt_lstm", {"train_on_gold": True}),
        ("nt_lstm", {"train_on_gold": True, "one_spelling": False}),
        ("propose_rank", ALL_PROPOSERS),
    ],
)
def test_a_model_that_cannot_see_the_text_gains_nothing_from_spelling(name, settings):
    lists = training_candidates(name, **settings)
    assert gain_from_spelling(lists) <= 0
    assert blind_accuracy(lists, to_text) < 0.35  # guessing one of the four gets a quarter


@pytest.mark.slow
def test_that_model_does_gain_when_gold_keeps_its_own_spelling():
    settings = ALL_PROPOSERS | {"neighbours": 0, "one_spelling": False}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mwpsolver.models.propose_rank.as_proposed", lambda gold, _: gold)
        assert gain_from_spelling(training_candidates("propose_rank", **settings)) > 0.2


def test_a_gold_equation_beyond_the_search_comes_with_wrong_ones_of_its_shape():
    problem = labelled_problem(0, "130 pupils, and 40 to a bus.", "x=ceil(130/40)+40", 44)
    model = mwpsolver.create_model("nt_lstm", train_on_gold=True)
    model.build_once(model.survey([problem]))
    labelled, bare = model.featurize([problem, problem.without_labels()])
    rounded = [one for one in labelled.group.candidates if "ceil" in to_text(one.template)]
    assert {one.right for one in rounded} == {True, False}
    assert not any("ceil" in to_text(one.template) for one in bare.group.candidates)
