"""Refusing an encoder whose files can be read, but would give meaningless vectors."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.nn.embeddings.hub_files import cannot_load

# Embedding tables are often padded to a round size. More spare rows than both of these are taken
# for a sign of another model's tokenizer.
_MOST_SPARE_ROWS, _MOST_SPARE_SHARE = 1024, 0.04


def check_vocabulary(name: str, tokenizer: Any, rows: int) -> None:
    """Raise `DataError` if a tokenizer does not belong to an encoder's embedding table.

    Args:
        name: The encoder's name, for the message.
        tokenizer: A tokenizer of the transformers library.
        rows: How many word pieces the encoder has vectors for.
    """
    # A special piece needs a vector only if the tokenizer puts it around a text.
    special = {id for id, piece in tokenizer.added_tokens_decoder.items() if piece.special}
    used = set(tokenizer.get_vocab().values()) - special | set(tokenizer("1")["input_ids"])
    spare = rows - len(tokenizer)
    if max(used) >= rows or spare > max(_MOST_SPARE_ROWS, _MOST_SPARE_SHARE * rows):
        raise cannot_load(
            name,
            f"its tokenizer has {len(tokenizer):,} word pieces, but its embedding table has "
            f"{rows:,} rows. Use the tokenizer files that the weights were trained with.",
        )


def check_is_finite(name: str, encoder: nn.Module) -> None:
    """Raise `DataError` if a weight of the `encoder` called `name` is NaN or infinite."""
    for key, weight in encoder.named_parameters():
        if not weight.detach().sum().isfinite():
            raise cannot_load(name, f"its weight {key} has values that are NaN or infinite")


def unloaded_weights(model: nn.Module, report: Mapping[str, Any]) -> dict[str, Tensor]:
    """Find the weights that were drawn at random, because the file lacks them or their shape.

    The pooler's are left out: many checkpoints have none, and no token's vector depends on it.

    Args:
        model: What `from_pretrained` returned.
        report: What it returned beside that, for `output_loading_info`.
    """
    keys = {*report["missing_keys"], *_misshapen_keys(report)}
    return {
        key: weight
        for key, weight in model.named_parameters(remove_duplicate=False)
        if key in keys and weight.requires_grad and not key.startswith("pooler.")
    }


def check_are_unused(
    name: str, unloaded: Mapping[str, Tensor], states: Sequence[Tensor], report: Mapping[str, Any]
) -> None:
    """Raise `DataError` if the layers that will be read depend on a weight that was not loaded.

    Asking autograd makes this hold for any architecture, whatever it calls its decoder or layers.

    Args:
        name: The encoder's name, for the message.
        unloaded: What `unloaded_weights` found.
        states: The output of those layers on a sample text, computed with gradients.
        report: The loading report that `unloaded_weights` was given.
    """
    total = torch.stack([state.sum() for state in states]).sum()
    gradients = torch.autograd.grad(total, list(unloaded.values()), allow_unused=True)
    used = [key for key, gradient in zip(unloaded, gradients, strict=True) if gradient is not None]
    if not used:
        return
    if misshapen := [key for key in used if key in _misshapen_keys(report)]:
        fault = f"its weights have another shape than config.json says: {_listed(misshapen)}"
        raise cannot_load(name, fault)
    fault = f"it lacks weights, which would be random: {_listed(used)}"
    if renamed := [key for key in report["unexpected_keys"] if key.endswith(f".{used[0]}")]:
        prefix = min(renamed).removesuffix(used[0])
        fault += f". The file has them under the prefix {prefix!r}; save them without it."
    raise cannot_load(name, fault)


def _misshapen_keys(report: Mapping[str, Any]) -> set[str]:
    """Name the weights of another shape, which transformers lists with or without the shapes."""
    return {entry if isinstance(entry, str) else entry[0] for entry in report["mismatched_keys"]}


def _listed(keys: Sequence[str]) -> str:
    return keys[0] if len(keys) == 1 else f"{keys[0]} and {len(keys) - 1} more"
