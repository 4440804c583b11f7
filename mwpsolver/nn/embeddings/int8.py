"""Running an encoder's linear layers in 8-bit integers, for solving."""

import platform
from collections.abc import Callable
from contextlib import ExitStack

import torch
from torch import Tensor, nn

from mwpsolver.support.errors import ConfigError

SAMPLE_TEXT = (
    "Mia had 48 stickers. She gave 15 to her brother, and bought 3 packs of 6. How many does she "
    "have now? A coat costs $79.50 and is 20% off. What is the new price? If a train covers 180 km "
    "in two and a half hours, find its speed. 一本书有120页，已经看了3/5，还剩多少页？"
)
"""Which channels are large depends on the encoder and hardly on the text, so a little will do."""

_INPUT_LEVELS = 255
_WEIGHT_LEVELS = 63  # without VNNI, x86 adds two products in 16 bits, which more would overflow
_SMOOTHING = 0.35
_TINY = 1e-12


class Int8Linear(nn.Module):
    """Weights have a scale for each output, and inputs one for each token.

    So a text's result does not depend on its batch. A transformer has a few input channels that
    are far larger than the rest, and would take up all the levels. Each channel is therefore
    centred and scaled down as `sample` suggests, and the weights make up for it, as in SmoothQuant.
    """

    @torch.no_grad()
    def __init__(self, layer: nn.Linear, sample: Tensor) -> None:
        """`sample` is [token, input]."""
        super().__init__()
        centre = sample.mean(dim=0)
        spread = (sample - centre).abs().amax(dim=0)
        spread = spread.clamp(min=float(spread.median()) + _TINY)
        smoothing = (spread / layer.weight.abs().amax(dim=0).clamp(min=_TINY)) ** _SMOOTHING
        self.factor, self.shift = 1 / smoothing, -centre / smoothing
        self.bias = nn.functional.linear(centre, layer.weight, layer.bias)
        weight = layer.weight * smoothing
        self.scales = weight.abs().amax(dim=1).clamp(min=_TINY) / _WEIGHT_LEVELS
        levels = weight.div_(self.scales[:, None]).round_()
        self.sums = levels.sum(dim=1) * self.scales
        self.zero_points = torch.zeros(len(levels), dtype=torch.long)
        self.weight = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8), None)

    def forward(self, inputs: Tensor) -> Tensor:
        rows = torch.addcmul(self.shift, inputs.reshape(-1, inputs.shape[-1]), self.factor)
        low = rows.amin(dim=1, keepdim=True)
        step = (rows.amax(dim=1, keepdim=True) - low).clamp(min=_TINY) / _INPUT_LEVELS
        # By way of int16, for which torch has vector code: three times as fast as directly.
        levels = rows.sub_(low).mul_(1 / step).round_().to(torch.int16).to(torch.uint8)
        weights = self.weight, self.scales, self.zero_points
        products = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 0, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        torch.addcmul(self.bias, products, step, out=products).addcmul_(low, self.sums)
        return products.view(*inputs.shape[:-1], -1)


@torch.no_grad()
def quantize(encoder: nn.Module, run_sample: Callable[[], object]) -> None:
    """Replace the linear layers that `run_sample` passes a text's tokens through."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        raise ConfigError(f"int8 needs an x86-64 processor, and this is {platform.machine()}")
    layers = {name: layer for name, layer in encoder.named_modules() if type(layer) is nn.Linear}
    samples: dict[nn.Module, Tensor] = {}

    def keep(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if inputs[0].dim() == 3:  # a pooler gets one vector for the whole text
            samples[layer] = inputs[0].flatten(0, 1)

    with ExitStack() as hooks:
        for layer in layers.values():
            hooks.enter_context(layer.register_forward_pre_hook(keep))
        run_sample()
    if not samples:
        raise ConfigError(f"int8 cannot speed up {type(encoder).__name__}: it has no nn.Linear")
    for name, layer in layers.items():
        if layer in samples:
            encoder.set_submodule(name, Int8Linear(layer, samples[layer]))
