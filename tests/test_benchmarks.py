"""The contenders of the benchmark compute the same thing. No test here asserts a time."""

import random

import pytest
import torch

from benchmarks import gpu, padded_steps, tree_layer
from benchmarks.baseline import Candidate, RecursiveRanker, input_row
from benchmarks.timing import peak_megabytes
from mwpsolver.config import CONFIG_DIR
from mwpsolver.data.batching import to_device
from mwpsolver.equations.parser import parse
from mwpsolver.nn.scorers.equation_encoders import TreeEncoder
from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.nn.trees.forest import ABSENT, make_schedule


def test_the_baseline_is_our_nt_lstm():
    baseline, ours = RecursiveRanker(4, 6, 5, 0), TreeEncoder(TreeLstm(6, 5, True))
    ours.cells[0].load_state_dict(
        {
            "input.weight": torch.cat([it.weight for it in baseline.W]),
            "input.bias": torch.cat([it.bias for it in baseline.W]),
            "recurrent": torch.cat([it.weight for it in baseline.U]).T,
        }
    )
    tree, states = parse("(#0-#1*12)/#2", template=True), torch.randn(3, 6)
    schedules = list(map(make_schedule, ours.forests([tree], input_row)))
    torch.testing.assert_close(
        ours(torch.cat([baseline.symbols.weight, states]), schedules)[0],
        baseline.encode(tree, states, Candidate(states, [0, 1, 2], tree, 1))[0],
    )


@pytest.mark.slow
def test_peak_memory_is_the_most_held_at_once():
    assert round(peak_megabytes(lambda: [torch.ones(2**20).sum() for _ in range(3)])) == 4


def test_unshared_trees_are_the_same_trees():
    def shapes(forest):
        def shape(node):
            return () if node == ABSENT else tuple(map(shape, forest.nodes[node, 1:3]))

        return list(map(shape, forest.roots))

    shared = tree_layer.random_forest(20, random.Random(0))
    separate = tree_layer.unshared(shared)
    children = separate.nodes[:, 1:3][separate.nodes[:, 1:3] != ABSENT]
    assert shapes(separate) == shapes(shared)
    assert len(set(children)) == len(children)
    assert len(set(separate.nodes[:, 0])) == len(separate.nodes) > len(shared.nodes)


@pytest.mark.slow
def test_the_tree_layer_benchmark_runs():
    found = tree_layer.compare([tree_layer.random_forest(8, random.Random(0))], rounds=1)
    assert {"ours, child-sum", "ours, n-ary"} <= found.keys()
    assert all(it["per_second"] > 0 and it["peak_mb"] > 0 for it in found.values())


@pytest.mark.slow
def test_the_gpu_benchmark_runs_on_the_cpu():
    result = gpu.benchmark("cpu", gpu.SMALL)
    assert result["passed"], result
    assert "nt_lstm, torch, padded" in result["steps"]
    models = {path.stem for path in (CONFIG_DIR / "model").glob("*.yaml")}
    assert models - result["families"].keys() == {"language_model", "jaccard_plain", "cosine_plain"}


@pytest.mark.slow
def test_a_padded_step_has_one_shape_and_reads_no_value_on_the_host():
    steps = gpu.Steps("nt_lstm", "cpu", gpu.SMALL)
    first, second = padded_steps.padded_batches(steps.on_cpu, steps.groups)
    shapes = [[it.shape for it in padded_steps.tensors_of(batch)] for batch in (first, second)]
    assert shapes[0] == shapes[1]
    levels = [batch.inputs.candidates.schedules[0].levels for batch in (first, second)]
    assert levels[0] == levels[1]
    model = steps.on_cpu.to("meta").train()  # its tensors have no values, so reading one fails
    padded_steps.padded_loss(model, to_device(first, torch.device("meta"))).backward()
    assert model.scorer.symbols.grad.shape == model.scorer.symbols.shape
