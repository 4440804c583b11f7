"""Batches of sequences that differ in length."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

NEVER = -1e9
"""The logit of padding. It is finite, because a row of -inf has no gradient."""


def pad(arrays: Sequence[NDArray[Any]], value: int = 0) -> NDArray[Any]:
    """Stack arrays of different lengths, with `value` after the shorter ones."""
    longest = max(1, *map(len, arrays))
    padded = np.full((len(arrays), longest, *arrays[0].shape[1:]), value, arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def max_over_tokens(states: Tensor, mask: Tensor) -> Tensor:
    """[problem, token, size] -> [problem, size]"""
    return states.masked_fill(~mask[..., None], -torch.inf).max(dim=1).values


def at_tokens(states: Tensor, tokens: Tensor) -> Tensor:
    """[problem, token, size] at places [problem, place] -> [problem, place, size]"""
    return states[torch.arange(len(states), device=states.device)[:, None], tokens]
