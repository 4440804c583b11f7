"""Dropping the units and nouns of an equation, without dropping its unknowns.

A *suffix* is what follows a number: the "cm" of `14 cm`, the "pens" of `8 pens`, or the "m" of
`3m`. It may be a unit or an unknown, and the rest of the equation tells which.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from mwpsolver.equations.checked_sums import Chain, is_true
from mwpsolver.equations.signs import BLANKS
from mwpsolver.equations.tree import unknowns
from mwpsolver.equations.unit_names import Unit, changes_value, is_plural, units_in
from mwpsolver.support.errors import EquationError

Reader = Callable[[str], list[Chain]]
"""Parses a text that has no units left."""

_LETTER = r"(?:[cghlLmps]|(?<= )[dtJNVW])"
"""Matches a unit of one letter. The rarer ones count only after a space."""
_NAME = re.compile(r"[A-Za-z_]\w*|[\u4e00-\u9fff]+", re.ASCII)
_WORD = r"(?!(?:and|mod|[ap]m)\b)(?:(?:[A-Z]-|sq\. ?|cu\. ?)?[A-Za-z]{2,}?|[\u4e00-\u9fff]++)"
_UNIT = rf"(?:{_WORD}|{_LETTER})(?:\^[23](?![\d.])|(?<=[a-z ]m)[23])?(?=x\d|\W|$)"
_PHRASE = rf"{_UNIT}(?:(?: ?/ ?| (?:of |an? )?(?!of\b)){_UNIT}){{0,5}}"
# A suffix follows a number, a bracket, a blank, or a letter that is no times sign.
_SUFFIX = re.compile(
    rf"(?:(?<=[\d)\]}}%{BLANKS}])|(?<=\d[a-z] )|(?<=(?<![\w.])[a-wyz] )"
    r"|(?<=(?<![\w.)%] )(?<!\w)x ))"
    rf"(?P<gap> *+)(?P<open>\()?(?!of\b)(?P<words>{_PHRASE})(?:\.(?= ?[-+*/÷=]))?(?(open)\))"
    r"(?= *+(?:[-+*/÷=;,:)\]}|]|\.? *$|[xX] ?[\d(.?$]|(?:and|of|x) ))"
)
"""Matches ` km/h`, `cm^2`, ` cups of flour` or `(个)` after a number, and before an operator."""
_CURRENCY_CODE = re.compile(
    r"(?<![A-Za-z])(?:(Rs|RM|USD|EUR|GBP|INR|AUD|CAD|CHF|CNY|JPY|NZD|RMB|SGD)\.? ?(?=\d)"
    r"|(?:US|AU?|CA?|NZ|HK|S)(?=\$\d))"
)
_PRICE_PER = re.compile(r"([$£€¥₹] ?\d[\d.,]*)/(?=(?:hour|hr|day|week|month|year|kg|lb|mile|km)\b)")
_MILLIONS = re.compile(r"[$£€¥₹][\d.,]+\Z")  # before the "m" of "$5m"
_RANGE = re.compile(r"\s*[\d.]+ ?- ?[\d./]+")  # the "10-15" of "10-15 cm"
_EQUATION = re.compile(r"(?:(?!\sand\s)(?:[^;,]|,(?=\d{3}(?!\d))|,(?=[^()=]*\))))+")
"""Matches one equation of a system."""
_COEFFICIENT = re.compile(rf"\d ?(?!{_LETTER}\b|[xX] ?[\d(.$£€?])[A-Za-z]\b(?![-.][a-z]{{2}})")
"""Matches `2n`, which shows a text to be algebra."""


class _Suffix(NamedTuple):
    """A suffix at `text[start:end]`, which `is_apart` if a space or a bracket precedes it."""

    start: int
    end: int
    words: str
    is_apart: bool

    @property
    def names(self) -> list[str]:
        return _NAME.findall(re.sub(r"\^?[23]", "", self.words))

    @property
    def units(self) -> list[Unit]:
        names = self.names
        return [unit for name in names if name != "in" or not names[1:] for unit in units_in(name)]

    @property
    def is_measure(self) -> bool:
        """Whether it is plainly a unit of measure, as "cm" is and "m" is not."""
        return not self.words.isascii() or (bool(self.units) and len(self.words.split("^")[0]) > 1)

    @property
    def is_noun(self) -> bool:
        return len(self.names) > 1 or is_plural(self.words)


def without_units(text: str, read: Reader) -> str:
    """Drop the units, nouns and currencies of an equation: `14 cm * 4 = 56` gives `14 * 4 = 56`.

    Args:
        text: An equation or a system, after `plain_signs`.
        read: The parser. It shows whether a calculation is true once its suffixes are gone.

    Raises:
        EquationError: If units are mixed, or a suffix may be either a unit or an unknown.
    """
    if text.isascii() and not re.search("[$A-Za-wyz]", text):
        return text
    text = _PRICE_PER.sub(r"\1 per ", text)
    currencies = [code for code in _CURRENCY_CODE.findall(text) if code]
    signs = [sign for sign in sorted(set(text)) if unicodedata.category(sign) == "Sc"]
    currencies += ["cents" if sign == "¢" else sign for sign in signs]
    suffixes = _possible_units(text)
    units = _Equations(text, suffixes, read).units() if suffixes else []
    equations = _Equations(text, units, read)
    equations.check_units_agree(currencies)
    return equations.without_suffixes(0, len(text))


def _possible_units(text: str) -> list[_Suffix]:
    """Find the suffixes, but for names that also stand alone, which are unknowns."""
    suffixes = [
        _Suffix(*match.span(), match["words"], bool(match["gap"] or match["open"]))
        for match in _SUFFIX.finditer(text)
    ]
    alone = set(_NAME.findall(_CURRENCY_CODE.sub("", _SUFFIX.sub(" ", text)))) - {"of"}
    return [
        suffix
        for suffix in suffixes
        if alone.isdisjoint(suffix.names)
        and not (
            suffix.words == "m" and not suffix.is_apart and _MILLIONS.search(text, 0, suffix[0])
        )
        and not (suffix.end == len(text) and _RANGE.fullmatch(text, 0, suffix.start))
    ]


class _Equations:
    """The equations of a text, with the suffixes that are in question."""

    def __init__(self, text: str, suffixes: Sequence[_Suffix], read: Reader) -> None:
        self.text, self.suffixes, self.read = text, suffixes, read
        self.spans = [match.span() for match in _EQUATION.finditer(text)] if suffixes else []

    def within(self, start: int, end: int) -> list[_Suffix]:
        return [suffix for suffix in self.suffixes if start <= suffix.start < end]

    def without_suffixes(self, start: int, end: int, mark: str = "") -> str:
        """Return `text[start:end]` without currencies, and with `mark` in place of each suffix."""
        kept = ""
        for suffix in self.within(start, end):
            kept, start = kept + self.text[start : suffix.start] + mark, suffix.end
        kept = _CURRENCY_CODE.sub("", kept + self.text[start:end])
        return "".join(sign for sign in kept if unicodedata.category(sign) != "Sc")

    def chains(self, span: tuple[int, int]) -> list[Chain]:
        """Parse one equation without its suffixes. If that fails there are no chains."""
        try:
            return self.read(self.without_suffixes(*span).removeprefix("and "))
        except EquationError:
            return []

    def check(self, span: tuple[int, int]) -> bool | None:
        """Tell whether an equation's stated result is right, or return None if it states none."""
        for chain in self.chains(span):
            if len(known := [side for side in chain if not unknowns(side)]) > 1:
                return is_true(known)
        return None

    def units(self) -> list[_Suffix]:
        """Pick the suffixes that are units or nouns, and leave those that are unknowns."""
        if self.are_unknowns_of_system():
            return [suffix for suffix in self.suffixes if suffix.is_measure]
        units: set[str] = set()
        for span in self.spans:
            distinct = {(one.words, one.is_apart): one for one in self.within(*span)}
            for suffix in distinct.values():
                if self.is_only_on_result(suffix, span):
                    units.add(suffix.words)
                elif changes_value(suffix.words):
                    raise EquationError(
                        f"not an equation: {suffix.words!r} is no unit; use only numbers and signs"
                    )
                elif self.is_unit(suffix, span):
                    units.add(suffix.words)
        return [
            suffix
            for suffix in self.suffixes
            if suffix.words in units or f"{suffix.words}s" in units
        ]

    def are_unknowns_of_system(self) -> bool:
        """Tell whether the suffixes recur in enough equations to be solved for.

        So they do in `4 pens + 2 pads = 10; 2 pens + 3 pads = 9`.
        """
        spans = [span for span in self.spans if any(len(one) > 1 for one in self.chains(span))]
        words = [{suffix.words for suffix in self.within(*span)} for span in spans]
        if not any(first & second for first, second in combinations(words, 2)):
            return False
        if all(self.check(span) is not False for span in spans) and any(map(self.check, spans)):
            return False
        sides = [side for span in spans for chain in self.chains(span) for side in chain]
        names = {unknown.name for side in sides for unknown in unknowns(side)}.union(*words)
        return len(spans) >= len(names) and not any(map(self.has_suffixes_throughout, spans))

    def has_suffixes_throughout(self, span: tuple[int, int]) -> bool:
        """Tell whether every term has a suffix, as in `5m+3m=8m`, where no unknown makes sense."""
        sides = self.without_suffixes(*span, mark="@").split("=")
        return all("@" in side for side in sides) and not self.terms_without_suffix(span)

    def terms_without_suffix(self, span: tuple[int, int]) -> list[str]:
        """List the terms that have no suffix but are added to one that has: the 3 of `2m+3`."""
        return [
            term
            for terms in _sums(self.without_suffixes(*span, mark="@"))
            for term in terms
            if "@" not in term and any("@" in other for other in terms)
        ]

    def is_only_on_result(self, suffix: _Suffix, span: tuple[int, int]) -> bool:
        """Tell whether a suffix is used once, and after a result, as in `7+2=9 m`."""
        before, after = self.text[span[0] : suffix.start], self.text[suffix.end : span[1]]
        calculation, _, result = before.rpartition("=")
        return (
            (suffix.is_apart or len(suffix.words) > 1)
            and not after.strip(" .")
            and bool(re.search(r"[-+*/÷(]|\d ?[xX] ?\d", calculation))
            and bool(re.fullmatch(r" *-?[\d.,/]*\d", result))
            and sum(other.words == suffix.words for other in self.suffixes) == 1
        )

    def is_unit(self, suffix: _Suffix, span: tuple[int, int]) -> bool:
        """Decide whether a suffix is a unit, or raise if it may as well be an unknown."""
        has_measure = any(other.is_measure for other in self.suffixes) or "£" in self.text
        if suffix.is_measure or (suffix.units and has_measure):
            return True
        marked = self.without_suffixes(*span, mark="@")
        if not re.search(r"[\d@)%] *(?:[-+*/÷^:]|[xX] ?[\d(]|of )|\w\(|[-+*/] *\d", marked):
            return suffix.is_noun and bool(re.match(r" *[^\d\s.-]", marked))  # not `12=3 pens`
        check = self.check(span)
        is_one_thing = re.search(r"(?<![\d.,/])1 [A-Za-z]{3,}$", self.text[: suffix.end])
        if suffix.is_noun or is_one_thing:
            if check is False and not self.has_suffixes_throughout(span):
                raise _ambiguous(suffix, "as a unit it makes the stated result wrong")
            return True
        if _COEFFICIENT.search(self.text) or not (suffix.units or suffix.is_apart):
            return False
        if "=" in marked and self.has_suffixes_throughout(span):
            return True
        if bare := self.terms_without_suffix(span):
            if check and suffix.is_apart:
                raise _ambiguous(suffix, "the equation holds either way")
            adds_unknown = not any(re.search(r"\d", term) for term in bare)  # x + 3 m = 10 m
            return adds_unknown and suffix.is_apart and bool(suffix.units)
        if check is None:
            return bool(suffix.units)
        if check and not suffix.is_apart:
            raise _ambiguous(suffix, "the equation holds either way")
        if not check and suffix.is_apart and suffix.units:
            raise _ambiguous(suffix, "as a unit it makes the stated result wrong")
        return check

    def check_units_agree(self, currencies: Sequence[str]) -> None:
        """Raise if amounts in different units are added, or combined with no sign of converting.

        A rate such as `60 min/h` converts. So does a product with a true result: `2 h*60=120 min`.
        """
        for first, second in pairwise(self.suffixes):
            is_sum = re.fullmatch(r" *[-+] *[\d.,/]+", self.text[first.end : second.start])
            ends_term = not re.match(r" *[*/÷xX]", self.text[second.end :])
            starts_term = re.search(r"(?:^|[-+=;(]) *[\d.,/]+$", self.text[: first.start])
            differ = first.units and second.units and set(first.units).isdisjoint(second.units)
            if is_sum and starts_term and ends_term and differ:
                raise _mixed(first.words, second.words)
        if self.suffixes and all(self.check(span) for span in self.spans if self.within(*span)):
            return
        named = [(sign, unit) for sign in currencies for unit in units_in(sign)]
        named += [(suffix.words, unit) for suffix in self.suffixes for unit in suffix.units]
        if self.suffixes and (clock := re.search(r"\d+:\d\d", self.text)):
            named += [(clock[0], unit) for unit in units_in("min")]
        for (first_name, one), (second_name, other) in combinations(dict.fromkeys(named), 2):
            is_converted = any({one, other} <= set(suffix.units) for suffix in self.suffixes)
            if one.measures == other.measures and one != other and not is_converted:
                raise _mixed(first_name, second_name)


def _sums(text: str) -> Iterator[list[str]]:
    """Yield the terms of each sum: `2*(3+4)-1` gives 3 and 4, and then `2*3 4` and 1."""
    while inner := re.search(r"[(\[{]([^()\[\]{}]*)[)\]}]", text):
        yield from _sums(inner[1])
        text = text[: inner.start()] + re.sub("[-+=]", " ", inner[1]) + text[inner.end() :]
    for side in text.split("="):
        yield [term for term in re.split(r"(?<![*/^])[-+]", side) if term.strip()]


def _ambiguous(suffix: _Suffix, why: str) -> EquationError:
    return EquationError(
        f"{suffix.words!r} is ambiguous, since {why}: "
        "leave out a unit, and put '*' before an unknown"
    )


def _mixed(first: str, second: str) -> EquationError:
    return EquationError(f"the units {first!r} and {second!r} are mixed: write all amounts in one")
