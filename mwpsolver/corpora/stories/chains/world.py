"""What a story says about its amounts, and what follows from that."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from mwpsolver.corpora.generated.sampling import BadDraw
from mwpsolver.corpora.stories.chains.cast import Holding

_APPLY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_OPPOSITE = {"+": "-", "-": "+", "*": "/", "/": "*"}
_GAINS = ("gain", "packs")
_LOSSES = ("loss", "mishap", "handout", "part loss", "transfer")


@dataclass(frozen=True, eq=False)
class Amount:
    """A number in the world of a story, stated or not. Equal numbers are different amounts."""

    value: Fraction
    """Its value when the story was drawn. A variant of the story may give it another."""


class Relation(NamedTuple):
    """The equation `result = left sign right`."""

    result: Amount
    sign: str
    left: Amount
    right: Amount


def relate(left: Amount, sign: str, right: Amount) -> Relation:
    """Make a new amount, `left sign right`, and return the relation whose result it is.

    Raises:
        BadDraw: If the result is less than 1.
    """
    value = _APPLY[sign](left.value, right.value)
    if value < 1:
        raise BadDraw("nothing is left")
    return Relation(Amount(value), sign, left, right)


@dataclass(frozen=True, eq=False)
class Fact:
    """One clause of a story, or its question."""

    kind: str
    """Its entry in `sentences.yaml`."""
    holdings: tuple[Holding, ...]
    """What it is about. The giver, or the larger side of a comparison, comes first."""
    stated: Mapping[Amount, Fraction] = field(default_factory=dict)
    """The numbers that it gives."""
    relations: tuple[Relation, ...] = ()
    words: Mapping[str, str] = field(default_factory=dict)
    """The verbs and other words that were drawn for it."""
    seed: str = ""
    """The seed of its wording, so that it reads the same in each variant of the story."""
    vague: str | None = None
    """The words, such as "some", that stand in the place of its number."""
    asked: Amount | None = None

    @property
    def is_event(self) -> bool:
        """Whether it changes a holding."""
        return self.kind in _GAINS or self.kind in _LOSSES

    def change_to(self, holding: Holding) -> int:
        """Return 1 if the fact adds to `holding`, -1 if it takes from it, and otherwise 0."""
        if not self.is_event or holding not in self.holdings:
            return 0
        return -1 if self.kind in _LOSSES and holding == self.holdings[0] else 1

    def swapped(self) -> "Fact":
        """Copy a transfer or a comparison with its two sides in each other's role."""
        relations = tuple(one._replace(sign=_OPPOSITE[one.sign]) for one in self.relations)
        return replace(self, holdings=self.holdings[::-1], relations=relations)

    def blurred(self, words: str) -> "Fact":
        """Copy the fact with `words` in the place of its number."""
        return replace(self, stated={}, vague=words)


class Deduction:
    """All that follows from some facts by steps of one operation each.

    Args:
        facts: The facts, with any question whose amount is wanted.
        assumed: Values to take as given, in place of those that the facts state.

    Attributes:
        values: The value of each amount that is stated or follows.
        steps: For each amount that follows, the step that gives it.
    """

    def __init__(self, facts: Iterable[Fact], assumed: Mapping[Amount, Fraction] = {}) -> None:
        self.values: dict[Amount, Fraction] = {}
        self.steps: dict[Amount, Relation] = {}
        self._relations: list[Relation] = []
        for fact in facts:
            self.values.update(fact.stated)
            self._relations += fact.relations
        self.values.update(assumed)
        while sum(map(self._apply, self._relations)):
            pass

    def sources(self, amount: Amount) -> list[Amount]:
        """List the stated amounts that `amount` is worked out from, once for each use."""
        if step := self.steps.get(amount):
            return self.sources(step.left) + self.sources(step.right)
        return [amount]

    def is_possible(self) -> bool:
        """Tell whether every amount that follows is a count above 0, and every relation holds."""
        values = self.values
        if any(values[one] <= 0 or values[one].denominator > 1 for one in self.steps):
            return False
        return all(
            values[result] == _APPLY[sign](values[left], values[right])
            for result, sign, left, right in self._relations
            if result in values and left in values and right in values
        )

    def _apply(self, relation: Relation) -> bool:
        """Work out a relation's unknown amount if it has just one, and tell whether it had."""
        result, sign, left, right = relation
        if sum(amount not in self.values for amount in (result, left, right)) != 1:
            return False
        if result not in self.values:
            step = relation
        elif left not in self.values:
            step = Relation(left, _OPPOSITE[sign], result, right)
        elif sign in "+*":
            step = Relation(right, _OPPOSITE[sign], result, left)
        else:
            step = Relation(right, sign, left, result)
        if step.sign == "/" and not self.values[step.right]:
            return False
        self.values[step.result] = _APPLY[step.sign](
            self.values[step.left], self.values[step.right]
        )
        self.steps[step.result] = step
        return True


def rival_value(facts: Sequence[Fact], withheld: Amount, asked: Amount) -> Fraction | None:
    """Prove that `asked` is not determined once the number `withheld` is left out of `facts`.

    Returns:
        A larger value for `withheld` with which the story is still possible and has another answer,
        or None if none is found.
    """
    original = Deduction(facts).values
    for extra in (1, 2, 3, 4, 5, 6, 12):
        rival = Deduction(facts, {withheld: original[withheld] + extra})
        if rival.is_possible() and rival.values.get(asked, original[asked]) != original[asked]:
            return rival.values[withheld]
    return None
