"""Drawing the facts of a story, one event or relation after another."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom, retry
from mwpsolver.corpora.stories.chains.cast import Cast, Holding, wording
from mwpsolver.corpora.stories.chains.world import Amount, Fact, Relation, relate

_LENGTH_WEIGHTS = (17, 22, 21, 17, 15, 3, 2, 1)  # of one to eight steps
_SIZES = (9, 12, 20, 20, 20, 20, 30, 50, 99, 99, 400, 2000)
# How often each step is taken. A story keeps to one of these mixtures.
_MIXTURES: tuple[dict[str, float], ...] = (
    {"transfer": 5, "differ": 5},
    {"transfer": 5, "differ": 4, "scale": 2, "rate": 1},
    {"transfer": 6, "change": 3},
    {"differ": 6, "scale": 2, "equal": 0.4, "together": 0.4},
    {"hold": 5, "differ": 2, "transfer": 2, "scale": 1, "rate": 0.5},
    {"transfer": 4, "change": 4, "differ": 3, "scale": 2, "rate": 1, "hold": 1, "together": 0.5},
    {"transfer": 3, "change": 3, "groups": 2.5, "differ": 2, "scale": 1, "rate": 1, "equal": 0.3},
)


class Plot:
    """The facts of one story, in the order in which they are true.

    Attributes:
        now: The present amount of each holding that the story keeps count of.
        focus: The holding that the chain of steps has reached.

    Raises:
        BadDraw: If the random choices lead to no sound story.
    """

    def __init__(self, rng: StableRandom) -> None:
        self.rng, self.cast = rng, Cast(rng)
        self.facts: list[Fact] = []
        self.now: dict[Holding, Amount] = {}
        self._size = rng.pick(_SIZES)
        self._has_people = self.cast.setting == "people"
        packed = self._has_people and rng.chance(0.12)
        thing = self.cast.container if packed else self.cast.kinds[0]
        self.focus = self._introduce(Holding(self.cast.new_owner(), thing))
        self._other_kinds = rng.pick((0, 0, 0, 0, 0.3, 0.9))

        mixture = rng.pick(_MIXTURES)
        length = rng.weighted(range(1, 9), _LENGTH_WEIGHTS)
        unpacking = rng.below(length) if packed else None
        noise = rng.pick((0, 0, 0.15, 0.5)) / length**0.5
        for index in range(length):
            self._digress(noise)
            steps = {"rate": 1.0} if index == unpacking else mixture
            retry(partial(self._step, steps), times=6)
        self._digress(noise)

    def fact(
        self,
        kind: str,
        holdings: Sequence[Holding],
        stated: Sequence[Amount] = (),
        relations: Sequence[Relation] = (),
    ) -> Fact:
        """Make a fact, with words that fit its thing. The arguments are the fields of `Fact`."""
        thing = holdings[0].thing
        words = {key: self.rng.pick(thing.options(key)) for key in ("gain", "lose", "mishap")}
        words["give"], words["take"] = self.rng.pick(thing.options("transfers")).split("/")
        values = {amount: amount.value for amount in stated}
        seed = str(self.rng.below(2**40))
        return Fact(kind, tuple(holdings), values, tuple(relations), words, seed)

    def holdings(self) -> list[Holding]:
        """List every holding that a fact mentions, whether the story keeps count of it or not."""
        return list(dict.fromkeys(holding for fact in self.facts for holding in fact.holdings))

    def divisor(self, amount: Amount) -> Amount:
        """Draw a small number that divides `amount` and is less than it."""
        count = int(amount.value)
        if not (options := [part for part in range(2, min(count, 13)) if count % part == 0]):
            raise BadDraw("nothing divides it")
        return Amount(Fraction(self.rng.pick(options)))

    def _step(self, mixture: dict[str, float]) -> None:
        source = self.focus if self.rng.chance(0.85) else self.rng.pick(list(self.now))
        name = self.rng.weighted(list(mixture), mixture.values())
        self.focus = getattr(self, f"_{name}")(source)

    # Each step adds facts about `source`, and returns the holding that the story goes on with.

    def _hold(self, source: Holding) -> Holding:
        return self._introduce(self._neighbour(source))

    def _transfer(self, source: Holding) -> Holding:
        others = [one for one in self.holdings() if one.thing == source.thing and one != source]
        # What was packed or unpacked is no longer counted, and must stay as it is.
        packed = {one for fact in self.facts if fact.kind == "rate" for one in fact.holdings}
        others = [one for one in others if one in self.now or one not in packed]
        if others and self.rng.chance(0.5):
            partner = self.rng.pick(others)
        else:
            partner = Holding(self.cast.new_owner(), source.thing)
            if self.rng.chance(0.3):
                self._introduce(partner)
        giver, taker = self.rng.shuffled((source, partner))
        moved = self._number(below=self.now.get(giver))
        changes = [(giver, "-"), (taker, "+")]
        relations = [self._update(one, sign, moved) for one, sign in changes if one in self.now]
        self._add("transfer", (giver, taker), [moved], relations)
        return partner if partner in self.now and self.rng.chance(0.4) else source

    def _change(self, source: Holding) -> Holding:
        kind = self.rng.weighted(("gain", "loss", "mishap"), (5, 3.5, 1.5))
        amount = self._number(below=None if kind == "gain" else self.now[source])
        relation = self._update(source, "+" if kind == "gain" else "-", amount)
        self._add(kind, [source], [amount], [relation])
        return source

    def _groups(self, source: Holding) -> Holding:
        """Add a change that takes two steps: packs gained, a few to each friend, or a half lost."""
        if not self._has_people or any(one.thing == self.cast.container for one in self.holdings()):
            raise BadDraw("packs would be confused with the containers")
        kind, held = self.rng.pick(("packs", "handout", "part loss")), self.now[source]
        if kind == "part loss":
            stated = [self._fraction_of(held)]
            product = relate(held, "*", stated[0])
        else:
            stated = [self._factor(6), self._factor(12 if kind == "packs" else 5)]
            product = relate(stated[0], "*", stated[1])
        change = self._update(source, "+" if kind == "packs" else "-", product.result)
        self._add(kind, [source], stated, [product, change])
        return source

    def _differ(self, source: Holding) -> Holding:
        sign = self.rng.pick("+-")
        gap = self._number(below=self.now[source] if sign == "-" else None)
        return self._compare("differ", source, sign, gap)

    def _scale(self, source: Holding) -> Holding:
        held = self.now[source]
        kind, sign = self.rng.pick(("times", "times", "times", "part")), self.rng.pick("*/")
        if kind == "part":
            factor = self._fraction_of(held) if sign == "*" else Amount(1 / self._factor(3).value)
        else:
            factor = self._factor(self.rng.pick((3, 5, 9))) if sign == "*" else self.divisor(held)
        return self._compare(kind, source, sign, factor)

    def _together(self, source: Holding) -> Holding:
        total = relate(self.now[source], "+", self._number()).result
        relation = relate(total, "-", self.now[source])
        new = self._neighbour(source)
        self.now[new] = relation.result
        self._add("together", self.rng.shuffled((source, new)), [total], [relation])
        return new

    def _equal(self, source: Holding) -> Holding:
        """Add an owner who has as many as `source`, or as it and another have together."""
        others = [one for one in self.now if one.thing == source.thing and one != source]
        new = Holding(self.cast.new_owner(), source.thing)
        if others:
            relation = relate(self.now[others[-1]], "+", self.now[source])
            self.now[new] = relation.result
            self._add("sum", (new, others[-1], source), (), [relation])
        else:
            self.now[new] = self.now[source]
            self._add("same", self.rng.shuffled((new, source)))
        return new

    def _rate(self, source: Holding) -> Holding:
        """Go on from an owner's containers to the things in them, or the other way."""
        unpack = source.thing == self.cast.container
        new = Holding(source.owner, self.cast.kinds[0] if unpack else self.cast.container)
        if not self._has_people or new in self.holdings():
            raise BadDraw("the owner has those already")
        if any(fact.kind == "packs" for fact in self.facts):
            raise BadDraw("packs would be confused with the containers")
        each = (
            self._factor(self.rng.pick((6, 12, 20))) if unpack else self.divisor(self.now[source])
        )
        relation = relate(self.now[source], "*" if unpack else "/", each)
        del self.now[source]
        self.now[new] = relation.result
        self._add("rate", (new, source) if unpack else (source, new), [each], [relation])
        return new

    def _digress(self, chance: float) -> None:
        """Add, each by chance, an idle clause about the same things, a bystander and an aside."""
        rng, focus = self.rng, self.focus
        if rng.chance(chance) and self.now[focus].value > 2:
            part = Amount(max(self._number(below=self.now[focus]).value, Fraction(2)))
            traits = focus.thing.options("traits")
            if rng.chance(0.5):
                traits = wording("things")["traits"][focus.thing.group["realm"]].split(", ")
            elif not focus.thing.attribute and rng.chance(0.3):
                traits = [f"^be {attribute}" for attribute in focus.thing.options("attributes")]
            idle = self.fact("idle", [focus], [part], [relate(self.now[focus], "-", part)])
            self.facts.append(replace(idle, words={"trait": rng.pick(traits)}))
        if rng.chance(chance * 0.7):
            other = self._neighbour(focus, other_kinds=0.4)
            if self._has_people and rng.chance(0.3):
                other = Holding(rng.pick((focus.owner, other.owner)), self.cast.unrelated)
            if other not in self.holdings():
                self._introduce(other)
                if rng.chance(0.4):
                    rng.pick((self._transfer, self._change))(other)
        if rng.chance(chance * 0.5) and not any(fact.kind == "aside" for fact in self.facts):
            aside = self.fact("aside", [focus], [self._factor(12)])
            self.facts.insert(rng.pick((0, len(self.facts))), aside)

    def _compare(self, kind: str, source: Holding, sign: str, amount: Amount) -> Holding:
        relation = relate(self.now[source], sign, amount)
        new = self._neighbour(source)
        if self._has_people and new.owner == source.owner and self.rng.chance(0.2):
            new = Holding(self.cast.new_owner(), new.thing)
        self.now[new] = relation.result
        self._add(kind, (new, source) if sign in "+*" else (source, new), [amount], [relation])
        return new

    def _neighbour(self, source: Holding, other_kinds: float | None = None) -> Holding:
        """Draw a new holding: another owner's of the same thing, or another kind of the owner's."""
        chance = self._other_kinds if other_kinds is None else other_kinds
        if source.thing in self.cast.kinds and self.rng.chance(chance):
            known = self.holdings()
            free = [one for one in self.cast.kinds if (source.owner, one) not in known]
            if free:
                return Holding(source.owner, free[0])
        return Holding(self.cast.new_owner(), source.thing)

    def _introduce(self, holding: Holding) -> Holding:
        low = self.rng.pick((2, self._size // 2, self._size))
        count = low + self.rng.below(self._size)
        if holding.thing == self.cast.container:
            count = 2 + self.rng.below(18)
        elif self.rng.chance(0.3):  # a number that can be shared out
            count += -count % self.rng.pick((4, 6, 10))
        self.now[holding] = Amount(Fraction(count))
        self._add("have", [holding], [self.now[holding]])
        return holding

    def _number(self, below: Amount | None = None) -> Amount:
        """Draw a count. Now and then it is 1, or equals a number that the story has already."""
        most = self._size if below is None else min(self._size, int(below.value) - 1)
        if most < 1:
            raise BadDraw("too few are left")
        earlier = [value for fact in self.facts for value in fact.stated.values()]
        earlier = [value for value in earlier if 1 <= value <= most]
        if earlier and self.rng.chance(0.1):
            return Amount(self.rng.pick(earlier))
        if most == 1 or self.rng.chance(0.04):
            return Amount(Fraction(1))
        return Amount(Fraction(2 + self.rng.below(self.rng.pick((most - 1, most // 2)))))

    def _factor(self, most: int) -> Amount:
        return Amount(Fraction(2 + self.rng.below(most - 1)))

    def _fraction_of(self, amount: Amount) -> Amount:
        parts = self.rng.pick((2, 2, 2, 2, 3, 4))
        if amount.value % parts:
            raise BadDraw("the part is not whole")
        return Amount(Fraction(1, parts))

    def _update(self, holding: Holding, sign: str, amount: Amount) -> Relation:
        relation = relate(self.now[holding], sign, amount)
        self.now[holding] = relation.result
        return relation

    def _add(
        self,
        kind: str,
        holdings: Sequence[Holding],
        stated: Sequence[Amount] = (),
        relations: Sequence[Relation] = (),
    ) -> None:
        self.facts.append(self.fact(kind, holdings, stated, relations))
