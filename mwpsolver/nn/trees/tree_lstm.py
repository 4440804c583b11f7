"""The child-sum and N-ary Tree-LSTMs (equations 7-13 and 14-19 of Zaporojets et al.)."""

import os
import shutil
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.nn.trees import steps
from mwpsolver.nn.trees.forest import Schedule
from mwpsolver.nn.trees.steps import Buffers
from mwpsolver.support.errors import ConfigError


class TreeLstm(nn.Module):
    """Encodes the roots of a forest. An `ordered` cell tells the left child from the right.

    `input` holds W and b for the input, output, forget and update gates. `recurrent` holds U in
    the layout that `steps` describes; for the N-ary cell that includes four forget matrices.
    """

    def __init__(self, input_size: int, size: int, ordered: bool, kernels: str = "auto") -> None:
        super().__init__()
        if kernels not in ("auto", "triton", "torch"):
            raise ConfigError(f"kernels must be auto, triton or torch, not {kernels!r}")
        if kernels == "triton" and not find_spec("triton"):
            raise ConfigError('kernels=triton needs Triton: pip install ".[kernels]"')
        self.size, self.kernels = size, kernels
        self.input = nn.Linear(input_size, 4 * size)
        self.recurrent = nn.Parameter(torch.empty(size, (10 if ordered else 4) * size))
        nn.init.uniform_(self.recurrent, -(size**-0.5), size**-0.5)

    def backend(self, device: torch.device) -> ModuleType:
        """The module whose `forward` and `backward` compute a level on this device."""
        if not (self.kernels == "triton" or (self._wants_triton(device) and _has_compiler())):
            return steps
        from mwpsolver.nn.trees import kernels

        kernels.check_device(device)
        return kernels

    def describe(self, device: torch.device) -> str:
        if self._wants_triton(device) and not _has_compiler():
            return f"{steps.NAME}, because Triton finds no C compiler"
        return self.backend(device).NAME

    def _wants_triton(self, device: torch.device) -> bool:
        return self.kernels == "auto" and device.type == "cuda" and bool(find_spec("triton"))

    def forward(self, table: Tensor, plan: Schedule) -> Tensor:
        """[input row, input_size] -> [tree, size]"""
        inputs = self.input(table.index_select(0, plan.inputs)).unflatten(1, (4, self.size))
        gate_inputs = torch.cat([inputs[:, :3], inputs[:, 2:]], dim=1)  # both forget gates share W
        backend = self.backend(table.device)
        return _Levels.apply(gate_inputs, self.recurrent.to(inputs.dtype), plan, backend)


@cache
def _has_compiler() -> bool:
    """CUDA builds of torch bring Triton along, but it compiles its launchers with one of these."""
    return any(map(shutil.which, [os.environ["CC"]] if "CC" in os.environ else ["gcc", "clang"]))


class _Levels(torch.autograd.Function):
    """The loop over levels, in preallocated buffers, with its backward pass written out.

    Under autocast the matrix products are in `recurrent`'s low precision and the rest in fp32.
    """

    @staticmethod
    def forward(
        ctx: Any, gate_inputs: Tensor, recurrent: Tensor, plan: Schedule, backend: ModuleType
    ) -> Tensor:
        exact = torch.promote_types(recurrent.dtype, torch.float32)
        nodes, size = len(plan.input_of), len(recurrent)
        gates = gate_inputs.to(exact).flatten(1).index_select(0, plan.input_of).view(nodes, 5, size)
        projections = recurrent.new_empty(len(plan.projected) + 1, recurrent.shape[1])
        cells, states = gates.new_empty(2, nodes + 1, size)
        cells[-1].zero_()
        projections[-1].zero_()
        values = Buffers(gates, cells, states, projections.unflatten(1, (-1, size)))
        for level in plan.levels:
            backend.forward(values, plan, level.nodes)
            children = states[level.children].to(recurrent.dtype)
            torch.mm(children, recurrent, out=projections[level.projections])
        ctx.save_for_backward(recurrent, *values)
        ctx.plan, ctx.backend, ctx.input_shape = plan, backend, gate_inputs.shape
        return states.index_select(0, plan.roots)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, d_roots: Tensor) -> tuple[Tensor, Tensor, None, None]:
        recurrent, *saved = ctx.saved_tensors
        values, plan = Buffers(*saved), ctx.plan
        grads = Buffers(
            torch.empty_like(values.gates),
            *(torch.zeros_like(buffer, dtype=values.gates.dtype) for buffer in values[1:]),
        )
        grads.states.index_add_(0, plan.roots, d_roots)
        d_projections = grads.projections.flatten(1)
        for level in reversed(plan.levels):
            d_level = d_projections[level.projections].to(recurrent.dtype)
            grads.states[level.children].add_(d_level @ recurrent.T)
            ctx.backend.backward(values, grads, plan, level.nodes)
        d_inputs = grads.gates.new_zeros(ctx.input_shape).index_add_(0, plan.input_of, grads.gates)
        children = values.states.index_select(0, plan.projected).to(recurrent.dtype)
        return d_inputs, children.T @ d_projections[:-1].to(recurrent.dtype), None, None
