"""The cells that encode a forest: the base class for a user's own, and our fast Tree-LSTM.

A forest is a batch of trees whose nodes are sorted into levels, from the leaves up.
The child-sum and N-ary Tree-LSTMs are equations 7-13 and 14-19 of Zaporojets et al.
"""

import os
import shutil
import sysconfig
from abc import ABC, abstractmethod
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.nn.trees import torch_kernels
from mwpsolver.nn.trees.forest import Schedule
from mwpsolver.nn.trees.torch_kernels import Buffers
from mwpsolver.support.errors import ConfigError


class TreeCell(nn.Module, ABC):
    """A recursive network over binary trees. A subclass writes the maths of one node, in `node`.

    This class calls `node` once for each level of a batch of trees, from the leaves up. Gradients
    come from ordinary autograd. A subtree that occurs several times is computed once.

    Args:
        size: The width of a tree's encoding, which is the first `size` units of its root's state.
        state_size: The width of a state, by default `size`. An LSTM would ask for `2 * size`, and
            keep `h` in the first half and `c` in the second.
    """

    ordered = True
    """Whether `node` tells left from right. If not, `a-b` and `b-a` are computed as one tree."""

    def __init__(self, size: int, state_size: int | None = None) -> None:
        super().__init__()
        self.size, self.state_size = size, state_size or size

    @abstractmethod
    def node(self, inputs: Tensor, left: Tensor, right: Tensor) -> Tensor:
        """Compute the states of a batch of nodes.

        Args:
            inputs: [node, input_size]. An operator's embedding or, at a leaf, a number's vector.
            left: [node, state_size]. The left child's state, or zeros where there is none.
            right: [node, state_size]. The same for the right child.

        Returns:
            [node, state_size]
        """

    def forward(self, table: Tensor, schedule: Schedule) -> Tensor:
        """Encode each tree of a forest.

        Args:
            table: [input row, input_size]. The vectors that the nodes read.
            schedule: The forest, from `make_schedule`.

        Returns:
            [tree, size]
        """
        inputs = table.index_select(0, schedule.inputs[schedule.input_of])
        states = inputs.new_zeros(len(inputs) + 1, self.state_size)  # the last row is ABSENT's
        for level in schedule.levels:
            children = schedule.child_nodes[:, level.nodes]
            left, right = states.index_select(0, children[0]), states.index_select(0, children[1])
            states[level.nodes] = self.node(inputs[level.nodes], left, right)
        return states.index_select(0, schedule.roots)[:, : self.size]


class TreeLstm(nn.Module):
    """The Tree-LSTM of Tai et al. (2015) over binary trees, with a backward pass written for speed.

    A node with the input `x` and the children `l` and `r` computes

        gate = W x + b + U_l h_l + U_r h_r      for each gate i, o, f_l, f_r and u
        c = σ(i) tanh(u) + σ(f_l) c_l + σ(f_r) c_r
        h = σ(o) tanh(c)

    In the child-sum cell `U_l = U_r`, and a forget gate sees only its own child. `input` holds `W`
    and `b`, which the two forget gates share. `recurrent` holds `U`, in the layout that
    `torch_kernels` describes. To write another cell, subclass `TreeCell`.

    Args:
        input_size: The width of `x`.
        size: The width of `h` and `c`.
        ordered: True for the N-ary cell, which tells the left child from the right, and false for
            the child-sum cell.
        kernels: `torch`, `triton`, or `auto`. That takes Triton on a CUDA device, and Numba for
            training on the CPU, where they are installed and work.
    """

    def __init__(self, input_size: int, size: int, ordered: bool, kernels: str = "auto") -> None:
        super().__init__()
        if kernels not in ("auto", "triton", "torch"):
            raise ConfigError(f"kernels must be auto, triton or torch, not {kernels!r}")
        if kernels == "triton" and not find_spec("triton"):
            raise ConfigError('kernels=triton needs Triton: pip install ".[kernels]"')
        self.size, self.ordered, self.kernels = size, ordered, kernels
        self.input = nn.Linear(input_size, 4 * size)
        self.recurrent = nn.Parameter(torch.empty(size, (10 if ordered else 4) * size))
        nn.init.uniform_(self.recurrent, -(size**-0.5), size**-0.5)

    def backend(self, device: torch.device, trains_in_float32: bool = False) -> ModuleType:
        """Choose the module whose `forward` and `backward` compute a level on this device.

        Numba's is for training alone, since importing it takes longer than solving a problem.
        """
        if self.kernels == "triton" or (self._prefers_triton(device) and not _missing_build_tool()):
            from mwpsolver.nn.trees import triton_kernels

            triton_kernels.check_device(device)
            return triton_kernels
        if self.kernels == "auto" and device.type == "cpu" and trains_in_float32 and _has_numba():
            from mwpsolver.nn.trees import numba_kernels

            return numba_kernels
        return torch_kernels

    def describe(self, device: torch.device, trains_in_float32: bool = False) -> str:
        """Say, for the log, which kernels `backend` chooses, and why Triton's cannot run."""
        if self._prefers_triton(device) and _missing_build_tool():
            return f"{torch_kernels.NAME}, because Triton finds no {_missing_build_tool()}"
        return self.backend(device, trains_in_float32).NAME

    def _prefers_triton(self, device: torch.device) -> bool:
        return self.kernels == "auto" and device.type == "cuda" and bool(find_spec("triton"))

    def forward(self, table: Tensor, schedule: Schedule) -> Tensor:
        """Encode each tree of a forest.

        Args:
            table: [input row, input_size]. The vectors that the nodes read.
            schedule: The forest, from `make_schedule`.

        Returns:
            [tree, size]: the hidden state of each root.
        """
        inputs = self.input(table.index_select(0, schedule.inputs)).unflatten(1, (4, self.size))
        gate_inputs = torch.cat([inputs[:, :3], inputs[:, 2:]], dim=1)  # both forget gates share W
        backend = self.backend(table.device, inputs.requires_grad and inputs.dtype == torch.float32)
        return _EncodeLevels.apply(gate_inputs, self.recurrent.to(inputs.dtype), schedule, backend)


@cache
def _has_numba() -> bool:
    """Tell whether Numba can be imported. It refuses a NumPy that is newer than itself."""
    try:
        import_module("numba")
    except (ImportError, OSError):
        return False
    return True


@cache
def _missing_build_tool() -> str | None:
    """Name what Triton lacks to compile its launchers, looking where Triton itself looks.

    CUDA builds of torch bring Triton along, but neither a compiler nor Python's headers.
    """
    compilers = [os.environ["CC"]] if "CC" in os.environ else ["gcc", "clang"]
    if not any(map(shutil.which, compilers)):
        return "C compiler"
    scheme = sysconfig.get_default_scheme().replace("posix_local", "posix_prefix")  # on Debian
    return None if Path(sysconfig.get_path("include", scheme), "Python.h").exists() else "Python.h"


class _EncodeLevels(torch.autograd.Function):
    """Runs the levels from the leaves up in preallocated buffers, and backwards from the roots.

    Under autocast the matrix products are in `recurrent`'s low precision and the rest in fp32.
    """

    @staticmethod
    def forward(
        ctx: Any, gate_inputs: Tensor, recurrent: Tensor, schedule: Schedule, backend: ModuleType
    ) -> Tensor:
        full_precision = torch.promote_types(recurrent.dtype, torch.float32)
        nodes, size = len(schedule.input_of), len(recurrent)
        gates = gate_inputs.to(full_precision).flatten(1).index_select(0, schedule.input_of)
        gates = gates.view(nodes, 5, size)
        projections = recurrent.new_empty(len(schedule.projected) + 1, recurrent.shape[1])
        cells, states = gates.new_empty(2, nodes + 1, size)
        cells[-1].zero_()
        projections[-1].zero_()
        values = Buffers(gates, cells, states, projections.unflatten(1, (-1, size)))
        for level in schedule.levels:
            backend.forward(values, schedule, level.nodes)
            children = states[level.children].to(recurrent.dtype)
            torch.mm(children, recurrent, out=projections[level.projections])
        ctx.save_for_backward(recurrent, *values)
        ctx.schedule, ctx.backend, ctx.input_shape = schedule, backend, gate_inputs.shape
        return states.index_select(0, schedule.roots)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, d_roots: Tensor) -> tuple[Tensor, Tensor, None, None]:
        recurrent, *saved = ctx.saved_tensors
        values, schedule = Buffers(*saved), ctx.schedule
        grads = Buffers(
            gates=torch.empty_like(values.gates),
            cells=torch.zeros_like(values.cells),
            states=torch.zeros_like(values.states),
            projections=torch.zeros_like(values.projections, dtype=values.gates.dtype),
        )
        grads.states.index_add_(0, schedule.roots, d_roots)
        d_projections = grads.projections.flatten(1)
        for level in reversed(schedule.levels):
            d_level = d_projections[level.projections].to(recurrent.dtype)
            grads.states[level.children].add_(d_level @ recurrent.T)
            ctx.backend.backward(values, grads, schedule, level.nodes)
        d_inputs = grads.gates.new_zeros(ctx.input_shape)
        d_inputs.index_add_(0, schedule.input_of, grads.gates)
        children = values.states.index_select(0, schedule.projected).to(recurrent.dtype)
        return d_inputs, children.T @ d_projections[:-1].to(recurrent.dtype), None, None
