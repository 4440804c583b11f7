"""A ranker's training step over batches of one fixed shape, which a CUDA graph can replay.

A graph launches all the kernels of a step at once, but always on the same memory. So every batch is
padded to the same problems, tokens, candidates and nodes, and is copied into the graph's inputs.
"""

import copy
from collections.abc import Callable, Sequence
from itertools import accumulate, cycle, islice, zip_longest
from typing import NamedTuple

import torch
from torch import Tensor
from torch.utils._pytree import tree_leaves

from mwpsolver.models.ranker import Ranker, RankerBatch, RankerExample
from mwpsolver.nn.padding import NEVER
from mwpsolver.nn.scorers.tree_scorer import listwise_loss
from mwpsolver.nn.trees.forest import Level, Schedule

_WARM_UP_STEPS = 3


class PaddedBatch(NamedTuple):
    """A batch in which every problem has the same number of candidates."""

    inputs: RankerBatch
    is_real: Tensor
    """[problem, candidate]: false for padding."""


def padded_batches(model: Ranker, groups: Sequence[Sequence[RankerExample]]) -> list[PaddedBatch]:
    """Collate each group of examples, so that all the batches have tensors of the same shapes.

    The padding repeats candidates, and the examples that are longest in one way or another.
    """
    examples = [example for group in groups for example in group]
    fillers = [
        max(examples, key=lambda example: len(example.text.marks)),
        max(examples, key=lambda example: len(example.text.positions)),
        max(examples, key=lambda example: len(example.pool.operand_tokens)),
    ]
    problems = max(map(len, groups)) + len(fillers)
    width = max(len(example.group.candidates) for example in examples)
    batches = []
    for group in groups:
        counts = [len(example.group.candidates) for example in group]
        counts += [0] * (problems - len(group))
        members = [*group, *islice(cycle(fillers), problems - len(group))]
        filled = [
            one._replace(group=one.group.only([at if at < count else 0 for at in range(width)]))
            for one, count in zip(members, counts, strict=True)
        ]
        is_real = torch.arange(width) < torch.tensor(counts)[:, None]
        batches.append(PaddedBatch(model.collate(filled), is_real))
    return _with_equal_schedules(batches, len(model.scorer.table))


def _with_equal_schedules(batches: list[PaddedBatch], symbols: int) -> list[PaddedBatch]:
    """Give each level of every batch's trees as many nodes as it has in any batch."""
    schedules = [batch.inputs.candidates.schedules[0] for batch in batches]
    by_height = zip_longest(*(map(_size_of, one.levels) for one in schedules), fillvalue=0)
    sizes = list(map(max, by_height))
    padded = []
    for ((text, candidates), is_real), schedule in zip(batches, schedules, strict=True):
        rows = symbols + candidates.operand_tokens.numel()
        own = candidates._replace(candidates=(), schedules=[_spread(schedule, sizes, rows)])
        padded.append(PaddedBatch(RankerBatch(text, own), is_real))
    return padded


def _size_of(level: Level) -> int:
    return level.nodes.stop - level.nodes.start


def _spread(schedule: Schedule, sizes: Sequence[int], input_rows: int) -> Schedule:
    """Move the nodes into levels of these `sizes`. The rest are nodes that nothing reads."""
    *starts, absent = accumulate(sizes, initial=0)
    own_levels = zip(starts, schedule.levels, strict=False)  # it may have fewer
    moved = torch.cat([start + torch.arange(_size_of(level)) for start, level in own_levels])
    places = torch.cat([moved, torch.tensor([absent])])
    input_of, children = torch.zeros(absent, dtype=torch.long), torch.full((2, absent), absent)
    input_of[moved] = schedule.inputs[schedule.input_of]
    children[:, moved] = places[schedule.child_nodes]
    # Every node below the top level is projected, so a node and its projection have one index.
    top = starts[-1]
    spans = [slice(start, start + size) for start, size in zip(starts, sizes, strict=True)]
    levels = [Level(span, span, span) for span in spans[:-1]]
    return Schedule(
        inputs=torch.arange(input_rows),
        input_of=input_of,
        child_nodes=children,
        child_projections=children.clamp(max=top),
        projected=torch.arange(top),
        roots=places[schedule.roots],
        levels=[*levels, Level(spans[-1], slice(top, top), slice(top, top))],
    )


def padded_loss(model: Ranker, batch: PaddedBatch) -> Tensor:
    """Compute the listwise loss that the model has on the batch without its padding."""
    is_real = batch.is_real
    logits = model(batch.inputs).view_as(is_real).masked_fill(~is_real, NEVER)
    right = batch.inputs.candidates.right.view_as(is_real) & is_real
    return listwise_loss(logits, right) * len(is_real) / is_real.any(dim=1).sum()


def as_cuda_graph(
    step: Callable[[PaddedBatch], Tensor], example: PaddedBatch
) -> Callable[[PaddedBatch], Tensor]:
    """Record a `step`, and return a function that replays it on any batch of the example's shape.

    Recording takes a few real steps on the `example` first, so that every kernel is compiled.
    """
    inputs, graph, stream = copy.deepcopy(example), torch.cuda.CUDAGraph(), torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(_WARM_UP_STEPS):
            step(inputs)
    torch.cuda.current_stream().wait_stream(stream)
    with torch.cuda.graph(graph):
        output = step(inputs)
    targets = tensors_of(inputs)

    def replay(batch: PaddedBatch) -> Tensor:
        torch._foreach_copy_(targets, tensors_of(batch))
        graph.replay()
        return output

    return replay


def tensors_of(batch: PaddedBatch) -> list[Tensor]:
    """List a batch's tensors."""
    return list(filter(torch.is_tensor, tree_leaves(batch)))
