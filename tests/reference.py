"""Tree-LSTMs by plain recursion, from equations 7-19 of the paper, to check ours against."""

import random

import torch

from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.nn.trees.forest import ForestBuilder, make_schedule

ROWS = 6
# A tree is a row of the input table, or (row, left, right).
SHAPES = {
    "single leaf": [0],
    "leaves only": [0, 3, 3],
    "shared subtrees": [(4, (5, 0, 1), (5, 0, 1)), (5, 0, 1), (4, 2, (5, 0, 1)), (4, 0, 0), 1],
}


def chain(depth):
    return 0 if depth == 0 else (4 + depth % 2, chain(depth - 1), depth % 4)


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.25:
        return rng.randrange(4)
    return rng.randrange(4, ROWS), random_tree(rng, depth - 1), random_tree(rng, depth - 1)


SHAPES["deep chain"] = [chain(20)]
SHAPES["random"] = [random_tree(random.Random(seed), 3) for seed in range(5)]


def encode(layer, table, tree):
    """Compute the hidden state and the memory cell of a tree's root."""
    size = layer.size
    row, *subtrees = tree if isinstance(tree, tuple) else (tree,)
    i, o, f, u = layer.input(table[row]).chunk(4)
    children = [encode(layer, table, subtree) for subtree in subtrees]
    U = layer.recurrent.split(size, dim=1)
    forgets = []
    if children and len(U) == 4:
        total = children[0][0] + children[1][0]
        i, o, u = i + total @ U[0], o + total @ U[1], u + total @ U[3]
        forgets = [f + h @ U[2] for h, _ in children]
    elif children:
        (left, _), (right, _) = children
        terms = [left @ U[gate] + right @ U[5 + gate] for gate in range(5)]
        i, o, u = i + terms[0], o + terms[1], u + terms[4]
        forgets = [f + terms[2], f + terms[3]]
    c = i.sigmoid() * u.tanh()
    for forget, (_, cell) in zip(forgets, children, strict=True):
        c = c + forget.sigmoid() * cell
    return o.sigmoid() * c.tanh(), c


def schedule_for(trees, device="cpu"):
    builder = ForestBuilder()

    def add(tree):
        return (
            builder.add(tree[0], *map(add, tree[1:]))
            if isinstance(tree, tuple)
            else builder.add(tree)
        )

    schedule = make_schedule(builder.finish([add(tree) for tree in trees]))
    return type(schedule)(*(it.to(device) if torch.is_tensor(it) else it for it in schedule))


def assert_matches_recursion(trees, size, ordered, kernels, device="cpu", autocast=False):
    torch.manual_seed(0)
    layer = TreeLstm(7, size, ordered, kernels).to(device)
    table = torch.randn(ROWS, 7, device=device, requires_grad=True)
    upstream = torch.randn(len(trees), size, device=device)
    with torch.autocast(device, torch.bfloat16, enabled=autocast):
        batched = layer(table, schedule_for(trees, device))
    recursive = torch.stack([encode(layer, table, tree)[0] for tree in trees])
    inputs = [table, *layer.parameters()]
    ours, expected = (
        [roots, *torch.autograd.grad(roots, inputs, upstream, materialize_grads=True)]
        for roots in (batched, recursive)
    )
    for got, wanted in zip(ours, expected, strict=True):
        tolerance = (3e-2 if autocast else 2e-5) * float(wanted.detach().abs().max())
        torch.testing.assert_close(got, wanted, atol=tolerance, rtol=0)
