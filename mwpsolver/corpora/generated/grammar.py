"""The English that wording leaves open: options, verb forms, articles and capitals."""

import re
from functools import cache

from mwpsolver.corpora.generated.dice import Dice
from mwpsolver.corpora.generated.schemas import read_wording

_OPTIONS = re.compile(r"\[([^\[\]]*)\]")
_VERB = re.compile(r"([~^<>])([a-z]+)")
# A number is preceded by a private-use character that says which quantity it is.
MARK = "[\ue000-\ue0ff]"
_BEFORE_VOWEL = re.compile(
    rf"\ba (?={MARK}?(?:(?!uni|eu|one\b|use)[aeiou]|hour|[$£€]?{MARK}?(?:8|1[18](?!\d))))"
)
_SENTENCE_START = re.compile(rf"(?:^|(?<!\.m)[.?!] ){MARK}?[a-z]")


def choose_options(text: str, dice: Dice) -> str:
    """Expand each `@phrase`, and settle each `[this|that]`, the innermost first."""
    text = re.sub(r"@(\w+)", lambda match: read_wording("phrases")["phrases"][match[1]], text)
    while "[" in text:
        text = _OPTIONS.sub(lambda match: dice.pick(match[1].split("|")), text)
    return text


def conjugate(text: str, past: bool) -> str:
    """`~buy` and `^buy` take the story's tense, after one subject and after several.

    `<buy` is always "bought", and `>buy` always "buys".
    """

    def form(match: re.Match[str]) -> str:
        sign, verb = match.groups()
        if sign == "<" or (past and sign != ">"):
            return "were" if match[0] == "^be" else _past(verb)
        if sign == "^":
            return "are" if verb == "be" else verb
        return {"be": "is", "have": "has", "can": "can"}.get(verb) or _with_s(verb)

    return _VERB.sub(form, text)


@cache
def singular(noun: str) -> str:
    head, joint, rest = noun.partition(" of ")
    before, space, last = head.rpartition(" ")
    regular = re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", last))
    return before + space + _pairs("singulars").get(last, regular) + joint + rest


def singular_after_fractions(text: str) -> str:
    """A third is "1/3 cup", and not "1/3 cups"."""
    units = "|".join(read_wording("phrases")["measures"].split())
    return re.sub(rf"({MARK}\d+/\d+ )({units})\b", lambda at: at[1] + singular(at[2]), text)


def in_british(text: str) -> str:
    spellings = _pairs("british")
    return re.sub("[a-z]+", lambda match: spellings.get(match[0], match[0]), text)


def tidy(text: str) -> str:
    text = re.sub(r"(?<![-=+×÷]) (?=[.,?!])", "", " ".join(text.split()))
    text = _BEFORE_VOWEL.sub("an ", text.replace("..", "."))
    return _SENTENCE_START.sub(lambda match: match[0].upper(), text)


def _past(verb: str) -> str:
    regular = re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"
    return _pairs("past tenses").get(verb, regular)


def _with_s(verb: str) -> str:
    if re.search("(?:ch|sh|s|x|o)$", verb):
        return verb + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + "s"


@cache
def _pairs(name: str) -> dict[str, str]:
    return dict(pair.split(" ", 1) for pair in read_wording("phrases")[name].split(", "))
