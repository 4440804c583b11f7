"""Compute one level of a Tree-LSTM, forward and backward, in PyTorch.

`triton_kernels` does the same on a GPU and `numba_kernels` on the CPU, with the same buffers.

A node has five gates, in the order input, output, left forget, right forget, update. A child
reaches them through its projection `U h`, laid out as [side, gate, hidden] for the N-ary cell and
as [gate, hidden], with one forget gate, for the child-sum cell.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from mwpsolver.nn.trees.forest import Schedule

NAME = "PyTorch"

_FORGET_AND_UPDATE = slice(2, 5, 2), slice(3, 5)
"""For the left and the right child, its own forget gate and the update gate: 2 and 4, 3 and 4."""
_sigmoid_backward = torch.ops.aten.sigmoid_backward.grad_input
_tanh_backward = torch.ops.aten.tanh_backward


class Buffers(NamedTuple):
    """What a Tree-LSTM computes for a whole forest, or the gradients of it."""

    gates: Tensor
    """[node, gate, hidden]. Values are activated in place; gradients are of the raw gates."""
    cells: Tensor
    """[node + 1, hidden]: the memory cells `c`. The last row stands for an absent child."""
    states: Tensor
    """[node + 1, hidden]: the hidden states `h`."""
    projections: Tensor
    """[projection + 1, gate, hidden]: `U h`, with 10 gates if N-ary and 4 if child-sum."""

    @property
    def ordered(self) -> bool:
        """Whether the cell is the N-ary one, which tells the left child from the right."""
        return self.projections.shape[1] == 10


def forward(values: Buffers, schedule: Schedule, nodes: slice) -> None:
    """Compute the gates, memory cells and hidden states of one level, in place.

    Args:
        values: Its `gates` hold `W x + b` for these nodes, and all lower levels are complete.
        schedule: Says where each node's children are.
        nodes: The level. The one that starts at 0 has the leaves.
    """
    gates, has_children = values.gates[nodes], nodes.start > 0
    if has_children:
        _add_children(gates, values, schedule.child_projections[:, nodes])
    gates[:, :4].sigmoid_()
    in_gate, out_gate, forget_left, forget_right, update = gates.unbind(1)
    cells = torch.mul(in_gate, _tanh_(update), out=values.cells[nodes])
    if has_children:
        left, right = schedule.child_nodes[:, nodes]
        cells.addcmul_(forget_left, values.cells.index_select(0, left))
        cells.addcmul_(forget_right, values.cells.index_select(0, right))
    torch.tanh(cells, out=values.states[nodes]).mul_(out_gate)


def backward(values: Buffers, grads: Buffers, schedule: Schedule, nodes: slice) -> None:
    """Pass the gradients of one level's states on to its gates and its children, in place.

    Args:
        values: As `forward` left them.
        grads: Its `states` and `cells` are complete for these nodes.
        schedule: Says where each node's children are.
        nodes: The level. The one that starts at 0 has the leaves.
    """
    gates, d_gates, d_states = values.gates[nodes], grads.gates[nodes], grads.states[nodes]
    in_gate, out_gate, _, _, update = gates.unbind(1)
    d_in_gate, d_out_gate, _, _, d_update = d_gates.unbind(1)
    tanh_cell = values.cells[nodes].tanh()
    d_cells = grads.cells[nodes] + _tanh_backward(d_states * out_gate, tanh_cell)
    torch.mul(d_cells, update, out=d_in_gate)
    torch.mul(d_states, tanh_cell, out=d_out_gate)
    _tanh_backward.grad_input(d_cells * in_gate, update, grad_input=d_update)
    children = schedule.child_nodes[:, nodes].T.flatten()
    child_cells = values.cells.index_select(0, children).unflatten(0, (-1, 2))
    torch.mul(d_cells[:, None], child_cells, out=d_gates[:, 2:4])
    _sigmoid_backward(d_gates[:, :4], gates[:, :4], grad_input=d_gates[:, :4])
    if nodes.start > 0:
        grads.cells.index_add_(0, children, (d_cells[:, None] * gates[:, 2:4]).flatten(0, 1))
        _pass_to_children(d_gates, grads, *schedule.child_projections[:, nodes])


def _tanh_(strided: Tensor) -> Tensor:
    # tanh is several times faster on contiguous memory than on a column of the gates.
    return strided.copy_(strided.contiguous().tanh_())


def _add_children(gates: Tensor, values: Buffers, children: Tensor) -> None:
    """Add the projections of the `children` [side, node] to their parents' gates."""
    if values.ordered:
        # An embedding bag gathers and sums the two children's rows in one pass.
        by_side = values.projections.view(-1, gates[0].numel())
        rows = 2 * children.T + torch.arange(2, device=gates.device)
        gates.add_(torch.nn.functional.embedding_bag(rows, by_side, mode="sum").view_as(gates))
        return
    for side, child in enumerate(children):
        projection = values.projections.flatten(1).index_select(0, child).unflatten(1, (4, -1))
        gates[:, :2].add_(projection[:, :2])
        gates[:, _FORGET_AND_UPDATE[side]].add_(projection[:, 2:])


def _pass_to_children(d_gates: Tensor, grads: Buffers, left: Tensor, right: Tensor) -> None:
    """Add the gates' gradients to those of the children's projections `left` and `right`."""
    if grads.ordered:
        by_side = grads.projections.view(-1, *d_gates.shape[1:])
        by_side.index_add_(0, 2 * left, d_gates).index_add_(0, 2 * right + 1, d_gates)
        return
    for side, child in enumerate((left, right)):
        d_projection = torch.cat([d_gates[:, :2], d_gates[:, _FORGET_AND_UPDATE[side]]], dim=1)
        grads.projections.index_add_(0, child, d_projection)
