"""Grouping examples into batches, for training and for inference, and serving them to a Trainer."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor

from mwpsolver.problems.problem import Problem

T = TypeVar("T")

INFERENCE_BATCH = 64
USUAL_LENGTH = 256
"""In tokens. The longest problem of the published data sets, in GSM8K, has 202."""
_TOKENS_PER_BATCH = 8192
_BATCHES_PER_BUCKET = 16
_COLLATED_AT_ONCE = 16


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Cut `items` into consecutive pieces of `size`; the last may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def inference_batches(problems: Sequence[Problem]) -> list[list[int]]:
    """Group the indices of problems into batches of similar length, shortest first.

    Validating, testing and solving all batch this way. A batch has at most 64 problems, and at
    most 8,192 tokens with its padding.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(problems)), key=lambda index: len(problems[index].tokens)):
        room = min(INFERENCE_BATCH, _TOKENS_PER_BATCH // len(problems[index].tokens))
        if not batches or len(batches[-1]) >= room:
            batches.append([])
        batches[-1].append(index)
    return batches


def in_batches(
    function: Callable[[list[Problem]], Iterable[T]], problems: Sequence[Problem]
) -> list[T]:
    """Apply a function to the `inference_batches` of problems.

    Args:
        function: Takes one batch of problems, and gives a result for each of them.
        problems: Any number of problems.

    Returns:
        The result for each problem, in the order of `problems`.
    """
    results: dict[int, T] = {}
    for batch in inference_batches(problems):
        results.update(zip(batch, function([problems[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(problems))]


def bucketed(
    examples: Sequence[T], size: int, length: Callable[[T], int], rng: random.Random
) -> list[Sequence[T]]:
    """Draw one epoch's batches, each of examples of similar length, so that little is padding.

    Args:
        examples: All training examples.
        size: The most examples in a batch.
        length: Gives an example's number of tokens.
        rng: The epoch's source of chance.
    """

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
    """Draw one epoch's batches so that no long text pads a batch of usual ones.

    Texts of more than `USUAL_LENGTH` tokens are batched with those whose length rounds up to the
    same power of two. The number of such batches does not depend on chance, so every epoch has as
    many.

    Args:
        plan: Batches the examples of usual length.
        examples: All training examples.
        size: The most examples in a batch of long texts; it has fewer if its tokens demand it.
        length: Gives an example's number of tokens.
        rng: The epoch's source of chance.
    """
    by_bound = defaultdict(list)
    for example in examples:
        next_power_of_two = 1 << (length(example) - 1).bit_length()
        by_bound[max(USUAL_LENGTH, next_power_of_two)].append(example)
    batches = list(plan(by_bound.pop(USUAL_LENGTH, [])))
    tokens = max(_TOKENS_PER_BATCH, size * USUAL_LENGTH)
    for bound, long in by_bound.items():
        batches += chunks(rng.sample(long, len(long)), max(1, min(size, tokens // bound)))
    if by_bound:
        rng.shuffle(batches)
    return batches


class OpaqueBatch:
    """Hides a batch from Lightning, whose search for tensors fails on our frozen dataclasses.

    The data module's `transfer_batch_to_device` unwraps it.
    """

    def __init__(self, batch: Any) -> None:
        self.batch = batch


class Loader(Generic[T]):
    """Serves batches to a Trainer. It stands in for a `DataLoader`, which would only add overhead.

    Args:
        groups: Called at the start of each pass. It gives what goes into each batch.
        length: The number of batches in a pass.
        collate: Makes a batch of one of those groups.
    """

    def __init__(
        self, groups: Callable[[], Sequence[T]], length: int, collate: Callable[[T], Any]
    ) -> None:
        self.groups, self.length, self.collate = groups, length, collate

    @classmethod
    def of(cls, batches: Sequence[T]) -> "Loader[T]":
        """Return a loader that serves these finished batches in every pass."""
        return cls(lambda: batches, len(batches), lambda batch: batch)

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[OpaqueBatch]:
        # Several at a time: between training steps, each would start with cold processor caches.
        for groups in chunks(self.groups(), _COLLATED_AT_ONCE):
            yield from [OpaqueBatch(self.collate(group)) for group in groups]


def to_device(batch: Any, device: torch.device, dtype: torch.dtype = torch.float32) -> Any:
    """Move a batch, which is made on the CPU, to a device, with its floats in a model's `dtype`."""
    if dtype != torch.float32:
        batch = _map_tensors(batch, lambda it: it.to(dtype) if it.is_floating_point() else it)
    if device.type != "cpu":
        batch = _map_tensors(batch, lambda tensor: tensor.to(device, non_blocking=True))
    return batch


def _map_tensors(batch: Any, change: Callable[[Tensor], Tensor]) -> Any:
    """Apply `change` to each tensor in nested named tuples, lists and dictionaries.

    A plain tuple without tensors holds Python objects, such as candidates, and is not searched.
    """
    if isinstance(batch, Tensor):
        return change(batch)
    if isinstance(batch, list):
        return [_map_tensors(item, change) for item in batch]
    if isinstance(batch, dict):
        return {key: _map_tensors(value, change) for key, value in batch.items()}
    if hasattr(batch, "_make"):
        return batch._make(_map_tensors(field, change) for field in batch)
    if isinstance(batch, tuple) and any(map(torch.is_tensor, batch)):
        return tuple(_map_tensors(item, change) for item in batch)
    return batch
