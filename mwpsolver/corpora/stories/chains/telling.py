"""Putting facts and a question into English, and finding each number again in the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from mwpsolver.corpora.generated import grammar
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import read_wording
from mwpsolver.corpora.stories.chains.cast import Cast, Owner, wording
from mwpsolver.corpora.stories.chains.mentions import Mentions, agree, listed
from mwpsolver.corpora.stories.chains.world import Amount, Fact
from mwpsolver.equations.tree import Node, Slot, number
from mwpsolver.problems.problem import Problem

_FIRST_MARK = 0xE000
_PLACEHOLDER = re.compile(r"\{([\w' ]+)\}")
_SUBJECT = re.compile(r"\{([AB])\} (?=~(?!be\b))")  # a clause that opens with an owner and a verb
_ASKED_LAST = ("ask share", "ask everyone")
_COUNTED = ("have", "gain", "loss", "transfer")  # after which "of them" is clear


@dataclass(frozen=True)
class Style:
    """How all the problems of one story are worded."""

    cast: Cast
    plain: bool
    """A plain story has one fact in a sentence, and repeats every name and noun."""
    tense: str
    """This is `present`, `past`, `ending now` or `careless`."""
    number_words: float
    """The chance that a small number is written as a word."""
    question_first: bool

    @classmethod
    def draw(cls, cast: Cast, rng: StableRandom) -> "Style":
        """Draw a style from `rng` for a story about `cast`."""
        plain = rng.chance(0.4)
        tenses = ("present", "past", "ending now", "careless")
        tense = rng.weighted(tenses, (3, 1, 1, 5) if plain else (4, 2, 4, 0))
        number_words = rng.weighted((0, 0.4, 1), (17, 2, 1))
        return cls(cast, plain, tense, number_words, not plain and rng.chance(0.07))


def tell(
    facts: Sequence[Fact], question: Fact | None, style: Style
) -> tuple[Problem, dict[Amount, Node]]:
    """Write `facts` in their order, and `question` if there is one, in the given `style`.

    Returns:
        The problem without labels, and the leaf of a template for each stated amount. That is its
        slot, or the constant 1 for "a fig".

    Raises:
        BadDraw: If the reader does not find just the numbers that were written.
    """
    teller = _Teller(facts, question, style)
    text = teller.text()
    problem = Problem.from_text(re.sub(grammar.MARK, "", text))
    written = [teller.written[ord(mark) - _FIRST_MARK] for mark in re.findall(grammar.MARK, text)]
    if problem.values != [value for _, value in written]:
        raise BadDraw(f"the numbers do not read as written in {problem.text!r}")
    leaves: dict[Amount, Node] = {amount: Slot(slot) for slot, (amount, _) in enumerate(written)}
    return problem, leaves | dict.fromkeys(teller.implied, number(1))


class _Teller:
    """The state of writing one text, clause by clause."""

    def __init__(self, facts: Sequence[Fact], question: Fact | None, style: Style) -> None:
        self.facts, self.question, self.style = facts, question, style
        self.written: list[tuple[Amount, Fraction]] = []
        self.implied: list[Amount] = []
        holdings = [one for fact in (*facts, question) if fact for one in fact.holdings]
        self.has_one_thing = len({one.thing for one in holdings}) == 1
        owners = {one.owner for one in holdings}
        owners |= {owner.relative_of for owner in owners if owner.relative_of}
        self.mentions = Mentions(owners, style.cast.actor, pronouns=0 if style.plain else 0.75)
        self.previous: Fact | None = None
        self.subject: Owner | None = None  # of the previous clause, if it opened with one

    def text(self) -> str:
        question, sentences = self.question, []
        if question and self.style.question_first and question.kind not in _ASKED_LAST:
            sentences.append(self._ask(question, conditional=False))
            question = None
        joined = False
        for index, fact in enumerate(self.facts):
            rng = StableRandom(fact.seed)
            is_free = index > 0 and not self.style.plain and fact.kind not in ("aside", "start")
            joined = rng.chance(0.4) and is_free and not joined and self._goes_on(fact)
            ends = fact is self.facts[-1] and is_free and fact.kind != "idle" and not joined
            if rng.chance(0.2) and ends and question and question.kind != "ask share":
                clause = self._state(index, rng, "if")
                sentences.append(f"{clause}, {self._ask(question, conditional=True)}")
                question = None
            elif joined:
                sentences[-1] = f"{sentences[-1][:-1]} {self._state(index, rng, 'join')}."
            else:
                sentences.append(f"{self._state(index, rng, 'sentence')}.")
        if question:
            sentences.append(self._ask(question, conditional=False))
        return grammar.tidy(" ".join(sentences))

    def _goes_on(self, fact: Fact) -> bool:
        """Tell whether `fact` has enough to do with the clause before it to share its sentence."""
        before = self.previous
        if not before or before.kind in ("aside", "idle", "mishap", "start"):
            return False
        is_linked = not set(before.holdings).isdisjoint(fact.holdings)
        return is_linked or fact.kind == before.kind

    def _state(self, index: int, rng: StableRandom, role: str) -> str:
        """Word a fact as a `sentence`, as a clause to `join` to the last, or after `if`."""
        fact, previous = self.facts[index], self.previous
        template = self._template(fact, rng, fronted=role == "sentence")
        past = self._is_past(index, rng)
        time = self._time(index, past, template, rng)
        opening = _SUBJECT.match(template)
        subject = fact.holdings["AB".index(opening[1])].owner if opening else None
        template, unspoken = agree(template, fact), None

        if role != "join" or not previous:
            template = _timed(template, time, rng, fronted=role == "sentence")
            if role == "if":
                template = "if " + re.sub("^(now|then) (.*)", r"\2 \1", template)
        elif subject and subject == self.subject and (fact.is_event or not time):
            unspoken, rest = subject, template.split(" ", 1)[1]
            is_list = fact.kind == previous.kind == "have"
            template = "and {n} {items}" if is_list else f"and {'then' if time else ''} {rest}"
        elif fact.kind == "idle" and template.startswith("{n} of them"):
            which = rng.pick((", {n} of which", ", of which {n}", ", and {n} of them"))
            template = template.replace("{n} of them", which)
        else:
            is_contrast = fact.kind == previous.kind == "have" and not time
            joint = rng.pick((", and", "and", ", while", ", but")) if is_contrast else ", and"
            template = f"{joint} {_timed(template, time, rng, fronted=False)}"
        clause = self._fill(template, fact, past, rng, unspoken)
        # After "Al has more figs than Bo has", it would be unclear who "and loses 3" is about.
        self.previous, self.subject = fact, subject if fact.kind in _COUNTED else None
        return clause

    def _time(self, index: int, past: bool, template: str, rng: StableRandom) -> str:
        """Choose the entry of `times` that says when a fact is true, or "" for none."""
        fact, plain = self.facts[index], self.style.plain
        if fact.is_event:
            if index and self.facts[index - 1].kind != "aside" and rng.chance(0.45):
                return "next plain" if plain else "next"
            return ""
        if fact.kind in ("idle", "aside", "start"):
            return ""
        if not (changes := _changes(self.facts[:index], fact)):
            opens = fact.kind == "have" and not index and not plain and _changes(self.facts, fact)
            return "at first" if opens and rng.chance(0.15) else ""
        if fact.kind == "have":
            if changes == {-1} and template.endswith("~have {n} {items}") and rng.chance(0.5):
                return "left" if past else "left now"
        elif plain and not past and rng.chance(0.6):
            return ""
        return "by then" if past else "now"

    def _ask(self, question: Fact, conditional: bool) -> str:
        rng = StableRandom(question.seed)
        template = self._template(question, rng)
        while conditional and not template.startswith(("how", "what")):
            template = self._template(question, rng)
        past = self.style.tense == "past" or question.kind in wording("sentences")["about the past"]
        changes = _changes(self.facts, question)
        if changes and question.kind == "ask rate":
            past, time = True, "asked start"
        elif changes:
            time = "asked past" if past else "asked now"
            if not self.previous:
                time = "asked past"
            elif question.kind == "ask have" and changes == {-1} and rng.chance(0.5):
                time = "asked left" if "have {when}" in template else time
            elif self.style.plain and not past and rng.chance(0.6):
                time = ""
        else:  # "now" is no sign that the holding has changed
            has_events = any(fact.is_event for fact in self.facts)
            time = "asked now" if has_events and not past and rng.chance(0.3) else ""
        when = grammar.choose_options(wording("sentences")["times"][time], rng) if time else ""
        template = agree(template.replace("{when}", when), question)
        is_question = re.search(r"(?:^|[,.] )(?:how|what|can)\b", template)
        clause = self._fill(template, question, past, rng)
        return clause + ("?" if is_question else ".")

    def _is_past(self, index: int, rng: StableRandom) -> bool:
        fact, tense = self.facts[index], self.style.tense
        if fact.kind == "start":
            return True
        if tense == "careless":
            if fact.is_event:
                return rng.chance(0.6)
            return rng.chance(0.08) and not _changes(self.facts[:index], fact)
        if tense == "ending now":
            return any(one.is_event for one in self.facts[index:])
        return tense == "past"

    def _template(self, fact: Fact, rng: StableRandom, fronted: bool = True) -> str:
        """Draw a line of `sentences.yaml` that suits the fact, with a comma only if `fronted`."""
        entries = wording("sentences")[self.style.cast.setting]
        name = fact.kind
        if len({one.thing for one in fact.holdings}) > 1 and name not in ("rate", "ask rate"):
            name += " kinds" if len({one.owner for one in fact.holdings}) == 1 else " mixed"
        if fact.kind in ("idle", "mishap") and self._follows_its_count(fact) and rng.chance(0.8):
            name += " of them"
        if fact.kind == "rate" and not fact.stated:
            name = "vague rate"
        # Only the plain lines are sure to suit "1" and "some".
        is_odd = fact.vague is not None or 1 in fact.stated.values()
        lines = _lines(entries[name])
        if self.style.plain or is_odd or rng.chance(0.25):
            lines = [line for line in lines if not line.startswith("+")]
        if not fronted:
            lines = [line for line in lines if "," not in line] or lines
        line = rng.pick(lines).removeprefix("+ ")
        line = _PLACEHOLDER.sub(lambda hit: fact.words.get(hit[1], hit[0]), line)
        if 1 in fact.stated.values():
            line = line.replace("^", "%")
        return grammar.choose_options(line, rng)

    def _follows_its_count(self, fact: Fact) -> bool:
        """Tell whether "of them" would point at a larger number of the fact's things."""
        before = self.previous
        if not before or before.kind not in _COUNTED or before.holdings[0] != fact.holdings[0]:
            return False
        if fact.is_event and before.kind not in ("have", "gain"):
            return False
        return before.vague is None and max(before.stated.values()) > max(fact.stated.values())

    def _fill(
        self,
        template: str,
        fact: Fact,
        past: bool,
        rng: StableRandom,
        unspoken: Owner | None = None,
    ) -> str:
        """Put words and numbers into the placeholders of a template, and conjugate its verbs."""
        cast, things = self.style.cast, [one.thing for one in fact.holdings]
        stated = list(fact.stated.items())
        is_one = bool(stated) and stated[0][1] == 1
        takes_article = fact.kind in _COUNTED and "{n} {items}" in template
        if is_one and takes_article and str(things[0]).islower() and rng.chance(0.6):
            template = template.replace("{n} {items}", f"a {grammar.singular(str(things[0]))}")
            self.implied.append(stated[0][0])
        is_clear = self.has_one_thing and self.previous and self.previous.kind != "aside"
        drop = rng.chance(0.3) and is_clear and not self.style.plain and fact.vague is None
        words = {
            "items": "" if drop else grammar.singular(str(things[0])) if is_one else things[0],
            "things": things[0],
            "other items": grammar.singular(str(things[-1])) if is_one else things[-1],
            "others": things[-1],
            "kinds": listed([str(thing) for thing in things]),
            "category": cast.category,
            "boxes": cast.container,
            "box": grammar.singular(cast.container.noun),
        }
        self.mentions.start_clause([one.owner for one in fact.holdings], unspoken)

        def word(placeholder: re.Match[str]) -> str:
            name = placeholder[1]
            if name not in ("n", "m", "n times"):
                return str(words[name]) if name in words else self.mentions.refer(name, rng)
            if not stated:
                return fact.vague or ""
            amount, value = stated[name == "m"]
            self.written.append((amount, value))
            figure = _figure(value, name == "n times", rng.chance(self.style.number_words), rng)
            return f"{fact.vague or ''} {chr(_FIRST_MARK + len(self.written) - 1)}{figure}"

        return grammar.conjugate(_PLACEHOLDER.sub(word, template).replace("%", "~"), past)


def _changes(facts: Sequence[Fact], about: Fact) -> set[int]:
    """Find the directions, 1 or -1, in which `facts` change the holdings of `about`."""
    return {fact.change_to(one) for fact in facts for one in about.holdings} - {0}


def _timed(template: str, time: str, rng: StableRandom, fronted: bool) -> str:
    """Add words of time to a clause. Unless it may be `fronted`, they have no comma."""
    if not time:
        return template
    frames = _lines(wording("sentences")["times"][time])
    frame = rng.pick([one for one in frames if fronted or "," not in one])
    frame = grammar.choose_options(frame, rng)
    if "_" in frame:
        return frame.replace("_", template)
    if re.match(r"\{[AB]\} [~^](?!be\b)", template):
        return template.replace(" ", f" {frame} ", 1)
    return f"{frame} {template}"


def _figure(value: Fraction, times: bool, as_word: bool, rng: StableRandom) -> str:
    """Write a number, with "times" after it if `times`."""
    if value < 1:
        return rng.pick(wording("sentences")["fractions"][value.denominator])
    if times and value == 2 and rng.chance(0.7):
        return "twice"
    words = read_wording("phrases")["units"].split()
    as_word = as_word or (times and rng.chance(0.3))
    figure = words[int(value)] if as_word and value < len(words) else str(value)
    return f"{figure} times" if times else figure


@cache
def _lines(entry: str) -> list[str]:
    return entry.splitlines()
