"""Time the Tree-LSTM alone, forward and backward: `python -m benchmarks.tree_layer`.

It needs only torch, and Triton for the kernels. Run alone it uses seeded random trees, so it needs
no data either; `benchmarks.ranker` calls it with real candidates.
"""

import argparse
import json
import random
from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np
import torch

from benchmarks.timing import Work, measure
from mwpsolver.data.batching import to_device
from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.nn.trees.forest import ABSENT, Forest, ForestBuilder, make_schedule

INPUT_SIZE, SIZE = 294, 282


def our_tree_lstm(
    forests: Sequence[Forest], ordered: bool, kernels: str, device: str, bf16: bool = False
) -> Work:
    """Prepare a forward and a backward pass of our `TreeLstm`.

    Args:
        forests: The batches.
        ordered: True for the N-ary cell, and false for the child-sum cell.
        kernels: `torch` or `triton`.
        device: `cpu` or `cuda`.
        bf16: Whether to run under autocast.
    """
    layer = TreeLstm(INPUT_SIZE, SIZE, ordered, kernels).to(device)
    rows = max(int(forest.nodes[:, 0].max()) + 1 for forest in forests)
    table = torch.randn(rows, INPUT_SIZE, device=device, requires_grad=True)
    schedules = [to_device(make_schedule(forest), torch.device(device)) for forest in forests]

    def run() -> None:
        for schedule in schedules:
            layer.zero_grad()
            with torch.autocast(device, torch.bfloat16, enabled=bf16):
                roots = layer(table, schedule)
            roots.sum().backward()

    return Work(run, sum(len(forest.roots) for forest in forests))


def pytorch_tree_lstm(forests: Sequence[Forest]) -> Work:
    """Prepare the same passes for the child-sum layer of the package `pytorch-tree-lstm`."""
    import treelstm

    layer, batches = treelstm.TreeLSTM(INPUT_SIZE, SIZE), []
    for nodes, roots in map(unshared, forests):
        pairs = enumerate(nodes[:, 1:3].tolist())
        edges = [(own, child) for own, children in pairs for child in children if child != ABSENT]
        heights, adjacency = torch.tensor(nodes[:, 3]).long(), torch.tensor(edges)
        features = torch.randn(len(nodes), INPUT_SIZE, requires_grad=True)
        batches.append(((features, heights, adjacency, heights[adjacency[:, 0]]), roots.tolist()))

    def run() -> None:
        for arguments, roots in batches:
            layer.zero_grad()
            layer(*arguments)[0][roots].sum().backward()

    return Work(run, sum(len(forest.roots) for forest in forests))


def unshared(forest: Forest) -> Forest:
    """Copy a forest so that no subtree is shared, and each node has an input row of its own."""
    nodes: list[tuple[int, ...]] = []

    def copy(node: int) -> int:
        _, *children, height = forest.nodes[node].tolist()
        copies = [ABSENT if child == ABSENT else copy(child) for child in children]
        nodes.append((len(nodes), *copies, height))
        return len(nodes) - 1

    roots = [copy(root) for root in forest.roots]
    return Forest(np.array(nodes, np.int32), np.array(roots, np.int32))


def compare(forests: Sequence[Forest], rounds: int) -> dict[str, dict[str, float]]:
    """Time every implementation that can run here, `rounds` times over the batches `forests`."""
    contenders = {}
    if find_spec("treelstm"):
        contenders["pytorch-tree-lstm, child-sum"] = pytorch_tree_lstm(forests)
    separate = list(map(unshared, forests))
    contenders["ours, child-sum, nothing shared"] = our_tree_lstm(separate, False, "torch", "cpu")
    for cell, ordered in (("child-sum", False), ("n-ary", True)):
        contenders[f"ours, {cell}"] = our_tree_lstm(forests, ordered, "torch", "cpu")
        if torch.cuda.is_available():
            for kernels in ("torch", "triton") if find_spec("triton") else ("torch",):
                for precision in ("fp32", "bf16"):
                    work = our_tree_lstm(forests, ordered, kernels, "cuda", precision == "bf16")
                    contenders[f"ours, {cell}, GPU, {kernels}, {precision}"] = work
    return measure(contenders, rounds)


def random_forest(trees: int, rng: random.Random) -> Forest:
    """Grow `trees` trees of 1 to 3 operators. Like a problem's candidates, 20 share 4 leaves."""
    builder = ForestBuilder()

    def grow(operators: int, first_leaf: int) -> int:
        if not operators:
            return builder.add(first_leaf + rng.randrange(4))
        left, row = rng.randrange(operators), rng.randrange(4)
        return builder.add(row, grow(left, first_leaf), grow(operators - 1 - left, first_leaf))

    return builder.finish([grow(rng.randint(1, 3), 4 + at // 20 * 4) for at in range(trees)])


def main() -> None:
    """Run the benchmark on random trees, and print the results as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", type=int, default=74, help="in a batch")
    parser.add_argument("--rounds", type=int, default=9)
    arguments, rng = parser.parse_args(), random.Random(0)
    forests = [random_forest(arguments.trees, rng) for _ in range(10)]
    print(json.dumps(compare(forests, arguments.rounds), indent=2))


if __name__ == "__main__":
    main()
