"""The edits of a draft. Each gives None where the text does not allow it."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from mwpsolver.equations.canonical import isolate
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
from mwpsolver.problems.augmentation.draft import Draft
from mwpsolver.problems.languages.english import sentences
from mwpsolver.problems.languages.english.sentences import Clause, clauses_in


def reorder(draft: Draft, rng: random.Random) -> Draft | None:
    """Swap two members of a list, or two sentences, or put the question before its last one."""
    statements, options = list(draft.statements), []
    for at, statement in enumerate(statements):
        before, after = statements[:at], statements[at + 1 :]
        if swapped := sentences.with_list_swapped(statement):
            options.append(replace(draft, statements=(*before, swapped, *after)))
        if after and sentences.can_swap(statement, after[0]):
            options.append(replace(draft, statements=(*before, after[0], statement, *after[1:])))
    if not options and (question := sentences.with_condition(draft.question, statements[-1])):
        options.append(replace(draft, statements=draft.statements[:-1], question=question))
    return rng.choice(options) if options else None


def distract(draft: Draft, rng: random.Random) -> Draft | None:
    """Say of another thing, or of another person, what the text says of one that is asked about."""
    statements, text, options = draft.statements, " ".join([*draft.statements, draft.question]), []
    for at, statement in enumerate(statements):
        for clause in clauses_in(statement):
            value = _number_like(draft.values[clause.slot], rng)
            if value in draft.values:
                continue
            larger, mark = draft.with_number(value)
            options += [
                replace(larger, statements=(*statements[:at], *told, *statements[at + 1 :]))
                for told in sentences.with_an_aside(clause, mark, draft.question, text, rng)
            ]
    return rng.choice(options) if options else None


def ask_for_a_given(draft: Draft, rng: random.Random) -> Draft | None:
    """State the answer, and ask for one of the numbers that led to it."""
    expression, solution = isolate(draft.template), try_solve(fill(draft.template, draft.values))
    places = map(decimal_places, draft.values)
    is_plain = solution[0] > 0 and decimal_places(solution[0]) in {0, *places} - {None}
    if expression is None or not is_plain or any(map(sentences.is_vague, draft.statements)):
        return None
    answered, mark = draft.with_number(solution[0])
    if not (answer := sentences.as_statement(draft.question, mark)):
        return None
    options = []
    for at, clause in _clauses_of(draft):
        hidden = Slot(clause.slot)
        is_unclear = any(sentences.reads_as_the_same(clause, told) for told in clauses_in(answer))
        if is_unclear or list(walk(expression)).count(hidden) != 1:
            continue
        unknown = _replaced(expression, hidden, X)
        if inverse := isolate(Operation("=", unknown, Slot(len(draft.numbers)))):
            before, after = draft.statements[:at], draft.statements[at + 1 :]
            statements = (*before, clause.without_its_number(), *after, answer)
            template = Operation("=", X, inverse)
            options.append(Draft(statements, clause.as_question(), answered.numbers, template))
    return rng.choice(options) if options else None


def ask_for_a_difference(draft: Draft, rng: random.Random) -> Draft | None:
    """Ask by how much one stated amount passes another."""
    options, values = [], draft.values
    for (_, one), (_, other) in combinations(_clauses_of(draft), 2):
        larger, smaller = sorted((one, other), key=lambda clause: -values[clause.slot])
        question = sentences.comparison(larger, smaller)
        if question and values[larger.slot] != values[smaller.slot]:
            difference = Operation("-", Slot(larger.slot), Slot(smaller.slot))
            options.append(
                replace(draft, question=question, template=Operation("=", X, difference))
            )
    return rng.choice(options) if options else None


def _replaced(tree: Node, old: Leaf, new: Leaf) -> Node:
    return map_leaves(tree, lambda leaf: new if leaf == old else leaf)


def _clauses_of(draft: Draft) -> list[tuple[int, Clause]]:
    """With the place of each one's statement."""
    numbered = enumerate(draft.statements)
    return [(at, clause) for at, statement in numbered for clause in clauses_in(statement)]


def _number_like(value: Fraction, rng: random.Random) -> Fraction:
    """Of about the same size, and with as many decimals."""
    unit = Fraction(1, 10 ** (decimal_places(value) or 0))
    steps = int(abs(value) / unit)
    return unit * rng.randint(max(2, steps // 3), max(12, 2 * steps))
