"""Edits that change how an English problem is told, and leave its answer as it is.

Each takes a problem and a random generator. It returns the new text, or None where it cannot be
sure that the answer stays.
"""

import random
import re
from functools import cache
from importlib.resources import files

import yaml
from num2words import num2words

from mwpsolver.probes.texts import (
    NOUN_PHRASE,
    YEARS,
    cased_for,
    plain_numbers,
    sentences_of,
    with_replacements,
)
from mwpsolver.problems.languages.english.nouns import singular
from mwpsolver.problems.problem import Problem

_REFERS_BACK = re.compile(r"(?i)\b(?:it|its|they|them|their|this|that|these|those|there)\b")
_BEFORE_NO_FIRST_NAME = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|St|Mt)\.?|\b(?:Miss|Saint|Lake|the)) \Z")
_SETS_A_CONDITION = re.compile(r"(?i)(?:if|suppose|assum\w+|when|given)\b")


@cache
def _words() -> dict[str, list[str]]:
    """Read the lists of `words.yaml`. One that is written as a paragraph is split into words."""
    lists = yaml.safe_load((files("mwpsolver.probes") / "words.yaml").read_bytes())
    return {name: own.split() if isinstance(own, str) else own for name, own in lists.items()}


def with_other_names(problem: Problem, rng: random.Random) -> str | None:
    """Give each person with a known first name another name of the same gender."""
    text = problem.statement.text
    capitalised = list(re.finditer(r"\b[A-Z][a-z]+\b", text))
    in_text = {word[0] for word in capitalised}
    # "Mr. Adam", "Lake Victoria" and "Jasmine Rice" do not start with a first name.
    in_longer_name = {
        word[0]
        for word in capitalised
        if _BEFORE_NO_FIRST_NAME.search(text, 0, word.start())
        or re.match(" (?!How|What)[A-Z][a-z]", text[word.end() :])
    }
    new_names: dict[str, str] = {}
    for gender in ("female", "male"):
        old = sorted(in_text.intersection(_words()[gender]) - in_longer_name)
        unused = [name for name in _words()[gender] if name not in in_text]
        new_names |= dict(zip(old, rng.sample(unused, len(old)), strict=True))
    # A name that is also written in lower case may be a common word, or a careless spelling.
    if not new_names or any(name.lower() in problem.tokens for name in new_names):
        return None
    named = [word for word in capitalised if word[0] in new_names]
    return with_replacements(text, {word.span(): new_names[word[0]] for word in named})


def with_irrelevant_sentence(problem: Problem, rng: random.Random) -> str | None:
    """Add a sentence that counts something which the problem never mentions."""
    if not (sentences := sentences_of(problem)):
        return None
    known = set(map(singular, problem.words()))
    unrelated = [
        sentence
        for sentence in _words()["irrelevant sentences"]
        if known.isdisjoint(map(singular, re.findall(r"\*(\w+)", sentence)))
    ]
    # It must not come between a pronoun and the word that the pronoun refers to.
    places = [at for at in range(len(sentences)) if not _REFERS_BACK.search(sentences[at])]
    count = rng.choice([count for count in range(3, 60) if count not in problem.values])
    if not unrelated:
        return None
    sentences.insert(rng.choice(places or [0]), rng.choice(unrelated).replace("*", "") % count)
    return " ".join(sentences)


def with_irrelevant_clause(problem: Problem, rng: random.Random) -> str | None:
    """Say that a few of the counted things differ in a way that the question does not ask about.

    "Mo picked 30 pears." becomes "Mo picked 30 pears, and 5 of the pears were a bit smaller than
    average."
    """
    sentences = sentences_of(problem)
    if not sentences or set(problem.words()) & set(_words()["words about size"]):
        return None
    options = []
    for at, sentence in enumerate(sentences[:-1]):
        is_referred_to = _REFERS_BACK.search(sentences[at + 1])
        if is_referred_to or _SETS_A_CONDITION.match(sentence) or not sentence.endswith("."):
            continue
        for found in re.finditer(rf"(?<![\w$.,/])(?P<count>\d+) {NOUN_PHRASE}", sentence):
            total, is_object = int(found["count"]), found["noun"] in _words()["objects"]
            few = [count for count in range(2, min(total, 10)) if count not in problem.values]
            if few and is_object:
                options.append((at, rng.choice(few), found["things"]))
    if not options:
        return None
    at, count, things = rng.choice(options)
    is_past = re.search(r"\b(?:was|were|had|did|\w+[^e\W]ed)\b", problem.statement.text)
    remark = f"{'were' if is_past else 'are'} {rng.choice(_words()['remarks on size'])}"
    sentences[at] = f"{sentences[at][:-1].rstrip()}, and {count} of the {things} {remark}."
    return " ".join(sentences)


def with_question_first(problem: Problem, rng: random.Random) -> str | None:
    """Move the question to the start, unless it has a condition or a number of its own."""
    if not (sentences := sentences_of(problem)):
        return None
    *statements, question = sentences
    if re.search(r"(?i)\d|\b(?:if|then|after|this|that|these|those)\b", question):
        return None
    return " ".join([question, *statements])


def with_closing_instruction(problem: Problem, rng: random.Random) -> str | None:
    """Add an instruction such as "Show your work." after the question."""
    text = problem.statement.text
    return f"{text} {rng.choice(_words()['instructions'])}" if text.endswith(("?", ".")) else None


def with_digits_as_words(problem: Problem, rng: random.Random) -> str | None:
    """Write the whole numbers below 10,000 in words, and "$5" as "five dollars".

    A text is left alone if it has a calculation, or two numbers in a row, as in "20 5-cent coins".
    """
    text, replacements = problem.statement.text, {}
    if re.search(r"[=+*×÷]|\d,? \$?\d", text):
        return None
    for slot, (start, end) in plain_numbers(problem).items():
        value = problem.values[slot]
        if value.denominator > 1 or value >= 10_000 or value in YEARS:
            continue
        words = num2words(int(value)).replace(",", "").replace(" and", "")
        if text[:start].endswith("$"):
            start, words = start - 1, f"{words} {'dollar' if value == 1 else 'dollars'}"
            is_adjective = re.search(r"(?i)\b(?:an?|the|each|\w+ly)\s*\Z", text[:start])
            if is_adjective or re.match(r" (?:dollar|bill|note|coin)", text[end:]):
                continue  # "a $5 bill"
        replacements[start, end] = cased_for(words, text[:start])
    return with_replacements(text, replacements) if replacements else None
