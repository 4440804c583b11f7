import random
import sys
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.baseline import input_row
from mwpsolver.equations.parser import parse
from mwpsolver.nn.scorers.equation_encoders import equation_encoder, in_order
from mwpsolver.nn.trees import cells as cell_module
from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.nn.trees.forest import ForestBuilder, make_schedule
from mwpsolver.support.errors import ConfigError
from tests.reference import SHAPES, assert_matches_recursion, random_tree, schedule_for

cells = pytest.mark.parametrize("ordered", [False, True], ids=["child-sum", "n-ary"])


@cells
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("autocast", [False, True])
@pytest.mark.parametrize("kernels", ["torch", "auto"])
def test_values_and_gradients_equal_recursion(shape, ordered, autocast, kernels):
    assert_matches_recursion(SHAPES[shape], 282, ordered, kernels, autocast=autocast)


def test_numba_computes_the_levels_only_in_training_in_float32(monkeypatch):
    kernels = pytest.importorskip("mwpsolver.nn.trees.numba_kernels")
    monkeypatch.setattr(kernels, "forward", spy := mock.Mock(wraps=kernels.forward))

    def uses_numba(setting="auto", dtype=torch.float32):
        spy.reset_mock()
        TreeLstm(7, 4, True, setting).to(dtype)(torch.randn(6, 7, dtype=dtype), schedule_for([0]))
        return spy.called

    assert uses_numba()
    assert not uses_numba("torch")
    assert not uses_numba(dtype=torch.float64)
    assert not torch.no_grad()(uses_numba)()
    monkeypatch.setattr(cell_module, "_has_numba", lambda: False)
    assert not uses_numba()


def test_numba_needs_no_folder_for_its_compiled_code():
    kernels, names = pytest.importorskip("mwpsolver.nn.trees.numba_kernels"), {}
    exec("def double(x): return 2 * x", names)  # Numba has no place for a function without a file
    assert kernels._compiled(names["double"])(2) == 4


@pytest.mark.parametrize("scale", [1e-3, 30, 1e30, torch.nan])
def test_tiny_saturated_and_diverged_gates_are_as_in_pytorch(scale):
    pytest.importorskip("numba")
    layer, table = TreeLstm(7, 40, True), scale * torch.randn(6, 7)
    ours = layer(table, schedule_for(SHAPES["random"]))
    layer.kernels = "torch"
    expected = layer(table, schedule_for(SHAPES["random"]))
    torch.testing.assert_close(ours, expected, equal_nan=True)


@pytest.mark.slow
@given(st.integers(0, 10_000), st.booleans(), st.sampled_from(["torch", "auto"]))
def test_any_forest_equals_recursion(seed, ordered, kernels):
    rng = random.Random(seed)
    trees = [random_tree(rng, 4) for _ in range(rng.randint(1, 6))]
    assert_matches_recursion(trees, 5, ordered, kernels)


@cells
def test_only_the_n_ary_cell_sees_the_order_of_children(ordered):
    roots = TreeLstm(7, 16, ordered)(torch.randn(6, 7), schedule_for([(4, 0, 1), (4, 1, 0)]))
    assert torch.allclose(roots[0], roots[1], atol=1e-6) != ordered


def test_a_shared_subtree_is_computed_once_and_only_children_are_projected():
    schedule = schedule_for([(4, (5, 0, 1), 2), (4, 2, (5, 0, 1))])
    assert [level.nodes.stop - level.nodes.start for level in schedule.levels] == [3, 1, 2]
    assert len(schedule.projected) == 4


def test_nodes_under_no_root_are_dropped():
    builder = ForestBuilder()
    kept = builder.add(4, builder.add(0), builder.add(1))
    builder.add(5, kept, builder.add(2))
    assert make_schedule(builder.finish([kept])).inputs.tolist() == [0, 1, 4]


def test_the_sequence_encoder_is_a_bilstm():
    trees = [parse(it, template=True) for it in ("#0-#1*#2", "#0-#1", "#2")]
    encoder = equation_encoder("sequence", partial(TreeLstm, ordered=False), 7, 10)
    table = torch.randn(input_row(trees[2]) + 1, 7)
    ours = encoder(table, [make_schedule(it) for it in encoder.forests(trees, input_row)])
    lstm, torch_order = torch.nn.LSTM(7, 5, bidirectional=True), np.array([0, 2, 3, 1])
    weights = {}
    for cell, suffix in zip(encoder.cells, ("l0", "l0_reverse"), strict=True):
        parts = {
            "weight_ih": cell.input.weight,
            "weight_hh": cell.recurrent.T,
            "bias_ih": cell.input.bias,
        }
        for name, part in (parts | {"bias_hh": torch.zeros(20)}).items():
            weights[f"{name}_{suffix}"] = part.unflatten(0, (4, 5))[torch_order].flatten(0, 1)
    lstm.load_state_dict(weights)
    for tree, state in zip(trees, ours, strict=True):
        _, (last, _) = lstm(table[[input_row(it) for it in in_order(tree)]])
        torch.testing.assert_close(state, last.flatten())


def test_asking_for_kernels_without_triton_is_an_error(monkeypatch):
    monkeypatch.setattr(cell_module, "find_spec", lambda name: None)
    with pytest.raises(ConfigError, match="needs Triton"):
        TreeLstm(3, 3, True, "triton")


@pytest.mark.parametrize("missing", ["C compiler", "Python.h", None])
def test_cuda_takes_the_pytorch_path_if_triton_cannot_compile(missing, monkeypatch):
    if missing is None:
        pytest.importorskip("triton")
    if missing != "Python.h":
        Path("Python.h").touch()
    monkeypatch.setattr(cell_module, "find_spec", lambda name: True)
    monkeypatch.setattr(
        cell_module, "_missing_build_tool", cell_module._missing_build_tool.__wrapped__
    )
    monkeypatch.setattr(cell_module, "sysconfig", mock.Mock(get_path=lambda name, scheme: "."))
    monkeypatch.setenv("CC", "no-such-compiler" if missing == "C compiler" else sys.executable)
    cell, gpu = TreeLstm(2, 2, True), torch.device("cuda")
    assert ("PyTorch" if missing else "Triton kernels") == cell.backend(gpu).NAME
    assert cell.describe(gpu).endswith(f"finds no {missing}" if missing else "Triton kernels")
