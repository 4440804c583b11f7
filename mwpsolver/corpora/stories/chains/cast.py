"""Who and what a story is about: its owners, who are people or places, and their things."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import read_wording

SPEAKERS = ("I", "you")


@cache
def wording(name: str) -> dict[str, Any]:
    """Read the file `wording/NAME.yaml`. The result is shared, so it must not be changed."""
    path = Path(__file__).with_name("wording") / f"{name}.yaml"
    return yaml.safe_load(path.read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Owner:
    """A person or a place that has things."""

    name: str
    gender: str = ""
    """This is `female`, `male`, one of `SPEAKERS`, or empty for a place."""
    preposition: str = ""
    """For a place, the "on" of "on the shelf"."""
    relative_of: "Owner | None" = None
    """For "Ana's brother" this is Ana, and the name is "brother"."""


@dataclass(frozen=True)
class Thing:
    """A kind of thing, such as red pens."""

    noun: str
    attribute: str
    group: dict[str, str] = field(compare=False, repr=False)
    """Its entry in `things.yaml`, with the words that fit it."""

    def __str__(self) -> str:
        return f"{self.attribute} {self.noun}".strip()

    def options(self, key: str) -> list[str]:
        """List the words of one sort that fit the thing, such as its `containers`."""
        return self.group[key].replace(";", ",").split(", ")


class Holding(NamedTuple):
    """The things of one kind that one owner has. Their number changes as the story goes on."""

    owner: Owner
    thing: Thing


class Cast:
    """The owners and things that one story may use.

    Attributes:
        setting: The section of `sentences.yaml` that words the story.
        kinds: Things that belong together, of which the first is the main one.
        category: The word for all of `kinds`, such as "fruits", or "pens" for red and blue ones.
        container: What the things can be packed in.
        unrelated: A thing that is outside the category.
        actor: The person who moves things, where the owners are places.
    """

    def __init__(self, rng: StableRandom) -> None:
        self.rng = rng
        things = wording("things")
        group = rng.pick(things["crowds"] if rng.chance(0.05) else things["goods"])
        self.setting = "places" if rng.chance(0.09) else "people"
        if group in things["crowds"]:
            self.setting = "crowds"
        nouns = rng.sample(group["nouns"].split(", "), 4)
        attributes = rng.sample(rng.pick(group["attributes"].split("; ")).split(", "), 3)
        if rng.chance(0.13):
            self.category = nouns[0]
            self.kinds = [Thing(nouns[0], attribute, group) for attribute in attributes]
        else:
            self.category = rng.pick(group["category"].split(", "))
            attribute = attributes[0] if rng.chance(0.06) else ""
            self.kinds = [Thing(noun, attribute, group) for noun in nouns]
        self.container = Thing(rng.pick(self.kinds[0].options("containers")), "", things["packing"])
        other = rng.pick([one for one in things["goods"] if one["realm"] != group["realm"]])
        self.unrelated = Thing(rng.pick(other["nouns"].split(", ")), "", other)
        self.owners: list[Owner] = []
        self.actor = self._named_person()

    def new_owner(self) -> Owner:
        """Bring in a person or a place that the story has not had."""
        if self.setting == "people":
            options = [self._person()]
        else:
            places = (place.split(" ", 1) for place in self.kinds[0].options("places"))
            options = [Owner(name, preposition=preposition) for preposition, name in places]
        taken = {owner.name for owner in self.owners}
        if not (options := [owner for owner in options if owner.name not in taken]):
            raise BadDraw("the name is taken")
        self.owners.append(self.rng.pick(options))
        return self.owners[-1]

    def _person(self) -> Owner:
        person = self._named_person()
        if not self.owners and self.rng.chance(0.05):
            speaker = self.rng.pick(SPEAKERS)
            return Owner(speaker, speaker)
        if self.owners and self.rng.chance(0.06):
            relatives = read_wording("people")["relatives"][person.gender].split(", ")
            # A "mother" and a "mom" in one story would be the same person.
            if not any(owner.relative_of for owner in self.owners):
                return replace(person, name=self.rng.pick(relatives), relative_of=self.owners[0])
        return person

    def _named_person(self) -> Owner:
        gender = self.rng.pick(("female", "male"))
        return Owner(self.rng.pick(_names(gender)), gender)


@cache
def _names(gender: str) -> list[str]:
    return f"{read_wording('people')['names'][gender]}, {wording('names')[gender]}".split(", ")
