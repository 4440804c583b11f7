"""Running an encoder's linear layers in 8-bit integers, for faster solving on the CPU."""

import platform
from collections.abc import Callable
from contextlib import ExitStack

import torch
from torch import Tensor, nn

from mwpsolver.nn.embeddings.hub import PieceTokenizer
from mwpsolver.support.errors import ConfigError

_SAMPLE_TEXT = (
    "Mia had 48 stickers. She gave 15 to her brother, and bought 3 packs of 6. How many does she "
    "have now? A coat costs $79.50 and is 20% off. What is the new price? If a train covers 180 km "
    "in two and a half hours, find its speed. 一本书有120页，已经看了3/5，还剩多少页？"
)
"""The text for calibration. Which channels are large hardly depends on it, so a little will do."""

_INPUT_LEVELS = 255
_WEIGHT_LEVELS = 63  # without VNNI, x86 adds two products in 16 bits, which more would overflow
_SMOOTHING = 0.35
_TINY = 1e-12


class Int8Linear(nn.Module):
    """A replacement for a trained `nn.Linear` that multiplies in 8-bit integers.

    The weights have a scale for each output, and the inputs one for each token, so a text's result
    does not depend on its batch.

    A transformer has a few input channels that are far larger than the rest, and would take up all
    the integer levels. As in SmoothQuant (Xiao et al. 2023), each channel is therefore scaled
    down, here after centring, and the weights make up for it:

        W x + b = (W * s) ((x - centre) / s) + (W centre + b)

    Args:
        layer: The layer to replace.
        sample: Typical inputs [token, input], from which `centre` and `s` are estimated.
    """

    @torch.no_grad()
    def __init__(self, layer: nn.Linear, sample: Tensor) -> None:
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
        self.weight_sums = levels.sum(dim=1) * self.scales
        self.zero_points = torch.zeros(len(levels), dtype=torch.long)
        self.weight = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8), None)

    def forward(self, inputs: Tensor) -> Tensor:
        """Apply the layer to inputs [..., input], and return float32 outputs [..., output]."""
        require_cpu(inputs.device)  # the model may have been moved after its conversion
        rows = torch.addcmul(self.shift, inputs.reshape(-1, inputs.shape[-1]), self.factor)
        low = rows.amin(dim=1, keepdim=True)
        step = (rows.amax(dim=1, keepdim=True) - low).clamp(min=_TINY) / _INPUT_LEVELS
        # By way of int16, for which torch has vector code: three times as fast as directly.
        levels = rows.sub_(low).mul_(1 / step).round_().to(torch.int16).to(torch.uint8)
        # oneDNN gets the levels as they are, with scale 1 and zero point 0, and applies no bias or
        # activation. A row is `low + step * levels`, which the products are then corrected for.
        weights = self.weight, self.scales, self.zero_points
        products = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 0, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        torch.addcmul(self.bias, products, step, out=products).addcmul_(low, self.weight_sums)
        return products.view(*inputs.shape[:-1], -1)


def require_cpu(device: torch.device) -> None:
    """Raise `ConfigError` unless the device is the CPU, the only one with our int8 kernels."""
    if device.type != "cpu":
        raise ConfigError(f"int8 runs only on the CPU, and the model is on {device}")


def quantize_transformer(encoder: nn.Module, tokenizer: PieceTokenizer) -> None:
    """Convert a Hugging Face encoder to int8 in place, calibrated on a short built-in text.

    Args:
        encoder: The encoder, on the CPU. It is left in evaluation mode.
        tokenizer: Its tokenizer.
    """
    length = min(tokenizer.max_pieces, 512)
    text = tokenizer.backend(_SAMPLE_TEXT, truncation=True, max_length=length, return_tensors="pt")
    encoder.eval()  # dropout would disturb the calibration
    quantize(encoder, lambda: encoder(**text))


@torch.no_grad()
def quantize(encoder: nn.Module, run_sample: Callable[[], object]) -> None:
    """Replace an encoder's linear layers with `Int8Linear`, in place.

    Args:
        encoder: The module to convert.
        run_sample: Runs the encoder on a typical text. Only the layers that this passes the text's
            tokens through are replaced, each calibrated on the inputs that it got.
    """
    if platform.machine().lower() not in ("x86_64", "amd64"):
        raise ConfigError(f"int8 needs an x86-64 processor, and this is {platform.machine()}")
    layers = {name: layer for name, layer in encoder.named_modules() if type(layer) is nn.Linear}
    samples: dict[nn.Module, Tensor] = {}

    def record_input(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if inputs[0].dim() == 3:  # a pooler gets one vector for the whole text
            samples[layer] = inputs[0].flatten(0, 1)

    with ExitStack() as hooks:
        for layer in layers.values():
            hooks.enter_context(layer.register_forward_pre_hook(record_input))
        run_sample()
    if not samples:
        raise ConfigError(f"int8 cannot speed up {type(encoder).__name__}: it has no nn.Linear")
    for name, layer in layers.items():
        if layer in samples:
            encoder.set_submodule(name, Int8Linear(layer, samples[layer]).eval())
