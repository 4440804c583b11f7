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
    original = Draft.of(problem)
    if original is None:
        return []
    rng = random.Random(problem.text)
    questions = [original, ask_for_a_given(original, rng), ask_for_a_difference(original, rng)]
    variants = []
    for number, draft in enumerate(filter(None, questions)):
        # New questions are retold too, or a spare number would tell which question comes.
        chance = 0.8 if draft is original else 0.35
        for edit in (distract, reorder):
            draft = (rng.random() < chance and edit(draft, rng)) or draft
        if draft is not original:
            variants.append(draft.finish(f"{problem.id}/variant{number}"))
    return list(filter(None, variants))
