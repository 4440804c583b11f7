"""World knowledge: the constants that a text implies without writing them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Number
from mwpsolver.problems.cleaning.statement import statement_of
from mwpsolver.problems.languages.english.nouns import PHRASES, Phrase, find_lists, singular
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support.errors import ConfigError, MwpError

_MASKS = {"<number>", "<percent>", "<fraction>", *PHRASES}


class Implied(NamedTuple):
    """A constant that a text implies, such as the 12 of "a dozen"."""

    value: Fraction
    tokens: range
    """The positions of the words that imply it."""


class _Fact(NamedTuple):
    value: Fraction | None
    """The constant, or None if it is the number of members of a list such as "Jo and Sam"."""
    groups: list[list[str]]
    """A text implies the value if it has a word from each of these groups."""


class Facts:
    """A table that says which words imply which constants, such as 7 for "week" with "day".

    Args:
        rows: The user's own facts, such as `14: fortnight & day`. They come before the built-in
            ones of `facts.txt`, which describes the format.
    """

    def __init__(self, rows: Sequence[str] = ()) -> None:
        self.rows = list(rows)
        self._facts = [*checked_facts(rows, "candidates.facts"), *_built_in()]

    def implied_by(self, problem: Problem) -> list[Implied]:
        """Find the constants that `problem` implies, each once, in the order of the table."""
        places = {word: at for at, word in enumerate(map(singular, problem.words()))}
        lists = find_lists(problem)
        found = {*places, *lists}
        implied: dict[Fraction, Implied] = {}
        for value, groups in self._facts:
            if not any(map(found.isdisjoint, groups)):
                word = next(word for word in groups[0] if word in found)
                phrase = lists.get(word) or Phrase(range(places[word], places[word] + 1), 1)
                value = Fraction(phrase.members) if value is None else value
                implied.setdefault(value, Implied(value, phrase.tokens))
        return list(implied.values())


def checked_facts(rows: Sequence[str], source: str) -> list[_Fact]:
    """Parse facts, and refuse one that is malformed or that no text could match.

    Args:
        rows: Lines in the format of `facts.txt`.
        source: The file or setting that they come from, for the error message.
    """
    facts = []
    for line, row in enumerate(rows, 1):
        try:
            for fact in _parse_rows([str(row)]):
                _check_words(fact)
                facts.append(fact)
        except MwpError as error:
            raise ConfigError(
                f"{source}, line {line}: {row!r}: {error}. A fact reads '14: fortnight & day'."
            ) from error
    return facts


def built_in_rows() -> list[str]:
    """Read the lines of the bundled `facts.txt`."""
    return (files("mwpsolver.candidates") / "facts.txt").read_text(encoding="utf-8").splitlines()


@cache
def _built_in() -> list[_Fact]:
    return list(_parse_rows(built_in_rows()))  # checking them would load the Chinese dictionary


def _parse_rows(rows: Sequence[str]) -> Iterator[_Fact]:
    for row in rows:
        if written := row.partition("#")[0].strip().lower():
            value, _, words = written.partition(":")
            groups = [list(map(singular, group.split())) for group in words.split("&")]
            yield _Fact(None if value.strip() == "count" else _decimal(value), groups)


def _decimal(text: str) -> Fraction:
    tree = parse(text)
    if not isinstance(tree, Number) or not tree.value:
        raise ConfigError("the value must be a decimal number other than 0")
    return tree.value


def _check_words(fact: _Fact) -> None:
    if not all(fact.groups):
        raise ConfigError("words are missing")
    for word in (word for group in fact.groups for word in group):
        if word not in _MASKS and tokenize(statement_of(word)) != ((word,), ()):
            raise ConfigError(f"{word!r} is not read as one word")
    if fact.value is None and not PHRASES.keys() >= set(fact.groups[0]):
        raise ConfigError(f"only {', '.join(PHRASES)} can be counted")
