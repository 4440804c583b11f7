"""Unanswerable twins: a story and its question, changed so that there is no answer."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.stories.chains.cast import Holding
from mwpsolver.corpora.stories.chains.plot import Plot
from mwpsolver.corpora.stories.chains.world import Amount, Deduction, Fact, rival_value

Twin = tuple[list[Fact], Fact | None]
BLURRABLE = ("have", "gain", "loss", "transfer", "differ")


def unanswerable(plot: Plot, facts: list[Fact], question: Fact) -> Twin:
    """Change `facts`, which are those of `plot` in the order told, or the `question` on them.

    Returns:
        The new facts and question. The question is None for a text that asks nothing.

    Raises:
        BadDraw: If the change that was drawn does not suit the story.
    """
    change = plot.rng.weighted((_remove, _blur, _stray, _overdraw, None), (4, 3, 2.5, 2, 0.6))
    return change(plot, facts, question) if change else (facts, None)


def _remove(plot: Plot, facts: list[Fact], question: Fact) -> Twin:
    """Leave out a state. A story without one of its events would merely have another answer."""
    fact, _ = _needed(plot, facts, question, ("have", "differ", "times", "rate", "together"))
    rest = [one for one in facts if one is not fact]
    if question.kind in ("ask category", "ask everyone", "ask rest") or not rest:
        raise BadDraw("the question would be about what remains")
    for holding in fact.holdings:
        first = next((one for one in rest if holding in one.holdings and one.kind != "aside"), None)
        if first and first.change_to(holding) > 0:
            raise BadDraw("a reader would take it that there were none at first")
    return rest, question


def _blur(plot: Plot, facts: list[Fact], question: Fact) -> Twin:
    """Put words in the place of a number, which fit both it and a rival with another answer."""
    fact, rival = _needed(plot, facts, question, BLURRABLE)
    vague = blur(fact, rival, plot.rng)
    return [vague if one is fact else one for one in facts], question


def blur(fact: Fact, most: Fraction, rng: StableRandom) -> Fact:
    """Reword `fact` with "a few" or "over 20", so that it fits its number and any up to `most`."""
    [value] = fact.stated.values()
    if value < 3:
        raise BadDraw("too few to be vague about")
    if fact.kind == "differ":
        return fact.blurred(rng.pick(("", "a few" if most < 10 else "many")))
    if rng.chance(0.75):
        sized = ("a few", "several") if most < 10 else ("many", "lots of")
        return fact.blurred(rng.pick(("some", "some", *sized)))
    bounds = {"more than": value - 1, "over": value - 1, "at least": value}
    words, bound = rng.pick([*bounds.items(), ("fewer than", most + 1), ("at most", most)])
    return replace(fact, stated={Amount(bound): bound}, vague=words)


def _stray(plot: Plot, facts: list[Fact], question: Fact) -> Twin:
    """Ask about a holding that no fact gives a number for, or relates to another."""
    owner, thing = plot.focus
    mentioned, rng = plot.holdings(), plot.rng
    options = [Holding(plot.cast.new_owner(), thing), Holding(owner, rng.pick(plot.cast.kinds))]
    if plot.cast.setting == "people":
        options.append(Holding(owner, plot.cast.unrelated))
    if not thing.attribute and all(fact.kind != "idle" for fact in facts):
        attribute = rng.pick(thing.options("attributes"))
        options.append(Holding(owner, replace(thing, attribute=attribute)))
    options = [one for one in options if one not in mentioned]
    # Of someone who only gives, nobody knows how many are left.
    for holding in mentioned:
        if all(fact.change_to(holding) < 0 for fact in facts if holding in fact.holdings):
            options += [holding] * 2
    stray = rng.pick(options)
    if stray.thing == thing and rng.chance(0.3):
        kind = rng.pick(("ask total", "ask differ"))
        return facts, Fact(kind, (plot.focus, stray), seed=question.seed)
    return facts, Fact("ask have", (stray,), seed=question.seed)


def _overdraw(plot: Plot, facts: list[Fact], question: Fact) -> Twin:
    """Have the owner who is asked about give away or lose more than there is."""
    if question.kind != "ask have":
        raise BadDraw("the question is not about one holding")
    known = Deduction(facts)
    options = [
        (fact, relation)
        for fact in facts
        if fact.kind in ("loss", "mishap", "transfer") and fact.holdings[0] == question.holdings[0]
        if fact.vague is None
        for relation in fact.relations
        if relation.sign == "-" and known.steps.get(relation.result) == relation
    ]
    if not options:
        raise BadDraw("nothing is given away")
    fact, relation = options[-1]
    too_many = known.values[relation.left] + 1 + plot.rng.below(12)
    changed = replace(fact, stated={relation.right: too_many})
    facts = [changed if one is fact else one for one in facts]
    if Deduction(facts).values.get(relation.result, 0) >= 0:
        raise BadDraw("the start depends on the loss")
    return facts, question


def _needed(
    plot: Plot, facts: list[Fact], question: Fact, kinds: Sequence[str]
) -> tuple[Fact, Fraction]:
    """Draw a fact without whose number the answer is open, with the rival value that proves it."""
    assert question.asked
    for fact in plot.rng.shuffled(one for one in facts if one.kind in kinds and one.vague is None):
        [withheld] = fact.stated
        if rival := rival_value([*plot.facts, question], withheld, question.asked):
            return fact, rival
    raise BadDraw("no such fact is needed")
