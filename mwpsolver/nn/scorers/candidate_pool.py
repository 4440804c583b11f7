"""Turn proposed equations, from whichever source, into the batches that the tree scorer takes.

Each problem has a `CandidatePool`, which solves templates and removes duplicates. It hands out
`CandidateGroup`s, and `collate_candidates` joins those of several problems in a `CandidateBatch`.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
A forest holds the trees of several equations as arrays, with equal subtrees stored once.

An operand is a number of the text, or a constant that the text implies, as "dozen" implies 12.
The scorer's table of input vectors has a row for each of its symbols, and then a row for each
operand of each problem.
"""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.features import FEATURES, UNUSED, Shape, ValueFeatures, shape_of
from mwpsolver.candidates.spelling import standard_spelling
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, X, shared, unknowns
from mwpsolver.nn.padding import NEVER, pad
from mwpsolver.nn.scorers.equation_encoders import EquationEncoder, SymbolTable
from mwpsolver.nn.trees.forest import Forest, Schedule, make_schedule, merge
from mwpsolver.problems.problem import Problem


class Candidate(NamedTuple):
    """An equation that has been solved for one problem, with all that the scorer needs of it."""

    number: int
    """Identifies it within its pool. `id` would not survive DDP, which copies named tuples."""
    template: Node
    """The equation as it was first proposed. A solution shows this."""
    spelling: Node
    """The equation as the scorer reads it."""
    answer: Values
    """The values of its unknowns, sorted, so that equal answers compare equal."""
    right: bool
    """Whether that is the labelled answer. It is false for a problem without labels."""
    features: bytes
    """[feature]: facts about its value, such as being whole or negative."""
    roles: bytes
    """[operand]: the role that each operand plays in it, such as divisor. Unused operands
    at the end may be left out."""


class CandidateGroup(NamedTuple):
    """Some of one problem's candidates, with a forest for each cell of the equation encoder."""

    candidates: list[Candidate]
    forests: list[Forest]

    def only(self, chosen: Sequence[int]) -> "CandidateGroup":
        """Return the group of just the candidates at the indices `chosen`."""
        forests = [Forest(forest.nodes, forest.roots[chosen]) for forest in self.forests]
        return CandidateGroup([self.candidates[at] for at in chosen], forests)


class CandidatePool:
    """Makes one problem's candidates from templates, and solves each template only once.

    Args:
        problem: Its numbers fill the templates' slots, and its answer, if any, labels them.
        implied: The constants that its text implies. They are operands after its numbers.
        symbols: The scorer's vocabulary.
        encoder: Lays the candidates out as forests.
        one_spelling: Whether templates with the same standard spelling, such as `a+b` and
            `x-a=b`, are one candidate.
    """

    def __init__(
        self,
        problem: Problem,
        implied: Sequence[Implied],
        symbols: SymbolTable,
        encoder: EquationEncoder,
        one_spelling: bool,
    ) -> None:
        self._one_spelling = one_spelling
        self.problem, self.symbols, self._encoder = problem, symbols, encoder
        leaves: list[Leaf] = [Slot(index) for index in range(len(problem.quantities))]
        leaves += [Number(constant.value) for constant in implied]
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
        """Make a group of candidates, without duplicates, in the order of the templates.

        Args:
            templates: The proposed equations. Any that has no solution is left out.
            beside: An earlier group from this pool, whose candidates are left out too.
        """
        solved = filter(None, map(self.solve, templates))
        distinct = {candidate.number: candidate for candidate in solved}
        for candidate in beside.candidates if beside else ():
            distinct.pop(candidate.number, None)
        trees = [candidate.spelling for candidate in distinct.values()]
        return CandidateGroup(list(distinct.values()), self._encoder.forests(trees, self._row_of))

    def cache_key(self) -> object:
        """Give all that decides its groups besides their templates, as values for `digest`."""
        layout = self._one_spelling, self._encoder.layout, self.symbols.checksum
        answer = self.problem.answer and astuple(self.problem.answer)  # its `repr` is not all of it
        return self.problem, answer, list(self._operands), layout

    def solve(self, template: Node) -> Candidate | None:
        """Return the template's candidate, or None if it has no solution for this problem."""
        template, spelling, shape = _forms_of(template, self._one_spelling)
        if spelling not in self._solved:
            self._solved[spelling] = self._new_candidate(template, spelling, shape)
        return self._solved[spelling]

    def _new_candidate(self, template: Node, spelling: Node, shape: Shape) -> Candidate | None:
        answer = tuple(sorted(self.problem.solution_of(template)))
        if not answer:
            return None
        roles = shape.slot_roles
        if shape.has_constant:
            roles = bytes([shape.roles.get(operand, UNUSED) for operand in self._operands])
        right = self.problem.answer is not None and self.problem.answer.matches(answer)
        features = self._value_features(shape, answer)
        return Candidate(len(self._solved), template, spelling, answer, right, features, roles)

    def _row_of(self, symbol: Leaf | str) -> int:
        """Find a symbol's row in the input table, where the operands follow the vocabulary."""
        at = None if isinstance(symbol, str) else self._operands.get(symbol)
        return self.symbols.row_of(symbol) if at is None else len(self.symbols) + at


@lru_cache(maxsize=1 << 16)
def _forms_of(template: Node, one_spelling: bool) -> tuple[Node, Node, Shape]:
    """Give a template as a solution shows it and as the scorer reads it, and the latter's shape."""
    shown = _without_x(template)
    spelling = shared(standard_spelling(template) if one_spelling else shown)
    return shown, spelling, shape_of(spelling)


def _without_x(template: Node) -> Node:
    """Turn `x=a+b` into `a+b`, as candidate sources write it. Other equations stay as they are."""
    if isinstance(template, Operation) and (template.operator, template.left) == ("=", X):
        return template if unknowns(template.right) else template.right
    return template


class CandidateBatch(NamedTuple):
    """The candidates of several problems. The axis `candidate` runs over them all, in order."""

    candidates: tuple[list[Candidate], ...]
    """Each problem's candidates."""
    schedules: list[Schedule]
    """Their trees, once for each cell of the equation encoder."""
    operand_tokens: Tensor
    """[problem, operand]: the token whose state represents the operand."""
    operand_symbols: Tensor
    """[problem, operand]: its row in the scorer's vocabulary."""
    members: Tensor
    """[problem, most candidates]: true for a candidate, and false for padding."""
    owners: Tensor
    """[candidate]: its problem."""
    right: Tensor
    """[candidate]: whether it reaches the labelled answer."""
    roles: Tensor
    """[candidate, operand]: as in `Candidate`."""
    features: Tensor
    """[candidate, feature]: as in `Candidate`."""

    def by_problem(self, values: Tensor, padding: float = NEVER) -> Tensor:
        """Arrange `values` [candidate] as [problem, most candidates], filled up with `padding`."""
        return values.new_full(self.members.shape, padding).masked_scatter(self.members, values)


def collate_candidates(
    pools: Sequence[CandidatePool], groups: Sequence[Sequence[CandidateGroup]]
) -> CandidateBatch:
    """Join the candidates of several problems in one batch.

    Args:
        pools: Each problem's pool.
        groups: For each problem, one or more groups from its pool.
    """
    by_problem = tuple([one for group in own for one in group.candidates] for own in groups)
    flat = [candidate for candidates in by_problem for candidate in candidates]
    counts = np.array(list(map(len, by_problem)))
    tokens = pad([pool.operand_tokens for pool in pools], -1)
    # Padding repeats an operand, so that it never makes the encoder read further.
    tokens = np.where(tokens < 0, tokens[:, :1].clip(min=0), tokens)
    roles = _table([candidate.roles for candidate in flat], tokens.shape[1]).astype(np.int64)
    features = _table([candidate.features for candidate in flat], FEATURES).astype(bool)
    forests = merged_forests(groups, tokens.shape[1], len(pools[0].symbols))
    return CandidateBatch(
        candidates=by_problem,
        schedules=list(map(make_schedule, forests)),
        operand_tokens=torch.from_numpy(tokens),
        operand_symbols=torch.from_numpy(pad([pool.operand_symbols for pool in pools])),
        members=torch.from_numpy(np.arange(counts.max()) < counts[:, None]),
        owners=torch.from_numpy(np.repeat(np.arange(len(by_problem)), counts)),
        right=torch.from_numpy(np.array([candidate.right for candidate in flat], bool)),
        roles=torch.from_numpy(roles),
        features=torch.from_numpy(features),
    )


def _table(rows: Sequence[bytes], width: int) -> NDArray[np.uint8]:
    """Stack rows of bytes as [row, width]. Short rows are filled up with 0, which is `UNUSED`."""
    return np.array(rows, f"S{width}").view(np.uint8).reshape(len(rows), width)


def merged_forests(
    groups: Sequence[Sequence[CandidateGroup]], operands: int, symbols: int
) -> list[Forest]:
    """Join the forests of a batch into one for each cell of the equation encoder.

    Args:
        groups: Each problem's groups of candidates.
        operands: How many rows of the input table each problem has, padding included.
        symbols: How many rows the vocabulary has, at the top of that table.
    """
    offsets = [operands * problem for problem, own in enumerate(groups) for _ in own]
    by_cell = zip(*(group.forests for own in groups for group in own), strict=True)
    return [merge(forests, offsets, symbols) for forests in by_cell]
