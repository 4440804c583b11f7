"""The goal-driven tree decoder, GTS (Xie and Sun 2019).

A goal attends to the text and is met by a leaf, or split by an operator into two goals. The right
one also reads the finished left subtree.
"""

from collections import defaultdict
from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.base import NO_TARGET, Decoder, cross_entropy
from mwpsolver.nn.decoders.beam import beam_search
from mwpsolver.nn.decoders.grammar import END, PrefixGrammar
from mwpsolver.nn.dropout import Dropout
from mwpsolver.nn.encoders.text import TextBatch, at_quantities
from mwpsolver.nn.padding import max_over_tokens
from mwpsolver.nn.scorers.symbols import name_of


class _Memory(NamedTuple):
    states: Tensor
    """[problem, token, size]"""
    keys: Tensor
    """[problem, token, size]"""
    mask: Tensor
    """[problem, token]"""
    symbols: Tensor
    """[problem, symbol, size]: a slot is its quantity's state. Up to the batch's last slot."""
    symbol_keys: Tensor
    """[problem, symbol, size]"""
    missing: Tensor
    """[problem, symbol]: the slots that the problem has no number for."""
    root: Tensor
    """[problem, size]: the first goal."""


class _Stack(NamedTuple):
    """A beam's operators that still lack a subtree, and the goal that it last worked on."""

    goal: Tensor
    """[row, 2 * size], with its context."""
    frames: Tensor
    """[row, depth, 3, size]: the operator, its right goal, and its left subtree."""
    has_left: Tensor
    """[row, depth]"""
    depth: Tensor
    """[row]"""


class _Gate(nn.Module):
    def __init__(self, input_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.dropout, self.both = Dropout(dropout), nn.Linear(input_size, 2 * size)
        # Torch's start passes on a third of the signal, and an operand's goal is four gates down.
        nn.init.normal_(self.both.weight[size:], std=1.5 / input_size**0.5)
        nn.init.ones_(self.both.bias[:size])

    def forward(self, *inputs: Tensor) -> Tensor:
        gate, value = self.both(self.dropout(torch.cat(inputs, dim=-1))).chunk(2, dim=-1)
        return (gate.sigmoid() * value.tanh()).to(inputs[0].dtype)


class GoalDrivenDecoder(Decoder):
    def __init__(self, grammar: PrefixGrammar, size: int, dropout: float) -> None:
        super().__init__()
        self.grammar = grammar
        self.fixed_symbols = nn.Parameter(0.2 * torch.randn(grammar.first_slot, size))
        self.bridge = nn.Linear(size, size)
        self.token_keys = nn.Linear(size, size, bias=False)
        self.split = _Gate(3 * size, 2 * size, dropout)
        self.after_left = _Gate(2 * size, size, dropout)
        self.merge = _Gate(3 * size, size, dropout)
        self.from_goal = nn.Linear(2 * size, size)
        self.from_symbol = nn.Linear(size, size, bias=False)
        self.dropout = Dropout(dropout)

    def named_rows(self) -> dict[str, list[str]]:
        fixed = self.grammar.symbols[: self.grammar.first_slot]
        return {"fixed_symbols": list(map(name_of, fixed))}

    def target(self, template: Node) -> list[int] | None:
        return self.grammar.write(template)

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        return cross_entropy(self(states, text, targets), targets)

    def forward(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """[problem, token, size] and targets [problem, step] -> logits [problem, step, symbol]

        The subtrees are known, so all nodes of one height merge at once, and then all of one
        depth split at once. Nodes are numbered [problem * step].
        """
        memory, (problems, steps) = self._read(states, text), targets.shape
        everyone = torch.arange(problems, device=states.device)
        symbols = memory.symbols[everyone[:, None], targets.clamp(min=END)].flatten(0, 1)
        by_height, by_depth = self._levels(targets)
        subtrees = symbols
        for parents, lefts, rights in by_height:
            merged = self.merge(symbols[parents], subtrees[lefts], subtrees[rights])
            subtrees = subtrees.index_copy(0, parents, merged)
        roots = self._with_context(memory.root, everyone, memory)
        goals = roots.new_zeros(len(symbols), roots.shape[1]).index_copy(0, everyone * steps, roots)
        for parents, lefts, rights in by_depth:
            left, right = self.split(goals[parents], symbols[parents]).chunk(2, dim=1)
            children = torch.cat([lefts, rights])
            split = torch.cat([left, self.after_left(right, subtrees[lefts])])
            split = self._with_context(split, children // steps, memory)
            goals = goals.index_copy(0, children, split)
        return self._logits(goals.unflatten(0, (problems, steps)), memory)

    @torch.no_grad()
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        memory, problems = self._read(states, text), len(states)
        everyone = torch.arange(problems, device=states.device)
        owners = everyone.repeat_interleave(width)
        is_operator = self.grammar.changes.sum(dim=1).to(states.device) > 0

        def step(last: Tensor, stack: _Stack, position: int) -> tuple[Tensor, _Stack]:
            if position:
                # A beam without a chance may hold a slot that the batch lacks.
                last = last.flatten().clamp(max=memory.symbols.shape[1] - 1)
                goal, stack = self._advance(stack, memory.symbols[owners, last], is_operator[last])
                stack = stack._replace(goal=self._with_context(goal, owners, memory))
            return self._logits(stack.goal.unflatten(0, (problems, width)), memory), stack

        start = _Stack(
            self._with_context(memory.root, everyone, memory),
            memory.symbols.new_zeros(problems, 1, 3, states.shape[2]),
            text.mask.new_zeros(problems, 1),
            torch.zeros_like(everyone),
        )
        return beam_search(step, start, self.grammar, width)

    def _advance(
        self, stack: _Stack, symbols: Tensor, is_operator: Tensor
    ) -> tuple[Tensor, _Stack]:
        """The next goal [row, size] after each row's symbol [row, size]. Frame 0 is the floor."""
        _, frames, has_left, depth = stack
        if int(depth.max()) + 1 == frames.shape[1]:
            frames = torch.cat([frames, frames[:, :1]], dim=1)
            has_left = torch.cat([has_left, has_left[:, :1]], dim=1)
        goals, subtrees, depth = torch.zeros_like(symbols), symbols.clone(), depth + is_operator
        rows = is_operator.nonzero()[:, 0]
        goals[rows], right = self.split(stack.goal[rows], symbols[rows]).chunk(2, dim=1)
        frames[rows, depth[rows], :2] = torch.stack([symbols[rows], right], dim=1)
        has_left[rows, depth[rows]] = False
        leaves = rows = (~is_operator).nonzero()[:, 0]
        while len(rows := rows[has_left[rows, depth[rows]]]):
            operator, _, left = frames[rows, depth[rows]].unbind(1)
            subtrees[rows] = self.merge(operator, left, subtrees[rows])
            depth[rows] -= 1
        rows = leaves[depth[leaves] > 0]
        frames[rows, depth[rows], 2], has_left[rows, depth[rows]] = subtrees[rows], True
        goals[rows] = self.after_left(frames[rows, depth[rows], 1], subtrees[rows])
        return goals, _Stack(stack.goal, frames, has_left, depth)

    def _read(self, states: Tensor, text: TextBatch) -> _Memory:
        first, count = self.grammar.first_slot, len(self.grammar.symbols)
        states = self.dropout(states).to(self.fixed_symbols.dtype)
        slots = at_quantities(states, text)[:, : count - first]
        fixed = self.fixed_symbols.expand(len(states), -1, -1)
        fixed_keys = self.from_symbol(self.fixed_symbols).expand(len(states), -1, -1)
        return _Memory(
            states,
            self.token_keys(states) / states.shape[2] ** 0.5,
            text.mask,
            torch.cat([fixed, slots], dim=1),
            torch.cat([fixed_keys, self.from_symbol(slots)], dim=1),
            torch.arange(count, device=states.device) >= first + text.quantity_counts[:, None],
            self.bridge(max_over_tokens(states, text.mask)).tanh().to(states.dtype),
        )

    def _with_context(self, goals: Tensor, owners: Tensor, memory: _Memory) -> Tensor:
        """[row, size], and each row's problem -> [row, 2 * size]"""
        # Each problem's goals side by side, so that its text is not copied for each of them.
        owned = nn.functional.one_hot(owners, len(memory.states))
        places = (owned.cumsum(dim=0) * owned).sum(dim=1) - 1
        queries = goals.new_zeros(len(memory.states), int(places.max()) + 1, goals.shape[1])
        scores = queries.index_put((owners, places), goals) @ memory.keys.mT
        weights = scores.masked_fill(~memory.mask[:, None], -torch.inf).softmax(dim=2)
        return torch.cat([goals, (weights @ memory.states)[owners, places]], dim=1)

    def _logits(self, goals: Tensor, memory: _Memory) -> Tensor:
        """[problem, goal, 2 * size] -> [problem, goal, symbol]"""
        queries = self.from_goal(self.dropout(goals))
        logits = (queries @ memory.symbol_keys.mT).float() / queries.shape[2] ** 0.25
        logits = nn.functional.pad(logits, (0, memory.missing.shape[1] - logits.shape[2]))
        return logits.masked_fill(memory.missing[:, None], -torch.inf)

    def _levels(self, targets: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """The operators by height and by depth, each level as [parent/left/right, operator]."""
        by_height, by_depth = defaultdict(list), defaultdict(list)
        written = targets.flatten().tolist()

        def visit(node: int, depth: int) -> tuple[int, int]:
            """The node after this subtree, and the subtree's height."""
            if not isinstance(self.grammar.symbols[written[node]], str):
                return node + 1, 0
            right, left_height = visit(node + 1, depth + 1)
            after, right_height = visit(right, depth + 1)
            height = max(left_height, right_height) + 1
            by_depth[depth].append((node, node + 1, right))
            if depth:  # nothing reads the whole tree
                by_height[height].append((node, node + 1, right))
            return after, height

        for root in range(0, len(written), targets.shape[1]):
            if written[root] != NO_TARGET:
                visit(root, 0)
        heights, depths = (
            [targets.new_tensor(levels[level]).T for level in sorted(levels)]
            for levels in (by_height, by_depth)
        )
        return heights, depths
