"""Turning plain statements into questions and back, in a text whose numbers are marks.

The patterns take only simple clauses, and give nothing for any other.
"""

import random
import re
from dataclasses import dataclass

from mwpsolver.problems.languages.english.verbs import past_of, present_of, with_do

_FIRST_MARK = 0xE000  # Unicode's private use area
_MARK = "[\ue000-\ue0ff]"
NUMBER = re.compile(_MARK)

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.)\s+")
_PRONOUNS = "he|she|they|we|you"
_DETERMINERS = "the|an?|each|every|his|her|their|my|our"
_OPENERS = "then|now|later|so|if|but|and|yesterday|today"
_LINKS = "and|or|but|in|on|at|to|for|from|with|per|than|of|each|every|is|was|as|his|has|its|this"
_SUBJECT = (
    rf"(?P<subject>(?i:{_PRONOUNS})|I|(?i:{_DETERMINERS})(?: [a-z]+){{1,2}}?"
    rf"|(?!(?i:{_OPENERS}|there|it)\b)(?:Mrs?\. |Ms\. )?[A-Z][a-z]+(?:'s [a-z]+| and [A-Z][a-z]+)?)"
)
_WORD = rf"(?!(?:{_LINKS})\b)[a-z]+"
_PLURAL = rf"(?!(?:{_LINKS})\b)(?:[a-z]+[^s\W]s|people|children|feet|fish|sheep|men|women)\b"
_THINGS = rf"(?:{_WORD} ){{0,2}}?{_PLURAL}(?: of (?!(?:{_DETERMINERS}|them)\b)[a-z]+)?"
_AMOUNT = rf"(?:\$(?P<price>{_MARK})|(?P<count>{_MARK}) (?P<things>{_THINGS}))"
_REST = r"(?P<rest>(?: (?!(?:and|but|so|while|which)\b)[\w']+)*)(?= and | but | while |[,.!])"
_START = rf"(?:^|, | and | but | while )(?:(?i:{_OPENERS}) )?"
_VERB = r"(?: (?:also|already|now|only))? (?P<verb>[a-z]+)(?P<more> up| away| with| to [a-z]+)?"
_CLAUSES = [
    re.compile(rf"{_START}{_SUBJECT}{_VERB} {_AMOUNT}{_REST}"),
    re.compile(rf"(?i:there) (?P<verb>are|were) {_AMOUNT}{_REST}"),
    re.compile(rf"^{_AMOUNT}(?= (?:are|were|[a-z]+ed|came|went|got|flew|left)\b){_REST}"),
]
_LIST = re.compile(rf"({_MARK} {_THINGS})(,? and )({_MARK} {_THINGS})")
_SECOND_MEMBER = re.compile(rf",? and {_AMOUNT}{_REST}")
_POINTS_BACK = re.compile(r"(?i)\b(?:this|that|these|those|them|it|rest|then|an?other|remaining)\b")
_BY_ORDER = re.compile(r"\b(?:respectively|former|latter)\b")
_ASKED = rf"How (?:many(?: (?P<things>{_THINGS}))?|(?P<money>much(?: money)?))"
_AUXILIARY = "did|does|do|will|would|can|could|should"
_QUESTIONS = [
    re.compile(
        rf"{_ASKED} (?P<auxiliary>{_AUXILIARY}) {_SUBJECT}(?: still| now)? "
        rf"(?!(?:not|{_DETERMINERS}|{_LINKS})\b)"
        r"(?P<verb>[a-z]+)(?P<more>(?: up| away| with| to [a-z]+)*)(?P<rest>.*)\?"
    ),
    re.compile(rf"{_ASKED} (?P<be>are|were|is|was)(?P<there> there)?(?P<rest>.*)\?"),
]
_OF_EVERYONE = re.compile(r"\b(?:they|their|together|altogether|all|total|both|each|combined)\b")
_OTHER_THINGS = """
badges balloons baskets beads blankets bottles brushes buttons candles caps coupons envelopes
feathers forks hats kites magnets napkins posters puzzles ribbons spoons stamps towels whistles
"""
_OTHER_NAMES = "Alma Boris Chloe Dev Elena Felix Gita Hugo Ines Jonah Kira Luis Mina Omar"


def mark_of(slot: int) -> str:
    return chr(_FIRST_MARK + slot)


def slot_of(mark: str) -> int:
    return ord(mark) - _FIRST_MARK


@dataclass(frozen=True)
class Clause:
    """One that gives an amount, as in `Ana | ate | 3 | figs | at noon`."""

    sentence: str
    mark: str
    subject: str
    """Empty in `there are 3 figs` and in `3 figs fell`, which also has no `verb`."""
    verb: str
    more: str
    """What goes with the verb: ` away`, ` to buy`."""
    things: str
    """Empty for money."""
    rest: str

    @property
    def slot(self) -> int:
        return slot_of(self.mark)

    @property
    def amount(self) -> str:
        return f"{self.mark} {self.things}" if self.things else f"${self.mark}"

    def inverted(self) -> str:
        """The clause as it follows `how many figs`."""
        if self.subject and (forms := with_do(self.verb)):
            return f"{forms[0]} {_within(self.subject)} {forms[1]}{self.more}{self.rest}"
        return f"{self.verb} there{self.rest}" if self.verb else self.rest.strip()

    def as_question(self) -> str:
        asked = f"many {self.things}" if self.things else "much money"
        return f"How {asked} {self.inverted()}?"

    def without_its_number(self) -> str:
        return _capitalised(self.sentence.replace(self.amount, f"some {self.things or 'money'}"))


def split_question(text: str) -> list[str] | None:
    """The statements, and then the question. `If A, how many …?` is one of each.

    None too for a text whose meaning hangs on its order.
    """
    if _BY_ORDER.search(text):
        return None
    *statements, last = _SENTENCE_END.split(" ".join(text.split()))
    if found := re.fullmatch(r"(?i)if (.+?),? (how (?:many|much) .+)", last):
        statements, last = [*statements, f"{_capitalised(found[1])}."], _capitalised(found[2])
    return [*statements, last] if statements and last.endswith(("?", ".")) else None


def clauses_in(sentence: str) -> list[Clause]:
    clauses = []
    for found in (found for pattern in _CLAUSES for found in pattern.finditer(sentence)):
        parts = found.groupdict("")
        subject, verb, more = (parts.get(name, "") for name in ("subject", "verb", "more"))
        if subject and not with_do(verb):
            continue
        second = _SECOND_MEMBER.match(sentence, found.end())
        for member in filter(None, (found, second)):
            mark, things = member["price"] or member["count"], member["things"] or ""
            rest = member["rest"] or (second["rest"] if second else "")
            if not re.search(r"\b(?:than|times)\b", things + rest):
                clauses.append(Clause(sentence, mark, subject, verb, more, things, rest))
    return clauses


def as_statement(question: str, mark: str) -> str | None:
    """`How many figs did Ana eat?` as `Ana ate 3 figs.`"""
    done, state = (pattern.fullmatch(question) for pattern in _QUESTIONS)
    if not (found := done or state) or NUMBER.match(found["rest"].lstrip(" $")):
        return None
    if found["money"] == "much" and not re.search("spen[dt]|pa(?:y|id)|cost|earn|save", question):
        return None
    amount = f"${mark}" if found["money"] else f"{mark} {found['things'] or ''}".strip()
    if state:
        there = state["there"] or re.match(" (?:in|on|at|left|now)", state["rest"])
        start = f"There {state['be']} {amount}" if there else f"{amount} {state['be']}"
        return f"{start}{state['rest']}."
    auxiliary, base = found["auxiliary"], found["verb"]
    forms = {"did": past_of(base), "does": present_of(base), "do": base}
    verb = forms.get(auxiliary, f"{auxiliary} {base}")
    return _capitalised(f"{found['subject']} {verb}{found['more']} {amount}{found['rest']}.")


def reads_as_the_same(one: Clause, other: Clause) -> bool:
    """Whether a question about one would also fit the other."""
    is_same_one = one.subject == other.subject or _is_pronoun(one) or _is_pronoun(other)
    is_same_place = one.rest == other.rest or not one.rest
    return is_same_one and is_same_place and (one.verb, one.things) == (other.verb, other.things)


def comparison(larger: Clause, smaller: Clause) -> str | None:
    """The question for the difference, where two clauses differ in one respect."""
    pair = larger, smaller
    if any(re.search(r"\b(?:each|every|per|more)\b", clause.sentence.lower()) for clause in pair):
        return None
    if not all(clause.verb for clause in pair) or bool(larger.things) != bool(smaller.things):
        return None
    asked = f"How many more {larger.things}" if larger.things else "How much more money"
    is_same_one = smaller.subject == larger.subject or any(map(_is_pronoun, pair))
    is_same_deed = is_same_one and larger.verb == smaller.verb
    if larger.things != smaller.things:
        is_parallel = is_same_deed and larger.rest == smaller.rest
        return f"{asked} than {smaller.things} {larger.inverted()}?" if is_parallel else None
    if is_same_deed:
        differs = larger.rest and smaller.rest and larger.rest != smaller.rest
        return f"{asked} {larger.inverted()} than{smaller.rest}?" if differs else None
    if not (larger.subject and smaller.subject):
        return None
    deed = "" if larger.verb == smaller.verb else f" {smaller.verb}{smaller.more}{smaller.rest}"
    return f"{asked} {larger.inverted()} than {_within(smaller.subject)}{deed}?"


def with_an_aside(
    clause: Clause, mark: str, question: str, text: str, rng: random.Random
) -> list[list[str]]:
    """Ways to tell the clause's sentence with a number `mark` that the question does not need."""
    things, name = rng.choice(_OTHER_THINGS.split()), rng.choice(_OTHER_NAMES.split())
    sentence, asides, ways = clause.sentence, [], []
    if clause.things in ("", "dollars", "cents") or things in text or name in text:
        return []
    if clause.things in question:
        members = rng.sample([clause.amount, f"{mark} {things}"], 2)
        ways.append([_capitalised(sentence.replace(clause.amount, " and ".join(members)))])
        if clause.subject:
            asides.append(
                f"{clause.subject} {clause.verb}{clause.more} {mark} {things}{clause.rest}."
            )
    is_named = clause.subject.istitle() and not _is_pronoun(clause) and clause.subject in question
    if is_named and not _OF_EVERYONE.search(question) and not _POINTS_BACK.search(clause.rest):
        asides.append(f"{name} {clause.verb}{clause.more} {mark} {clause.things}{clause.rest}.")
    if asides:
        aside = _capitalised(asides[-1])
        if not re.search(rf"(?i)\b(?:{_PRONOUNS}|him|her)\b", text):
            ways.append(rng.sample([aside, sentence], 2))
        else:  # a new name must not come between a pronoun and its own
            ways.append([aside, sentence] if aside.startswith(name) else [sentence, aside])
    return ways


def with_list_swapped(sentence: str) -> str | None:
    found = _LIST.search(sentence)
    if not found or found[1][1:] == found[3][1:]:  # then what follows tells them apart
        return None
    return _LIST.sub(r"\3\2\1", sentence, count=1)


def can_swap(first: str, second: str) -> bool:
    """Whether both give a number, and the second does not lean on the first."""
    leans = _POINTS_BACK.search(second) or re.match(rf"(?i)(?:{_PRONOUNS}|his|her)\b", second)
    return bool(NUMBER.search(first) and NUMBER.search(second) and not leans)


def with_condition(question: str, statement: str) -> str | None:
    if not NUMBER.search(statement) or re.search(r"(?i)\bif\b", f"{question} {statement}"):
        return None
    return f"{question[:-1]} if {_within(statement[:-1])}{question[-1]}"


def is_vague(statement: str) -> bool:
    """Whether it tells of an amount without giving it."""
    return bool(re.search(r"(?i)\b(?:some|several|a few)\b", statement))


def _is_pronoun(clause: Clause) -> bool:
    return bool(re.fullmatch(_PRONOUNS, clause.subject.lower()))


def _within(words: str) -> str:
    """As they are written inside a sentence: only a name keeps its capital."""
    common = rf"(?i)(?:{_PRONOUNS}|{_DETERMINERS}|{_OPENERS}|{_LINKS}|there|it|after)\b"
    return words[0].lower() + words[1:] if re.match(common, words) else words


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
