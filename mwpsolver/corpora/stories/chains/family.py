"""From a plot to its problems: the order of telling, the questions, variants and equations."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom, retry
from mwpsolver.corpora.stories.chains.plot import Plot
from mwpsolver.corpora.stories.chains.questions import forward_questions, hide_a_number
from mwpsolver.corpora.stories.chains.telling import Style, tell
from mwpsolver.corpora.stories.chains.twins import BLURRABLE, blur, unanswerable
from mwpsolver.corpora.stories.chains.world import Amount, Deduction, Fact
from mwpsolver.equations.tree import Node, Operation, X, fill, slots
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem

_MOST_STEPS = 8
_LARGEST = 50_000
_SWAPPABLE = ("transfer", "differ", "times", "part")
_KINDS = {
    "ask have": "chain",
    "ask total": "chain total",
    "ask everyone": "chain total",
    "ask category": "chain total",
    "ask differ": "chain difference",
    "ask rest": "chain difference",
    "ask share": "chain sharing",
}


def chains(rng: random.Random) -> list[Problem]:
    """Draw a story from `rng`, and write up to three problems on it with different answers.

    They differ by the question or by a swapped role. Now and then the last has no answer.
    """
    return retry(partial(_problems, StableRandom(str(rng.random()))), times=100)


def _problems(rng: StableRandom) -> list[Problem]:
    plot = Plot(rng)
    style = Style.draw(plot.cast, rng)
    backwards = rng.chance(0.36)
    questions = [hide_a_number(plot)] if backwards else _choose_questions(plot)
    if _is_mostly_idle(plot.facts, questions[0]) and rng.chance(0.75):
        raise BadDraw("the question needs too little of the story")
    facts = _blur_unused(_reorder(plot.facts, rng), questions, rng)

    problems = [_answerable(facts, questions[0], style)]
    variants = [(facts, question) for question in questions[1:]]
    # A swap could leave two events that the question "how many did she get" might mean.
    if questions[0].kind not in ("ask gain", "ask loss", "ask transfer"):
        swappable = [fact for fact in facts if fact.kind in _SWAPPABLE and fact.vague is None]
        for fact in rng.shuffled(swappable)[:2]:
            variants.append(
                ([one.swapped() if one is fact else one for one in facts], questions[0])
            )
    wanted = rng.pick((1, 2, 2, 3))
    for variant in rng.shuffled(variants):
        if len(problems) < wanted:
            with suppress(BadDraw):
                problem = _answerable(*variant, style)
                if all(problem.answer != earlier.answer for earlier in problems):
                    problems.append(problem)
    if rng.chance(0.14):
        with suppress(BadDraw):
            twin, _ = tell(*retry(partial(unanswerable, plot, facts, questions[0]), 6), style)
            tags = (("kind", "no answer"), ("steps", "0"))
            problems[2:] = [replace(twin, answer=Answer(()), tags=tags)]
    return problems


def _choose_questions(plot: Plot) -> list[Fact]:
    """Draw up to two questions, and prefer those that need more of the story."""
    weights = dict(forward_questions(plot))
    known = Deduction([*plot.facts, *weights])
    for question in list(weights):
        assert question.asked
        sources = known.sources(question.asked)
        weights[question] *= len(set(sources)) ** 3 / 2 ** (len(sources) - len(set(sources)))
        if not 1 < len(sources) <= _MOST_STEPS + 1:
            del weights[question]
    if not weights:
        raise BadDraw("there is nothing to work out")
    drawn = (plot.rng.weighted(list(weights), weights.values()) for _ in range(2))
    return list(dict.fromkeys(drawn))


def _is_mostly_idle(facts: list[Fact], question: Fact) -> bool:
    assert question.asked
    needed = set(Deduction([*facts, question]).sources(question.asked))
    return len(facts) - len(needed) >= max(len(needed), 3)


def _reorder(facts: list[Fact], rng: StableRandom) -> list[Fact]:
    """Shuffle some stories' facts as far as their meaning allows, or tell a start late."""
    facts = list(facts)
    if rng.chance(0.35):
        for _ in range(len(facts) ** 2 if len(facts) > 1 else 0):
            index = rng.below(len(facts) - 1)
            first, second = facts[index : index + 2]
            shared = {one.owner for one in first.holdings} & {one.owner for one in second.holdings}
            is_timed = any(one.is_event or one.kind in ("idle", "aside") for one in (first, second))
            if not (shared and is_timed) and rng.chance(0.8):
                facts[index : index + 2] = second, first
    elif rng.chance(0.08) and facts[0].kind == "have" and facts[0].stated:
        [holding] = facts[0].holdings
        if len(facts) > 1 and facts[1].change_to(holding):
            facts[:2] = facts[1], replace(facts[0], kind="start")
    return facts


def _blur_unused(facts: list[Fact], questions: list[Fact], rng: StableRandom) -> list[Fact]:
    """Make some numbers vague that no question needs, so that "some" gives nothing away."""
    known = Deduction([*facts, *questions])
    needed = {source for one in questions if one.asked for source in known.sources(one.asked)}

    def blurred(fact: Fact) -> Fact:
        if fact.kind in BLURRABLE and fact.stated and needed.isdisjoint(fact.stated):
            [value] = fact.stated.values()
            if value > 2 and rng.chance(0.35):
                return blur(fact, value, rng)
        return fact

    return [blurred(fact) for fact in facts]


def _answerable(facts: list[Fact], question: Fact, style: Style) -> Problem:
    known, asked = Deduction([*facts, question]), question.asked
    if asked not in known.steps or not known.is_possible() or max(known.values.values()) > _LARGEST:
        raise BadDraw("the numbers do not work out")
    assert asked
    steps = len(known.sources(asked)) - 1
    if steps > _MOST_STEPS:
        raise BadDraw("the chain is too long")
    problem, leaves = tell(facts, question, style)

    def expression(amount: Amount) -> Node:
        if amount not in known.steps:
            return leaves[amount]
        _, sign, left, right = known.steps[amount]
        operands = [expression(left), expression(right)]
        if sign in "+*":
            operands.sort(key=lambda tree: min(slots(tree), default=len(leaves)))
        return Operation(sign, *operands)

    template = Operation("=", X, expression(asked))
    return replace(
        problem,
        answer=Answer.exactly([known.values[asked]]),
        equation=fill(template, problem.values),
        template=template,
        tags=(("kind", _KINDS.get(question.kind, "chain backwards")), ("steps", str(steps))),
    )
