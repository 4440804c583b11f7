"""Finding the normalisation layer that some encoders apply after their last layer."""

from collections.abc import Mapping
from contextlib import ExitStack

import torch
from torch import Tensor, nn


def find_final_norm(encoder: nn.Module, sample: Mapping[str, Tensor]) -> str | None:
    """Return the name of the norm that follows the last layer, as in ModernBERT, GPT-2 and T5.

    Each architecture has its own name for it, so it is found as the norm whose output on a sample
    text is the output of the encoder.

    Args:
        encoder: A model of the transformers library.
        sample: Its keyword arguments for any short text.
    """
    norms = {
        name: module
        for name, module in encoder.named_modules()
        if "Norm" in type(module).__name__ and _is_beside_layer_stack(encoder, name)
    }
    if not norms:
        return None
    outputs: dict[nn.Module, Tensor] = {}
    with ExitStack() as hooks, torch.no_grad():
        for norm in norms.values():
            hook = norm.register_forward_hook(lambda norm, _, out: outputs.update({norm: out}))
            hooks.enter_context(hook)
        last = encoder(**sample).last_hidden_state
    for name, norm in norms.items():
        if norm in outputs and outputs[norm].equal(last):
            return name
    return None


def _is_beside_layer_stack(encoder: nn.Module, name: str) -> bool:
    """Tell whether a submodule's parent holds the list of layers, and it is in none of them."""
    parent = encoder.get_submodule(name.rpartition(".")[0])
    is_in_layer = any(map(str.isdigit, name.split(".")))  # as in "layers.3.norm"
    return not is_in_layer and any(isinstance(part, nn.ModuleList) for part in parent.modules())
