"""One story, and the problems that can be asked about it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from mwpsolver.corpora.generated import grammar
from mwpsolver.corpora.generated.cast import draw_people, draw_words
from mwpsolver.corpora.generated.dice import Dice, Misfit
from mwpsolver.corpora.generated.narration import arrange, choose_statements, name_people
from mwpsolver.corpora.generated.quantities import Derivation, Quantities
from mwpsolver.corpora.generated.schemas import Schema, lines, placeholders, read_wording
from mwpsolver.corpora.generated.spelling import Style, spell
from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.tree import (
    Node,
    Operation,
    Slot,
    Unknown,
    fill,
    map_leaves,
    unknowns,
    walk,
)
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem

Result = TypeVar("Result")

_FIRST_MARK = 0xE000
_MOST_STEPS = 5


def retry(attempt: Callable[[], Result], times: int) -> Result:
    for _ in range(times - 1):
        try:
            return attempt()
        except Misfit:
            continue
    return attempt()


class Story:
    def __init__(self, schema: Schema, dice: Dice) -> None:
        self.schema, self.dice = schema, dice
        self.part = part = schema.compose(dice)
        self.style = Style.draw(dice)
        self.people = draw_people(dice, self.style.past, children_only=schema.kind == "age")
        self.words = draw_words(part.cast, dice) | self.style.currency
        self.quantities = retry(lambda: Quantities.draw(part, self.words, dice), 40)
        self.names = list(self.quantities.forms)
        self.told = {name for group in part.tell for text in group for name in placeholders(text)}
        self.has_spare_numbers = dice.chance(0.6)
        self.has_aside = dice.chance(0.42)

    def problem(self, asked: set[str]) -> Problem:
        """A question about a quantity that is not yet in `asked`, to which it is added."""
        unknown, question, expression, hidden = self._plan(asked)
        given = {quantity.name for quantity in unknowns(expression)}
        steps = sum(isinstance(node, Operation) for node in walk(expression))
        if steps > _MOST_STEPS:
            raise Misfit("too many steps")
        given.update(set(self.part.always) - hidden)
        if self.has_spare_numbers:
            spare = [name for name in self.quantities.drawn if name in self.told - hidden]
            given.update(name for name in spare if self.dice.chance(0.85))
        statements = self._statements(given, question)
        aside = self._aside(statements) if self.has_aside and statements else None
        if aside:
            self._insert(aside, statements)
            question = question.replace("[{items} |]", "{items} ")  # there may be other things now
        problem, slots = self._write(statements, question, may_join=not aside)
        template = map_leaves(
            expression, lambda leaf: slots[leaf.name] if isinstance(leaf, Unknown) else leaf
        )
        asked.add(unknown)
        return replace(
            problem,
            answer=Answer.exactly([self.quantities[unknown]]),
            equation=fill(template, problem.values),
            template=standardise(template),
            tags=(("kind", self.schema.kind), ("steps", str(steps))),
        )

    def unanswerable(self) -> Problem:
        """The story with a needed number left out, or with a question that it does not answer."""
        _, question, expression, _ = self._plan(set())
        given = [quantity.name for quantity in unknowns(expression)]
        if self.dice.chance(0.35):
            given.remove(self.dice.pick(given))
        else:
            question = self._about_the_cast("unanswerable", self._statements(set(given), ""))
        statements = self._statements(set(given), question)
        if not given or not statements:
            raise Misfit("no number is left")
        problem, _ = self._write(statements, question, may_join=True)
        return replace(problem, answer=Answer(()), tags=(("kind", "no answer"), ("steps", "0")))

    def _plan(self, asked: set[str]) -> tuple[str, str, Node, set[str]]:
        """The unknown, its question, its expression, and all that must not be stated."""
        questions = [(name, text) for name, text in self.part.ask if name not in asked]
        if not questions:
            raise Misfit("every question has been asked")
        unknown, question = self.dice.pick(questions)
        withheld = [name for name in self.part.hide if self.dice.chance(0.5)]
        statable = self.told.difference(withheld) | placeholders(question)
        derivation = Derivation(self.quantities.relations, statable, self.dice)
        return unknown, question, derivation.expression(unknown), set(derivation.worked_out)

    def _statements(self, given: set[str], question: str) -> list[str]:
        said = set(placeholders(question).intersection(self.names))
        if not said <= given:
            raise Misfit("the question names a quantity that is not given")
        statements = choose_statements(self.part.tell, self.names, given, said, self.dice)
        if self.schema.shuffle and self.dice.chance(0.35):
            return self.dice.shuffled(statements)
        return statements

    def _aside(self, statements: list[str]) -> str | None:
        if self.part.aside and self.dice.chance(0.9):
            return self.dice.pick(self.part.aside)
        if self.schema.kind != "age" and statements[0].startswith("{A}") and self.dice.chance(0.7):
            return self._about_the_cast("asides", statements)
        return None

    def _insert(self, aside: str, statements: list[str]) -> None:
        """Anywhere but before a sentence that points back with "it" or "them"."""
        places = [
            place
            for place, following in enumerate([*statements, ""])
            if (place or (aside.startswith("{A}") and not re.search("also|notice", aside)))
            and not re.search(r"\b(?:it|they|them|that|these|rest)\b", following)
        ]
        statements.insert(self.dice.pick(places), aside)

    def _about_the_cast(self, group: str, statements: list[str]) -> str:
        """A general sentence that speaks only of people and things that are in the story."""
        present = {"few", "some", "cash"}.union(*map(placeholders, statements))
        if "A" in present and not self.people["A"].is_adult:
            present.add("age")
        options = lines(read_wording("phrases")[group])
        return self.dice.pick([text for text in options if placeholders(text) <= present])

    def _write(
        self, statements: list[str], question: str, may_join: bool
    ) -> tuple[Problem, dict[str, Slot]]:
        """The problem's text, and the slot that each stated quantity fills."""
        *sentences, question = (
            grammar.choose_options(text, self.dice) for text in (*statements, question)
        )
        text = name_people(
            arrange(sentences, question, may_join, self.dice), self.people, self.dice
        )
        text = re.sub(r"\{(\w+)\}", lambda match: self._filling(match), text)
        text = grammar.singular_after_fractions(grammar.conjugate(text, self.style.past))
        text = grammar.tidy(grammar.in_british(text) if self.style.british else text)
        problem = Problem.from_text(re.sub(grammar.MARK, "", text))

        # By place and not by value, so that equal numbers cannot be confused.
        spans = problem.spans()
        starts = [spans[quantity.position][0] for quantity in problem.quantities]
        slots = {}
        for earlier_marks, mark in enumerate(re.finditer(grammar.MARK, text)):
            name, start = self.names[ord(mark[0]) - _FIRST_MARK], mark.start() - earlier_marks
            if start not in starts or problem.values[starts.index(start)] != self.quantities[name]:
                raise Misfit(f"{name} does not read as written in {problem.text!r}")
            slots[name] = Slot(starts.index(start))
        return problem, slots

    def _filling(self, placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        if name not in self.quantities.forms:
            repeated = placeholder.string.index(placeholder[0]) < placeholder.start()
            return self.words[name].replace(" a ", " the ") if repeated else self.words[name]
        mark = chr(_FIRST_MARK + self.names.index(name))
        return spell(name, self.quantities, mark, self.style, self.dice)
