"""Putting signs in the place of words: "twelve divided by four" gives `12 ÷ 4`."""

import re

from mwpsolver.equations.printer import format_number
from mwpsolver.problems.languages import chinese
from mwpsolver.problems.languages.english.number_words import SCALE, UNDER_100
from mwpsolver.problems.tokens import find_numerals
from mwpsolver.support.errors import EquationError

_HAN_NUMBER = "[零一二两三四五六七八九十百千万亿点分之负]"
MATHS_WORD = (
    rf"{UNDER_100}|{SCALE}|zero|point|negative|half|halves|(?:third|quarter|[a-z]{{3,9}}th)s?"
    r"|plus|minus|times|multipl(?:y|ied)|divided?|by|over|take|away|add(?:ed)?|subtract(?:ed)?"
    r"|from|to|of|mod(?:ulo)?|equals?|per ?cent|per|raised|power|(?:square|cube|double|triple)d?"
    r"|root|twice|sum|total|product|difference|between|quotient|remainder|average|mean|absolute"
    r"|(?:greatest|highest|least|lowest) common (?:factor|divisor|multiple)|(?:more|less) than"
    r"|reciprocal|together|(?<=what )number|(?<=\d)(?:st|nd|rd|th)|recurring|repeating"
    r"|abs|sqrt|ceil|floor|gc[df]|hcf|lcm"
)
CHINESE_MATHS_WORD = rf"等于|得|加上?|减去?|乘以?|除以|的|[平立]方|倍|余|{_HAN_NUMBER}"
"""These two match each word of a number, and of an operator's name."""

_NUMBER = r"-?[$£€¥₹]?(?:\d+ (?=\d+/))?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:/\d+)?%?"
_FRACTION = r"[¼-¾⅐-⅞]|\\frac\{\d+\}\{\d+\}"
_OPERAND = rf"(?:{_NUMBER}|\d*(?:{_FRACTION})|\([^()]*\)|\d*[A-Za-z]\b)"
_A, _B = f"(?P<a>{_OPERAND})", f"(?P<b>{_OPERAND})"
_LIST = rf"(?P<list>{_OPERAND}(?:, {_OPERAND})*,? and {_OPERAND})"
_PRODUCT = rf"(?P<b>{_OPERAND}(?: (?:times|multiplied by|divided by|[*×÷]) {_OPERAND})?)"
# "20% more than 50" and "a third less than 12" are no sums, so only a plain number may differ.
_DIFFERENCE = r"(?:^|(?<=is )|(?<='s ))(?P<a>\d+(?:\.\d+)?)"
_PHRASES = {
    rf"square root of {_A}": "sqrt{a}",
    rf"cube root of {_A}": "({a}^(1/3))",
    rf"square of {_A}": "({a}^2)",
    rf"cube of {_A}": "({a}^3)",
    rf"reciprocal of {_A}": "(1/{a})",
    rf"absolute value of {_A}": "abs{a}",
    rf"(?:sum of|total of|add(?: together)?) {_LIST}(?: together)?": "({plus})",
    rf"(?:product of|multiply) {_LIST}": "({times})",
    rf"(?:average|mean) of {_LIST}": "(({plus})/{count})",
    rf"(?:(?:greatest|highest) common (?:factor|divisor)|gc[df]|hcf) of {_LIST}": "gcd({commas})",
    rf"(?:(?:least|lowest) common multiple|lcm) of {_LIST}": "lcm({commas})",
    rf"difference between {_A} and {_B}": "abs({a}-{b})",
    rf"difference of {_A} and {_B}": "({a}-{b})",
    rf"remainder (?:of|when|if|in) {_A}(?: is)? ?(?:divided by|÷|/) ?{_B}": "mod({a}, {b})",
    rf"(?:quotient of|divide) {_A} (?:and|by) {_B}": "({a}/{b})",
    rf"multiply {_A} by {_B}": "({a}*{b})",
    rf"add {_A}(?<!%) to {_PRODUCT}": "({b}+{a})",
    rf"(?:subtract|take away|take) {_A}(?<!%)(?: away)? from {_PRODUCT}": "({b}-{a})",
    rf"{_DIFFERENCE} (?:more than|added to) {_PRODUCT}": "({b}+{a})",
    rf"{_DIFFERENCE} (?:less than|subtracted from) {_PRODUCT}": "({b}-{a})",
}
"""Maps each phrase that names its operands to its signs."""
_ENDS_SIDE = (
    r"(?= *(?:[=;?\n]|[.,](?!\d)|$|(?:is|equals|to|rounded|as|in|if|when)\b(?! the power)))"
)
_GOES_ON = r" ?(?:[-+*×÷^]|(?:plus|minus|times|multiplied|divided|squared|cubed)\b)"
"""After a phrase this leaves its end unclear, as in "the sum of 1 and 2 times 3"."""
_UNCLEAR = re.compile(
    r"(?:÷|divided by) ?[^ ]+ of [^ ]+|(?<![\d)])-[\d.]+ (?:squared|cubed|raised|to the power)"
    r"|(?:÷|divided by) ?(?:twice|double|triple) [^ ]+|除以[\d./()]+的[\d(][\d./()%]*倍?"
)
"""Matches "÷ 1/2 of 4", "-3 squared" and "divided by twice 5"."""

_TERM = r"\d+|_+|[?□a-z]"
_SIGNS = {
    r"\b(?:is )?equal to\b|\bequals?\b|等于|得(?=多少|几)": "=",
    r"\bplus\b|加上?": "+",
    r"\bminus\b|\btake away\b|减去?": "-",
    r"\btimes\b|\bmultiplied by\b|乘以?": "*",
    r"\bdivided by\b|除以": "÷",
    r"(?<=\d) over (?=\d+/)": " ÷ ",
    r"(?<=\d) over (?=\d)": "/",
    r"\bmodulo\b": "mod",
    r" ?\bper ?cent\b": "%",
    r"\b(?:twice|double)\b": "2 *",
    r"\btriple\b": "3 *",
    r" squared\b|的平方": " ^ 2",
    r" cubed\b|的立方": " ^ 3",
    r" (?:raised )?to the power(?: of)? (-?\d+/\d+)": r" ^ (\1)",
    r" (?:raised )?to the power(?: of)? ": " ^ ",
    r" (?:raised )?to the (\d+)(?:st|nd|rd|th) power\b": r" ^ \1",
    r"(?<!\d)((?:\d+ )?\d+/\d+) \^": r"(\1) ^",
    r"(?<=\S)的([\d.]+(?=倍)|[\d.]+%|\(\d+/\d+\)|\d+/\d+)倍?": r"*\1",
    r"的?(?:值|结果)(?==)": "",
    rf"(\d/\d+\)?|%|\.\d+|{_FRACTION}) of (?![a-z]{{2,}}\b(?!\()|a )": r"\1 * ",
    r"(?:多少|几)(?=[-+*×÷/:])|(?<=[-+*×÷/:=])(?:多少|几)": "_",
    rf"^({_TERM}) ?[÷/] ?({_TERM}) ?= ?(\d+) ?(?:[rR]|remainder|余|…+) ?({_TERM})\.?$": (
        r"\1 = \2 * \3 + \4"
    ),
    r"\bwhat(?: number)?(?= [-+*×÷] )|(?<=[-+*×÷] )what(?: number)?": "_",
    r"([\d)_]|\b[A-Za-z])(?<!'s) (?:is|makes) (?=-?[\d./]+(?:[?,;]| [a-z]{2}|$))": r"\1 = ",
}
"""Rewrites that are made in this order.

The last three read "_ ÷ 7 = 3 R 2", "what plus 3 is 5" and "x is 4".
"""


def with_signs(text: str) -> str:
    """Rewrite the numbers and operators that a text has as words, and leave its other words.

    Args:
        text: A text with its words in lower case, and single spaces between them.

    Raises:
        EquationError: If the words do not show which operation comes first.
    """
    text = _with_digits(text)
    unclear = _UNCLEAR.search(text)
    for phrase, signs in _PHRASES.items():
        if match := re.search(rf"(?:\bthe )?\b{phrase}{_ENDS_SIDE}", text):
            text = text[: match.start()] + signs.format(**_operands(match)) + text[match.end() :]
        else:
            unclear = unclear or re.search(rf"\b{phrase}{_GOES_ON}", text)
    if unclear:
        raise EquationError(f"{unclear[0]!r} is ambiguous: use signs and brackets")
    for words, sign in _SIGNS.items():
        text = re.sub(words, sign, text)
    return text


def _operands(phrase: re.Match[str]) -> dict[str, object]:
    """Give the values for the fields of a phrase's signs, with each operand in brackets."""
    groups = phrase.groupdict()
    if "list" not in groups:
        return {name: f"({operand})" for name, operand in groups.items()}
    members = [f"({member})" for member in re.split(",? and |, ", groups["list"])]
    joined = {"plus": "+".join(members), "times": "*".join(members), "commas": ", ".join(members)}
    return {**joined, "count": len(members)}


def _with_digits(text: str) -> str:
    """Write number words in digits. Numbers that are in digits already are left to the parser."""
    if not re.search(r"how much|\$|dollar|dime|nickel|penn|cent\b(?<!percent)|cents", text):
        # In a story these may be coins or ordinals. A hyphen marks them as fractions.
        text = re.sub(r"\b(a|one|three) (?=quarters?\b|third\b|[a-z]+th\b)", r"\1-", text)
    for start, end, value, form, _ in reversed(find_numerals(text)):
        words = set(re.findall(f"[a-z]{{3,}}|{_HAN_NUMBER}", text[start:end])) - {"and", "frac"}
        if form == "clock" or not words or re.match("twice|double|triple", text[start:]):
            continue
        if form == "percent":
            digits = f"{format_number(100 * value)}%"
        else:
            digits = f"({value})" if form == "fraction" else format_number(value)
        text = text[:start] + digits + text[end:]
    return re.sub(rf"(?:\d|{_HAN_NUMBER})+", _han_number_in_digits, text)


def _han_number_in_digits(match: re.Match[str]) -> str:
    """Write 四 as 4. In a story it would need a measure word to count as a number."""
    value = chinese.read_alone(match[0])
    return match[0] if value is None else str(value)
