"""World knowledge: the constants that a text implies without writing them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from mwpsolver.candidates.lists import Phrase, find_lists
from mwpsolver.candidates.units import singular
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Number
from mwpsolver.errors import ConfigError, EquationError
from mwpsolver.problems.problem import Problem


class Implied(NamedTuple):
    value: Fraction
    tokens: range
    """The words that it comes from."""


class _Fact(NamedTuple):
    value: Fraction | None
    """None for the count of the phrase that implies it."""
    groups: list[list[str]]


class Facts:
    """A user's `rows`, and after them those of `facts.txt`, which describes the format."""

    def __init__(self, rows: Sequence[str] = ()) -> None:
        self._facts = [*read_facts(rows, "candidates.facts"), *_built_in()]

    def implied_by(self, problem: Problem) -> list[Implied]:
        words = enumerate(map(singular, problem.words()))
        found = {word: Phrase(range(at, at + 1), 1) for at, word in words} | find_lists(problem)
        implied: dict[Fraction, Implied] = {}
        for value, groups in self._facts:
            if not any(map(found.keys().isdisjoint, groups)):
                phrase = next(found[word] for word in groups[0] if word in found)
                value = Fraction(phrase.members) if value is None else value
                implied.setdefault(value, Implied(value, phrase.tokens))
        return list(implied.values())


@cache
def _built_in() -> list[_Fact]:
    table = files("mwpsolver.candidates") / "facts.txt"
    return read_facts(table.read_text(encoding="utf-8").splitlines(), table.name)


def read_facts(rows: Sequence[str], source: str) -> list[_Fact]:
    facts = []
    for line, row in enumerate(rows, 1):
        if written := str(row).partition("#")[0].strip().lower():
            value, _, words = written.partition(":")
            groups = [list(map(singular, group.split())) for group in words.split("&")]
            if not all(groups) or not (value == "count" or _decimal(value)):
                raise ConfigError(
                    f"{source}, line {line}: {row!r} is no fact. Write a decimal number other "
                    "than 0 and the words that imply it, as in '14: fortnight & day'."
                )
            facts.append(_Fact(_decimal(value), groups))
    return facts


def _decimal(text: str) -> Fraction | None:
    try:
        tree = parse(text)
    except EquationError:
        return None
    return tree.value if isinstance(tree, Number) else None
