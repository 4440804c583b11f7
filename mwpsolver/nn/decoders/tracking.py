"""A deductive decoder for long stories, which keeps track of values, owners and unused numbers."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.tree import COMMUTATIVE, Node, Operation, slots
from mwpsolver.nn.decoders.base import NO_TARGET
from mwpsolver.nn.decoders.deductive import Deductions, DeductiveDecoder, Start
from mwpsolver.nn.links import links_between
from mwpsolver.nn.padding import NEVER
from mwpsolver.nn.text_input import ROLES, TextBatch

_MOST_CONSTANTS = 64
_OFFERED = 4
_PAIR_FACTS = 6
_FACT_SCALE = 4  # so that their few weights learn as fast as the others

_OPERATIONS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "+": torch.add,
    "-": torch.sub,
    "*": torch.mul,
    "/": torch.div,
    "^": torch.pow,
    "ceil": lambda left, right: (left / right).ceil(),
    "floor": lambda left, right: (left / right).floor(),
    "mod": torch.remainder,
    "gcd": lambda left, right: _whole(left).gcd(_whole(right)).to(left.dtype),
    "lcm": lambda left, right: _whole(left).lcm(_whole(right)).to(left.dtype),
}
"""Rounded arithmetic, which only informs the next step. Answers come from the exact solver."""


class _Tracked(NamedTuple):
    """The quantities' vectors with what is known of each. All fields are [row, quantity, ...]."""

    vectors: Tensor
    roles: Tensor
    """A number's roles, as in `TextBatch`. A result has those of the newest number in it."""
    earlier_roles: Tensor
    """For a result, the roles of its other operand; otherwise zeros."""
    values: Tensor
    is_unused: Tensor
    """1 for a number of the text or a result, until a step uses it."""

    def packed(self) -> Tensor:
        """Join the fields into the one tensor that `DeductiveDecoder` carries from step to step."""
        return torch.cat([field.to(self.values.dtype) for field in self], dim=2)

    @classmethod
    def unpacked(cls, quantities: Tensor) -> Self:
        """Undo `packed`."""
        widths = [ROLES, ROLES, 1, 1]
        vectors, notes = quantities.tensor_split([-sum(widths)], dim=2)
        return cls(vectors, *notes.detach().split(widths, dim=2))


class TrackingDecoder(DeductiveDecoder):
    """The deductive decoder, with four additions.

    - It knows up to 64 constants, and offers each problem the four that its words point to most.
      So it pairs up fewer quantities than `DeductiveDecoder` does with 16.
    - It knows which numbers and results no step has used yet. They inform the choice of the next
      step, and of when to stop.
    - It works out each result, and sees facts such as whether one quantity divides another. It is
      not told which is the larger, so an impossible story still gets its negative answer.
    - It sees which owners and things two quantities share. A result takes them over from its
      operands, which leads from one link of a chain to the next.

    Args:
        templates: The training templates.
        size: The length of the encoder's states, and of a quantity's vector.
        dropout: The dropout probability of the quantities and of the text's summary.
    """

    steps_per_equation = 2

    def __init__(self, templates: Sequence[Node], size: int, dropout: float) -> None:
        deductions = Deductions(templates, _MOST_CONSTANTS)
        super().__init__(deductions, size, dropout)
        self.offered = min(_OFFERED, len(deductions.constants))
        values = [float(evaluate(constant, {}, [])) for constant in deductions.constants]
        self.constant_values: Tensor
        self.register_buffer("constant_values", torch.tensor(values), persistent=False)
        self.implies = nn.Parameter(0.05 * torch.randn(len(values), size))
        self.implies_bias = nn.Parameter(torch.full((len(values),), -7.0))
        self.unused = nn.Parameter(0.2 * torch.randn(size))
        self.from_unused = nn.Linear(size, size, bias=False)
        self.from_links = nn.Linear(2 * ROLES**2, 2 * size, bias=False)
        nn.init.normal_(self.from_links.weight, std=0.2)
        self.fact_weights = nn.Parameter(torch.zeros(len(deductions.operators), 2, _PAIR_FACTS))

    def named_rows(self) -> dict[str, list[str]]:
        """Name the weights' rows by their symbols, so that `init_from` can copy matching rows."""
        rows = super().named_rows()
        by_constant = dict.fromkeys(("implies", "implies_bias"), rows["constants"])
        return rows | by_constant | {"fact_weights": rows["operators"]}

    def target(self, template: Node) -> list[int] | None:
        """Spell a template as steps, unless it needs more constants than a problem is offered."""
        target = super().target(template) or []
        constants = {id for id in target[::3] + target[1::3] if id < len(self.constants)}
        return target if target and len(constants) <= self.offered else None

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Add, to the loss of the steps, that of predicting which constants they need."""
        has_target = targets[:, 0] != NO_TARGET
        is_operand = torch.arange(targets.shape[1], device=targets.device) % 3 < 2
        logits = self._implied(states, text).logsumexp(dim=1)[has_target]
        needed = self._needed(targets[has_target][:, is_operand]).to(logits.dtype)
        missed = nn.functional.binary_cross_entropy_with_logits(logits, needed, reduction="sum")
        return super().loss(states, text, targets) + 0.25 * missed / len(states)

    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """Search for each problem's likeliest templates, and spell them in the story's order."""
        beams = super().beams(states, text, width)
        return [[(_in_story_order(tree), chance) for tree, chance in beam] for beam in beams]

    def _implied(self, states: Tensor, text: TextBatch) -> Tensor:
        """Score how strongly each token implies each constant [problem, token, constant]."""
        logits = nn.functional.linear(states, self.implies, self.implies_bias).float()
        return logits.masked_fill(~text.mask[..., None], NEVER)

    def _needed(self, gold: Tensor) -> Tensor:
        """Mark the constants [problem, constant] among the ids of operands [problem, operand]."""
        return (gold[..., None] == torch.arange(len(self.constants), device=gold.device)).any(dim=1)

    def _offer_constants(
        self, states: Tensor, text: TextBatch, gold: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """Offer the most likely constants, each with the states of the tokens that imply it."""
        implied = self._implied(states, text)
        likely = implied.detach().logsumexp(dim=1)
        if gold is not None:
            likely = likely.masked_fill(self._needed(gold), torch.inf)
        ids = likely.topk(self.offered).indices.sort().values
        by_token = implied.gather(2, ids[:, None].expand(-1, states.shape[1], -1))
        return self.constants[ids] + by_token.softmax(dim=1).mT.to(states.dtype) @ states, ids

    def _read_text(self, states: Tensor, text: TextBatch, gold: Tensor | None = None) -> Start:
        start = super()._read_text(states, text, gold)
        slots = self.deductions.slot_count
        of_constants = self.constant_values[start.ids[:, : self.offered]]
        values = torch.cat([of_constants, text.values[:, :slots]], dim=1)[..., None]
        roles = nn.functional.pad(text.roles[:, :slots], (0, 0, self.offered, 0))
        is_unused = (start.exists & (start.ids >= len(self.constants)))[..., None]
        tracked = _Tracked(start.quantities, roles, torch.zeros_like(roles), values, is_unused)
        return start._replace(quantities=tracked.packed())

    def _score_steps(self, quantities: Tensor, exists: Tensor, summary: Tensor) -> Tensor:
        tracked = _Tracked.unpacked(quantities)
        vectors = tracked.vectors + tracked.is_unused * self.unused
        summary = summary + self.from_unused((vectors * tracked.is_unused).amax(dim=1))
        logits = self._score_pairs(vectors, exists, summary, partial(self._with_links, tracked))
        facts = _facts_of_pairs(tracked.values[..., 0]).to(self.fact_weights.dtype)
        from_facts = nn.functional.linear(facts, self.fact_weights.flatten(0, 1)).view_as(logits)
        return torch.where(logits == NEVER, NEVER, logits + _FACT_SCALE * from_facts)

    def _with_links(self, tracked: _Tracked, terms: Tensor, pairs: Tensor) -> Tensor:
        """Scale and shift each pair's `terms` by the links between its two quantities."""
        row, left, right = pairs.nonzero().T
        later = torch.cat([tracked.roles, tracked.earlier_roles], dim=2)[row, left.maximum(right)]
        links = links_between(later, tracked.roles[row, left.minimum(right)])
        shift, gate = self.from_links(links.to(terms.dtype)).chunk(2, dim=1)
        return shift.addcmul(terms, 1 + gate)

    def _apply_step(
        self, quantities: Tensor, exists: Tensor, summary: Tensor, chosen: Tensor
    ) -> tuple[Tensor, Tensor]:
        old, operands = _Tracked.unpacked(quantities), chosen[:, :2]
        vectors, exists = super()._apply_step(old.vectors, exists, summary, chosen)
        left, right = old.values[..., 0].gather(1, operands).T
        results = [_OPERATIONS[operator](left, right) for operator in self.deductions.operators]
        result = torch.stack(results, dim=1).gather(1, chosen[:, 2:]).nan_to_num(0, 0, 0)
        roles, earlier_roles = self._roles_of_results(old, operands)
        still_unused = old.is_unused.scatter(1, operands[..., None], 0)
        new = _Tracked(
            vectors,
            torch.cat([old.roles, roles[:, None]], dim=1),
            torch.cat([old.earlier_roles, earlier_roles[:, None]], dim=1),
            torch.cat([old.values, result[:, None]], dim=1),
            nn.functional.pad(still_unused, (0, 0, 0, 1), value=1),
        )
        return new.packed(), exists

    def _roles_of_results(self, old: _Tracked, operands: Tensor) -> tuple[Tensor, Tensor]:
        """Return the `roles` and `earlier_roles` [row, role] of the results of operands [row, 2].

        Constants come first among the quantities, then the text's numbers, and then results. So
        the newest number is the second operand, unless that is a result and the first is a number.
        """
        rows, (first, second) = torch.arange(len(operands)), operands.sort().values.T
        is_constant = first < self.offered  # it has no roles, so the other operand stands in
        first = torch.where(is_constant, second, first)
        second_is_result = old.earlier_roles[rows, second].any(dim=1)
        newest = torch.where(second_is_result, first, second)
        return old.roles[rows, newest], old.roles[rows, first + second - newest]


def _in_story_order(tree: Node) -> Node:
    """Put first, in each sum and product, the operand that the text starts to tell first."""
    if not isinstance(tree, Operation):
        return tree
    operands = [_in_story_order(tree.left), _in_story_order(tree.right)]
    if tree.operator in COMMUTATIVE:
        operands.sort(key=lambda operand: min(slots(operand), default=math.inf))
    return Operation(tree.operator, *operands)


def _facts_of_pairs(values: Tensor) -> Tensor:
    """State facts [row, left, right, fact] about each pair of the values [row, quantity]."""
    left, right = torch.broadcast_tensors(values[:, :, None], values[:, None])
    quotient = left / right
    facts = [_is_whole(left), _is_whole(right), _is_whole(left * right), left == right]
    return torch.stack([*facts, _is_whole(quotient), _is_whole(100 * quotient)], dim=3)


def _whole(values: Tensor) -> Tensor:
    """Convert to integers whose products fit in 64 bits; an overflow in `lcm` kills the process."""
    return values.clamp(-(2**31), 2**31).long()


def _is_whole(values: Tensor) -> Tensor:
    return (values - values.round()).abs() <= 1e-6 * values.abs()
