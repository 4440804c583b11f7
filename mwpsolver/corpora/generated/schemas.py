"""Kinds of story, read from the files in `wording/`. docs/generated.md gives their format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from mwpsolver.corpora.generated.dice import Dice

WORDING = Path(__file__).with_name("wording")

Phrasings = tuple[str, ...]
"""Ways to say one thing."""


@dataclass(frozen=True)
class Part:
    """A story or a piece of one. Pieces fit together through the names of their quantities."""

    cast: tuple[str, ...] = ()
    """The tables that give its words."""
    let: tuple[str, ...] = ()
    """Its quantities, each drawn from a range or defined by a formula."""
    also: tuple[str, ...] = ()
    """Further formulas that hold, where a definition cannot be turned round."""
    hide: tuple[str, ...] = ()
    """Quantities that could be stated, but are sometimes left to be worked out."""
    always: tuple[str, ...] = ()
    """Quantities that are stated even when the answer does not need them."""
    tell: tuple[Phrasings, ...] = ()
    ask: tuple[tuple[str, str], ...] = ()
    """Pairs of a quantity and a question that asks for it."""
    aside: Phrasings = ()
    """Sentences whose numbers do not matter."""

    def __add__(self, other: "Part") -> "Part":
        names = [member.name for member in fields(self)]
        return Part(*(getattr(self, name) + getattr(other, name) for name in names))


@dataclass(frozen=True)
class Schema:
    name: str
    kind: str
    weight: float
    choices: tuple[tuple[Part, ...], ...]
    """A story takes one part from each."""
    shuffle: bool = False
    """Whether its statements make sense in any order."""

    def compose(self, dice: Dice) -> Part:
        return sum((dice.pick(parts) for parts in self.choices), Part())


@cache
def read_wording(name: str) -> dict[str, Any]:
    return yaml.safe_load((WORDING / f"{name}.yaml").read_text(encoding="utf-8"))


@cache
def all_schemas() -> tuple[Schema, ...]:
    shared = (_part(read_wording("phrases")["every story"]),)
    schemas = []
    for file in sorted(path.stem for path in (WORDING / "stories").glob("*.yaml")):
        content = read_wording(f"stories/{file}")
        parts = {name: tuple(map(_part, group)) for name, group in content.get("parts", {}).items()}
        for name, entry in content["stories"].items():
            own = dict(entry)
            kind, weight, shuffle = own.pop("kind"), own.pop("weight"), own.pop("shuffle", False)
            included = [parts[group] for group in own.pop("parts", "").split()]
            scenes = tuple(map(_part, own.pop("scenes", [{}])))
            choices = (shared, *included, (_part(own),), scenes)
            schemas.append(Schema(name, kind, weight, choices, shuffle))
    return tuple(schemas)


@cache
def placeholders(phrasing: str) -> frozenset[str]:
    return frozenset(re.findall(r"\{(\w+)\}", phrasing))


def lines(block: str) -> Phrasings:
    return tuple(block.strip().splitlines())


def _part(entry: Mapping[str, Any]) -> Part:
    readers: dict[str, Any] = {
        "cast": str.split,
        "hide": str.split,
        "always": str.split,
        "let": _clauses,
        "also": _clauses,
        "aside": lines,
        "tell": lambda blocks: map(lines, blocks),
        "ask": lambda blocks: [(name, line) for name in blocks for line in lines(blocks[name])],
    }
    return Part(**{key: tuple(readers[key](content)) for key, content in entry.items()})


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in text.split(";")]
