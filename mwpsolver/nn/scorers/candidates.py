"""Candidate equations, from whichever source, in the form that the tree scorer takes.

An operand is a quantity, or a constant that the text implies. The scorer's table of inputs has a
row for each of its symbols, and then the operands of each problem.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.features import FEATURES, ValueFeatures, shape_of
from mwpsolver.candidates.roles import UNUSED
from mwpsolver.candidates.spelling import standard_spelling
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, X, unknowns
from mwpsolver.nn.padding import NEVER, pad
from mwpsolver.nn.scorers.equation_encoders import EquationEncoder
from mwpsolver.nn.scorers.symbols import SymbolTable
from mwpsolver.nn.trees.forest import Forest, Schedule, merge, schedule
from mwpsolver.problems.problem import Problem


class Candidate(NamedTuple):
    template: Node
    """As it was first proposed. A solution shows this."""
    spelling: Node
    """As the scorer reads it."""
    answer: Values
    """Sorted, so that equal answers compare equal."""
    right: bool
    features: NDArray[np.bool_]
    roles: NDArray[np.int64]
    """[operand]: the role that it plays, or `UNUSED`."""


class CandidateGroup(NamedTuple):
    """Some of one problem's candidates, with a forest for each cell of the equation encoder."""

    candidates: list[Candidate]
    forests: list[Forest]

    def only(self, chosen: Sequence[int]) -> "CandidateGroup":
        forests = [Forest(forest.nodes, forest.roots[chosen]) for forest in self.forests]
        return CandidateGroup([self.candidates[at] for at in chosen], forests)


class CandidatePool:
    """One problem's operands. It solves each template once.

    With `one_spelling`, templates that have the same standard spelling are one candidate.
    """

    def __init__(
        self,
        problem: Problem,
        implied: Sequence[Implied],
        symbols: SymbolTable,
        encoder: EquationEncoder,
        one_spelling: bool,
    ) -> None:
        self._spell = standard_spelling if one_spelling else _bare
        self.problem, self.symbols, self._encoder = problem, symbols, encoder
        leaves: list[Leaf] = [
            *map(Slot, range(len(problem.quantities))),
            *(Number(constant.value) for constant in implied),
        ]
        self._operands = {leaf: at for at, leaf in enumerate(leaves)}
        tokens = [quantity.position for quantity in problem.quantities]
        tokens += [constant.tokens[-1] for constant in implied]
        self.operand_tokens = np.array(tokens, np.int64)
        self.operand_symbols = np.array(list(map(symbols.row_of, leaves)), np.int64)
        self._value_features = ValueFeatures(problem)
        self._solved: dict[Node, Candidate | None] = {}

    def group(
        self, templates: Iterable[Node], beside: CandidateGroup | None = None
    ) -> CandidateGroup:
        """Those of the templates that can be solved, and that the group `beside` lacks."""
        solved = filter(None, map(self.solve, templates))
        distinct = {id(candidate): candidate for candidate in solved}  # a tree is slow to hash
        for candidate in beside.candidates if beside else ():
            distinct.pop(id(candidate), None)
        trees = [candidate.spelling for candidate in distinct.values()]
        return CandidateGroup(list(distinct.values()), self._encoder.forests(trees, self._row_of))

    def solve(self, template: Node) -> Candidate | None:
        spelling = self._spell(template)
        if spelling not in self._solved:
            self._solved[spelling] = self._candidate(_bare(template), spelling)
        return self._solved[spelling]

    def _candidate(self, template: Node, spelling: Node) -> Candidate | None:
        answer = tuple(sorted(self.problem.solution_of(template)))
        if not answer:
            return None
        shape = shape_of(spelling)
        roles = np.array([shape.roles.get(operand, UNUSED) for operand in self._operands], np.int64)
        right = self.problem.answer is not None and self.problem.answer.matches(answer)
        features = np.array(self._value_features(shape, answer), bool)
        return Candidate(template, spelling, answer, right, features, roles)

    def _row_of(self, symbol: Leaf | str) -> int:
        at = None if isinstance(symbol, str) else self._operands.get(symbol)
        return self.symbols.row_of(symbol) if at is None else len(self.symbols) + at


def _bare(template: Node) -> Node:
    """`x=a+b` as `a+b`, the form that the search gives."""
    if isinstance(template, Operation) and (template.operator, template.left) == ("=", X):
        return template if unknowns(template.right) else template.right
    return template


class CandidateBatch(NamedTuple):
    candidates: tuple[list[Candidate], ...]
    """Those of each problem."""
    plans: list[Schedule]
    operand_tokens: Tensor
    """[problem, operand]: the token that it is read at."""
    operand_symbols: Tensor
    """[problem, operand]"""
    members: Tensor
    """[problem, most candidates]: true as many times as the problem has candidates."""
    owners: Tensor
    """[candidate]: its problem."""
    right: Tensor
    """[candidate]: whether it reaches the labelled answer."""
    roles: Tensor
    """[candidate, operand]"""
    features: Tensor
    """[candidate, feature]"""

    def by_problem(self, values: Tensor, padding: float = NEVER) -> Tensor:
        """[candidate] -> [problem, most candidates]"""
        return values.new_full(self.members.shape, padding).masked_scatter(self.members, values)


def collate_candidates(
    pools: Sequence[CandidatePool], groups: Sequence[Sequence[CandidateGroup]]
) -> CandidateBatch:
    """One batch of each problem's groups."""
    lists = tuple([one for group in own for one in group.candidates] for own in groups)
    flat = [candidate for candidates in lists for candidate in candidates]
    counts = np.array(list(map(len, lists)))
    tokens = pad([pool.operand_tokens for pool in pools], -1)
    # Padding repeats an operand, so that it never makes the encoder read further.
    tokens = np.where(tokens < 0, tokens[:, :1].clip(min=0), tokens)
    # The first row of padding gives the full width, also when there is no candidate.
    full_width = np.zeros(tokens.shape[1], np.int64)
    roles = pad([full_width, *(candidate.roles for candidate in flat)], UNUSED)[1:]
    arrays = (
        tokens,
        pad([pool.operand_symbols for pool in pools]),
        np.arange(counts.max()) < counts[:, None],
        np.repeat(np.arange(len(lists)), counts),
        np.array([candidate.right for candidate in flat], bool),
        roles,
        np.array([candidate.features for candidate in flat], bool).reshape(-1, FEATURES),
    )
    forests = merged_forests(groups, tokens.shape[1], len(pools[0].symbols))
    return CandidateBatch(lists, list(map(schedule, forests)), *map(torch.from_numpy, arrays))


def merged_forests(
    groups: Sequence[Sequence[CandidateGroup]], operands: int, symbols: int
) -> list[Forest]:
    """For each cell, one forest whose leaves point into the batch's [problem * operand]."""
    offsets = [operands * problem for problem, own in enumerate(groups) for _ in own]
    by_cell = zip(*(group.forests for own in groups for group in own), strict=True)
    return [merge(forests, offsets, symbols) for forests in by_cell]
