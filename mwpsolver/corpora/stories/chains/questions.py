"""The questions that a plot can be asked, each with its weight."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from mwpsolver.corpora.generated.sampling import BadDraw
from mwpsolver.corpora.stories.chains.cast import Holding
from mwpsolver.corpora.stories.chains.plot import Plot
from mwpsolver.corpora.stories.chains.world import Amount, Deduction, Fact, Relation, relate

Weighted = tuple[Fact, float]


def forward_questions(plot: Plot) -> Iterator[Weighted]:
    """Yield questions on how things stand at the end of `plot`."""
    rng, (owner, thing) = plot.rng, plot.focus
    for holding, amount in plot.now.items():
        yield _ask(plot, "ask have", [holding], amount), 1

    same_thing = [one for one in plot.now if one.thing == thing]
    same_owner = [one for one in plot.now if one.owner == owner and one.thing in plot.cast.kinds]
    for holdings in (same_thing, same_owner):
        if len(holdings) < 2:
            continue
        pair = rng.sample(holdings, 2)
        larger, smaller = sorted(pair, key=lambda one: -plot.now[one].value)
        is_told = any(one.kind == "differ" and {*one.holdings} == {*pair} for one in plot.facts)
        if not is_told and plot.now[larger].value > plot.now[smaller].value:
            gap = relate(plot.now[larger], "-", plot.now[smaller])
            yield _ask(plot, "ask differ", (larger, smaller), gap.result, [gap]), 0.2
        if len(holdings) > 2:
            yield _total(plot, "ask total", pair), 0.15
        if len(holdings) < 6:
            yield _total(plot, "ask total", holdings), 0.3

    mentioned = plot.holdings()
    is_closed = all(fact.kind == "transfer" for fact in plot.facts if fact.is_event)
    if is_closed and len(mentioned) > 1 and set(mentioned) == set(same_thing):
        yield _total(plot, "ask everyone", same_thing), 0.12
    # A category is only asked about if the story keeps count of all that its owners have of it.
    in_category = [one for one in mentioned if one.thing in plot.cast.kinds]
    if plot.cast.category in ("items", "objects") and in_category != mentioned:
        in_category = []  # such a word would cover the other things too
    for holdings in ([one for one in in_category if one.owner == owner], in_category):
        if len({one.thing for one in holdings}) > 1 and all(one in plot.now for one in holdings):
            yield _total(plot, "ask category", holdings), 0.5

    if plot.cast.setting == "people" and all(one.thing != plot.cast.container for one in mentioned):
        with suppress(BadDraw):
            parts = plot.divisor(plot.now[plot.focus])
            share = relate(plot.now[plot.focus], "/", parts)
            question = _ask(plot, "ask share", [plot.focus], share.result, [share])
            yield replace(question, stated={parts: parts.value}), 0.06

    for fact in plot.facts:
        is_state = fact.kind == "idle" and fact.words["trait"].startswith("^be ")
        if is_state and not any(one.change_to(fact.holdings[0]) for one in plot.facts):
            question = _ask(plot, "ask rest", fact.holdings, fact.relations[0].result)
            yield replace(question, words={"trait": fact.words["trait"][4:]}), 0.06


def hide_a_number(plot: Plot) -> Fact:
    """Take a number out of `plot`, state the end of the chain in its place, and ask for it."""
    end = plot.now[plot.focus]
    sources = Deduction(plot.facts).sources(end)
    options = [
        fact
        for fact in plot.facts
        if _can_be_asked(fact, plot.facts) and sources.count(*fact.stated) == 1
        if end not in fact.stated
    ]
    if not options:
        raise BadDraw("no number can be hidden")
    fact = plot.rng.pick(options)
    [hidden], index = fact.stated, plot.facts.index(fact)
    kind = f"ask {fact.kind}"
    if fact.kind == "have" and any(one.change_to(fact.holdings[0]) for one in plot.facts):
        kind = "ask start"
    if fact.kind == "have" and plot.rng.chance(0.35 if kind == "ask start" else 0.8):
        del plot.facts[index]
    else:
        plot.facts[index] = fact.blurred(plot.rng.pick(("some", "some", "some", "a number of")))
    plot.facts.append(plot.fact("have", [plot.focus], [end]))
    return replace(_ask(plot, kind, fact.holdings, hidden), words=fact.words)


def _can_be_asked(fact: Fact, facts: Sequence[Fact]) -> bool:
    """Tell whether a question can point at the number of `fact`, and at no other."""
    if fact.kind not in ("have", "rate", "gain", "loss", "transfer") or 1 in fact.stated.values():
        return False
    if fact.kind == "rate":  # which is asked about as it was at first
        earlier = facts[: facts.index(fact)]
        return not any(other.change_to(one) for other in earlier for one in fact.holdings)
    return not fact.is_event or not any(
        all(other.change_to(one) == fact.change_to(one) for one in fact.holdings)
        for other in facts
        if other is not fact
    )


def _total(plot: Plot, kind: str, holdings: Sequence[Holding]) -> Fact:
    total, relations = plot.now[holdings[0]], []
    for holding in holdings[1:]:
        relations.append(relate(total, "+", plot.now[holding]))
        total = relations[-1].result
    return _ask(plot, kind, holdings, total, relations)


def _ask(
    plot: Plot,
    kind: str,
    holdings: Sequence[Holding],
    asked: Amount,
    relations: Sequence[Relation] = (),
) -> Fact:
    seed = str(plot.rng.below(2**40))
    return Fact(kind, tuple(holdings), relations=tuple(relations), seed=seed, asked=asked)
