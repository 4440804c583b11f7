"""Compute one level of a Tree-LSTM with Triton, on the buffers that `torch_kernels` describes.

Each kernel gathers the children, computes the gates and updates the state of a whole level in one
launch. The backward kernel adds into shared children atomically, so on a GPU the order of those
sums, and with it the last bits of a gradient, can differ between runs.
"""

import torch
import triton
import triton.language as tl

from mwpsolver.nn.trees.forest import Schedule
from mwpsolver.nn.trees.torch_kernels import Buffers
from mwpsolver.support.errors import ConfigError

NAME = "Triton kernels"
BLOCK = 128
_INTERPRETED = bool(triton.knobs.runtime.interpret)


def check_device(device: torch.device) -> None:
    """Raise `ConfigError` if the kernels cannot run on this device."""
    if device.type != "cuda" and not _INTERPRETED:
        raise ConfigError("kernels=triton needs a CUDA device, or TRITON_INTERPRET=1")


def forward(values: Buffers, schedule: Schedule, nodes: slice) -> None:
    """Compute the gates, memory cells and hidden states of the level `nodes`, in place.

    It takes the arguments of `torch_kernels.forward`, and needs one launch.
    """
    _launch(level_forward, tuple(values), values, schedule, nodes)


def backward(values: Buffers, grads: Buffers, schedule: Schedule, nodes: slice) -> None:
    """Pass the gradients of one level's states on to its gates and its children, in place.

    It takes the arguments of `torch_kernels.backward`, and needs one launch.
    """
    _launch(level_backward, (values.gates, values.cells, *grads), values, schedule, nodes)


def _launch(
    kernel: triton.JITFunction,
    buffers: tuple[torch.Tensor, ...],
    values: Buffers,
    schedule: Schedule,
    nodes: slice,
) -> None:
    count, _, size = values.gates.shape
    grid = nodes.stop - nodes.start, triton.cdiv(size, BLOCK)
    with torch.cuda.device_of(values.gates):
        kernel[grid](
            *buffers,
            schedule.child_nodes,
            schedule.child_projections,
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
def _load(pointers: tl.tensor, mask: tl.tensor) -> tl.tensor:
    return tl.load(pointers, mask=mask, other=0.0).to(tl.float32)


@triton.jit
def _load_sum(own: tl.tensor, left: tl.tensor, right: tl.tensor, mask: tl.tensor) -> tl.tensor:
    return _load(own, mask) + _load(left, mask) + _load(right, mask)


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
    """Compute `BLOCK` hidden units of one node. The grid is [node of the level, block of units].

    The tensors are those of `Buffers` and `Schedule`. `first` is the level's first node, `count`
    the number of nodes in the forest, `size` the hidden size, and `ORDERED` picks the N-ary cell.
    """
    node = tl.program_id(0).to(tl.int64) + first
    units = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    mask = units < size
    # `own`, `left` and `right` point at the first gate of the node and of its children's
    # projections. Each further gate lies `size` further on.
    own = gates + node * 5 * size + units
    left_row = tl.load(child_projections + node)
    right_row = tl.load(child_projections + count + node)
    if ORDERED:
        left = projections + left_row * 10 * size + units
        right = projections + (right_row * 10 + 5) * size + units
        forget_left = _load_sum(own + 2 * size, left + 2 * size, right + 2 * size, mask)
        forget_right = _load_sum(own + 3 * size, left + 3 * size, right + 3 * size, mask)
        update = _load_sum(own + 4 * size, left + 4 * size, right + 4 * size, mask)
    else:
        left = projections + left_row * 4 * size + units
        right = projections + right_row * 4 * size + units
        forget_left = _load(own + 2 * size, mask) + _load(left + 2 * size, mask)
        forget_right = _load(own + 3 * size, mask) + _load(right + 2 * size, mask)
        update = _load_sum(own + 4 * size, left + 3 * size, right + 3 * size, mask)
    in_gate = tl.sigmoid(_load_sum(own, left, right, mask))
    out_gate = tl.sigmoid(_load_sum(own + size, left + size, right + size, mask))
    forget_left = tl.sigmoid(forget_left)
    forget_right = tl.sigmoid(forget_right)
    update = _tanh(update)
    left_cell = _load(cells + tl.load(child_nodes + node) * size + units, mask)
    right_cell = _load(cells + tl.load(child_nodes + count + node) * size + units, mask)
    cell = in_gate * update + forget_left * left_cell + forget_right * right_cell
    tl.store(own, in_gate, mask=mask)
    tl.store(own + size, out_gate, mask=mask)
    tl.store(own + 2 * size, forget_left, mask=mask)
    tl.store(own + 3 * size, forget_right, mask=mask)
    tl.store(own + 4 * size, update, mask=mask)
    tl.store(cells + node * size + units, cell, mask=mask)
    tl.store(states + node * size + units, out_gate * _tanh(cell), mask=mask)


@triton.jit
def _add(pointers: tl.tensor, amounts: tl.tensor, mask: tl.tensor) -> None:
    tl.atomic_add(pointers, amounts, mask=mask, sem="relaxed")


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
    """Backpropagate through `level_forward`, on the same grid. `d_x` is the gradient of `x`."""
    node = tl.program_id(0).to(tl.int64) + first
    units = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    mask = units < size
    state, own = node * size + units, node * 5 * size + units
    in_gate, out_gate = _load(gates + own, mask), _load(gates + own + size, mask)
    forget_left = _load(gates + own + 2 * size, mask)
    forget_right = _load(gates + own + 3 * size, mask)
    update = _load(gates + own + 4 * size, mask)
    left_node, right_node = tl.load(child_nodes + node), tl.load(child_nodes + count + node)
    left_cell = _load(cells + left_node * size + units, mask)
    right_cell = _load(cells + right_node * size + units, mask)

    tanh_cell, d_state = _tanh(_load(cells + state, mask)), _load(d_states + state, mask)
    d_cell = _load(d_cells + state, mask) + d_state * out_gate * (1 - tanh_cell * tanh_cell)
    d_in_gate = d_cell * update * in_gate * (1 - in_gate)
    d_out_gate = d_state * tanh_cell * out_gate * (1 - out_gate)
    d_forget_left = d_cell * left_cell * forget_left * (1 - forget_left)
    d_forget_right = d_cell * right_cell * forget_right * (1 - forget_right)
    d_update = d_cell * in_gate * (1 - update * update)
    tl.store(d_gates + own, d_in_gate, mask=mask)
    tl.store(d_gates + own + size, d_out_gate, mask=mask)
    tl.store(d_gates + own + 2 * size, d_forget_left, mask=mask)
    tl.store(d_gates + own + 3 * size, d_forget_right, mask=mask)
    tl.store(d_gates + own + 4 * size, d_update, mask=mask)

    # An absent child is the row after the last node. All leaves would contend for it.
    has_left = units < tl.where(left_node < count, size, 0)
    has_right = units < tl.where(right_node < count, size, 0)
    _add(d_cells + left_node * size + units, d_cell * forget_left, has_left)
    _add(d_cells + right_node * size + units, d_cell * forget_right, has_right)
    left_row = tl.load(child_projections + node)
    right_row = tl.load(child_projections + count + node)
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
    _add(left, d_in_gate, has_left)
    _add(right, d_in_gate, has_right)
    _add(left + size, d_out_gate, has_left)
    _add(right + size, d_out_gate, has_right)
    _add(left + 2 * size, d_forget_left, has_left)
