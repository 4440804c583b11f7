"""Compute one level of a Tree-LSTM on the CPU, in loops that Numba compiles.

They work on the buffers that `torch_kernels` describes, in float32. A node is finished while it is
in the processor's cache, where PyTorch passes over the whole level once for each operation.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from mwpsolver.nn.trees.forest import Schedule
from mwpsolver.nn.trees.torch_kernels import Buffers

NAME = "Numba kernels"

_Floats = NDArray[np.float32]
_Indices = NDArray[np.int64]

_IN, _OUT, _FORGET, _UPDATE = 0, 1, 2, 4  # the right child's forget gate follows the left one's
# Rows of (side, gate, part): that part of that child's projection is added to that gate.
_N_ARY = np.array([(side, gate, 5 * side + gate) for side in (0, 1) for gate in range(5)])
_CHILD_SUM = np.array(
    [
        (side, gate, part)
        for side in (0, 1)
        for part, gate in enumerate((_IN, _OUT, _FORGET + side, _UPDATE))
    ]
)

# With a plain number in its place, Numba would compute in float64.
_HALF, _ONE = np.float32(0.5), np.float32(1)
_SATURATED = np.float32(9)  # from here on, tanh is 1 in float32


def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Have Numba compile a function at its first call, and keep the result for later processes."""
    # Divisions are not checked for zero, so that the loops can use vector instructions.
    compiled = numba.njit(function, error_model="numpy", fastmath={"contract"})
    with suppress(RuntimeError):  # without a writable folder, each process compiles for 2 seconds
        compiled.enable_caching()
    return compiled


def forward(values: Buffers, schedule: Schedule, nodes: slice) -> None:
    """Compute the gates, memory cells and hidden states of the level `nodes`, in place.

    It takes the arguments of `torch_kernels.forward`.
    """
    gates, cells, states, projections = (buffer.numpy() for buffer in values)
    child_nodes, *routing = _children(values, schedule, nodes)
    if nodes.start > 0:
        _add_children(gates[nodes], projections, *routing)
    _activate(gates[nodes], cells[nodes], states[nodes], cells, child_nodes)


def backward(values: Buffers, grads: Buffers, schedule: Schedule, nodes: slice) -> None:
    """Pass the gradients of one level's states on to its gates and its children, in place.

    It takes the arguments of `torch_kernels.backward`.
    """
    gates, cells = values.gates.numpy()[nodes], values.cells.numpy()
    d_gates, d_cells, d_states, d_projections = (buffer.numpy() for buffer in grads)
    child_nodes, *routing = _children(values, schedule, nodes)
    _own_gradients(gates, cells[nodes], d_gates[nodes], d_cells[nodes], d_states[nodes])
    _forget_gradients(gates, cells, d_gates[nodes], d_cells[nodes], d_cells, child_nodes)
    if nodes.start > 0:
        _pass_to_children(d_gates[nodes], d_projections, *routing)


def _children(
    values: Buffers, schedule: Schedule, nodes: slice
) -> tuple[_Indices, _Indices, _Indices]:
    """Give a level's children and their projections, each [side, node], and the cell's routes."""
    child_nodes, child_projections = (
        np.ascontiguousarray(indices.numpy()[:, nodes])
        for indices in (schedule.child_nodes, schedule.child_projections)
    )
    return child_nodes, child_projections, _N_ARY if values.ordered else _CHILD_SUM


@_compiled
def _tanh(x: np.float32) -> np.float32:
    """Compute tanh to within 3e-7, as the continued fraction x / (1 + x² / (3 + x² / (5 + …))).

    Unlike the C library's, it compiles to vector instructions.
    """
    x = _SATURATED if x > _SATURATED else x
    x = -_SATURATED if x < -_SATURATED else x
    top, bottom = np.float32(27), _ONE
    for odd in range(25, 0, -2):
        top, bottom = np.float32(odd) * top + x * x * bottom, top
    return x * bottom / top


@_compiled
def _add_children(
    gates: _Floats, projections: _Floats, children: _Indices, routes: _Indices
) -> None:
    for node in range(len(gates)):
        for side, gate, part in routes:
            total, more = gates[node, gate], projections[children[side, node], part]
            for unit in range(len(total)):
                total[unit] += more[unit]


@_compiled
def _activate(
    gates: _Floats, cells: _Floats, states: _Floats, all_cells: _Floats, children: _Indices
) -> None:
    size = cells.shape[1]
    for node in range(len(gates)):
        gate, cell, state = gates[node], cells[node], states[node]
        for at in range(_UPDATE):
            for unit in range(size):
                gate[at, unit] = _HALF + _HALF * _tanh(_HALF * gate[at, unit])  # the sigmoid
        for unit in range(size):
            gate[_UPDATE, unit] = _tanh(gate[_UPDATE, unit])
        for unit in range(size):
            cell[unit] = gate[_IN, unit] * gate[_UPDATE, unit]
        for side in range(2):
            forget, child = gate[_FORGET + side], all_cells[children[side, node]]
            for unit in range(size):
                cell[unit] += forget[unit] * child[unit]
        for unit in range(size):
            state[unit] = gate[_OUT, unit] * _tanh(cell[unit])


@_compiled
def _own_gradients(
    gates: _Floats, cells: _Floats, d_gates: _Floats, d_cells: _Floats, d_states: _Floats
) -> None:
    """Complete `d_cells`, and compute the gradients of the input, output and update gates."""
    for node in range(len(gates)):
        gate, d_gate, d_cell, d_state = gates[node], d_gates[node], d_cells[node], d_states[node]
        for unit in range(len(d_cell)):
            out, tanh_cell = gate[_OUT, unit], _tanh(cells[node, unit])
            d_gate[_OUT, unit] = d_state[unit] * tanh_cell * out * (_ONE - out)
            d_cell[unit] += d_state[unit] * out * (_ONE - tanh_cell * tanh_cell)
        for unit in range(len(d_cell)):
            in_gate, update = gate[_IN, unit], gate[_UPDATE, unit]
            d_gate[_IN, unit] = d_cell[unit] * update * in_gate * (_ONE - in_gate)
            d_gate[_UPDATE, unit] = d_cell[unit] * in_gate * (_ONE - update * update)


@_compiled
def _forget_gradients(
    gates: _Floats,
    all_cells: _Floats,
    d_gates: _Floats,
    d_cells: _Floats,
    d_all_cells: _Floats,
    children: _Indices,
) -> None:
    """Compute the gradients of the forget gates, and add to those of the children's cells."""
    for node in range(len(gates)):
        for side in range(2):
            forget, d_forget = gates[node, _FORGET + side], d_gates[node, _FORGET + side]
            child, d_child = all_cells[children[side, node]], d_all_cells[children[side, node]]
            for unit in range(len(forget)):
                passed_on = d_cells[node, unit] * forget[unit]
                d_forget[unit] = passed_on * child[unit] * (_ONE - forget[unit])
                d_child[unit] += passed_on


@_compiled
def _pass_to_children(
    d_gates: _Floats, d_projections: _Floats, children: _Indices, routes: _Indices
) -> None:
    for node in range(len(d_gates)):
        for side, gate, part in routes:
            total, more = d_projections[children[side, node], part], d_gates[node, gate]
            for unit in range(len(total)):
                total[unit] += more[unit]
