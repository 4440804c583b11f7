"""The Triton kernels: interpreted, compiled, and on a GPU where there is one.

This file needs only torch, triton and pytest: `pytest --noconftest tests/nn/test_kernels.py`.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.support.errors import ConfigError
from tests.reference import SHAPES, assert_matches_recursion, schedule_for

triton = pytest.importorskip("triton")

INTERPRETED = os.environ.get("TRITON_INTERPRET") == "1"
cells = pytest.mark.parametrize("ordered", [False, True], ids=["child-sum", "n-ary"])
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
not_interpreted = pytest.mark.skipif(INTERPRETED, reason="the interpreter replaces the compiler")
CASES = [(shape, 5, False) for shape in SHAPES] + [
    ("shared subtrees", 282, False),
    ("shared subtrees", 282, True),
    ("deep chain", 128, True),
]


def check_every_case(device):
    for shape, size, autocast in CASES:
        for ordered in (False, True):
            assert_matches_recursion(SHAPES[shape], size, ordered, "triton", device, autocast)


@pytest.mark.slow
def test_interpreted_kernels_equal_recursion():
    # Triton chooses between interpreter and compiler at import, so this takes its own process.
    code = "from tests.nn.test_kernels import check_every_case; check_every_case('cpu')"
    environment = os.environ | {"TRITON_INTERPRET": "1"}
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, cwd=root, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.slow
@not_interpreted
@cells
@pytest.mark.parametrize("capability", [80, 90])
@pytest.mark.parametrize(
    ("name", "precision"),
    [("level_forward", "fp32"), ("level_forward", "bf16"), ("level_backward", "fp32")],
)
def test_kernels_compile(name, precision, capability, ordered):
    from triton.backends.compiler import GPUTarget

    from mwpsolver.nn.trees import triton_kernels as kernels

    kernel, constants = getattr(kernels, name), {"ORDERED": ordered, "BLOCK": kernels.BLOCK}
    types = {"projections": f"*{precision}", "child_nodes": "*i64", "child_projections": "*i64"}
    types |= dict.fromkeys(("first", "count", "size"), "i32") | dict.fromkeys(
        constants, "constexpr"
    )
    signature = {argument: types.get(argument, "*fp32") for argument in kernel.arg_names}
    source = triton.compiler.ASTSource(kernel, signature, constants)
    compiled = triton.compile(source, target=GPUTarget("cuda", capability, 32))
    assert f"sm_{capability}" in compiled.asm["ptx"]
    assert compiled.asm["cubin"]


@not_interpreted
def test_forced_kernels_refuse_a_cpu():
    with pytest.raises(ConfigError, match="CUDA"):
        TreeLstm(7, 4, True, "triton")(torch.randn(6, 7), schedule_for([0]))


@not_interpreted
@pytest.mark.parametrize(
    ("asked", "device", "taken"),
    [
        ("auto", "cuda", "triton_kernels"),
        ("auto", "cpu", "torch_kernels"),
        ("torch", "cuda", "torch_kernels"),
    ],
)
def test_choice_of_path(asked, device, taken, monkeypatch):
    monkeypatch.setattr("mwpsolver.nn.trees.cells._missing_build_tool", lambda: None)
    assert TreeLstm(7, 4, True, asked).backend(torch.device(device)).__name__.endswith(taken)


@pytest.mark.slow
@needs_gpu
def test_kernels_equal_recursion_on_a_gpu():
    check_every_case("cuda")


@pytest.mark.slow
@needs_gpu
@cells
def test_no_level_waits_for_the_host(ordered):
    layer, table = TreeLstm(7, 282, ordered, "triton").cuda(), torch.randn(6, 7, device="cuda")
    schedule = schedule_for(SHAPES["deep chain"], "cuda")
    layer(table, schedule).sum().backward()  # compiles
    torch.cuda.set_sync_debug_mode("error")
    try:
        layer(table, schedule).sum().backward()
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert layer.recurrent.grad.isfinite().all()
