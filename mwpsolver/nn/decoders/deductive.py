"""The deductive decoder (Jie et al. 2022).

A step scores every pair of quantities with every operator and with the decision to stop. Its
result becomes a quantity, and a GRU, the paper's rationalizer, tells the others about it.
"""

from collections import defaultdict

import torch
from torch import Tensor, nn

from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import COMMUTATIVE, Node
from mwpsolver.nn.decoders.base import NO_TARGET, Decoder, cross_entropy
from mwpsolver.nn.decoders.deductions import Deduction, Deductions
from mwpsolver.nn.dropout import Dropout
from mwpsolver.nn.encoders.text import TextBatch, at_quantities
from mwpsolver.nn.padding import NEVER, max_over_tokens

_NEGLIGIBLE = -9.0  # a beam with a lower log-probability is not continued


class DeductiveDecoder(Decoder):
    """Its quantities [row, quantity, size] are the constants, the batch's slots and the results."""

    steps_per_equation = 1

    def __init__(self, deductions: Deductions, size: int, dropout: float) -> None:
        super().__init__()
        self.deductions = deductions
        operators = deductions.operators
        self.constants = nn.Parameter(0.2 * torch.randn(len(deductions.constants), size))
        self.operators = nn.Parameter(0.2 * torch.randn(len(operators), size))
        self.roles = nn.Linear(size, 3 * size)
        self.from_summary = nn.Linear(size, size, bias=False)
        self.go_on, self.stop = nn.Linear(size, len(operators)), nn.Linear(size, len(operators))
        self.result = nn.Linear(2 * size, size)
        self.gates_from_result = nn.Linear(size, 3 * size)
        self.gates_from_quantity = nn.Linear(size, 3 * size)
        self.dropout = Dropout(dropout)

    def named_rows(self) -> dict[str, list[str]]:
        by_operator = "operators", "go_on.weight", "go_on.bias", "stop.weight", "stop.bias"
        constants = list(map(to_text, self.deductions.constants))
        return dict.fromkeys(by_operator, self.deductions.operators) | {"constants": constants}

    def target(self, template: Node) -> list[int] | None:
        steps = self.deductions.write(template)
        if not steps or len(steps) > self.deductions.most_steps:
            return None
        return [number for step in steps for number in step]

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Only the rationalizer goes step by step. All steps are then scored at once."""
        quantities, exists, summary = self._read(states, text)
        fields = len(Deduction._fields)
        targets = nn.functional.pad(targets, (0, -targets.shape[1] % fields), value=NO_TARGET)
        steps = targets.unflatten(1, (-1, fields))  # [problem, step, left/right/operator]
        lengths = (steps[..., 0] != NO_TARGET).sum(dim=1)
        unused = self.deductions.first_result - quantities.shape[1]
        operands = steps[..., :2] - unused * (steps[..., :2] >= self.deductions.first_result)
        steps = torch.cat([operands, steps[..., 2:]], dim=2)
        owners = lengths.nonzero()[:, 0]
        quantities, exists = quantities[owners], exists[owners]
        width = quantities.shape[1] + steps.shape[1] - 1
        rows = []
        for step in range(steps.shape[1]):
            chosen, stops = steps[owners, step], lengths[owners] == step + 1
            later = width - exists.shape[1]
            rows.append(
                (
                    nn.functional.pad(quantities, (0, 0, 0, later)),
                    nn.functional.pad(exists, (0, later)),
                    summary[owners],
                    torch.cat([chosen, stops[:, None]], dim=1),
                )
            )
            owners = owners[~stops]
            quantities, exists = self._deduce(
                quantities[~stops], exists[~stops], summary[owners], chosen[~stops]
            )
        quantities, exists, summary, chosen = map(torch.cat, zip(*rows, strict=True))
        logits = self._logits(quantities, exists, summary)
        left, right, operator, stops = chosen.T
        classes = ((left * width + right) * logits.shape[3] + operator) * 2 + stops
        return cross_entropy(logits.flatten(1), classes)

    @torch.no_grad()
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """A row is an unfinished beam. It ends when `width` finished ones are better."""
        quantities, exists, summary = self._read(states, text)
        problems, given, device = len(states), quantities.shape[1], states.device
        owners, places = torch.arange(problems, device=device), text.quantity_counts * 0
        scores = torch.zeros(problems, device=device)
        written = owners.new_zeros(problems, 0, len(Deduction._fields))
        best = torch.full((problems, width), NEVER / 2, device=device)
        found: list[dict[Node, float]] = [defaultdict(float) for _ in range(problems)]
        for _ in range(self.deductions.most_steps):
            logits = self._logits(quantities, exists, summary[owners])
            # A text without numbers allows no step, and a softmax would hide that.
            gains = logits.flatten(1).log_softmax(dim=1).view_as(logits)
            gains = gains.masked_fill(logits == NEVER, NEVER)
            totals = scores[:, None, None, None, None] + gains
            ending, going = (
                _best_steps(totals[..., stops], owners, places, problems, width) for stops in (1, 0)
            )
            scores, rows, chosen = ending
            best = torch.cat([best, scores], dim=1).topk(width).values
            kept = (scores >= best[:, -1:]) & (scores > NEVER / 2)
            finished = torch.cat([written[rows[kept]], chosen[kept][:, None]], dim=1)
            finished[..., :2] += (self.deductions.first_result - given) * (
                finished[..., :2] >= given
            )
            chances = scores[kept].cpu().double().exp().tolist()
            for owner, steps, chance in zip(
                kept.nonzero()[:, 0].tolist(), finished.tolist(), chances, strict=True
            ):
                found[owner][self.deductions.read(steps)] += chance  # in whichever order of steps
            scores, rows, chosen = going
            kept = scores > best[:, -1:].clamp(min=_NEGLIGIBLE)
            if not kept.any():
                break
            (owners, places), scores, rows = kept.nonzero().T, scores[kept], rows[kept]
            written = torch.cat([written[rows], chosen[kept][:, None]], dim=1)
            quantities, exists = self._deduce(
                quantities[rows], exists[rows], summary[owners], chosen[kept]
            )
        return [sorted(own.items(), key=lambda pair: -pair[1])[:width] for own in found]

    def _read(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor, Tensor]:
        """The first quantities, which of them each problem has, and a summary [problem, size]."""
        slots = at_quantities(states, text)[:, : self.deductions.slot_count]
        quantities = torch.cat([self.constants.expand(len(states), -1, -1), slots], dim=1)
        numbers = torch.arange(quantities.shape[1], device=states.device)
        exists = numbers < len(self.constants) + text.quantity_counts[:, None]
        summary = self.from_summary(self.dropout(max_over_tokens(states, text.mask)))
        return quantities, exists, summary

    def _logits(self, quantities: Tensor, exists: Tensor, summary: Tensor) -> Tensor:
        """-> [row, left, right, operator, go on/stop]. Only the pairs that exist are computed."""
        count, device = exists.shape[1], exists.device
        is_constant = torch.arange(count, device=device) < len(self.constants)
        pairs = exists[:, :, None] & exists[:, None] & ~(is_constant[:, None] & is_constant)
        row, left, right = pairs.nonzero().T
        packed = exists.flatten().cumsum(dim=0).view_as(exists) - 1
        as_left, as_right, factor = self.roles(self.dropout(quantities[exists])).chunk(3, dim=1)
        as_left = as_left + summary.index_select(0, exists.nonzero()[:, 0])
        lefts, rights = packed[row, left], packed[row, right]
        hidden = _pair(
            (as_left.index_select(0, lefts), factor.index_select(0, lefts)),
            (as_right.index_select(0, rights), factor.index_select(0, rights)),
        )
        scores = torch.stack([self.go_on(hidden), self.stop(hidden)], dim=2).float()
        commutes = [operator in COMMUTATIVE for operator in self.deductions.operators]
        mirrored = (left > right)[:, None] & exists.new_tensor(commutes)
        scores = scores.masked_fill(mirrored[..., None], NEVER)
        return scores.new_full((*pairs.shape, *scores.shape[1:]), NEVER).index_put_(
            (pairs,), scores
        )

    def _deduce(
        self, quantities: Tensor, exists: Tensor, summary: Tensor, chosen: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The quantities after each row's step [row, left/right/operator], and which exist."""
        rows = torch.arange(len(chosen), device=chosen.device)
        roles = self.roles(self.dropout(quantities[rows[:, None], chosen[:, :2]]))
        as_left, as_right, factor = roles.chunk(3, dim=2)
        hidden = _pair((as_left[:, 0] + summary, factor[:, 0]), (as_right[:, 1], factor[:, 1]))
        operator = self.operators[chosen[:, 2]]
        result = self.result(torch.cat([hidden, operator], dim=1)).tanh()[:, None]
        # A GRU cell, written out so that the result is projected once for all quantities.
        told = self.gates_from_result(result).chunk(3, dim=2)
        own = self.gates_from_quantity(quantities).chunk(3, dim=2)
        reset, update = (told[0] + own[0]).sigmoid(), (told[1] + own[1]).sigmoid()
        quantities = update * quantities + (1 - update) * (told[2] + reset * own[2]).tanh()
        return torch.cat([quantities, result], dim=1), nn.functional.pad(exists, (0, 1), value=True)


def _pair(left: tuple[Tensor, Tensor], right: tuple[Tensor, Tensor]) -> Tensor:
    """Each side's term and factor. They are projected beforehand, so a pair costs no product."""
    return torch.addcmul(left[0] + right[0], left[1], right[1]).relu_()


def _best_steps(
    totals: Tensor, owners: Tensor, places: Tensor, problems: int, width: int
) -> tuple[Tensor, Tensor, Tensor]:
    """Of [row, left, right, operator], each problem's best: their scores [problem, beam], their
    rows [problem, beam] and their steps [problem, beam, left/right/operator].
    """
    scores, steps = totals.flatten(1).topk(min(width, totals[0].numel()))
    by_problem = scores.new_full((problems, width, scores.shape[1]), NEVER)
    by_problem[owners, places] = scores
    rows = owners.new_zeros(problems, width)
    rows[owners, places] = torch.arange(len(owners), device=owners.device)
    best, order = by_problem.flatten(1).topk(width)
    rows = rows.gather(1, order // scores.shape[1])
    chosen = steps[rows, order % scores.shape[1]]
    _, _, rights, operators = totals.shape
    pairs = chosen // operators
    return best, rows, torch.stack([pairs // rights, pairs % rights, chosen % operators], dim=2)
