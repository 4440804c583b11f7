"""Reading lists, whose bullets and dashes could be taken for minus signs, and the other way."""

import re
from collections.abc import Iterator

from mwpsolver.equations.unit_names import units_in
from mwpsolver.problems.cleaning.edits import Edit, EditedText
from mwpsolver.problems.digits import CURRENCY, preceded_by

_ITEM = re.compile(
    rf"""(?P<bullet>
        (?:\A|\n|(?<=[:.])[ ](?=•))\s*+
        (?:[•◦▪▫■●○‣⁃∙·➢➤►▸✓✔\uf0a7\uf0b7]|(?P<dash>[-–—*]))[ \t]*+(?=[\w{CURRENCY}])
      | \n\s*+(?P<number>\d\d?)[.)][ \t]+
      | [ ]•[ ](?=\S+[ ][A-Za-z]{{2}}))
    (?P<content>(?:(?![ ]•[ ])[^\n])+)""",
    re.VERBOSE,
)
"""Matches what may be an item of a list, with its bullet, dash or number."""
_ITEM_ON_ONE_LINE = re.compile(
    r"(?:(?<=[A-Za-z]:)|(?<=[a-z]s)(?<!\b[iau]s)(?<!was)(?<!has)(?<!minus)(?<!plus)(?<!times)),?"
    r" (?P<dash>[-–—])(?=(?P<content>\d+(?: [a-z]+){1,2}))"
)
"""Matches the items of "She packs: -6 shirts -2 hats", whose line breaks were lost."""
_CALCULATION = re.compile(
    r"[+=×÷^]|[a-z]\(|\d ?[*x] ?\d| - \d|\b(?:plus|minus|times|mod|divided|multiplied|squared|cubed"
    r"|equals|added to|subtracted|increased by|decreased by|raised to|take away)\b"
)
_WORDS_AFTER_AMOUNT = re.compile(rf"[{CURRENCY}]?[\d.,/]+ ?([a-z]+)(?: ([a-z]+))?", re.IGNORECASE)
_NO_THING = re.compile(
    r"(?i)[a-z]|(?:deg|degree|point|pt|mark|percent|stroke|volt|unit)s?|celsius|fahrenheit"
    r"|is|was|and|or|on|in|at|to|for|by|less|more|over|from|per|each|below|above"
)
"""Matches a word that may follow a negative number, as in "-4 degrees" and "-4 is"."""
_ACCOUNTS = re.compile(
    r"(?i)\b(?:balances?|accounts?|profits?|loss(?:es)?|debts?|owe[sd]?|overdra|net\b|changes"
    r"|transactions?|statement|gain|negative|stocks?|shares)"
)
"""Matches a sign that amounts of money in a text may be negative."""
_PLUS_SIGN = re.compile(rf"(?<!\S)\+[\d{CURRENCY}]")
_PRICE = re.compile(rf"\b(?P<label>[A-Za-z]++):? (?P<dash>[-–—])(?=[{CURRENCY}]\d)")
_BEFORE_SIGNED_AMOUNT = re.compile(
    r"(?i)is|was|are|were|be|of|to|at|from|by|on|for|about|into|and|or|with|than|now|only|ha[sd]"
    r"|have|equals|plus|minus|times|made|makes|shows|reads|says|became|becomes|add|[a-z]+ed"
)
_ARTICLE = re.compile(r"(?i)\b(?:an?|each|one) \Z")
_WHEN = re.compile(r"(?i)\b(?:in|on) \Z")


def without_bullets(text: EditedText) -> EditedText:
    """Write a list as running text, and remove the dash between a thing and its price."""
    text = text.edit(_as_running_text(_items_of(text.text)))
    run_together = [
        item for item in _ITEM_ON_ONE_LINE.finditer(text.text) if _counts_things(item["content"])
    ]
    if len(run_together) > 1 and not _PLUS_SIGN.search(text.text):
        text = text.edit((*item.span("dash"), "") for item in run_together)
    return text.edit((*price.span("dash"), "") for price in _prices_after_dashes(text.text))


def _items_of(text: str) -> list[re.Match[str]]:
    """Find the items of a text's lists. Numbered lines are a list if they count from 1."""
    items = list(_ITEM.finditer(text))
    numbers = [int(item["number"]) for item in items if item["number"]]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        items = [item for item in items if not item["number"]]
    return [item for item in items if not item["dash"] or _is_bullet(item)]


def _is_bullet(item: re.Match[str]) -> bool:
    """Tell whether the dash that starts a line is a bullet, and not a minus sign."""
    text, content = item.string, item["content"]
    if _CALCULATION.search(content) or not re.search(r"[^\W\d]{2}", content):
        return False
    touches_number = item["bullet"][-1] == item["dash"] and not content[0].isalpha()
    if not touches_number:
        return True
    may_be_debt = content[0] in CURRENCY and _ACCOUNTS.search(text)
    return _counts_things(content) and not (may_be_debt or _PLUS_SIGN.search(text))


def _counts_things(content: str) -> bool:
    """Tell "6 shirts" and "2 kg flour", which cannot be negative, from "6 degrees" and "2 kg"."""
    words = _WORDS_AFTER_AMOUNT.match(content)
    thing = words and words[2 if units_in(words[1]) else 1]
    return bool(thing and not _NO_THING.fullmatch(thing))


def _prices_after_dashes(text: str) -> list[re.Match[str]]:
    """Find the prices of "a cap -$8" and "caps -$8, scarves -$11", which are not negative."""
    prices = [
        price
        for price in _PRICE.finditer(text)
        if not _BEFORE_SIGNED_AMOUNT.fullmatch(price["label"])
        and not preceded_by(_WHEN, text, price.start())
    ]
    if not prices or _ACCOUNTS.search(text) or _PLUS_SIGN.search(text):
        return []
    return prices if len(prices) > 1 or preceded_by(_ARTICLE, text, prices[0].start()) else []


def _as_running_text(items: list[re.Match[str]]) -> Iterator[Edit]:
    """Yield edits that drop the bullets, and put commas between the items and a stop after them."""
    starts = {item.start() for item in items}
    for item in items:
        content = item["content"].rstrip()
        if "=" in content:  # each equation keeps its line
            yield *item.span("bullet"), "\n"
            continue
        yield *item.span("bullet"), " " if item.start() else ""
        if content[-1:].isalnum():
            last = item.start("content") + len(content) - 1
            yield last, item.end(), content[-1] + ("," if item.end() in starts else ".")
