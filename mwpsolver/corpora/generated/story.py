"""One story, and the problems that can be asked about it.

An aside is a distracting sentence that the answer does not need. A slot is the place of a number
among the numbers of the finished text.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from mwpsolver.corpora.generated import grammar
from mwpsolver.corpora.generated.cast import draw_people, draw_words, name_people
from mwpsolver.corpora.generated.number_forms import Style, write_quantity
from mwpsolver.corpora.generated.quantities import Derivation, Quantities
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom, retry
from mwpsolver.corpora.generated.schemas import Schema, lines, placeholders, read_wording
from mwpsolver.corpora.generated.sentences import choose_statements, join_sentences
from mwpsolver.equations import tree
from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.tree import Node, Operation, Slot, Unknown
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem

_FIRST_MARK = 0xE000
_MOST_STEPS = 5


class _Plan(NamedTuple):
    """What one problem asks, and how its answer is worked out."""

    unknown: str
    question: str
    expression: Node
    """The unknown in terms of the quantities that the text must state."""
    hidden: set[str]
    """The unknown and the intermediate quantities, which the text must not state."""


class Story:
    """A story has its people, words and quantities drawn once, and gives several problems.

    It and its methods raise `BadDraw` when their random choices make no sound problem.

    Args:
        schema: The recipe to draw the story from.
        rng: Makes all random choices, here and for each problem.
    """

    def __init__(self, schema: Schema, rng: StableRandom) -> None:
        self.schema, self.rng = schema, rng
        self.piece = piece = schema.compose(rng)
        self.style = Style.draw(rng)
        self.people = draw_people(rng, self.style.past, children_only=schema.kind == "age")
        self.words = draw_words(piece.cast, dict(schema.tables), rng) | self.style.currency
        self.quantities = retry(lambda: Quantities.draw(piece, self.words, rng), times=40)
        self.names = list(self.quantities.forms)
        self.tellable = {
            name for group in piece.tell for text in group for name in placeholders(text)
        }
        self.has_spare_numbers = rng.chance(0.6)
        self.has_aside = rng.chance(0.42)

    def problem(self, asked: set[str]) -> Problem:
        """Write a labelled problem about a quantity not in `asked`, and add its name to `asked`."""
        unknown, question, expression, hidden = self._plan(asked)
        given = {quantity.name for quantity in tree.unknowns(expression)}
        steps = sum(isinstance(node, Operation) for node in tree.walk(expression))
        if steps > _MOST_STEPS:
            raise BadDraw("too many steps")
        given.update(set(self.piece.always) - hidden)
        if self.has_spare_numbers:
            spare = [name for name in self.quantities.drawn if name in self.tellable - hidden]
            given.update(name for name in spare if self.rng.chance(0.85))
        statements = self._choose_statements(given, question)
        aside = self._choose_aside(statements) if self.has_aside and statements else None
        if aside:
            self._insert_aside(aside, statements)
            question = question.replace("[{items} |]", "{items} ")  # an aside adds other things
        problem, slots = self._write(statements, question, may_merge=not aside)
        template = tree.map_leaves(
            expression, lambda leaf: slots[leaf.name] if isinstance(leaf, Unknown) else leaf
        )
        asked.add(unknown)
        return replace(
            problem,
            answer=Answer.exactly([self.quantities[unknown]]),
            equation=tree.fill(template, problem.values),
            template=standardise(template),
            tags=(("kind", self.schema.kind), ("steps", str(steps))),
        )

    def unanswerable(self) -> Problem:
        """Write a problem that lacks a needed number, or asks what the story does not tell."""
        plan = self._plan(set())
        question = plan.question
        given = [quantity.name for quantity in tree.unknowns(plan.expression)]
        if self.rng.chance(0.35):
            given.remove(self.rng.pick(given))
        else:
            story = self._choose_statements(set(given), question="")
            question = self._generic_sentence("unanswerable", story)
        statements = self._choose_statements(set(given), question)
        if not given or not statements:
            raise BadDraw("no number is left")
        problem, _ = self._write(statements, question, may_merge=True)
        return replace(problem, answer=Answer(()), tags=(("kind", "no answer"), ("steps", "0")))

    def _plan(self, asked: set[str]) -> _Plan:
        """Choose a question about a quantity not in `asked`, and derive an expression for it."""
        questions = [(name, text) for name, text in self.piece.ask if name not in asked]
        if not questions:
            raise BadDraw("every question has been asked")
        unknown, question = self.rng.pick(questions)
        withheld = [name for name in self.piece.hide if self.rng.chance(0.5)]
        statable = self.tellable.difference(withheld) | placeholders(question)
        derivation = Derivation(self.quantities.relations, statable, self.rng)
        return _Plan(unknown, question, derivation.expression(unknown), set(derivation.worked_out))

    def _choose_statements(self, given: set[str], question: str) -> list[str]:
        """Choose sentences that state those of the `given` quantities that `question` does not."""
        said = set(placeholders(question).intersection(self.names))
        if not said <= given:
            raise BadDraw("the question names a quantity that is not given")
        statements = choose_statements(self.piece.tell, self.names, given, said, self.rng)
        if self.schema.shuffle and self.rng.chance(0.35):
            return self.rng.shuffled(statements)
        return statements

    def _choose_aside(self, statements: list[str]) -> str | None:
        """Choose a distracting sentence, from the story's own or the generic ones, or none."""
        if self.piece.aside and self.rng.chance(0.9):
            return self.rng.pick(self.piece.aside)
        if self.schema.kind != "age" and statements[0].startswith("{A}") and self.rng.chance(0.7):
            return self._generic_sentence("asides", statements)
        return None

    def _insert_aside(self, aside: str, statements: list[str]) -> None:
        """Insert the aside at random, but not before a sentence that points back with "it"."""
        may_open = aside.startswith("{A}") and not re.search("also|notice", aside)
        places = [
            place
            for place, following in enumerate([*statements, ""])
            if (place > 0 or may_open)
            and not re.search(r"\b(?:it|they|them|that|these|rest)\b", following)
        ]
        statements.insert(self.rng.pick(places), aside)

    def _generic_sentence(self, group: str, statements: list[str]) -> str:
        """Pick a line from a `group` of `phrases.yaml` that fits the cast of `statements`.

        The line names no person or thing that the statements do not.
        """
        present = {"few", "some", "cash"}.union(*map(placeholders, statements))
        if "A" in present and not self.people["A"].is_adult:
            present.add("age")
        options = lines(read_wording("phrases")[group])
        return self.rng.pick([text for text in options if placeholders(text) <= present])

    def _write(
        self, statements: list[str], question: str, may_merge: bool
    ) -> tuple[Problem, dict[str, Slot]]:
        """Turn markup into a problem without labels, and find the slot of each stated quantity."""
        statements = [grammar.choose_options(text, self.rng) for text in statements]
        question = grammar.choose_options(question, self.rng)
        text = join_sentences(statements, question, may_merge, self.rng)
        text = name_people(text, self.people, self.rng)
        text = re.sub(r"\{(\w+)\}", self._fill_placeholder, text)
        text = grammar.singular_after_fractions(grammar.conjugate(text, self.style.past))
        text = grammar.tidy(grammar.to_british(text) if self.style.british else text)
        problem = Problem.from_text(re.sub(grammar.MARK, "", text))

        # Slots are found by the marks' places, so that equal numbers cannot be confused.
        spans = problem.spans()
        starts = [problem.statement.starts[spans[it.position][0]] for it in problem.quantities]
        slots = {}
        for earlier_marks, mark in enumerate(re.finditer(grammar.MARK, text)):
            name = self.names[ord(mark[0]) - _FIRST_MARK]
            start = mark.start() - earlier_marks
            if start not in starts or problem.values[starts.index(start)] != self.quantities[name]:
                raise BadDraw(f"{name} does not read as written in {problem.text!r}")
            slots[name] = Slot(starts.index(start))
        return problem, slots

    def _fill_placeholder(self, placeholder: re.Match[str]) -> str:
        """Return the words for a `{name}`, or its number after a mark that says which it is.

        Where the same `{name}` has come before, "a" inside its words becomes "the".
        """
        name = placeholder[1]
        if name not in self.quantities.forms:
            repeated = placeholder.string.index(placeholder[0]) < placeholder.start()
            return self.words[name].replace(" a ", " the ") if repeated else self.words[name]
        return self._write_quantity(name, chr(_FIRST_MARK + self.names.index(name)))

    def _write_quantity(self, name: str, mark: str) -> str:
        return write_quantity(name, self.quantities, mark, self.style, self.rng)
