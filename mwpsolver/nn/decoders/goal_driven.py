"""The goal-driven tree decoder, GTS (Xie and Sun 2019).

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from collections import defaultdict
from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.base import NO_TARGET, Decoder, cross_entropy
from mwpsolver.nn.decoders.grammar import END, PrefixGrammar, beam_search
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.padding import max_over_tokens
from mwpsolver.nn.scorers.equation_encoders import name_of
from mwpsolver.nn.text_input import TextBatch, at_quantities

_OPERATOR, _RIGHT_GOAL, _LEFT_SUBTREE = range(3)  # the vectors in a frame of the stack


class _Memory(NamedTuple):
    """What every step reads of the text."""

    states: Tensor
    """The encoder's output [problem, token, size]."""
    keys: Tensor
    """The tokens' keys for attention [problem, token, size]."""
    mask: Tensor
    """False at padding [problem, token]."""
    symbols: Tensor
    """Each symbol's vector [problem, symbol, size], up to the batch's last slot. That of a slot is
    the state of its quantity."""
    symbol_keys: Tensor
    """The vectors that a goal is multiplied with to score each symbol [problem, symbol, size]."""
    missing: Tensor
    """True at the slots that the problem has no number for [problem, symbol]."""
    root: Tensor
    """The first goal [problem, size]."""


class _Stack(NamedTuple):
    """The state of the beam search, with a row for each beam: a stack of unfinished operators."""

    goal: Tensor
    """The goal that the last symbol was chosen for, with its context [row, 2 * size]."""
    frames: Tensor
    """Each operator's vector, right goal and left subtree [row, depth, 3, size]. Frame 0 is unused,
    and stands for an empty stack."""
    has_left: Tensor
    """Whether each operator's left subtree is finished [row, depth]."""
    depth: Tensor
    """The index of the top frame [row]."""


class _GatedLayer(nn.Module):
    """The paper's layer sigmoid(W x) * tanh(U x), where x is the concatenation of the inputs."""

    def __init__(self, input_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.dropout, self.both = Dropout(dropout), nn.Linear(input_size, 2 * size)
        # With torch's default initialisation a layer passes on a third of the signal, and an
        # operand's goal is four such layers below the root.
        nn.init.normal_(self.both.weight[size:], std=1.5 / input_size**0.5)
        nn.init.ones_(self.both.bias[:size])

    def forward(self, *inputs: Tensor) -> Tensor:
        gate, value = self.both(self.dropout(torch.cat(inputs, dim=-1))).chunk(2, dim=-1)
        return (gate.sigmoid() * value.tanh()).to(inputs[0].dtype)


class GoalDrivenDecoder(Decoder):
    """The decoder of Xie and Sun (2019), which writes a tree from the root down.

    Each node has a goal vector, which attends to the text for a context and then chooses the
    node's symbol. A leaf meets the goal. An operator splits it in two, and the right goal also
    reads the finished left subtree. With three gated layers:

        left goal, r = split(goal, context, operator)
        right goal = after_left(r, left subtree)
        subtree = merge(operator, left subtree, right subtree)

    Args:
        grammar: The symbols, and the rules that keep the search to well-formed templates.
        size: The length of the encoder's states, and of a goal.
        dropout: The dropout probability of the states, the goals and the gated layers' inputs.
    """

    def __init__(self, grammar: PrefixGrammar, size: int, dropout: float) -> None:
        super().__init__()
        self.grammar = grammar
        self.fixed_symbols = nn.Parameter(0.2 * torch.randn(grammar.first_slot, size))
        self.bridge = nn.Linear(size, size)
        self.token_keys = nn.Linear(size, size, bias=False)
        self.split = _GatedLayer(3 * size, 2 * size, dropout)
        self.after_left = _GatedLayer(2 * size, size, dropout)
        self.merge = _GatedLayer(3 * size, size, dropout)
        self.from_goal = nn.Linear(2 * size, size)
        self.from_symbol = nn.Linear(size, size, bias=False)
        self.dropout = Dropout(dropout)

    def named_rows(self) -> dict[str, list[str]]:
        """Name the weights' rows by their symbols, so that `init_from` can copy matching rows."""
        fixed = self.grammar.symbols[: self.grammar.first_slot]
        return {"fixed_symbols": list(map(name_of, fixed))}

    def target(self, template: Node) -> list[int] | None:
        """Spell a template as symbol ids in prefix order, or return None if the grammar cannot."""
        return self.grammar.write(template)

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Compute the mean cross-entropy of the gold symbols, with teacher forcing."""
        return cross_entropy(self(states, text, targets), targets)

    def forward(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Compute logits [problem, step, symbol] by teacher forcing, from `loss`'s arguments.

        The gold trees are known, so all the nodes of one height merge at once, and then all those
        of one depth split at once. A node's index is its place in the flattened [problem * step].
        """
        memory = self._read_text(states, text)
        problem_count, steps = targets.shape
        problems = torch.arange(problem_count, device=states.device)
        symbols = memory.symbols[problems[:, None], targets.clamp(min=END)].flatten(0, 1)
        by_height, by_depth = self._operators_by_level(targets)
        subtrees = symbols
        for parents, lefts, rights in by_height:
            merged = self.merge(symbols[parents], subtrees[lefts], subtrees[rights])
            subtrees = subtrees.index_copy(0, parents, merged)
        roots = self._with_context(memory.root, problems, memory)
        goals = roots.new_zeros(len(symbols), roots.shape[1]).index_copy(0, problems * steps, roots)
        for parents, lefts, rights in by_depth:
            left, right = self.split(goals[parents], symbols[parents]).chunk(2, dim=1)
            children = torch.cat([lefts, rights])
            child_goals = torch.cat([left, self.after_left(right, subtrees[lefts])])
            child_goals = self._with_context(child_goals, children // steps, memory)
            goals = goals.index_copy(0, children, child_goals)
        return self._score_symbols(goals.unflatten(0, targets.shape), memory)

    @torch.no_grad()
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """Beam-search up to `width` templates per problem, with their probabilities, best first."""
        memory = self._read_text(states, text)
        problems = torch.arange(len(states), device=states.device)
        problem_of_row = problems.repeat_interleave(width)
        is_operator = self.grammar.changes.sum(dim=1).to(states.device) > 0

        def step(last: Tensor, stack: _Stack, position: int) -> tuple[Tensor, _Stack]:
            if position > 0:
                # A beam of probability zero may hold a slot that the batch lacks.
                last = last.flatten().clamp(max=memory.symbols.shape[1] - 1)
                symbols = memory.symbols[problem_of_row, last]
                goal, stack = self._advance(stack, symbols, is_operator[last])
                stack = stack._replace(goal=self._with_context(goal, problem_of_row, memory))
            return self._score_symbols(stack.goal.unflatten(0, (-1, width)), memory), stack

        start = _Stack(
            goal=self._with_context(memory.root, problems, memory),
            frames=memory.symbols.new_zeros(len(states), 1, 3, states.shape[2]),
            has_left=text.mask.new_zeros(len(states), 1),
            depth=torch.zeros_like(problems),
        )
        return beam_search(step, start, self.grammar, width)

    def _advance(
        self, stack: _Stack, symbols: Tensor, is_operator: Tensor
    ) -> tuple[Tensor, _Stack]:
        """Apply each row's symbol [row, size], and return its next goal [row, size] and stack."""
        _, frames, has_left, depth = stack
        if int(depth.max()) + 1 == frames.shape[1]:  # make room for one more frame
            frames = torch.cat([frames, frames[:, :1]], dim=1)
            has_left = torch.cat([has_left, has_left[:, :1]], dim=1)
        goals, subtrees, depth = torch.zeros_like(symbols), symbols.clone(), depth + is_operator
        # An operator pushes a frame, and its left goal comes next.
        rows = is_operator.nonzero()[:, 0]
        goals[rows], right = self.split(stack.goal[rows], symbols[rows]).chunk(2, dim=1)
        frames[rows, depth[rows], _OPERATOR] = symbols[rows]
        frames[rows, depth[rows], _RIGHT_GOAL] = right
        has_left[rows, depth[rows]] = False
        # A leaf finishes, and pops, each operator on top that has its left subtree already.
        leaves = (~is_operator).nonzero()[:, 0]
        rows = leaves[has_left[leaves, depth[leaves]]]
        while len(rows):
            operator, _, left = frames[rows, depth[rows]].unbind(1)
            subtrees[rows] = self.merge(operator, left, subtrees[rows])
            depth[rows] -= 1
            rows = rows[has_left[rows, depth[rows]]]
        # The result is the left subtree of the operator below, whose right goal comes next.
        rows = leaves[depth[leaves] > 0]
        frames[rows, depth[rows], _LEFT_SUBTREE] = subtrees[rows]
        has_left[rows, depth[rows]] = True
        goals[rows] = self.after_left(frames[rows, depth[rows], _RIGHT_GOAL], subtrees[rows])
        return goals, _Stack(stack.goal, frames, has_left, depth)

    def _read_text(self, states: Tensor, text: TextBatch) -> _Memory:
        """Compute once what all steps need: the attention keys, symbol vectors and root goal."""
        slot_count = len(self.grammar.symbols) - self.grammar.first_slot
        states = self.dropout(states).to(self.fixed_symbols.dtype)
        slots = at_quantities(states, text)[:, :slot_count]
        fixed = self.fixed_symbols.expand(len(states), -1, -1)
        fixed_keys = self.from_symbol(self.fixed_symbols).expand(len(states), -1, -1)
        return _Memory(
            states=states,
            keys=self.token_keys(states) / states.shape[2] ** 0.5,
            mask=text.mask,
            symbols=torch.cat([fixed, slots], dim=1),
            symbol_keys=torch.cat([fixed_keys, self.from_symbol(slots)], dim=1),
            missing=self.grammar.missing_slots(text.quantity_counts),
            root=self.bridge(max_over_tokens(states, text.mask)).tanh().to(states.dtype),
        )

    def _with_context(self, goals: Tensor, problem_of_row: Tensor, memory: _Memory) -> Tensor:
        """Let each goal [row, size] attend to its text, and append the result: [row, 2 * size]."""
        # Each problem's goals are laid side by side, so that its text is not copied for each.
        one_hot = nn.functional.one_hot(problem_of_row, len(memory.states))
        columns = (one_hot.cumsum(dim=0) * one_hot).sum(dim=1) - 1
        queries = goals.new_zeros(len(memory.states), int(columns.max()) + 1, goals.shape[1])
        scores = queries.index_put((problem_of_row, columns), goals) @ memory.keys.mT
        weights = scores.masked_fill(~memory.mask[:, None], -torch.inf).softmax(dim=2)
        return torch.cat([goals, (weights @ memory.states)[problem_of_row, columns]], dim=1)

    def _score_symbols(self, goals: Tensor, memory: _Memory) -> Tensor:
        """Turn goals with context [problem, goal, 2 * size] into logits [problem, goal, symbol]."""
        queries = self.from_goal(self.dropout(goals))
        logits = (queries @ memory.symbol_keys.mT).float() / queries.shape[2] ** 0.25
        logits = nn.functional.pad(logits, (0, memory.missing.shape[1] - logits.shape[2]))
        return logits.masked_fill(memory.missing[:, None], -torch.inf)

    def _operators_by_level(self, targets: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Group the operators of the gold trees by their height, and also by their depth.

        Each group is a tensor [3, operator] of node indices: the operators, their left children
        and their right children.
        """
        by_height, by_depth = defaultdict(list), defaultdict(list)
        ids = targets.flatten().tolist()

        def visit(node: int, depth: int) -> tuple[int, int]:
            """Record a subtree's operators, and return the node after it and its height."""
            if not isinstance(self.grammar.symbols[ids[node]], str):
                return node + 1, 0
            right, left_height = visit(node + 1, depth + 1)
            after, right_height = visit(right, depth + 1)
            height = max(left_height, right_height) + 1
            by_depth[depth].append((node, node + 1, right))
            if depth > 0:  # nothing reads the vector of the whole tree
                by_height[height].append((node, node + 1, right))
            return after, height

        for root in range(0, len(ids), targets.shape[1]):
            if ids[root] != NO_TARGET:
                visit(root, 0)
        heights = [targets.new_tensor(by_height[level]).T for level in sorted(by_height)]
        depths = [targets.new_tensor(by_depth[level]).T for level in sorted(by_depth)]
        return heights, depths
