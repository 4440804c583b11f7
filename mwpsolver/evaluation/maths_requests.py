"""Finding the maths in a request such as "If x + 2 = 5, what is 2x?".

Only a closed set of words is understood, so that no word which changes the answer is passed over.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from mwpsolver.equations.notation import outer_commas
from mwpsolver.equations.signs import BLANKS, without_latex
from mwpsolver.equations.unit_names import is_plural, units_in
from mwpsolver.evaluation.maths_words import CHINESE_MATHS_WORD, MATHS_WORD, with_signs
from mwpsolver.problems.languages import chinese
from mwpsolver.support.errors import EquationError

_METHOD = (
    "number line|long (?:division|multiplication)|order of operations|mental maths?|calculator"
    "|standard algorithm|column (?:addition|subtraction|method)|pemdas|b[eio]dmas"
)
_REQUEST_WORD = (
    rf"(?:use|using|with|by|on) (?:an? |the )?(?:{_METHOD})(?: to)?|{_METHOD}"
    r"|show (?:all )?(?:your|the) (?:work(?:ing)?|steps)|which(?: number)?(?= is| makes)|would|be"
    r"|homework|each(?= equation| expression| problem)|variable|question|problem"
    r"|hi|hello|hey|please|pls|kindly|thanks|thank you|(?:can|could|would|will) you"
    r"|do you (?:know|get(?: when you| if you)?)"
    r"|(?:tell|give|show|help) me(?: with| to)?|i (?:need|want)(?: to know| to| help with)?"
    r"|how (?:do|can) (?:i|you)|how (?:much|many)|what(?:'?s)?|solve|calculate|compute|evaluate"
    r"|simplify|determine|reduce|find(?: out)?|(?:work|figure) out|complete|fill in|convert"
    r"|(?:give|write|express|leave|show) (?:your|the) answer|write|express|if|when|where|given"
    r"|suppose|let|such|that|then|so|for|is|are|does|and|the|this|these|following|below|exact(?:ly)?"
    r"|(?:value|result|answer|solution)s?(?: of| to)?|(?:missing|unknown) (?:number|value)|blank"
    r"|box|(?:linear |simultaneous )?equations?|system(?: of)?|expression|calculation|mentally"
    r"|the fraction|makes?|satisf(?:y|ies)|true|(?:in|to) (?:its )?(?:simplest form|lowest terms)"
    r"|without (?:using )?a calculator|in"
)
_CHINESE_REQUEST_WORD = (
    "请问?|[计口]算(?:一下)?|算一算|解?方程组?|求解?|已知|如果|那么|[若当时则解]|的?(?:值|结果)"
    "|[是为]?(?:多少|几)|填空"
)
"""These two match the words that ask for an answer, and do not change it."""
_UNSUPPORTED_WORD = (
    r"a?(?:sin|cos|tan)h?|sine|cosine|tangent|log|ln|exp|pi|factorial|estimate|approximately"
    r"|roughly|round(?:ed| off| up| down)?|nearest|derivative|differentiate|integral|dx"
    r"|integrate|limit|expand|factor(?:i[sz]e)?|inequality|compare|binary|significant figures?"
    r"|true or false|about (?:what|how much) is|(?<=what is )about"
)
_ROUNDING = (
    r"(?:(?:rounded|round|correct)(?: it| off| (?:your|the) (?:answer|result))? )?to "
    r"(?:the nearest (?P<place>whole(?: number)?|integer|(?:ten|hundred|thousand)(?:th)?|10{1,6})"
    r"|(?P<places>[1-9]|one|two|three) ?(?:decimal places?|d\.?p))(?![\w-]|,\d| thousand)"
)
_PLACES = {"ten": "10", "hundred": "100", "thousand": "1000"}
_PLACES |= {"tenth": "0.1", "hundredth": "0.01", "thousandth": "0.001"}
_PLACES |= {"whole": "1", "whole number": "1", "integer": "1"}
_FORM = (
    r"(?:as|to|in|into) (?:an? )?(?:simplified |improper )?"
    r"(?P<form>percent|fraction|decimal|mixed number)(?:age| form)?"
)

_WORD = re.compile(
    rf"""\\(?:begin|end)\{{\w+\*?\}}|\\[a-z]+|{_CHINESE_REQUEST_WORD}|{CHINESE_MATHS_WORD}"""
    rf"|(?:{_ROUNDING}|{_FORM}|{_UNSUPPORTED_WORD}|{_REQUEST_WORD}|{MATHS_WORD})(?![a-z])"
    r"|(?P<other>[a-z]{2,}|[\u4e00-\u9fff]|[^\W\d_a-z²³¹⁰-⁹¼-¾⅐-⅞]{2})"
)
"""Matches a word that is understood, or else any `other` word."""
_SEPARATOR = re.compile(
    rf"(?<![A-Za-z\\])(?!(?<=\d )and \d+/\d)(?:{_REQUEST_WORD})(?![a-z])|{_CHINESE_REQUEST_WORD}"
    r"|[;\n→⇒]|[-=]>|(?<!\.)\.(?= |$)|(?<!\d)!|(?<=and \w): "
    r"|(?:(?<=for \w)|(?<=find \w)|(?<=of \w)) ?:"
    r"|(?<=[^-+*×·⋅÷/^=:(?\s]) ?\?[?!]*+(?= *(?:$|[;\n]|[a-z]{2}))"
)
"""Matches what stands between two pieces of maths. A question mark after a sign is a blank."""
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’。", "--'.")
_PLAIN |= str.maketrans('"“”`', "    ")
_SIGN = re.compile(
    rf"[\d)%|°{BLANKS}_²³¼-¾⅐-⅞] ?(?:[+*×÷^=<>≤≥≠≈·]|- ?[\d($£€]|[x/:] -?[\d(]|[x:]\d)"
    r"|% ?\d|[a-z] - \d"
    r"|(?<![A-Za-z])[A-Za-z] ?[-+*/×÷^=<>≤≥²³]|[a-z] ?[+*×÷=]|[√∛π]|\\[a-z]|\d!|[a-z]\("
)
"""Matches a sign that shows maths. The slash of a fraction does not, since stories have it too."""
_ASKS_FOR_CALCULATION = re.compile(
    r"\D*?\b(?:what(?:'?s| is)|calculate|compute|evaluate|solve|simplify|work out|estimate"
    r"|find|would|which is)[:.]? "
    r"[-($\d.,/ ]*[\d)](?: ?[a-z]+)?(?: ?[+*×÷^=] ?| [-−x/] )[\d(]"
)
"""Matches a text whose first number starts a calculation that it asks for."""
_SYMBOL = r"(?:[-+*×÷^=/().\d %]|(?<![a-z])[a-z](?![a-z]))"
_ONLY_CALCULATION = re.compile(
    r"\D*+(?=[^+÷^]{0,40}[+÷^]|[^=]{0,40}[-*×][^=]{1,40}=)"
    rf"[\d.]++(?={_SYMBOL}+?\d){_SYMBOL}*+\D*"
)
"""Matches a text whose numbers all stand in one calculation, with a sign that no story has."""
_OPERATIONS = {
    "add|sum|total": "+",
    "subtract|difference": "-",
    "multiply|product": "*×x·",
    "divide|quotient": "÷/",
}
"""Maps the names of each operation to its signs."""
_NO_CALCULATION = re.compile(
    r"\d+([-/.])\d+(?:\1\d+)+|\+\d[\d ()-]+|\(\d{3}\) ?\d+-\d+|\d{3}-\d{4}|[\d ]+/\d+"
    rf"|[\d./ ]+[a-z ]+= ?[_{BLANKS}]+ ?[a-z]+"
    r"|how many [\d.]+ ?[x×] ?[\d.]+ [a-z]+s .*"
    r"|(?!simplify|reduce)(?!.*:.*=.*:).*\d:\d\d(?!\d).*",
    re.DOTALL,
)
"""Matches a date, a phone number, a lone fraction, "2 m = _ cm", a size, or a time of day."""


class Request(NamedTuple):
    """The maths that a text writes out, in a notation that the parser reads.

    Attributes:
        equations: The pieces with an `=`, such as `x + 2 = 5`.
        asked: The expressions whose values are wanted. With none, all unknowns are.
        rounding: What the answer is rounded to a multiple of, if it is rounded.
        form: "percent", "fraction", "decimal" or "mixed number", if the text asks for one.
        is_plainly_maths: Whether the text has signs. Without them, it may be a problem in words.
    """

    equations: list[str]
    asked: list[str]
    rounding: Fraction | None
    form: str | None
    is_plainly_maths: bool


def find_request(text: str) -> Request | None:
    """Read a `text` that has only maths and words that ask for it. Any other text gives None.

    Raises:
        EquationError: If the text is plainly written maths, but asks for what cannot be done.
    """
    if other := _first_other_word(text.lower()):
        is_english = not chinese.is_chinese(text)  # Chinese stories have signs too
        if _ASKS_FOR_CALCULATION.match(text.lower()) or (
            is_english and _ONLY_CALCULATION.fullmatch(text.lower())
        ):
            raise EquationError(f"the word {other!r} is not understood")
        return None
    text = _without_heading(_without_layout(text))
    if _is_no_calculation(text.rstrip(".?")):
        return None
    rounding = re.search(_ROUNDING, text)
    if rounding:
        text = re.sub(r"\bround(?: off)?\b", "", text.replace(rounding[0], ";"))
    form = re.search(rf"\b{_FORM}\b", text)
    if form:
        text = text.replace(form[0], ";")
    is_plainly_maths = bool(rounding or _SIGN.search(text))
    if re.match(r"(?:is|are|does)\b", text):
        if is_plainly_maths:
            raise EquationError("it asks for yes or no, and not for a number")
        return None
    text = with_signs(text)
    if not re.search(r"[\d¼-¾⅐-⅞]", text):
        return None
    if unsupported := re.search(rf"(?<![a-z])(?:{_UNSUPPORTED_WORD})(?![a-z])|[π≈]", text):
        raise EquationError(f"the exact solver cannot do {unsupported[0]!r}")
    pieces = _pieces(_with_times_signs(text))
    if not all(map(units_in, re.findall(r"[\u4e00-\u9fff]+", " ".join(pieces)))):
        return None  # a problem in words, which in Chinese often has signs too
    form_name = form["form"] if form else None
    if rounding and not form and not re.search(r"\d(?![\d.]* ?%)", text):
        form_name = "percent"  # "Round 45.67% to 1 decimal place" means the places that are written
    return Request(
        equations=[piece for piece in pieces if "=" in piece],
        asked=[piece for piece in pieces if "=" not in piece],
        rounding=_rounding_step(rounding) if rounding else None,
        form=form_name,
        is_plainly_maths=is_plainly_maths,
    )


def _first_other_word(text: str) -> str | None:
    """Find a word that is no part of a request or of maths, and no unit or noun after a number."""
    for match in _WORD.finditer(text.replace("’", "'")):
        word = match["other"]
        if not word or units_in(word) or _is_product(word, text):
            continue
        follows_number = text[: match.start()].rstrip()[-1:] in set("0123456789_□?")
        if not (follows_number and is_plural(word) and re.search("[+*×÷=]| [-x] ", text)):
            return word
    return None


def _is_product(word: str, text: str) -> bool:
    """Tell whether the text gives each letter of a word a value, as `a=2, b=5` does for "ab"."""
    return len(word) <= 3 and all(re.search(rf"\b{letter} ?=", text) for letter in word)


def _without_layout(text: str) -> str:
    """Put words in lower case, and drop LaTeX and the line breaks inside a calculation.

    Single letters keep their case, since `A` and `a` are two unknowns.
    """
    text = text.translate(_PLAIN)
    if "\\" in text or re.search(r"\$(?! ?[\d.])", text):
        text = without_latex(re.sub(r"(?<!\\)\$", " ", text))
    text = re.sub(r"[A-Za-z]{2,}|I(?= [a-z]{2})", lambda word: word[0].lower(), text)
    text = re.sub(r"\brs\.? ?(?=\d)", "₹", re.sub(r"[^\S\n]+", " ", text))
    text = re.sub(r"(?<==) ?(?:\.{3,}|…+)", " _", text)
    if text.count("=") < 2:
        text = re.sub(r" ?\n ?(?=[-+*×÷/=])|(?<=[-+*×÷/=]) ?\n ?", " ", text)
    return text.strip()


def _without_heading(text: str) -> str:
    """Drop an operation's name where the signs say the same, as in "Subtract: 12 - 5"."""
    for names, signs in _OPERATIONS.items():
        calculation = rf"[^a-z]*\d ?[{re.escape(signs)}][^a-z]*$"
        text = re.sub(rf"\b(?:{names})(?: of)?[:.]?\s(?={calculation})", ";", text)
    return text


def _is_no_calculation(text: str) -> bool:
    """Tell whether a text only looks like a calculation, as the range `10-15` does."""
    if ends := re.fullmatch(r"(\d{1,9})-(\d{1,9})", text):
        return int(ends[1]) < int(ends[2])
    return bool(_NO_CALCULATION.fullmatch(text))


def _with_times_signs(text: str) -> str:
    """Put a `*` before letters that the request shows to be unknowns, and not units or signs."""
    text = re.sub(
        r"(?<![A-Za-z\\])[a-z]{2,3}\b",
        lambda word: "*".join(word[0]) if _is_product(word[0], text) else word[0],
        text,
    )
    if re.search(r"(?:^|[a-z,;.] ?)\bx\b", text):
        text = re.sub(r"(?<=\d)x(?=\()", "*x*", text)
    if "=" not in text:
        text = re.sub(r"(?<=[\d)]) x (?=-\d)", " * ", text)
    if re.search(r"\b(?:solve|simplify)\b", text):
        text = re.sub(r"(?<=\d)(?=[A-Za-wyz]\b(?<!X))", "*", text)
    return text


def _pieces(text: str) -> list[str]:
    """Cut the words of the request out of a text, and return the maths between them."""
    pieces = []
    for part in _SEPARATOR.split(text):
        # A comma between digits is the parser's to judge.
        commas = [at for at in outer_commas(part) if not re.match(r"\d,\d", part[at - 1 : at + 2])]
        starts = [0, *(at + 1 for at in commas)]
        pieces += [part[start:end] for start, end in zip(starts, [*commas, None], strict=True)]
    return [piece.strip(" :") for piece in pieces if piece.strip(" :?")]


def _rounding_step(request: re.Match[str]) -> Fraction:
    """Return 10 for "to the nearest ten", and 1/100 for "to 2 decimal places"."""
    if request["place"]:
        return Fraction(_PLACES.get(request["place"], request["place"]))
    return Fraction(1, 10 ** int(with_signs(request["places"])))
