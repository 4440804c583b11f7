"""Referring to the owners of a story: by name, or by a pronoun where only one person fits."""

import re
from collections.abc import Collection, Sequence

from mwpsolver.corpora.generated.sampling import StableRandom
from mwpsolver.corpora.stories.chains.cast import SPEAKERS, Owner
from mwpsolver.corpora.stories.chains.world import Fact

_SUBJECT, _OBJECT, _POSSESSIVE = range(3)
_PRONOUNS = {
    "female": ("she", "her", "her"),
    "male": ("he", "him", "his"),
    "I": ("I", "me", "my"),
    "you": ("you", "you", "your"),
}


class Mentions:
    """The record of who has been mentioned in a text, which decides where a pronoun is clear.

    Args:
        people: Everyone in the story.
        actor: The person that `{P}` stands for.
        pronouns: The chance that a pronoun is used where it is clear.
    """

    def __init__(self, people: Collection[Owner], actor: Owner, pronouns: float) -> None:
        self._people, self._actor, self._pronouns = people, actor, pronouns
        self._owners: Sequence[Owner] = ()
        self._before: list[Owner] = []
        self._current: list[Owner] = []

    def start_clause(self, owners: Sequence[Owner], unspoken: Owner | None) -> None:
        """Begin a clause about `owners`, which shares the subject `unspoken` with the last one."""
        self._owners = owners
        # A clause that names nobody leaves the same people in mind.
        self._before = self._current or self._before
        self._current = [unspoken] if unspoken else []

    def refer(self, placeholder: str, rng: StableRandom) -> str:
        """Return the words for a placeholder of `sentences.yaml` that stands for owners."""
        if placeholder == "owners":
            owners = sorted(dict.fromkeys(self._owners), key=lambda one: one.name in SPEAKERS)
            return listed([self._name(owner, _SUBJECT) for owner in owners])
        if placeholder == "they":
            names = {owner.name for owner in self._owners}
            return "we" if "I" in names else "you" if "you" in names else "they"
        if placeholder == "everywhere":
            return listed([f"{one.preposition} {one.name}" for one in dict.fromkeys(self._owners)])
        if placeholder in ("his", "he"):
            case = _POSSESSIVE if placeholder == "his" else _SUBJECT
            return _PRONOUNS[self._owners[0].gender][case]
        relation, _, letter = placeholder.removesuffix("'s").rpartition(" ")
        owner = self._actor if letter == "P" else self._owners["ABC".index(letter.upper())]
        if relation:
            return f"{owner.preposition} {owner.name}"
        case = _OBJECT if letter.islower() else _SUBJECT
        case = _POSSESSIVE if placeholder.endswith("'s") else case
        if rng.chance(self._pronouns) and self._is_clear(owner):
            self._current.append(owner)
            return _PRONOUNS[owner.gender][case]
        return self._name(owner, case)

    def _is_clear(self, owner: Owner) -> bool:
        """Tell whether the owner was just mentioned, with nobody else of that gender nearby."""
        nearby = [*self._before, *self._current]
        if not owner.gender or owner not in nearby:
            return False
        if not self._is_only(owner) and owner != nearby[0]:  # only a subject stays in mind
            return False
        return all(one == owner or one.gender != owner.gender for one in (*nearby, *self._owners))

    def _is_only(self, owner: Owner) -> bool:
        return all(one == owner or one.gender != owner.gender for one in self._people)

    def _name(self, owner: Owner, case: int) -> str:
        name = owner.name
        if name in SPEAKERS:
            return _PRONOUNS[name][case]
        if relative := owner.relative_of:
            is_near = relative in (*self._before, *self._current)
            if self._pronouns and is_near and self._is_only(relative):
                name = f"{_PRONOUNS[relative.gender][_POSSESSIVE]} {name}"
            else:
                name = f"{self._name(relative, _POSSESSIVE)} {name}"
        self._current.append(owner)
        return f"{name}'s" if case == _POSSESSIVE else name


def agree(template: str, fact: Fact) -> str:
    """Make each `~verb` of `template` plural if its subject in `fact` is "I" or "you".

    A verb's subject is the last `{A}` or `{B}` before it, or else the first one after it.
    """

    def sign(verb: re.Match[str]) -> str:
        before = re.findall(r"\{([AB])\}", template[: verb.start()])
        subjects = before[-1:] or re.findall(r"\{([AB])\}", template)
        name = fact.holdings["AB".index(subjects[0])].owner.name if subjects else ""
        if name == "I" and verb[1]:
            return "<be"  # "I am" is not among the forms, and "I was given" is as good
        return "^" + verb[0][1:] if name in SPEAKERS else verb[0]

    return re.sub(r"~(be\b)?", sign, template)


def listed(words: Sequence[str]) -> str:
    """Join words as in "apples, pears and figs"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
