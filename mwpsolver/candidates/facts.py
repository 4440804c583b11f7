"""World knowledge: the constants that a text implies without writing them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Number
from mwpsolver.problems.languages.english.lists import PHRASES, Phrase, find_lists
from mwpsolver.problems.languages.english.units import singular
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support.errors import ConfigError, MwpError

_MASKS = {"<number>", "<percent>", "<fraction>", *PHRASES}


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
        self._facts = [*checked_facts(rows, "candidates.facts"), *_built_in()]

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


def checked_facts(rows: Sequence[str], source: str) -> list[_Fact]:
    """Refuses a row that is malformed, or that no text could match."""
    facts = []
    for line, row in enumerate(rows, 1):
        try:
            for fact in _read([str(row)]):
                _check_words(fact)
                facts.append(fact)
        except MwpError as error:
            raise ConfigError(
                f"{source}, line {line}: {row!r}: {error}. A fact reads '14: fortnight & day'."
            ) from error
    return facts


def built_in_rows() -> list[str]:
    return (files("mwpsolver.candidates") / "facts.txt").read_text(encoding="utf-8").splitlines()


@cache
def _built_in() -> list[_Fact]:
    return list(_read(built_in_rows()))  # checking them would load the Chinese dictionary


def _read(rows: Sequence[str]) -> Iterator[_Fact]:
    for row in rows:
        if written := row.partition("#")[0].strip().lower():
            value, _, words = written.partition(":")
            groups = [list(map(singular, group.split())) for group in words.split("&")]
            yield _Fact(None if value.strip() == "count" else _decimal(value), groups)


def _decimal(text: str) -> Fraction:
    if not isinstance(tree := parse(text), Number) or not tree.value:
        raise ConfigError("the value must be a decimal number other than 0")
    return tree.value


def _check_words(fact: _Fact) -> None:
    if not all(fact.groups):
        raise ConfigError("words are missing")
    for word in (word for group in fact.groups for word in group):
        if word not in _MASKS and tokenize(word) != ((word,), ()):
            raise ConfigError(f"{word!r} is not read as one word")
    if fact.value is None and not PHRASES.keys() >= set(fact.groups[0]):
        raise ConfigError(f"only {', '.join(PHRASES)} can be counted")
