"""Story schemas, read from the files in `wording/`. docs/generated.md gives their format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from mwpsolver.corpora.generated.sampling import StableRandom

WORDING = Path(__file__).with_name("wording")

Phrasings = tuple[str, ...]
"""Alternative sentences that say the same thing, of which a problem uses at most one."""


@dataclass(frozen=True)
class StoryPiece:
    """A story, or a piece of one. `+` joins pieces, which share quantities by their names."""

    cast: tuple[str, ...] = ()
    """The names of the tables in `tables.yaml` that give its nouns and verbs."""
    let: tuple[str, ...] = ()
    """The definitions of its quantities, such as `packs 2..9` or `total = packs * size`."""
    also: tuple[str, ...] = ()
    """Further formulas, for a quantity that no definition can be solved for."""
    hide: tuple[str, ...] = ()
    """Quantities that could be stated, but are sometimes left to be worked out."""
    always: tuple[str, ...] = ()
    """Quantities that are stated even when the answer does not need them."""
    tell: tuple[Phrasings, ...] = ()
    """Its statements in order, each with all its phrasings."""
    ask: tuple[tuple[str, str], ...] = ()
    """Pairs of a quantity and a question that asks for it."""
    aside: Phrasings = ()
    """Distracting sentences, whose numbers the answer does not need."""

    def __add__(self, other: "StoryPiece") -> "StoryPiece":
        names = [member.name for member in fields(self)]
        return StoryPiece(*(getattr(self, name) + getattr(other, name) for name in names))


@dataclass(frozen=True)
class Schema:
    """A recipe for similar stories, such as those about buying packs of something."""

    name: str
    kind: str
    """The tag `kind` of its problems, such as `money`."""
    weight: float
    """How often it is drawn, relative to the other schemas."""
    choices: tuple[tuple[StoryPiece, ...], ...]
    """Groups of alternative pieces. A story takes one piece from each group."""
    shuffle: bool = False
    """Whether its statements make sense in any order."""
    tables: tuple[tuple[str, str], ...] = ()
    """The names and contents of its file's own tables, which add to those of `tables.yaml`."""

    def compose(self, rng: StableRandom) -> StoryPiece:
        """Put one story together from a random piece of each group."""
        return sum((rng.pick(group) for group in self.choices), StoryPiece())


@cache
def read_wording(name: str) -> dict[str, Any]:
    """Read the file `wording/NAME.yaml`. The result is shared, so it must not be changed."""
    return yaml.safe_load((WORDING / f"{name}.yaml").read_text(encoding="utf-8"))


@cache
def all_schemas() -> tuple[Schema, ...]:
    """Read every schema in `wording/stories/`, in a fixed order."""
    files = sorted((WORDING / "stories").glob("*.yaml"), key=lambda path: path.stem)
    return tuple(schema for file in files for schema in read_schemas(file))


@cache
def read_schemas(file: Path) -> tuple[Schema, ...]:
    """Read the schemas of one YAML file, in its order."""
    common = _read_piece(read_wording("phrases")["every story"])
    content = yaml.safe_load(file.read_text(encoding="utf-8"))
    tables, schemas = tuple(content.get("tables", {}).items()), []
    for name, entry in content["stories"].items():
        own = dict(entry)  # what is left in it after the pops is the story's own piece
        kind, weight, shuffle = own.pop("kind"), own.pop("weight"), own.pop("shuffle", False)
        groups = [content["parts"][group] for group in own.pop("parts", "").split()]
        scenes = own.pop("scenes", [{}])
        choices = [tuple(map(_read_piece, group)) for group in (*groups, [own], scenes)]
        schemas.append(Schema(name, kind, weight, ((common,), *choices), shuffle, tables))
    return tuple(schemas)


@cache
def placeholders(phrasing: str) -> frozenset[str]:
    """Find the names in braces: `{A} has {start} figs` gives `A` and `start`."""
    return frozenset(re.findall(r"\{(\w+)\}", phrasing))


def lines(block: str) -> Phrasings:
    """Split a block of text from a wording file into its lines."""
    return tuple(block.strip().splitlines())


def _read_piece(entry: Mapping[str, Any]) -> StoryPiece:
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
    return StoryPiece(**{key: tuple(readers[key](content)) for key, content in entry.items()})


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in text.split(";")]
