"""Turning the markup of the wording files into English: options, verbs, articles, capitals."""

import re
from functools import cache

from mwpsolver.corpora.generated.sampling import StableRandom
from mwpsolver.corpora.generated.schemas import read_wording

_OPTIONS = re.compile(r"\[([^\[\]]*)\]")  # an innermost `[this|that]`
_VERB = re.compile(r"([~^<>])([a-z]+)")  # `~buy`
# While a text is built, a private-use character before each number says which quantity it is.
MARK = "[\ue000-\ue0ff]"
# An "a" that must be "an", as in "a apple", "a hour" and "a $18", but not "a unit".
_BEFORE_VOWEL = re.compile(
    rf"\ba (?={MARK}?(?:(?!uni|eu|one\b|use)[aeiou]|hour|[$£€]?{MARK}?(?:8|1[18](?!\d))))"
)
_SENTENCE_START = re.compile(rf"(?:^|(?<!\.m)[.?!] ){MARK}?[a-z]")  # but not after "a.m."


def choose_options(text: str, rng: StableRandom) -> str:
    """Expand each `@phrase` of `text`, and pick one side of each `[this|that]`, innermost first.

    `@phrase` stands for the entry of that name in `wording/phrases.yaml`.
    """
    text = re.sub(r"@(\w+)", lambda match: read_wording("phrases")["phrases"][match[1]], text)
    while "[" in text:
        text = _OPTIONS.sub(lambda match: rng.pick(match[1].split("|")), text)
    return text


def conjugate(text: str, past: bool) -> str:
    """Conjugate the marked verbs of `text`, in the past tense if `past` and else in the present.

    `~buy` has a singular subject and `^buy` a plural one. Whatever the tense, `<buy` gives
    "bought" and `>buy` gives "buys".
    """

    def form(match: re.Match[str]) -> str:
        sign, verb = match.groups()
        if sign == "<" or (past and sign != ">"):
            return "were" if match[0] == "^be" else _past_tense(verb)
        if sign == "^":
            return "are" if verb == "be" else verb
        return {"be": "is", "have": "has", "can": "can"}.get(verb) or _third_person(verb)

    return _VERB.sub(form, text)


@cache
def singular(noun: str) -> str:
    """Make a plural noun phrase singular: "boxes of cookies" gives "box of cookies"."""
    head, joint, rest = noun.partition(" of ")
    before, space, last = head.rpartition(" ")
    # The regular plurals are like "berries", "dishes", "boxes" and "pens".
    regular = re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", last))
    return before + space + _word_pairs("singulars").get(last, regular) + joint + rest


def singular_after_fractions(text: str) -> str:
    """Make a measure singular after a fraction that follows a `MARK`: "1/3 cups" to "1/3 cup"."""
    units = "|".join(read_wording("phrases")["measures"].split())
    return re.sub(rf"({MARK}\d+/\d+ )({units})\b", lambda hit: hit[1] + singular(hit[2]), text)


def to_british(text: str) -> str:
    """Replace American words and spellings by British ones, such as "color" by "colour"."""
    spellings = _word_pairs("british")
    return re.sub("[a-z]+", lambda match: spellings.get(match[0], match[0]), text)


def tidy(text: str) -> str:
    """Mend spaces, articles and capitals: "a apple , a unit." gives "An apple, a unit.".

    The space before a question mark stays after an operator, as in "3 + ? = 5".
    """
    text = re.sub(r"(?<![-=+×÷]) (?=[.,?!])", "", " ".join(text.split()))
    text = _BEFORE_VOWEL.sub("an ", text.replace("..", "."))
    return _SENTENCE_START.sub(lambda match: match[0].upper(), text)


def _past_tense(verb: str) -> str:
    regular = re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"  # carried, baked
    return _word_pairs("past tenses").get(verb, regular)


def _third_person(verb: str) -> str:
    if re.search("(?:ch|sh|s|x|o)$", verb):
        return verb + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + "s"


@cache
def _word_pairs(name: str) -> dict[str, str]:
    """Read a list such as "buy bought, eat ate" from `phrases.yaml` as a mapping."""
    return dict(pair.split(" ", 1) for pair in read_wording("phrases")[name].split(", "))
