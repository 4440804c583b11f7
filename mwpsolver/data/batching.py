"""Grouping examples into batches, and serving them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor

T = TypeVar("T")

INFERENCE_BATCH = 64
USUAL_LENGTH = 256
"""Tokens. The longest problem of the published data sets, in GSM8K, has 202."""
_TOKENS = 8192
_BATCHES_PER_BUCKET = 16
_COLLATED_AT_ONCE = 16


class Sealed:
    """A batch on its way through Lightning, which would search it and fail on a frozen class."""

    def __init__(self, batch: Any) -> None:
        self.batch = batch


class Loader(Generic[T]):
    """Collates groups as they are asked for. A `DataLoader` would only add overhead."""

    def __init__(
        self, groups: Callable[[], Sequence[T]], length: int, collate: Callable[[T], Any]
    ) -> None:
        self.groups, self.length, self.collate = groups, length, collate

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Sealed]:
        # Several at a time: between training steps, each would start with cold processor caches.
        for groups in chunks(self.groups(), _COLLATED_AT_ONCE):
            yield from [Sealed(self.collate(group)) for group in groups]


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def within_budget(
    items: Sequence[T],
    length: Callable[[T], int],
    most: int = INFERENCE_BATCH,
    tokens: int = _TOKENS,
) -> list[list[T]]:
    """Batches for inference, in order. A long text closes its batch, and so pads few others."""
    batches: list[list[T]] = []
    longest = 0
    for item in items:
        longest = max(longest, length(item))
        size = len(batches[-1]) + 1 if batches else most + 1
        if size > most or size * longest > tokens:
            batches.append([])
            longest = length(item)
        batches[-1].append(item)
    return batches


def bucketed(
    examples: Sequence[T], size: int, length: Callable[[T], int], rng: random.Random
) -> list[Sequence[T]]:
    """Random batches whose examples have similar lengths, so that little is padding."""

    def plan(usual: Sequence[T]) -> list[Sequence[T]]:
        buckets = chunks(rng.sample(usual, len(usual)), size * _BATCHES_PER_BUCKET)
        batches = [
            batch for bucket in buckets for batch in chunks(sorted(bucket, key=length), size)
        ]
        rng.shuffle(batches)
        return batches

    return with_long_texts_apart(plan, examples, size, length, rng)


def with_long_texts_apart(
    plan: Callable[[Sequence[T]], Sequence[Sequence[T]]],
    examples: Sequence[T],
    size: int,
    length: Callable[[T], int],
    rng: random.Random,
) -> list[Sequence[T]]:
    """`plan` batches the usual texts. Longer ones go with others up to the same power of two.

    Their batches have at most `size` examples, and are smaller where tokens demand it. How many
    there are does not depend on chance, so every epoch has as many.
    """
    by_bound = defaultdict(list)
    for example in examples:
        by_bound[max(USUAL_LENGTH, 1 << (length(example) - 1).bit_length())].append(example)
    batches = list(plan(by_bound.pop(USUAL_LENGTH, [])))
    tokens = max(_TOKENS, size * USUAL_LENGTH)
    for bound, long in by_bound.items():
        batches += chunks(rng.sample(long, len(long)), max(1, min(size, tokens // bound)))
    if by_bound:
        rng.shuffle(batches)
    return batches


def share(batches: Sequence[T], rank: int, processes: int, length: int) -> list[T]:
    """One process's `length` batches, starting over at the end if there are too few."""
    return list(islice(cycle(batches), rank, length * processes, processes))


def to_device(batch: Any, device: torch.device) -> Any:
    if device.type == "cpu":  # where batches are made
        return batch
    return map_tensors(batch, lambda tensor: tensor.to(device, non_blocking=True))


def map_tensors(batch: Any, change: Callable[[Tensor], Tensor]) -> Any:
    """Those of nested named tuples, lists and dictionaries.

    A plain tuple without tensors holds Python objects, such as candidates, and is not searched.
    """
    if isinstance(batch, Tensor):
        return change(batch)
    if isinstance(batch, list):
        return [map_tensors(item, change) for item in batch]
    if isinstance(batch, dict):
        return {key: map_tensors(value, change) for key, value in batch.items()}
    if hasattr(batch, "_make"):
        return batch._make(map_tensors(field, change) for field in batch)
    if isinstance(batch, tuple) and any(map(torch.is_tensor, batch)):
        return tuple(map_tensors(item, change) for item in batch)
    return batch
