"""Stories of beginning algebra: two unknowns, fees and plans, prices before tax, number puzzles.

A story is drawn from a scene of `wording/algebra.yaml`. A scene has sets of relations to choose
from, and the words in which any of them is told there.
"""

import random
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom, retry
from mwpsolver.corpora.generated.schemas import lines
from mwpsolver.corpora.stories.algebra_draft import PLACEHOLDER, Draft, entries, formula, wording
from mwpsolver.corpora.stories.algebra_puzzles import consecutive_numbers, number_puzzle
from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.tree import (
    Node,
    Operation,
    Unknown,
    equations_of,
    system_of,
    unknowns,
)
from mwpsolver.problems.problem import Problem

Scene = Mapping[str, Any]

_TWIN_CHANCE, _ASIDE_CHANCE = 0.11, 0.15
_ASK_ONE = "X: @ask.X"
_FORMULA = re.compile(r"(?!\(\w+:)(\S+): ")  # "a+b=t: ", but not the "(key: " of a first mention
_SIDE = re.compile(r"\{([ab])1?\}")


class _Clause(NamedTuple):
    """A statement, with the equations that it gives."""

    text: str
    equations: Sequence[Node] = ()


def algebra(rng: random.Random) -> list[Problem]:
    """Write one to three problems of one story, which ask for different unknowns.

    Args:
        rng: Makes all the random choices.

    Returns:
        Problems without ids, whose `kind` is `algebra` or `number`. The last may be a twin of kind
        `no answer`, which lacks a needed statement.
    """
    stable = StableRandom(str(rng.random()))
    scenes = list(wording()["scenes"].values())
    scene = stable.weighted(scenes, (scene["weight"] for scene in scenes))
    write = _WRITERS[scene.get("form", "two unknowns")]
    return retry(lambda: write(scene, Draft.begin(scene, stable)), 500)


def _two_unknowns(scene: Scene, draft: Draft) -> list[Problem]:
    """Tell two relations between the unknowns `a` and `b`, and ask about them."""
    rng, relations = draft.rng, wording()["relations"] | scene.get("relations", {})
    groups = [rng.pick(names.split()) for names in rng.pick(lines(scene["facts"])).split(" & ")]
    facts = []
    for group in groups:
        written, text = _oriented(relations[group], draft)
        facts.append(_Clause(text, equations_of(formula(written))))
    conditions = [*wording()["require"], *scene.get("require", ())]
    draft.draw_numbers([one for fact in facts for one in fact.equations], conditions)
    if draft.quantities["a"] == draft.quantities["b"]:
        raise BadDraw("it would not matter which unknown is asked")
    needed = {name.name for fact in facts for one in fact.equations for name in unknowns(one)}
    given = [_oriented(block, draft)[1] for block in scene.get("given", ())]
    given = [text for text in given if needed & _numbers_in(text, draft)]
    body = facts if scene.get("in_order") else rng.shuffled(facts)
    at = 0 if rng.chance(0.6) else rng.below(len(body) + 1)
    body = [*body[:at], *map(_Clause, given), *body[at:]]
    clauses = [_Clause(_oriented(scene["open"], draft)[1]), *_with_aside(body, scene, draft)]
    texts = [clause.text for clause in clauses]
    equations = [one for clause in clauses for one in clause.equations]
    first = Unknown(next(iter(_SIDE.findall(" ".join(texts))), "a"))

    problems = []
    for asked, question in _questions(scene, draft).items():
        system = _in_order(system_of([*equations, formula(asked)]), first)
        problems.append(problem := draft.problem(texts, question, system))
        value = evaluate(formula(asked), draft.quantities.values)
        if asked not in ("a", "b") and value in problem.values:
            raise BadDraw("the text may state what is asked")
    if rng.chance(_TWIN_CHANCE):
        # Everyone knows a number with a single value, such as a cow's legs, without being told.
        unguessable = {name for name in needed if draft.spans[name].size > 1}
        telling = [text for text in texts if unguessable & _numbers_in(text, draft)]
        if len(telling) > 1:
            texts.remove(rng.pick(telling))
            problems[2:] = [draft.problem(texts, _oriented(_ASK_ONE, draft)[1], None)]
    return problems


def _oriented(block: str, draft: Draft) -> tuple[str, str]:
    """Draw a line of a block, with `a` and `b` in either order for its X and Y.

    Returns:
        Its formula, which is empty if it has none, and its expanded text.
    """
    line = draft.expand(draft.rng.pick(lines(block)))
    sides = dict(zip("XY", draft.rng.shuffled("ab"), strict=True))
    line = re.sub(r"\b[XY](?=[p1]?\b)", lambda side: sides[side[0]], line)
    start = _FORMULA.match(line)
    return (start[1], line[start.end() :]) if start else ("", line.removeprefix("-"))


def _numbers_in(text: str, draft: Draft) -> set[str]:
    return set(PLACEHOLDER.findall(text)) - draft.words.keys()


def _with_aside(clauses: list[_Clause], scene: Scene, draft: Draft) -> list[_Clause]:
    """Sometimes put a statement that the answer does not need among the clauses."""
    if "aside" not in scene or not draft.rng.chance(_ASIDE_CHANCE):
        return clauses
    at = 1 + draft.rng.below(len(clauses))
    return [*clauses[:at], _Clause(_oriented(scene["aside"], draft)[1]), *clauses[at:]]


def _questions(scene: Scene, draft: Draft) -> dict[str, str]:
    """Draw up to three questions, by the formula of what they ask. Most ask for `a` or `b`."""
    asks_more = "ask" in scene and draft.rng.chance(0.25)
    blocks = [*[_ASK_ONE] * draft.rng.pick((1, 2, 3)), *[scene.get("ask", "")] * asks_more]
    return dict(_oriented(block, draft) for block in blocks)


def _in_order(tree: Node, first: Unknown) -> Node:
    """Turn each sum of the two unknowns so that the one that the text names `first` leads."""
    if not isinstance(tree, Operation):
        return tree
    left, right = _in_order(tree.left, first), _in_order(tree.right, first)
    on_left, on_right = ({Unknown("a"), Unknown("b")} & {*unknowns(it)} for it in (left, right))
    if tree.operator == "+" and on_right == {first} and on_left and first not in on_left:
        left, right = right, left
    return Operation(tree.operator, left, right)


def _one_unknown(scene: Scene, draft: Draft) -> list[Problem]:
    """Tell the quantities of one formula but for one, and ask for that."""
    rng, equation = draft.rng, formula(scene["formula"])
    draft.draw_numbers([equation], scene.get("require", ()))
    opening, *others = scene["given"]
    statements = [
        [draft.expand(line) for line in rng.shuffled(lines(block))]
        for block in (opening, *rng.shuffled(others))
    ]

    def clauses_without(hidden: set[str]) -> list[str]:
        """Word each statement so that it gives all its numbers but the `hidden`, or drop it."""
        clauses = []
        for options in statements:
            wanted = _numbers_in(" ".join(options), draft) - hidden
            fitting = (text for text in options if _numbers_in(text, draft) == wanted)
            clauses.append(_Clause(next(fitting, "")))
        return [clause.text for clause in _with_aside(clauses, scene, draft)]

    problems = []
    questions = dict(rng.pick(entries(scene["ask"])) for _ in range(rng.pick((1, 2, 3))))
    for asked, question in questions.items():
        in_x = formula(re.sub(rf"\b{asked}\b", "x", scene["formula"]))
        problems.append(draft.problem(clauses_without({asked}), draft.expand(question), in_x))
    if rng.chance(_TWIN_CHANCE):
        missing = rng.pick([name.name for name in unknowns(equation) if name.name != asked])
        clauses = clauses_without({asked, missing})
        if clauses[0]:  # the opening says what the story is about
            problems[2:] = [draft.problem(clauses, draft.expand(question), None)]
    return problems


_WRITERS = {
    "two unknowns": _two_unknowns,
    "one unknown": _one_unknown,
    "puzzle": number_puzzle,
    "consecutive": consecutive_numbers,
}
