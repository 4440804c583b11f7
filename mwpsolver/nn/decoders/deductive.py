"""The deductive decoder (Jie et al. 2022), which builds an expression one operation at a time.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations import tree
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import ARITHMETIC, COMMUTATIVE, FUNCTIONS, Node, Operation, Slot
from mwpsolver.nn.decoders.base import NO_TARGET, Decoder, cross_entropy
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.padding import NEVER, max_over_tokens
from mwpsolver.nn.text_input import TextBatch, at_quantities
from mwpsolver.support.errors import DataError

_MOST_CONSTANTS = 16  # each makes a pair with every quantity, at every step
_NEGLIGIBLE = -9.0  # a beam with a lower log-probability is not continued
_GO_ON, _STOP = 0, 1


class Deduction(NamedTuple):
    """One step, which joins two quantities into a new one. Its fields are ids of `Deductions`."""

    left: int
    right: int
    operator: int


class Deductions:
    """The vocabulary of the deductive decoder, which spells templates as steps and reads them back.

    A quantity's id counts the constants first, then the slots, and then the result of each step.
    With no constants and three slots, `x=(#0+#1)*#2` is the steps (0, 1, +) and (2, 3, *). A part
    of an expression that has no slot, such as 1/3, is one constant.

    Args:
        templates: The training templates. Those whose unknown cannot be isolated are passed over.
        most_constants: How many constants get an id.

    Attributes:
        constants: The commonest constants, in the order of their ids.
        operators: The operators, in the order of their ids.
        slot_count: How many slots have an id.
        first_result: The id of the first step's result.
        most_steps: The number of steps in the longest template.
    """

    def __init__(self, templates: Sequence[Node], most_constants: int = _MOST_CONSTANTS) -> None:
        solved = list(filter(None, map(_solve_for_unknown, templates)))
        if not solved:
            raise DataError(
                "the deductive decoder learns from equations in which one unknown occurs once, "
                "and the training part has none"
            )
        uses = Counter(constant for expression in solved for constant in _constants_in(expression))
        self.constants = [constant for constant, _ in uses.most_common(most_constants)]
        nodes = [node for expression in solved for node in tree.walk(expression)]
        used = {node.operator for node in nodes if isinstance(node, Operation)}
        self.operators = [operator for operator in (*ARITHMETIC, *FUNCTIONS) if operator in used]
        self.slot_count = max(node.index + 1 for node in nodes if isinstance(node, Slot))
        self._given = [*self.constants, *map(Slot, range(self.slot_count))]
        self.first_result = len(self._given)
        self.most_steps = max(len(self.write(expression) or ()) for expression in solved)

    def write(self, template: Node) -> list[Deduction] | None:
        """Spell a template as steps: left operands first, and a repeated part only once.

        Returns:
            The steps, or None if the unknown cannot be isolated or a symbol has no id.
        """
        expression = _solve_for_unknown(template)
        if expression is None:
            return None
        ids = {quantity: index for index, quantity in enumerate(self._given)}
        steps: list[Deduction] = []

        def deduce(node: Node) -> int:
            """Append the steps that the node still needs, and return its id."""
            if node not in ids and isinstance(node, Operation) and tree.slots(node):
                operands = [deduce(node.left), deduce(node.right)]
                left, right = sorted(operands) if node.operator in COMMUTATIVE else operands
                ids[node] = self.first_result + len(steps)
                steps.append(Deduction(left, right, self.operators.index(node.operator)))
            return ids[node]

        try:
            deduce(expression)
        except (KeyError, ValueError):  # a constant, a slot or an operator that training lacked
            return None
        return steps

    def read(self, steps: Sequence[Sequence[int]]) -> Node:
        """Build the template `x = ...` from steps, each the ids of left, right and operator."""
        nodes = list(self._given)
        for left, right, operator in steps:
            nodes.append(Operation(self.operators[operator], nodes[left], nodes[right]))
        return Operation("=", tree.X, nodes[-1])


def _solve_for_unknown(template: Node) -> Node | None:
    """Return the expression that the unknown equals, if it has an operator and a slot.

    Otherwise, or if the unknown cannot be isolated, return None.
    """
    expression = isolate(template)
    return expression if isinstance(expression, Operation) and tree.slots(expression) else None


def _constants_in(expression: Node) -> Iterator[Node]:
    """Yield the largest parts of an expression that have no slot."""
    if not tree.slots(expression):
        yield expression
    elif isinstance(expression, Operation):
        yield from _constants_in(expression.left)
        yield from _constants_in(expression.right)


class Start(NamedTuple):
    """What the expressions of a batch's problems start from."""

    quantities: Tensor
    """The vectors of the constants on offer, and then of the slots [problem, quantity, size]."""
    exists: Tensor
    """False at padding [problem, quantity]."""
    summary: Tensor
    """A vector for the whole text [problem, size]."""
    ids: Tensor
    """Each quantity's id in `Deductions` [problem, quantity]."""


class DeductiveDecoder(Decoder):
    """The decoder of Jie et al. (2022), which joins two quantities into a new one at each step.

    It keeps a vector for each quantity: the constants, the text's numbers and the results so far.
    A step is one softmax over every pair of them, every operator, and whether to stop after it:

        hidden = relu(L left + R right + (F left) * (F right) + summary of the text)
        logits = go_on(hidden) and stop(hidden), each with a value for every operator

    The chosen step's result becomes a quantity, and a GRU, the paper's rationalizer, updates the
    other quantities with it.

    Inside the decoder a row is one unfinished expression. Its `quantities` [row, quantity, size]
    have only as many slots as the batch needs, and `exists` [row, quantity] is false at padding.

    Args:
        deductions: The vocabulary of constants, slots and operators.
        size: The length of the encoder's states, and of a quantity's vector.
        dropout: The dropout probability of the quantities and of the text's summary.
    """

    steps_per_equation = 1

    def __init__(self, deductions: Deductions, size: int, dropout: float) -> None:
        super().__init__()
        self.deductions = deductions
        self.offered = len(deductions.constants)  # how many constants each problem may use
        operators = deductions.operators
        self.constants = nn.Parameter(0.2 * torch.randn(len(deductions.constants), size))
        self.operators = nn.Parameter(0.2 * torch.randn(len(operators), size))
        self.roles = nn.Linear(size, 3 * size)  # L, R and F of the formula
        self.from_summary = nn.Linear(size, size, bias=False)
        self.go_on, self.stop = nn.Linear(size, len(operators)), nn.Linear(size, len(operators))
        self.result = nn.Linear(2 * size, size)
        self.gates_from_result = nn.Linear(size, 3 * size)
        self.gates_from_quantity = nn.Linear(size, 3 * size)
        self.dropout = Dropout(dropout)

    def named_rows(self) -> dict[str, list[str]]:
        """Name the weights' rows by their symbols, so that `init_from` can copy matching rows."""
        by_operator = "operators", "go_on.weight", "go_on.bias", "stop.weight", "stop.bias"
        constants = list(map(to_text, self.deductions.constants))
        return dict.fromkeys(by_operator, self.deductions.operators) | {"constants": constants}

    def target(self, template: Node) -> list[int] | None:
        """Spell a template as three ids for each step: left, right and operator."""
        steps = self.deductions.write(template)
        if not steps or len(steps) > self.deductions.most_steps:
            return None
        return [field for step in steps for field in step]

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Compute the mean negative log-likelihood of the gold steps.

        Only the rationalizer runs step by step. All the steps are then scored in one batch.
        """
        # A batch without any target has one column, which must become a whole step.
        targets = nn.functional.pad(targets, (0, -targets.shape[1] % 3), value=NO_TARGET)
        steps = targets.unflatten(1, (-1, 3))  # [problem, step, left/right/operator]
        quantities, exists, summary, ids = self._read_text(states, text, steps[..., :2].flatten(1))
        steps = self._with_places(steps, ids)
        lengths = (steps[..., 0] != NO_TARGET).sum(dim=1)
        active = lengths.nonzero()[:, 0]  # the problems that have steps left
        quantities, exists = quantities[active], exists[active]
        most_quantities = quantities.shape[1] + steps.shape[1] - 1
        by_step = []
        for step in range(steps.shape[1]):
            gold, stops = steps[active, step], lengths[active] == step + 1
            padding = most_quantities - exists.shape[1]
            padded = nn.functional.pad(quantities, (0, 0, 0, padding))
            padded_exists = nn.functional.pad(exists, (0, padding))
            by_step.append((padded, padded_exists, summary[active], gold, stops))
            active = active[~stops]
            quantities, exists = self._apply_step(
                quantities[~stops], exists[~stops], summary[active], gold[~stops]
            )
        quantities, exists, summary, gold, stops = map(torch.cat, zip(*by_step, strict=True))
        logits = self._score_steps(quantities, exists, summary)
        left, right, operator = gold.T
        classes = ((left * most_quantities + right) * len(self.operators) + operator) * 2 + stops
        return cross_entropy(logits.flatten(1), classes)

    @torch.no_grad()
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """Search for each problem's most probable templates.

        An unfinished expression is dropped once `width` finished ones are better. Different orders
        of steps that give one template add up their probabilities.
        """
        quantities, exists, summary, ids = self._read_text(states, text)
        problem_count, device = len(states), states.device
        # For each row: its problem, its beam within that problem, its score and its steps so far.
        problems = torch.arange(problem_count, device=device)
        beams = torch.zeros_like(problems)
        scores = torch.zeros(problem_count, device=device)
        written = problems.new_zeros(problem_count, 0, 3)
        best_finished = torch.full((problem_count, width), NEVER / 2, device=device)
        found: list[dict[Node, float]] = [defaultdict(float) for _ in range(problem_count)]
        for _ in range(self.deductions.most_steps):
            logits = self._score_steps(quantities, exists, summary[problems])
            # A text without numbers allows no step, and a softmax would hide that.
            log_probs = logits.flatten(1).log_softmax(dim=1).view_as(logits)
            log_probs = log_probs.masked_fill(logits == NEVER, NEVER)
            totals = scores[:, None, None, None, None] + log_probs

            # Record the best expressions that stop after this step.
            best = _best_steps(totals[..., _STOP], problems, beams, problem_count, width)
            best_finished = torch.cat([best_finished, best.scores], dim=1).topk(width).values
            score_to_beat = best_finished[:, -1:]
            kept = (best.scores >= score_to_beat) & (best.scores > NEVER / 2)
            finished = torch.cat([written[best.rows[kept]], best.steps[kept][:, None]], dim=1)
            owners = kept.nonzero()[:, 0].tolist()
            finished = self._with_ids(finished, ids[owners])
            probabilities = best.scores[kept].cpu().double().exp().tolist()
            for problem, steps, prob in zip(owners, finished.tolist(), probabilities, strict=True):
                found[problem][self.deductions.read(steps)] += prob

            # The best of those that go on are the next rows.
            best = _best_steps(totals[..., _GO_ON], problems, beams, problem_count, width)
            kept = best.scores > score_to_beat.clamp(min=_NEGLIGIBLE)
            if not kept.any():
                break
            problems, beams = kept.nonzero().T
            scores, rows, chosen = best.scores[kept], best.rows[kept], best.steps[kept]
            written = torch.cat([written[rows], chosen[:, None]], dim=1)
            quantities, exists = self._apply_step(
                quantities[rows], exists[rows], summary[problems], chosen
            )
        return [sorted(beam.items(), key=lambda pair: -pair[1])[:width] for beam in found]

    def _read_text(self, states: Tensor, text: TextBatch, gold: Tensor | None = None) -> Start:
        """Gather what each problem starts from.

        Args:
            states: The encoder's output [problem, token, size].
            text: The batch that was encoded.
            gold: In training, the ids of the gold steps' operands [problem, operand].
        """
        constants, constant_ids = self._offer_constants(states, text, gold)
        slots = at_quantities(states, text)[:, : self.deductions.slot_count]
        slot_ids = torch.arange(slots.shape[1], device=states.device).expand(len(states), -1)
        exists = slot_ids < text.quantity_counts[:, None]
        return Start(
            quantities=torch.cat([constants, slots], dim=1),
            exists=nn.functional.pad(exists, (self.offered, 0), value=True),
            summary=self.from_summary(self.dropout(max_over_tokens(states, text.mask))),
            ids=torch.cat([constant_ids, slot_ids + len(self.constants)], dim=1),
        )

    def _offer_constants(
        self, states: Tensor, text: TextBatch, gold: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """Return the vectors [problem, offered, size] and the ascending ids of the constants."""
        ids = torch.arange(self.offered, device=states.device)
        return self.constants.expand(len(states), -1, -1), ids.expand(len(states), -1)

    def _with_places(self, steps: Tensor, ids: Tensor) -> Tensor:
        """Replace the ids in steps [problem, step, 3] with places among a row's `quantities`."""
        operands = steps[..., :2]
        given = (operands[..., None] == ids[:, None, None]).byte().argmax(dim=3)
        result = operands - self.deductions.first_result
        places = torch.where(result >= 0, result + ids.shape[1], given)
        return torch.cat([places.masked_fill(operands == NO_TARGET, NO_TARGET), steps[..., 2:]], 2)

    def _with_ids(self, steps: Tensor, ids: Tensor) -> Tensor:
        """Undo `_with_places`, for steps [expression, step, 3] and `ids` [expression, quantity]."""
        results = torch.arange(steps.shape[1], device=ids.device) + self.deductions.first_result
        ids = torch.cat([ids, results.expand(len(ids), -1)], dim=1)
        operands = ids[:, None].expand(-1, steps.shape[1], -1).gather(2, steps[..., :2])
        return torch.cat([operands, steps[..., 2:]], dim=2)

    def _score_steps(self, quantities: Tensor, exists: Tensor, summary: Tensor) -> Tensor:
        """Compute the logits of all next steps [row, left, right, operator, go on/stop]."""
        return self._score_pairs(quantities, exists, summary)

    def _score_pairs(
        self,
        quantities: Tensor,
        exists: Tensor,
        summary: Tensor,
        adjust: Callable[[Tensor, Tensor], Tensor] | None = None,
    ) -> Tensor:
        """Compute `_score_steps` by the class's formula.

        A step gets `NEVER` if an operand is padding, if both are constants, or if it is the mirror
        image of a commutative step. Only the pairs that exist are computed.

        With `adjust`, a subclass changes `L left + R right + summary` [pair, size]. The function is
        given that and the mask of the pairs [row, left, right].
        """
        is_constant = torch.arange(exists.shape[1], device=exists.device) < self.offered
        pairs = exists[:, :, None] & exists[:, None] & ~(is_constant[:, None] & is_constant)
        row, left, right = pairs.nonzero().T
        # Where each quantity is in `quantities[exists]`, which leaves out the padding.
        packed = exists.flatten().cumsum(dim=0).view_as(exists) - 1
        as_left, as_right, factor = self.roles(self.dropout(quantities[exists])).chunk(3, dim=1)
        as_left = as_left + summary.index_select(0, exists.nonzero()[:, 0])
        lefts, rights = packed[row, left], packed[row, right]
        terms = as_left.index_select(0, lefts) + as_right.index_select(0, rights)
        terms = adjust(terms, pairs) if adjust else terms
        hidden = terms.addcmul(
            factor.index_select(0, lefts), factor.index_select(0, rights)
        ).relu_()
        scores = torch.stack([self.go_on(hidden), self.stop(hidden)], dim=2).float()
        commutes = [operator in COMMUTATIVE for operator in self.deductions.operators]
        mirrored = (left > right)[:, None] & exists.new_tensor(commutes)
        scores = scores.masked_fill(mirrored[..., None], NEVER)
        logits = scores.new_full((*pairs.shape, *scores.shape[1:]), NEVER)
        return logits.index_put_((pairs,), scores)

    def _apply_step(
        self, quantities: Tensor, exists: Tensor, summary: Tensor, chosen: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Take each row's chosen step [row, 3], and return the new `quantities` and `exists`."""
        rows = torch.arange(len(chosen), device=chosen.device)
        operands = quantities[rows[:, None], chosen[:, :2]]  # [row, left/right, size]
        as_left, as_right, factor = self.roles(self.dropout(operands)).chunk(3, dim=2)
        terms, operator = as_left[:, 0] + summary + as_right[:, 1], self.operators[chosen[:, 2]]
        hidden = terms.addcmul(factor[:, 0], factor[:, 1]).relu_()
        result = self.result(torch.cat([hidden, operator], dim=1)).tanh()[:, None]
        # A GRU cell, written out so that its input, the result, is projected once for all.
        input_reset, input_update, input_new = self.gates_from_result(result).chunk(3, dim=2)
        own_reset, own_update, own_new = self.gates_from_quantity(quantities).chunk(3, dim=2)
        reset, update = (input_reset + own_reset).sigmoid(), (input_update + own_update).sigmoid()
        quantities = update * quantities + (1 - update) * (input_new + reset * own_new).tanh()
        return torch.cat([quantities, result], dim=1), nn.functional.pad(exists, (0, 1), value=True)


class _BestSteps(NamedTuple):
    scores: Tensor
    """The log-probability of the expression with this step [problem, beam]."""
    rows: Tensor
    """The row that the step continues [problem, beam]."""
    steps: Tensor
    """The step itself [problem, beam, left/right/operator]."""


def _best_steps(
    totals: Tensor, problems: Tensor, beams: Tensor, problem_count: int, width: int
) -> _BestSteps:
    """Choose each problem's `width` best next steps, over all of its rows.

    Args:
        totals: The score of each row after each step [row, left, right, operator].
        problems: The problem of each row [row].
        beams: The place of each row among those of its problem [row].
        problem_count: The size of the batch, of which some problems may have no row left.
        width: The size of the beam.
    """
    row_scores, row_steps = totals.flatten(1).topk(min(width, totals[0].numel()))
    per_row = row_scores.shape[1]
    by_problem = row_scores.new_full((problem_count, width, per_row), NEVER)
    by_problem[problems, beams] = row_scores
    row_of_beam = problems.new_zeros(problem_count, width)
    row_of_beam[problems, beams] = torch.arange(len(problems), device=problems.device)
    scores, order = by_problem.flatten(1).topk(width)
    rows = row_of_beam.gather(1, order // per_row)
    chosen = row_steps[rows, order % per_row]  # indices into the flattened [left, right, operator]
    _, _, quantity_count, operator_count = totals.shape
    pairs, operators = chosen // operator_count, chosen % operator_count
    steps = torch.stack([pairs // quantity_count, pairs % quantity_count, operators], dim=2)
    return _BestSteps(scores, rows, steps)
