"""Rewriting simple English statements and questions, for data augmentation.

In these texts each number is replaced with a mark, one character that stands for its slot (its
index among the problem's numbers). The examples show the numbers instead. The patterns match only
simple clauses, and a function returns None or an empty list for anything else.
"""

import random
import re
from dataclasses import dataclass

from mwpsolver.problems.languages.english.verbs import past_of, present_of, with_do

_FIRST_MARK = 0xE000  # Unicode's private use area
_NUMBER = "[\ue000-\ue0ff]"
MARK = re.compile(_NUMBER)

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.)\s+")
_PRONOUNS = "he|she|they|we|you"
_DETERMINERS = "the|an?|each|every|his|her|their|my|our"
_OPENERS = "then|now|later|so|if|but|and|yesterday|today"
_LINKS = "and|or|but|in|on|at|to|for|from|with|per|than|of|each|every|is|was|as|his|has|its|this"
_SUBJECT = (
    rf"(?P<subject>(?i:{_PRONOUNS})|I|(?i:{_DETERMINERS})(?: [a-z]+){{1,2}}?"
    rf"|(?!(?i:{_OPENERS}|there|it)\b)(?:Mrs?\. |Ms\. )?[A-Z][a-z]+(?:'s [a-z]+| and [A-Z][a-z]+)?)"
)
"""Matches "she", "the old farmer", "Mr. Lee", "Ana's aunt" or "Ana and Bo"."""
_WORD = rf"(?!(?:{_LINKS})\b)[a-z]+"
_PLURAL = rf"(?!(?:{_LINKS})\b)(?:[a-z]+[^s\W]s|people|children|feet|fish|sheep|men|women)\b"
_THINGS = rf"(?:{_WORD} ){{0,2}}?{_PLURAL}(?: of (?!(?:{_DETERMINERS}|them)\b)[a-z]+)?"
"""Matches "figs", "big red apples" or "bags of rice"."""
_AMOUNT = rf"(?:\$(?P<price>{_NUMBER})|(?P<count>{_NUMBER}) (?P<things>{_THINGS}))"
_REST = r"(?P<rest>(?: (?!(?:and|but|so|while|which)\b)[\w']+)*)(?= and | but | while |[,.!])"
"""Matches the words from the amount to the end of the clause, such as " at noon"."""
_START = rf"(?:^|, | and | but | while )(?:(?i:{_OPENERS}) )?"
_VERB = r"(?: (?:also|already|now|only))? (?P<verb>[a-z]+)(?P<particle> up| away| with| to [a-z]+)?"
_CLAUSES = [
    re.compile(rf"{_START}{_SUBJECT}{_VERB} {_AMOUNT}{_REST}"),
    re.compile(rf"(?i:there) (?P<verb>are|were) {_AMOUNT}{_REST}"),
    re.compile(rf"^{_AMOUNT}(?= (?:are|were|[a-z]+ed|came|went|got|flew|left)\b){_REST}"),
]
"""These match "Ana ate 3 figs", "there are 3 figs" and "3 birds flew away"."""
_LIST = re.compile(rf"({_NUMBER} {_THINGS})(,? and )({_NUMBER} {_THINGS})")  # 3 figs and 4 pears
_SECOND_MEMBER = re.compile(rf",? and {_AMOUNT}{_REST}")
_REFERS_BACK = re.compile(r"(?i)\b(?:this|that|these|those|them|it|rest|then|an?other|remaining)\b")
_DEPENDS_ON_ORDER = re.compile(r"\b(?:respectively|former|latter)\b")
_ASKED = rf"How (?:many(?: (?P<things>{_THINGS}))?|(?P<money>much(?: money)?))"
_AUXILIARY = "did|does|do|will|would|can|could|should"
_QUESTIONS = [
    re.compile(
        rf"{_ASKED} (?P<auxiliary>{_AUXILIARY}) {_SUBJECT}(?: still| now)? "
        rf"(?!(?:not|{_DETERMINERS}|{_LINKS})\b)"
        r"(?P<verb>[a-z]+)(?P<particle>(?: up| away| with| to [a-z]+)*)(?P<rest>.*)\?"
    ),
    re.compile(rf"{_ASKED} (?P<be>are|were|is|was)(?P<there> there)?(?P<rest>.*)\?"),
]
"""These match "How many figs did Ana eat?" and "How many figs are left?"."""
_ASKS_ABOUT_EVERYONE = re.compile(
    r"\b(?:they|their|together|altogether|all|total|both|each|combined)\b"
)
_OTHER_THINGS = """
badges balloons baskets beads blankets bottles brushes buttons candles caps coupons envelopes
feathers forks hats kites magnets napkins posters puzzles ribbons spoons stamps towels whistles
"""
_OTHER_NAMES = "Alma Boris Chloe Dev Elena Felix Gita Hugo Ines Jonah Kira Luis Mina Omar"


def mark_of(slot: int) -> str:
    """Return the character that stands for a slot's number in a text."""
    return chr(_FIRST_MARK + slot)


def slot_of(mark: str) -> int:
    """Return the slot that a mark stands for."""
    return ord(mark) - _FIRST_MARK


@dataclass(frozen=True)
class Clause:
    """A clause that states an amount, such as "Ana gave away 3 figs at noon".

    Attributes:
        sentence: The whole sentence that holds the clause.
        mark: The mark of its number.
        subject: "Ana". It is empty in "there are 3 figs" and in "3 birds flew away".
        verb: "gave". It is empty in "3 birds flew away", where `rest` has the verb.
        particle: What goes with the verb, such as " away" or " to buy".
        things: "figs". It is empty for money.
        rest: " at noon".
    """

    sentence: str
    mark: str
    subject: str
    verb: str
    particle: str
    things: str
    rest: str

    @property
    def slot(self) -> int:
        """The slot of the clause's number."""
        return slot_of(self.mark)

    @property
    def amount(self) -> str:
        """The number with what it counts: "3 figs" or "$3"."""
        return f"{self.mark} {self.things}" if self.things else f"${self.mark}"

    def inverted(self) -> str:
        """Put the clause in the word order that follows "How many figs": "did Ana eat"."""
        if self.subject and (forms := with_do(self.verb)):
            return f"{forms[0]} {_mid_sentence(self.subject)} {forms[1]}{self.particle}{self.rest}"
        return f"{self.verb} there{self.rest}" if self.verb else self.rest.strip()

    def as_question(self) -> str:
        """Ask for the clause's number: "How many figs did Ana eat?"."""
        asked = f"many {self.things}" if self.things else "much money"
        return f"How {asked} {self.inverted()}?"

    def without_its_number(self) -> str:
        """Rewrite the sentence with "some" for the number: "Ana ate some figs."."""
        return _capitalised(self.sentence.replace(self.amount, f"some {self.things or 'money'}"))


def split_question(text: str) -> list[str] | None:
    """Split a text into its statements and its question, which comes last.

    "If A, how many B?" gives the statement "A." and the question "How many B?".

    Returns:
        The sentences, or None if there is no statement, the last sentence is unfinished, or the
        meaning depends on the order, as with "respectively".
    """
    if _DEPENDS_ON_ORDER.search(text):
        return None
    *statements, last = _SENTENCE_END.split(" ".join(text.split()))
    if found := re.fullmatch(r"(?i)if (.+?),? (how (?:many|much) .+)", last):
        statements, last = [*statements, f"{_capitalised(found[1])}."], _capitalised(found[2])
    return [*statements, last] if statements and last.endswith(("?", ".")) else None


def clauses_in(sentence: str) -> list[Clause]:
    """Find the clauses of a sentence that state an amount, except comparisons ("3 more than").

    "Ana has 3 figs and 4 pears." gives two, with the same subject and verb.
    """
    clauses = []
    for found in (found for pattern in _CLAUSES for found in pattern.finditer(sentence)):
        parts = found.groupdict("")
        subject, verb, particle = (parts.get(name, "") for name in ("subject", "verb", "particle"))
        if subject and not with_do(verb):
            continue
        second = _SECOND_MEMBER.match(sentence, found.end())
        for member in filter(None, (found, second)):
            mark, things = member["price"] or member["count"], member["things"] or ""
            rest = member["rest"] or (second["rest"] if second else "")
            if not re.search(r"\b(?:than|times)\b", things + rest):
                clauses.append(Clause(sentence, mark, subject, verb, particle, things, rest))
    return clauses


def as_statement(question: str, mark: str) -> str | None:
    """Turn a question into a statement with `mark` as its answer, or return None if that fails.

    "How many figs did Ana eat?" gives "Ana ate 3 figs.".
    """
    action, state = (pattern.fullmatch(question) for pattern in _QUESTIONS)
    found = action or state
    if not found or MARK.match(found["rest"].lstrip(" $")):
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
    return _capitalised(f"{found['subject']} {verb}{found['particle']} {amount}{found['rest']}.")


def answers_same_question(one: Clause, other: Clause) -> bool:
    """Tell whether a question about the clause `one` would also fit the clause `other`."""
    same_subject = (
        one.subject == other.subject or _has_pronoun_subject(one) or _has_pronoun_subject(other)
    )
    same_rest = one.rest == other.rest or not one.rest
    return same_subject and same_rest and (one.verb, one.things) == (other.verb, other.things)


def difference_question(larger: Clause, smaller: Clause) -> str | None:
    """Ask by how much the amount of the clause `larger` exceeds that of `smaller`.

    Returns:
        A question such as "How many more buns did Cy bake than Bo?", or None unless the clauses
        differ in one respect: their things, their subject, or their time or place.
    """
    pair = larger, smaller
    if any(re.search(r"\b(?:each|every|per|more)\b", clause.sentence.lower()) for clause in pair):
        return None
    if not all(clause.verb for clause in pair) or bool(larger.things) != bool(smaller.things):
        return None
    asked = f"How many more {larger.things}" if larger.things else "How much more money"
    same_subject = smaller.subject == larger.subject or any(map(_has_pronoun_subject, pair))
    same_action = same_subject and larger.verb == smaller.verb
    if larger.things != smaller.things:
        is_parallel = same_action and larger.rest == smaller.rest
        return f"{asked} than {smaller.things} {larger.inverted()}?" if is_parallel else None
    if same_action:
        differs = larger.rest and smaller.rest and larger.rest != smaller.rest
        return f"{asked} {larger.inverted()} than{smaller.rest}?" if differs else None
    if not (larger.subject and smaller.subject):
        return None
    action = (
        "" if larger.verb == smaller.verb else f" {smaller.verb}{smaller.particle}{smaller.rest}"
    )
    return f"{asked} {larger.inverted()} than {_mid_sentence(smaller.subject)}{action}?"


def with_distractor(
    clause: Clause, mark: str, question: str, text: str, rng: random.Random
) -> list[list[str]]:
    """List ways to rewrite a clause's sentence with an extra number that the question ignores.

    The new number counts other things, or belongs to another person: "Ana has 3 figs." may become
    "Ana has 3 figs and 5 kites." or "Ana has 3 figs. Hugo has 5 figs.".

    Args:
        clause: The clause to imitate.
        mark: The mark of the new number.
        question: The problem's question, whose answer must not change.
        text: The whole problem, which must not have the new thing or name already.
        rng: Draws the thing, the name and the order.

    Returns:
        For each way, the one or two sentences that replace the clause's sentence.
    """
    things, name = rng.choice(_OTHER_THINGS.split()), rng.choice(_OTHER_NAMES.split())
    sentence, distractors, rewrites = clause.sentence, [], []
    if clause.things in ("", "dollars", "cents") or things in text or name in text:
        return []
    if clause.things in question:
        members = rng.sample([clause.amount, f"{mark} {things}"], 2)
        rewrites.append([_capitalised(sentence.replace(clause.amount, " and ".join(members)))])
        if clause.subject:
            distractors.append(
                f"{clause.subject} {clause.verb}{clause.particle} {mark} {things}{clause.rest}."
            )
    is_named = (
        clause.subject.istitle() and not _has_pronoun_subject(clause) and clause.subject in question
    )
    if (
        is_named
        and not _ASKS_ABOUT_EVERYONE.search(question)
        and not _REFERS_BACK.search(clause.rest)
    ):
        distractors.append(
            f"{name} {clause.verb}{clause.particle} {mark} {clause.things}{clause.rest}."
        )
    if distractors:
        distractor = _capitalised(distractors[-1])
        if not re.search(rf"(?i)\b(?:{_PRONOUNS}|him|her)\b", text):
            rewrites.append(rng.sample([distractor, sentence], 2))
        else:  # a new name must not come between a pronoun and the name that it refers to
            rewrites.append(
                [distractor, sentence] if distractor.startswith(name) else [sentence, distractor]
            )
    return rewrites


def with_list_swapped(sentence: str) -> str | None:
    """Turn "3 figs and 4 pears" into "4 pears and 3 figs", or return None without such a list."""
    found = _LIST.search(sentence)
    if not found or found[1][1:] == found[3][1:]:  # the same things, told apart by what follows
        return None
    return _LIST.sub(r"\3\2\1", sentence, count=1)


def can_swap(first: str, second: str) -> bool:
    """Tell whether two sentences both have a number, and the second does not refer to the first."""
    refers_back = _REFERS_BACK.search(second) or re.match(rf"(?i)(?:{_PRONOUNS}|his|her)\b", second)
    return bool(MARK.search(first) and MARK.search(second) and not refers_back)


def with_condition(question: str, statement: str) -> str | None:
    """Append a statement to a question: "How many are left if Ana ate 3 figs?".

    Returns:
        The new question, or None if the statement has no number or either has an "if" already.
    """
    if not MARK.search(statement) or re.search(r"(?i)\bif\b", f"{question} {statement}"):
        return None
    return f"{question[:-1]} if {_mid_sentence(statement[:-1])}{question[-1]}"


def is_vague(statement: str) -> bool:
    """Tell whether a statement mentions an amount without giving it, as in "some figs"."""
    return bool(re.search(r"(?i)\b(?:some|several|a few)\b", statement))


def _has_pronoun_subject(clause: Clause) -> bool:
    return bool(re.fullmatch(_PRONOUNS, clause.subject.lower()))


def _mid_sentence(words: str) -> str:
    """Put the first letter in lower case, unless the first word may be a name."""
    common = rf"(?i)(?:{_PRONOUNS}|{_DETERMINERS}|{_OPENERS}|{_LINKS}|there|it|after)\b"
    return words[0].lower() + words[1:] if re.match(common, words) else words


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
