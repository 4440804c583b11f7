"""Data augmentation: making new training problems by editing the text of existing ones.

A variant is such a new problem, which has been reworded or given a new question. Each edit takes a
`Draft` and a random generator, and returns a new draft, or None where the text does not allow the
edit.
"""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.printer import format_number
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import (
    Leaf,
    Node,
    Operation,
    Slot,
    X,
    decimal_places,
    fill,
    map_leaves,
    walk,
)
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.languages.english import sentences
from mwpsolver.problems.languages.english.sentences import (
    MARK,
    Clause,
    clauses_in,
    mark_of,
    slot_of,
)
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support.errors import ProblemError


def variants_of(problem: Problem) -> list[Problem]:
    """Make up to three new labelled problems from one, as far as its text allows.

    One asks the same question of a text that is reordered or has an irrelevant number added. One
    states the answer and asks for a number that was given, and one asks for a difference. The
    random choices are seeded with the text, so that all folds and seeds get the same variants and
    can share their cached features.
    """
    original = Draft.of(problem)
    if original is None:
        return []
    rng = random.Random(problem.text)
    questions = [original, ask_for_a_given(original, rng), ask_for_a_difference(original, rng)]
    variants = []
    for number, draft in enumerate(filter(None, questions)):
        # New questions are reworded too, or a distractor would give away the kind of question.
        chance = 0.8 if draft is original else 0.35
        for edit in (add_distractor, reorder):
            if rng.random() < chance:
                draft = edit(draft, rng) or draft
        if draft is not original:
            variants.append(draft.finish(f"{problem.id}/variant{number}"))
    return list(filter(None, variants))


@dataclass(frozen=True)
class Draft:
    """A problem that is being edited, with a mark in the place of each number.

    A slot is the index of a number, and a mark is one character that stands for a slot.

    Attributes:
        statements: The sentences before the question.
        question: The last sentence.
        numbers: For each slot, the number as written and its value.
        template: The equation that answers the question, over these slots: `x=#0-#1`.
    """

    statements: tuple[str, ...]
    question: str
    numbers: tuple[tuple[str, Fraction], ...]
    template: Node

    @classmethod
    def of(cls, problem: Problem) -> "Draft | None":
        """Start a draft from a problem.

        Returns:
            The draft, or None. The problem needs an equation that gives its answer, the very
            quantities that `tokenize` finds, and a text that splits into English statements and a
            question.
        """
        if not (problem.template and problem.is_solved_by(problem.template)):
            return None
        # A new text is tokenized afresh, which would undo a choice of quantities by the data set,
        # or by the identifier (the model that judges which numbers matter).
        spans, text = problem.spans(), problem.statement.text
        if MARK.search(text) or problem.quantities != tokenize(problem.statement)[1]:
            return None
        for slot, quantity in reversed(list(enumerate(problem.quantities))):  # keeps offsets valid
            start, end = spans[quantity.position]
            text = text[:start] + mark_of(slot) + text[end:]
        if not (parts := sentences.split_question(text[spans[0][0] :])):
            return None
        numbers = tuple((quantity.text, quantity.value) for quantity in problem.quantities)
        return cls(tuple(parts[:-1]), parts[-1], numbers, problem.template)

    @property
    def values(self) -> list[Fraction]:
        """The value of each slot."""
        return [value for _, value in self.numbers]

    def with_number(self, value: Fraction) -> tuple["Draft", str]:
        """Add a slot for `value`, and return the new draft and that slot's mark."""
        numbers = (*self.numbers, (format_number(value), value))
        return replace(self, numbers=numbers), mark_of(len(self.numbers))

    def finish(self, id: str) -> Problem | None:
        """Turn the draft into a labelled problem with this `id`, with its slots in text order.

        Returns:
            None unless tokenizing the new text finds exactly the numbers that were put into it, and
            the equation has a solution.
        """
        marked = " ".join([*self.statements, self.question])
        order = list(map(slot_of, MARK.findall(marked)))
        text = MARK.sub(lambda mark: self.numbers[slot_of(mark[0])][0], marked)
        try:
            problem = Problem.from_text(text, id)
        except ProblemError:  # it has grown past the limits
            return None
        if problem.values != [self.values[slot] for slot in order]:
            return None
        template = map_leaves(
            self.template,
            lambda leaf: Slot(order.index(leaf.index)) if isinstance(leaf, Slot) else leaf,
        )
        if not (solution := problem.solution_of(template)):
            return None
        equation, answer = fill(template, problem.values), Answer.exactly(solution)
        return replace(problem, answer=answer, equation=equation, template=template)


def reorder(draft: Draft, rng: random.Random) -> Draft | None:
    """Swap two members of a list, or two statements, at random.

    Failing that, move the last statement into the question, after an "if".
    """
    statements, options = list(draft.statements), []
    for index, statement in enumerate(statements):
        before, after = statements[:index], statements[index + 1 :]
        if swapped := sentences.with_list_swapped(statement):
            options.append(replace(draft, statements=(*before, swapped, *after)))
        if after and sentences.can_swap(statement, after[0]):
            options.append(replace(draft, statements=(*before, after[0], statement, *after[1:])))
    if not options and (question := sentences.with_condition(draft.question, statements[-1])):
        options.append(replace(draft, statements=draft.statements[:-1], question=question))
    return rng.choice(options) if options else None


def add_distractor(draft: Draft, rng: random.Random) -> Draft | None:
    """Add an irrelevant number at random, which counts another thing or is another person's."""
    text = " ".join([*draft.statements, draft.question])
    options = []
    for index, clause in _clauses_of(draft):
        value = _random_number_like(draft.values[clause.slot], rng)
        if value in draft.values:
            continue
        extended, mark = draft.with_number(value)
        before, after = draft.statements[:index], draft.statements[index + 1 :]
        for rewritten in sentences.with_distractor(clause, mark, draft.question, text, rng):
            options.append(replace(extended, statements=(*before, *rewritten, *after)))
    return rng.choice(options) if options else None


def ask_for_a_given(draft: Draft, rng: random.Random) -> Draft | None:
    """State the answer in the text, and ask for one of the equation's numbers, chosen at random."""
    expression, solution = isolate(draft.template), try_solve(fill(draft.template, draft.values))
    usual_places = {0, *map(decimal_places, draft.values)} - {None}
    reads_naturally = solution[0] > 0 and decimal_places(solution[0]) in usual_places
    if expression is None or not reads_naturally or any(map(sentences.is_vague, draft.statements)):
        return None
    answered, mark = draft.with_number(solution[0])
    if not (answer := sentences.as_statement(draft.question, mark)):
        return None
    options = []
    for index, clause in _clauses_of(draft):
        hidden = Slot(clause.slot)
        is_ambiguous = any(
            sentences.answers_same_question(clause, other) for other in clauses_in(answer)
        )
        if is_ambiguous or list(walk(expression)).count(hidden) != 1:
            continue
        with_unknown = _replace_leaf(expression, hidden, X)
        if inverse := isolate(Operation("=", with_unknown, Slot(len(draft.numbers)))):
            before, after = draft.statements[:index], draft.statements[index + 1 :]
            statements = (*before, clause.without_its_number(), *after, answer)
            template = Operation("=", X, inverse)
            options.append(Draft(statements, clause.as_question(), answered.numbers, template))
    return rng.choice(options) if options else None


def ask_for_a_difference(draft: Draft, rng: random.Random) -> Draft | None:
    """Replace the question with one for the difference of two stated amounts, chosen at random."""
    options, values = [], draft.values
    for (_, one), (_, other) in combinations(_clauses_of(draft), 2):
        larger, smaller = sorted((one, other), key=lambda clause: -values[clause.slot])
        question = sentences.difference_question(larger, smaller)
        if question and values[larger.slot] != values[smaller.slot]:
            difference = Operation("-", Slot(larger.slot), Slot(smaller.slot))
            options.append(
                replace(draft, question=question, template=Operation("=", X, difference))
            )
    return rng.choice(options) if options else None


def _replace_leaf(tree: Node, old: Leaf, new: Leaf) -> Node:
    return map_leaves(tree, lambda leaf: new if leaf == old else leaf)


def _clauses_of(draft: Draft) -> list[tuple[int, Clause]]:
    """List the clauses that state an amount, each with the index of its statement."""
    numbered = enumerate(draft.statements)
    return [(index, clause) for index, statement in numbered for clause in clauses_in(statement)]


def _random_number_like(value: Fraction, rng: random.Random) -> Fraction:
    """Draw a number of about the size of `value`, with no more decimal places."""
    unit = Fraction(1, 10 ** (decimal_places(value) or 0))
    steps = int(abs(value) / unit)
    return unit * rng.randint(max(2, steps // 3), max(12, 2 * steps))
