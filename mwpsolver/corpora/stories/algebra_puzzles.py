"""Puzzles about one number, from a grammar of phrases, and puzzles about consecutive numbers."""

import re
from collections.abc import Mapping
from typing import Any

from mwpsolver.corpora.generated.sampling import BadDraw
from mwpsolver.corpora.generated.schemas import lines
from mwpsolver.corpora.stories.algebra_draft import Draft, entries, formula
from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.tree import Operation, X, walk
from mwpsolver.problems.problem import Problem

_RULE = re.compile(r"[A-Z]{2,}")
_MOST_NUMBERS = 5


def number_puzzle(scene: Mapping[str, Any], draft: Draft) -> list[Problem]:
    """Write one puzzle, such as "5 less than twice a number is 31. Find the number".

    Args:
        scene: Its `rules` are a grammar that gives a formula and its wording together.
        draft: The story so far, which gains the puzzle's numbers.
    """
    numbers: list[str] = []

    def derive(rule: str) -> tuple[str, str]:
        """Draw a line of a rule, give its numbers new names, and derive the rules inside it."""
        written, text = draft.rng.pick(entries(scene["rules"][rule]))
        for letter in dict.fromkeys(re.findall(r"\b[a-w]\b", written)):
            numbers.append(name := f"{letter}{len(numbers)}")
            draft.spans[name] = draft.spans[letter]
            written = re.sub(rf"\b{letter}\b", name, written)
            text = text.replace(f"{{{letter}}}", f"{{{name}}}")
        if len(numbers) > _MOST_NUMBERS:
            raise BadDraw("the puzzle is too long")
        for inner in _RULE.findall(written):
            part, words = derive(inner)
            written, text = written.replace(inner, f"({part})"), text.replace(inner, words)
        return written, text

    written, text = derive("PUZZLE")
    equation = formula(written)
    draft.draw_numbers([equation])
    _, *nodes = walk(equation)
    if nodes.count(X) > 2 and len(numbers) > 3:
        raise BadDraw("the puzzle is hard to follow")
    steps = (node for node in nodes if isinstance(node, Operation))
    if any(evaluate(step, draft.quantities.values) % 1 for step in steps):
        raise BadDraw("a step has no whole result")
    return [draft.problem([draft.expand(text)], draft.expand("@question"), equation)]


def consecutive_numbers(scene: Mapping[str, Any], draft: Draft) -> list[Problem]:
    """Write problems that ask for different members of a run of consecutive numbers.

    Args:
        scene: In its `facts`, ALL is the run's sum, and FIRST and LAST are members.
        draft: The story so far. Its words give the run's `step` and the `parity` of its members.
    """
    rng, step = draft.rng, int(draft.words["step"])
    count = rng.weighted((2, 3, 4, 5), (3, 6, 2, 1))
    written, text = rng.pick(entries(scene["facts"]))
    places = dict(entries(scene["members"][count]))
    draft.words["count"] = rng.pick([lines(scene["counts"])[count - 2]] * 4 + [str(count)])
    draft.phrases |= {"first": places["0"], "last": places[str(count - 1)]}

    def equation(asked: int) -> str:
        """Write the fact with x as the member at `asked`."""
        offsets = [(place - asked) * step for place in range(count)]
        members = [f"(x{offset:+})" if offset else "x" for offset in offsets]
        parts = {"ALL": "+".join(members), "FIRST": members[0], "LAST": members[-1]}
        return _RULE.sub(lambda name: parts[name[0]], written)

    draft.draw_numbers([formula(equation(0))])
    if draft.words["parity"] not in ("any", str(draft.quantities["x"] % 2)):
        raise BadDraw("the numbers are not as even or odd as the text says")
    clause = draft.expand(text)
    return [
        draft.problem([clause], draft.expand(f"@find {places[at]}"), formula(equation(int(at))))
        for at in rng.sample(list(places), rng.pick((1, 1, 2)))
    ]
