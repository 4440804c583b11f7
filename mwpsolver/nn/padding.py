"""Padding sequences of different lengths into a batch, and reading from such a batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

NEVER = -1e9
"""The logit of an impossible choice. It is finite, because a row of -inf has no gradient."""


def pad(arrays: Sequence[NDArray[Any]], value: int = 0) -> NDArray[Any]:
    """Stack arrays [step, ...] into [array, step, ...], filling up shorter ones with `value`."""
    longest = max(1, *map(len, arrays))
    padded = np.full((len(arrays), longest, *arrays[0].shape[1:]), value, arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def max_over_tokens(states: Tensor, mask: Tensor) -> Tensor:
    """Max-pool each text's states into one vector [problem, size].

    Args:
        states: The encoder's output [problem, token, size].
        mask: False at padding [problem, token], which is left out.
    """
    return states.masked_fill(~mask[..., None], -torch.inf).max(dim=1).values


def mean_over_tokens(states: Tensor, mask: Tensor) -> Tensor:
    """Average each text's states into one vector [problem, size], like `max_over_tokens`."""
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)


def at_tokens(states: Tensor, tokens: Tensor) -> Tensor:
    """Pick the states of some tokens of each problem, as [problem, chosen, size].

    Args:
        states: The encoder's output [problem, token, size].
        tokens: The index of each chosen token in its own text [problem, chosen].
    """
    return states[torch.arange(len(states), device=states.device)[:, None], tokens]
