"""One problem's candidates, from whichever source, in the form that the judge takes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.features import FEATURES, value_features
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, X, unknowns, walk
from mwpsolver.nn.judge import Docket, Judge
from mwpsolver.nn.text import pad
from mwpsolver.nn.trees.forest import Forest, merge, schedule
from mwpsolver.problems.problem import Problem


class Candidate(NamedTuple):
    template: Node
    answer: Values
    """Sorted, so that equal answers compare equal."""
    right: bool
    features: NDArray[np.bool_]
    uses: NDArray[np.bool_]
    """[operand]"""


class Group(NamedTuple):
    candidates: list[Candidate]
    forest: Forest


class Pool:
    """Holds the `fixed` candidates, which do not change in training, and solves others once."""

    def __init__(
        self, problem: Problem, implied: Sequence[Implied], fixed: Iterable[Node], judge: Judge
    ) -> None:
        self.problem, self._judge = problem, judge
        leaves: list[Leaf] = [
            *map(Slot, range(len(problem.quantities))),
            *(Number(it.value) for it in implied),
        ]
        self._operands: dict[object, int] = {leaf: at for at, leaf in enumerate(leaves)}
        tokens = [it.position for it in problem.quantities] + [it.tokens[-1] for it in implied]
        self.operand_tokens = np.array(tokens, np.int64)
        self.operand_symbols = np.array(list(map(judge.row_of, leaves)), np.int64)
        self._solved: dict[Node, Candidate | None] = {}
        self._taken: set[Node] = set()
        self.fixed = self.group(fixed)
        self._taken = {it.template for it in self.fixed.candidates}

    def group(self, templates: Iterable[Node]) -> Group:
        """Those of the templates that can be solved, and are not among the fixed ones."""
        new = [it for it in dict.fromkeys(map(bare, templates)) if it not in self._taken]
        candidates = list(filter(None, map(self.solve, new)))
        trees = [it.template for it in candidates]
        return Group(candidates, self._judge.encoder.forests(trees, self._row_of)[0])

    def solve(self, template: Node) -> Candidate | None:
        template = bare(template)
        if template not in self._solved:
            answer = self.problem.solution_of(template)
            self._solved[template] = self._candidate(template, answer) if answer else None
        return self._solved[template]

    def _candidate(self, template: Node, answer: Values) -> Candidate:
        uses = np.zeros(len(self._operands), bool)
        leaves = (it for it in walk(template) if not isinstance(it, Operation))
        uses[[self._operands[it] for it in leaves if it in self._operands]] = True
        right = self.problem.answer is not None and self.problem.answer.matches(answer)
        features = np.array(value_features(self.problem, template, answer), bool)
        return Candidate(template, tuple(sorted(answer)), right, features, uses)

    def _row_of(self, symbol: Leaf | str) -> int:
        at = self._operands.get(symbol)
        return self._judge.row_of(symbol) if at is None else len(self._judge.symbols) + at


def bare(template: Node) -> Node:
    """`x=a+b` as `a+b`, the form that the search gives."""
    if isinstance(template, Operation) and (template.operator, template.left) == ("=", X):
        return template if unknowns(template.right) else template.right
    return template


def docket_of(
    pools: Sequence[Pool], added: Sequence[Group], judge: Judge
) -> tuple[list[list[Candidate]], Docket]:
    """Each problem's fixed and added candidates, and all of them as one batch."""
    pairs = [(pool.fixed, more) for pool, more in zip(pools, added, strict=True)]
    lists = [fixed.candidates + more.candidates for fixed, more in pairs]
    flat = [candidate for candidates in lists for candidate in candidates]
    tokens = pad([pool.operand_tokens for pool in pools])
    offsets = [tokens.shape[1] * (at // 2) for at in range(2 * len(pools))]
    forest = merge([it.forest for pair in pairs for it in pair], offsets, len(judge.symbols))
    # The first row of padding gives the full width, also when there is no candidate.
    uses = pad([np.zeros(tokens.shape[1], bool), *(it.uses for it in flat)])[1:]
    arrays = (
        tokens,
        pad([pool.operand_symbols for pool in pools]),
        np.repeat(np.arange(len(lists)), list(map(len, lists))),
        uses.astype(np.float32),
        np.array([it.features for it in flat], np.float32).reshape(-1, FEATURES),
    )
    return lists, Docket(schedule(forest), *map(torch.from_numpy, arrays))
