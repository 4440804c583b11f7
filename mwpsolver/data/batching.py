"""Grouping examples into batches."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import torch

T = TypeVar("T")

_BATCHES_PER_BUCKET = 16
_COLLATED_AT_ONCE = 16


class Loader(Generic[T]):
    """Collates planned groups as they are asked for. A `DataLoader` would only add overhead."""

    def __init__(self, groups: Sequence[T], collate: Callable[[T], Any]) -> None:
        self.groups, self.collate = groups, collate

    def __len__(self) -> int:
        return len(self.groups)

    def __iter__(self) -> Iterator[Any]:
        # Several at a time: between training steps, each would start with cold processor caches.
        for groups in chunks(self.groups, _COLLATED_AT_ONCE):
            yield from list(map(self.collate, groups))


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def bucketed(
    examples: Sequence[T], size: int, length: Callable[[T], int], rng: random.Random
) -> list[Sequence[T]]:
    """Random batches whose examples have similar lengths, so that little is padding."""
    shuffled = rng.sample(list(examples), len(examples))
    buckets = chunks(shuffled, size * _BATCHES_PER_BUCKET)
    batches = [batch for bucket in buckets for batch in chunks(sorted(bucket, key=length), size)]
    rng.shuffle(batches)
    return batches


def share(batches: Sequence[T], rank: int, processes: int) -> Sequence[T]:
    """One process's batches. All get equally many, as they must, by starting over at the end."""
    padded = -(-len(batches) // processes) * processes
    return [batches[index % len(batches)] for index in range(rank, padded, processes)]


def to_device(batch: Any, device: torch.device) -> Any:
    """Move the tensors of nested named tuples and lists."""
    if isinstance(batch, torch.Tensor):
        return batch.to(device, non_blocking=True)
    if isinstance(batch, list):
        return [to_device(item, device) for item in batch]
    if hasattr(batch, "_make"):
        return batch._make(to_device(field, device) for field in batch)
    return batch
