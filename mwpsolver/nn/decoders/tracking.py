"""A deductive decoder for long stories, which keeps track of its values and of unused numbers."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.base import NO_TARGET
from mwpsolver.nn.decoders.deductive import Deductions, DeductiveDecoder, Start
from mwpsolver.nn.padding import NEVER
from mwpsolver.nn.text_input import TextBatch

_MOST_CONSTANTS = 64
_OFFERED = 4
_PAIR_FACTS = 6
_VALUE, _IS_UNUSED = -2, -1  # the two columns that follow a quantity's vector

_OPERATIONS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "+": torch.add,
    "-": torch.sub,
    "*": torch.mul,
    "/": torch.div,
    "^": torch.pow,
    "ceil": lambda left, right: (left / right).ceil(),
    "floor": lambda left, right: (left / right).floor(),
    "mod": torch.remainder,
    "gcd": lambda left, right: left.long().gcd(right.long()).to(left.dtype),
    "lcm": lambda left, right: left.long().lcm(right.long()).to(left.dtype),
}
"""Rounded arithmetic, which only informs the next step. Answers come from the exact solver."""


class TrackingDecoder(DeductiveDecoder):
    """The deductive decoder, with three additions.

    - It knows up to 64 constants, and offers each problem the four that its words point to most.
      So it pairs up fewer quantities than `DeductiveDecoder` does with 16.
    - It knows which numbers and results no step has used yet. They inform the choice of the next
      step, and of when to stop.
    - It works out each result, and sees facts such as whether one quantity divides another. It is
      not told which is the larger, so an impossible story still gets its negative answer.

    Each of its `quantities` has two more columns: its value, and 1 while it is unused.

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
        of_slots = text.values[:, : self.deductions.slot_count]
        values = torch.cat([self.constant_values[start.ids[:, : self.offered]], of_slots], dim=1)
        is_unused = start.exists & (start.ids >= len(self.constants))
        return start._replace(quantities=_joined(start.quantities, values, is_unused))

    def _score_steps(self, quantities: Tensor, exists: Tensor, summary: Tensor) -> Tensor:
        is_unused = quantities[..., _IS_UNUSED:].detach()
        vectors = quantities[..., :_VALUE] + is_unused * self.unused
        waiting = (vectors * is_unused).amax(dim=1)
        logits = super()._score_steps(vectors, exists, summary + self.from_unused(waiting))
        facts = _facts_of_pairs(quantities[..., _VALUE].detach()).to(self.fact_weights.dtype)
        from_facts = nn.functional.linear(facts, self.fact_weights.flatten(0, 1)).view_as(logits)
        return torch.where(logits == NEVER, NEVER, logits + 4 * from_facts)

    def _apply_step(
        self, quantities: Tensor, exists: Tensor, summary: Tensor, chosen: Tensor
    ) -> tuple[Tensor, Tensor]:
        vectors, exists = super()._apply_step(quantities[..., :_VALUE], exists, summary, chosen)
        values, is_unused = quantities[..., _VALUE:].detach().unbind(2)
        left, right = values.gather(1, chosen[:, :2]).T
        results = [_OPERATIONS[operator](left, right) for operator in self.deductions.operators]
        result = torch.stack(results, dim=1).gather(1, chosen[:, 2:]).nan_to_num(0, 0, 0)
        is_unused = nn.functional.pad(is_unused.scatter(1, chosen[:, :2], 0), (0, 1), value=1)
        return _joined(vectors, torch.cat([values, result], dim=1), is_unused), exists


def _joined(vectors: Tensor, values: Tensor, is_unused: Tensor) -> Tensor:
    """Append the two columns [row, quantity] to the vectors [row, quantity, size]."""
    return torch.cat([vectors, values[..., None], is_unused[..., None].to(values.dtype)], dim=2)


def _facts_of_pairs(values: Tensor) -> Tensor:
    """State facts [row, left, right, fact] about each pair of the values [row, quantity]."""
    left, right = torch.broadcast_tensors(values[:, :, None], values[:, None])
    quotient = left / right
    facts = [_is_whole(left), _is_whole(right), _is_whole(left * right), left == right]
    return torch.stack([*facts, _is_whole(quotient), _is_whole(100 * quotient)], dim=3)


def _is_whole(values: Tensor) -> Tensor:
    return (values - values.round()).abs() <= 1e-6 * values.abs()
