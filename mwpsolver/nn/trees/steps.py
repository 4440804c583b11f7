"""One level of a Tree-LSTM, forward and backward, in PyTorch. `kernels` has the same in Triton.

A node has five gates, in the order input, output, left forget, right forget, update. A child
reaches them through its projection `U h`, laid out as [side, gate, hidden] for the N-ary cell and
as [gate, hidden], with one forget gate, for the child-sum cell.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from mwpsolver.nn.trees.forest import Schedule

NAME = "PyTorch"

_sigmoid_backward = torch.ops.aten.sigmoid_backward.grad_input
_tanh_backward = torch.ops.aten.tanh_backward


class Buffers(NamedTuple):
    """The values of a whole forest, or their gradients."""

    gates: Tensor
    """[node, gate, hidden]. Values are activated in place; gradients are of the raw gates."""
    cells: Tensor
    """[node + 1, hidden]"""
    states: Tensor
    """[node + 1, hidden]"""
    projections: Tensor
    """[projection + 1, 10 or 4, hidden]"""

    @property
    def ordered(self) -> bool:
        return self.projections.shape[1] == 10


def forward(values: Buffers, plan: Schedule, nodes: slice) -> None:
    """Add the children to the gates' inputs, activate the gates, and write the nodes' states."""
    gates, has_children = values.gates[nodes], nodes.start > 0
    if has_children:
        _add_children(gates, values, plan.child_projections[:, nodes])
    gates[:, :4].sigmoid_()
    admit, output, forget_left, forget_right, update = gates.unbind(1)
    cells = torch.mul(admit, _tanh_(update), out=values.cells[nodes])
    if has_children:
        left, right = plan.child_nodes[:, nodes]
        cells.addcmul_(forget_left, values.cells.index_select(0, left))
        cells.addcmul_(forget_right, values.cells.index_select(0, right))
    torch.tanh(cells, out=values.states[nodes]).mul_(output)


def backward(values: Buffers, grads: Buffers, plan: Schedule, nodes: slice) -> None:
    """From the gradients of the nodes' states, those of their gates and their children."""
    gates, d_gates, d_states = values.gates[nodes], grads.gates[nodes], grads.states[nodes]
    admit, output, _, _, update = gates.unbind(1)
    d_admit, d_output, _, _, d_update = d_gates.unbind(1)
    squashed = values.cells[nodes].tanh()
    d_cells = grads.cells[nodes] + _tanh_backward(d_states * output, squashed)
    torch.mul(d_cells, update, out=d_admit)
    torch.mul(d_states, squashed, out=d_output)
    _tanh_backward.grad_input(d_cells * admit, update, grad_input=d_update)
    children = plan.child_nodes[:, nodes].T.flatten()
    child_cells = values.cells.index_select(0, children).unflatten(0, (-1, 2))
    torch.mul(d_cells[:, None], child_cells, out=d_gates[:, 2:4])
    _sigmoid_backward(d_gates[:, :4], gates[:, :4], grad_input=d_gates[:, :4])
    if nodes.start > 0:
        grads.cells.index_add_(0, children, (d_cells[:, None] * gates[:, 2:4]).flatten(0, 1))
        _pass_to_children(d_gates, grads, *plan.child_projections[:, nodes])


def _tanh_(strided: Tensor) -> Tensor:
    # tanh is several times faster on contiguous memory than on a column of the gates.
    return strided.copy_(strided.contiguous().tanh_())


def _add_children(gates: Tensor, values: Buffers, children: Tensor) -> None:
    """`children` is [side, node]. An embedding bag gathers and sums two rows in one pass."""
    if values.ordered:
        by_side = values.projections.view(-1, gates[0].numel())
        rows = 2 * children.T + torch.arange(2, device=gates.device)
        gates.add_(torch.nn.functional.embedding_bag(rows, by_side, mode="sum").view_as(gates))
        return
    for side, child in enumerate(children):
        projection = values.projections.flatten(1).index_select(0, child).unflatten(1, (4, -1))
        gates[:, :2].add_(projection[:, :2])
        gates[:, 2 + side :: 2 - side].add_(projection[:, 2:])  # this side's forget, and update


def _pass_to_children(d_gates: Tensor, grads: Buffers, left: Tensor, right: Tensor) -> None:
    if grads.ordered:
        by_side = grads.projections.view(-1, *d_gates.shape[1:])
        by_side.index_add_(0, 2 * left, d_gates).index_add_(0, 2 * right + 1, d_gates)
        return
    for side, child in enumerate((left, right)):
        seen = torch.cat([d_gates[:, :2], d_gates[:, 2 + side :: 2 - side]], dim=1)
        grads.projections.index_add_(0, child, seen)
