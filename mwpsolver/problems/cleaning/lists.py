"""Reading lists, whose bullets and dashes could be taken for minus signs."""

import re
from collections.abc import Iterator

from mwpsolver.problems.cleaning.edits import Edit, EditedText
from mwpsolver.problems.digits import CURRENCY

_SIGNED_THINGS = (
    r"(?i:deg|[cfkm]\b|celsius|fahrenheit|point|pts|mark|f(?:ee|oo)?t\b|met(?:er|re)|yard|dollar"
    r"|euro|pound|percent|stroke|volt|unit|(?:is|was|and|or|on|in|at|to|for|by)\b"
    r"|plus|minus|times|divided|multiplied|squared|cubed|equals"
    r"|added|subtracted|increased|decreased|raised|less|more than|over|from|take)"
)
"""Matches a word that may follow a negative number, as in "-4 degrees" and "-4 is"."""
_ACCOUNTS = re.compile(
    r"(?i)\b(?:balances?|accounts?|profits?|loss(?:es)?|debts?|owe[sd]?|overdra|net\b|changes"
    r"|transactions?|gain|negative|stocks?|shares)"
)
"""Matches a sign that amounts of money in a text may be negative."""
_COUNT_OF_THINGS = rf"[\d{CURRENCY}][\d.,/]*+[ ]?(?!{_SIGNED_THINGS})(?:[A-Za-z]{{2}}|[gl]\b)"
_BULLET = rf"""[•◦▪▫■●○‣⁃∙·➢➤►▸✓✔\uf0a7\uf0b7][ \t]*(?=[\w{CURRENCY}])
    | [-–—*][ \t]+(?=[\d{CURRENCY}A-Za-z][^\n]*?[A-Za-z]{{2}})
    | [-–—*](?=[A-Za-z]{{2}}|{_COUNT_OF_THINGS})"""
"""Matches a bullet. A dash is one only if words follow: "-6 shirts", but not "-6 degrees"."""
_ITEM = re.compile(
    rf"(?P<bullet>(?:\A|\n|(?<=[:.])[ ](?=•))\s*+(?:{_BULLET})|[ ]•[ ](?=\S+[ ][A-Za-z]{{2}}))"
    r"(?P<content>(?:(?![ ]•[ ])[^\n])+)",
    re.VERBOSE,
)
_ITEM_ON_ONE_LINE = re.compile(
    rf"(?:(?<=[A-Za-z]:)|(?<=[a-z]s)(?<!\b[iau]s)(?<!was)(?<!has)(?<!minus)(?<!plus)(?<!times)),?"
    rf" (?P<dash>[-–—])\d+ (?!{_SIGNED_THINGS})[a-z]{{2}}"
)
"""Matches the items of "She packs: -6 shirts -2 hats", whose line breaks were lost."""
_PRICE = re.compile(rf"\b(?P<label>[A-Za-z]++):? (?P<dash>[-–—])(?=[{CURRENCY}]\d)")
_BEFORE_SIGNED_AMOUNT = re.compile(
    r"(?i)is|was|are|were|be|of|to|at|from|by|on|for|about|into|and|or|with|than|now|only|ha[sd]|have|equals|plus"
    r"|minus|times|made|makes|shows|reads|[a-z]+ed"
)


def without_bullets(text: EditedText) -> EditedText:
    """Write a list as running text, and remove the dash between a thing and its price."""
    has_accounts = _ACCOUNTS.search(text.text) if re.search("[-–—]", text.text) else None
    items = [
        item
        for item in _ITEM.finditer(text.text)
        if not (has_accounts and item["bullet"][-1] in "-–" and item["content"][0] in CURRENCY)
    ]
    text = text.edit(_as_running_text(items))
    run_together = list(_ITEM_ON_ONE_LINE.finditer(text.text))
    if len(run_together) > 1:
        text = text.edit((*item.span("dash"), "") for item in run_together)
    if has_accounts:
        return text
    return text.edit(
        (*price.span("dash"), "")
        for price in _PRICE.finditer(text.text)
        if not _BEFORE_SIGNED_AMOUNT.fullmatch(price["label"])
    )


def _as_running_text(items: list[re.Match[str]]) -> Iterator[Edit]:
    """Yield edits that drop the bullets, and put commas between the items and a stop after them."""
    starts = {item.start() for item in items}
    for item in items:
        yield *item.span("bullet"), " " if item.start() else ""
        content = item["content"].rstrip()
        if content[-1:].isalnum():
            last = item.start("content") + len(content) - 1
            yield last, item.end(), content[-1] + ("," if item.end() in starts else ".")
