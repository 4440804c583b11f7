"""The optimizer Muon (Jordan et al. 2024), which takes orthogonal steps for weight matrices.

`torch.optim.Muon` would not do. It always works in bfloat16, which takes 40 times as long on a CPU
without instructions for that, and it refuses the weights that are no matrices.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_ITERATIONS = 4
_POLYNOMIAL = 3.4445, -4.775, 2.0315  # the authors' coefficients
_SHORTEST_SIDE = 96
_ADAM_STEP = 0.2  # the typical size of a step of Adam for one weight, in units of the rate


class Muon(torch.optim.AdamW):
    """Muon for the large matrices, and AdamW for all other weights. It takes AdamW's arguments.

    A matrix moves along its gradient's momentum, with all singular values made about equal, so that
    rare directions are learned as fast as common ones. The step is scaled to the size of Adam's, as
    in Liu et al. (2025), so one learning rate serves both.
    """

    @torch.no_grad()
    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Compute the gradients with `closure`, if given, and update every weight that has one."""
        with torch.enable_grad():
            loss = closure() if closure else None
        for group in self.param_groups:
            for weight in group["params"]:
                is_large = weight.dim() == 2 and min(weight.shape) >= _SHORTEST_SIDE
                if is_large and weight.grad is not None:
                    self._step_matrix(weight, weight.grad, group["lr"], group["weight_decay"])
                    weight.grad = None  # so AdamW passes it over
        super().step()
        return loss

    def _step_matrix(self, weight: Tensor, gradient: Tensor, rate: float, decay: float) -> None:
        state = self.state[weight]
        if not state:  # AdamW expects a count in every state that it loads
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
        momentum = state["momentum"].lerp_(gradient, 1 - _MOMENTUM)
        ahead = gradient.lerp(momentum, _MOMENTUM)
        direction = _orthogonalised(ahead.to(_fastest_dtype(weight)))
        weight.mul_(1 - rate * decay)
        weight.sub_(direction, alpha=rate * _ADAM_STEP * max(weight.shape) ** 0.5)


def _fastest_dtype(weight: Tensor) -> torch.dtype:
    """Choose bfloat16, which is exact enough for a direction, on a CPU that is made for it."""
    is_onednn = weight.is_cpu and torch.backends.mkldnn.is_available()
    is_fast = is_onednn and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.bfloat16 if is_fast else torch.float32


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Bring a matrix's singular values near 1, by Newton-Schulz iterations."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _POLYNOMIAL
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear
        )
    return matrix
