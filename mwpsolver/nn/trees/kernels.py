"""One level of a Tree-LSTM as Triton kernels, with the interface and the layout of `steps`.

Each kernel gathers the children, computes the gates and updates the state of a whole level in one
launch. The backward kernel adds into shared children atomically, so on a GPU the order of those
sums, and with it the last bits of a gradient, can differ between runs.
"""

import torch
import triton
import triton.language as tl

from mwpsolver.nn.trees.forest import Schedule
from mwpsolver.nn.trees.steps import Buffers
from mwpsolver.support.errors import ConfigError

NAME = "Triton kernels"
BLOCK = 128
_INTERPRETED = bool(triton.knobs.runtime.interpret)


def check_device(device: torch.device) -> None:
    if device.type != "cuda" and not _INTERPRETED:
        raise ConfigError("kernels=triton needs a CUDA device, or TRITON_INTERPRET=1")


def forward(values: Buffers, plan: Schedule, nodes: slice) -> None:
    _launch(level_forward, tuple(values), values, plan, nodes)


def backward(values: Buffers, grads: Buffers, plan: Schedule, nodes: slice) -> None:
    _launch(level_backward, (values.gates, values.cells, *grads), values, plan, nodes)


def _launch(
    kernel: triton.JITFunction,
    buffers: tuple[torch.Tensor, ...],
    values: Buffers,
    plan: Schedule,
    nodes: slice,
) -> None:
    count, _, size = values.gates.shape
    grid = nodes.stop - nodes.start, triton.cdiv(size, BLOCK)
    with torch.cuda.device_of(values.gates):
        kernel[grid](
            *buffers,
            plan.child_nodes,
            plan.child_projections,
            nodes.start,
            count,
            size,
            ORDERED=values.ordered,
            BLOCK=BLOCK,
        )


@triton.jit
def _tanh(x: tl.tensor) -> tl.tensor:
    return 2 * tl.sigmoid(2 * x) - 1


@triton.jit
def _load(pointers: tl.tensor, inside: tl.tensor) -> tl.tensor:
    return tl.load(pointers, mask=inside, other=0.0).to(tl.float32)


@triton.jit
def _sum(own: tl.tensor, left: tl.tensor, right: tl.tensor, inside: tl.tensor) -> tl.tensor:
    return _load(own, inside) + _load(left, inside) + _load(right, inside)


# The first node and the node count change with every batch; specialising would recompile.
@triton.jit(do_not_specialize=["first", "count"])
def level_forward(
    gates: tl.tensor,
    cells: tl.tensor,
    states: tl.tensor,
    projections: tl.tensor,
    child_nodes: tl.tensor,
    child_projections: tl.tensor,
    first: int,
    count: int,
    size: int,
    ORDERED: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    node = tl.program_id(0).to(tl.int64) + first
    units = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    inside = units < size
    own = gates + node * 5 * size + units
    left_row, right_row = (
        tl.load(child_projections + node),
        tl.load(child_projections + count + node),
    )
    if ORDERED:
        left = projections + left_row * 10 * size + units
        right = projections + (right_row * 10 + 5) * size + units
        forget_left = _sum(own + 2 * size, left + 2 * size, right + 2 * size, inside)
        forget_right = _sum(own + 3 * size, left + 3 * size, right + 3 * size, inside)
        update = _sum(own + 4 * size, left + 4 * size, right + 4 * size, inside)
    else:
        left = projections + left_row * 4 * size + units
        right = projections + right_row * 4 * size + units
        forget_left = _load(own + 2 * size, inside) + _load(left + 2 * size, inside)
        forget_right = _load(own + 3 * size, inside) + _load(right + 2 * size, inside)
        update = _sum(own + 4 * size, left + 3 * size, right + 3 * size, inside)
    admit = tl.sigmoid(_sum(own, left, right, inside))
    output = tl.sigmoid(_sum(own + size, left + size, right + size, inside))
    forget_left, forget_right, update = (
        tl.sigmoid(forget_left),
        tl.sigmoid(forget_right),
        _tanh(update),
    )
    left_cell = _load(cells + tl.load(child_nodes + node) * size + units, inside)
    right_cell = _load(cells + tl.load(child_nodes + count + node) * size + units, inside)
    cell = admit * update + forget_left * left_cell + forget_right * right_cell
    tl.store(own, admit, mask=inside)
    tl.store(own + size, output, mask=inside)
    tl.store(own + 2 * size, forget_left, mask=inside)
    tl.store(own + 3 * size, forget_right, mask=inside)
    tl.store(own + 4 * size, update, mask=inside)
    tl.store(cells + node * size + units, cell, mask=inside)
    tl.store(states + node * size + units, output * _tanh(cell), mask=inside)


@triton.jit
def _add(pointers: tl.tensor, amounts: tl.tensor, inside: tl.tensor) -> None:
    tl.atomic_add(pointers, amounts, mask=inside, sem="relaxed")


@triton.jit(do_not_specialize=["first", "count"])
def level_backward(
    gates: tl.tensor,
    cells: tl.tensor,
    d_gates: tl.tensor,
    d_cells: tl.tensor,
    d_states: tl.tensor,
    d_projections: tl.tensor,
    child_nodes: tl.tensor,
    child_projections: tl.tensor,
    first: int,
    count: int,
    size: int,
    ORDERED: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    node = tl.program_id(0).to(tl.int64) + first
    units = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    inside = units < size
    state, own = node * size + units, node * 5 * size + units
    admit, output = _load(gates + own, inside), _load(gates + own + size, inside)
    forget_left = _load(gates + own + 2 * size, inside)
    forget_right = _load(gates + own + 3 * size, inside)
    update = _load(gates + own + 4 * size, inside)
    left_node, right_node = tl.load(child_nodes + node), tl.load(child_nodes + count + node)
    left_cell = _load(cells + left_node * size + units, inside)
    right_cell = _load(cells + right_node * size + units, inside)

    squashed, d_state = _tanh(_load(cells + state, inside)), _load(d_states + state, inside)
    d_cell = _load(d_cells + state, inside) + d_state * output * (1 - squashed * squashed)
    d_admit = d_cell * update * admit * (1 - admit)
    d_output = d_state * squashed * output * (1 - output)
    d_forget_left = d_cell * left_cell * forget_left * (1 - forget_left)
    d_forget_right = d_cell * right_cell * forget_right * (1 - forget_right)
    d_update = d_cell * admit * (1 - update * update)
    tl.store(d_gates + own, d_admit, mask=inside)
    tl.store(d_gates + own + size, d_output, mask=inside)
    tl.store(d_gates + own + 2 * size, d_forget_left, mask=inside)
    tl.store(d_gates + own + 3 * size, d_forget_right, mask=inside)
    tl.store(d_gates + own + 4 * size, d_update, mask=inside)

    # An absent child is the row after the last node. All leaves would contend for it.
    has_left = units < tl.where(left_node < count, size, 0)
    has_right = units < tl.where(right_node < count, size, 0)
    _add(d_cells + left_node * size + units, d_cell * forget_left, has_left)
    _add(d_cells + right_node * size + units, d_cell * forget_right, has_right)
    left_row, right_row = (
        tl.load(child_projections + node),
        tl.load(child_projections + count + node),
    )
    if ORDERED:
        left = d_projections + left_row * 10 * size + units
        right = d_projections + (right_row * 10 + 5) * size + units
        _add(left + 3 * size, d_forget_right, has_left)
        _add(right + 2 * size, d_forget_left, has_right)
        _add(right + 3 * size, d_forget_right, has_right)
        _add(left + 4 * size, d_update, has_left)
        _add(right + 4 * size, d_update, has_right)
    else:
        left = d_projections + left_row * 4 * size + units
        right = d_projections + right_row * 4 * size + units
        _add(right + 2 * size, d_forget_right, has_right)
        _add(left + 3 * size, d_update, has_left)
        _add(right + 3 * size, d_update, has_right)
    _add(left, d_admit, has_left)
    _add(right, d_admit, has_right)
    _add(left + size, d_output, has_left)
    _add(right + size, d_output, has_right)
    _add(left + 2 * size, d_forget_left, has_left)
