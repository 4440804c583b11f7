"""More training problems, each made from one that is there by moving and reusing its words."""

import random

from mwpsolver.problems.augmentation.draft import Draft
from mwpsolver.problems.augmentation.edits import (
    ask_for_a_difference,
    ask_for_a_given,
    distract,
    reorder,
)
from mwpsolver.problems.problem import Problem


def variants_of(problem: Problem) -> list[Problem]:
    """The same question told another way, and up to two other questions, where the text allows.

    They depend on the problem alone, so that folds and seeds share their cached features.
    """
    draft = Draft.of(problem)
    if draft is None:
        return []
    rng = random.Random(problem.text)
    questions = [draft, ask_for_a_given(draft, rng), ask_for_a_difference(draft, rng)]
    variants = []
    for number, asked in enumerate(filter(None, questions)):
        # New questions are retold too, or a spare number would tell which question comes.
        chance = 0.8 if asked is draft else 0.35
        told = asked
        for edit in (distract, reorder):
            told = (rng.random() < chance and edit(told, rng)) or told
        if told is not draft:
            variants.append(told.finish(f"{problem.id}/variant{number}"))
    return list(filter(None, variants))
