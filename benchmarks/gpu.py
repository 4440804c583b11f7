"""Check and time every model family on a GPU: `python -m benchmarks.gpu`.

It needs no download. It prints its results as JSON, and fails if one differs from the CPU's.
With `--device cpu --small` it runs all but Triton and the CUDA graphs, to test the benchmark.
"""

import argparse
import copy
import json
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

import mwpsolver
from benchmarks.padded_steps import as_cuda_graph, padded_batches, padded_loss
from benchmarks.timing import hardware, seconds
from mwpsolver.config.composing import compose_training
from mwpsolver.corpora.model_written import Starter
from mwpsolver.data.batching import to_device
from mwpsolver.models.ranker import Ranker
from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.train import train
from mwpsolver.training.building import build_data, build_model

Result = dict[str, Any]

FAMILIES = {
    **dict.fromkeys(["nt_lstm", "t_lstm", "lstm", "jaccard", "cosine"], ()),
    **dict.fromkeys(["bilstm_classifier", "attention_classifier", "hybrid"], ()),
    **dict.fromkeys(["lstm_seq2seq", "cnn_seq2seq", "gts", "deductive"], ()),
    "propose_rank": ("model.decoders=[sequence,gts,deductive,tracking]", "model.link_rounds=1"),
}
"""The models, with further settings. `language_model` is left out, since it needs a download, and
so are the `_plain` retrievers, which only have other settings."""
_TOLERANCE = 1e-3  # of a score, and of a gradient relative to its length


class Size(NamedTuple):
    """How much work the benchmark does."""

    epochs: int
    training_batches: float
    """The share of an epoch's batches that a family trains on."""
    texts: int
    timed_batches: int
    rounds: int


FULL, SMALL = Size(5, 1.0, 200, 20, 5), Size(1, 0.5, 4, 2, 1)


def check_family(name: str, device: str, size: Size) -> Result:
    """Train a model on the device, and compare its solutions there with those on the CPU."""
    settings = [f"model={name}", *FAMILIES[name], "data=starter", f"trainer.accelerator={device}"]
    settings += [f"trainer.max_epochs={size.epochs}", "progress=false"]
    settings += [f"+trainer.limit_train_batches={size.training_batches}"]
    texts = [problem.text for problem in Starter().problems[: size.texts]]
    with tempfile.TemporaryDirectory() as folder:
        run, started = Path(folder, "run"), time.perf_counter()
        train(compose_training([*settings, f"output_dir={run}"]))
        taken = time.perf_counter() - started
        ours, cpus = (
            list(mwpsolver.load(run, device=place).solve_many(texts)) for place in (device, "cpu")
        )
    pairs = list(zip(ours, cpus, strict=True))
    # Answers with all but equal scores may swap places, so the scores decide.
    gap = max(abs((one.score or 0) - (other.score or 0)) for one, other in pairs)
    return {
        "run_seconds": taken,
        "changed_answers": sum(one.answer != other.answer for one, other in pairs),
        "largest_change_of_a_score": gap,
        "passed": gap < _TOLERANCE and any(one.score for one in ours),
    }


class Steps:
    """Whole training steps of a model with its default sizes, in each way that they can be taken.

    A step is the forward pass, the backward pass and the optimizer. Its batch is on the device.

    Args:
        name: `nt_lstm` or `propose_rank`.
        device: `cpu` or `cuda`.
        size: Says how many batches are timed, and how often.
    """

    def __init__(self, name: str, device: str, size: Size) -> None:
        config, data = build_data(compose_training([f"model={name}", "data=starter"]))
        self.on_cpu: Any = build_model(config, data)
        self.device, self.rounds = torch.device(device), size.rounds
        examples = self.on_cpu.featurize(data.split.train)
        self.groups = self.on_cpu.plan(examples, random.Random(0))[: size.timed_batches]
        for module in self.on_cpu.modules():  # so that every way computes the same gradients
            module.training = isinstance(module, torch.nn.LSTM)  # cuDNN's backward pass needs it

    def ways(self) -> dict[str, Callable[[], Result]]:
        """Give the function that measures each way, by its name."""
        is_gpu = self.device.type == "cuda"
        ways: dict[str, Callable[[], Result]] = {}
        paths = ("torch", "triton") if is_gpu and find_spec("triton") else ("torch",)
        ways |= {kernels: partial(self.measure, kernels) for kernels in paths}
        # A step of `propose_rank` solves its decoders' equations on the host, halfway through.
        if isinstance(self.on_cpu, Ranker):
            for kernels in paths:
                ways[f"{kernels}, padded"] = partial(self.measure, kernels, is_padded=True)
            for kernels in paths if is_gpu else ():
                ways[f"{kernels}, CUDA graph"] = partial(self.measure, kernels, True, is_graph=True)
        return ways

    def measure(self, kernels: str, is_padded: bool = False, is_graph: bool = False) -> Result:
        """Compare one way's gradients with the CPU's, and then time its steps."""
        model = copy.deepcopy(self.on_cpu).to(self.device)
        for module in model.modules():
            if isinstance(module, TreeLstm):
                module.kernels = kernels
        plain = list(map(self.on_cpu.collate, self.groups))
        batches = to_device(padded_batches(model, self.groups) if is_padded else plain, self.device)
        loss = partial(padded_loss, model) if is_padded else model.loss

        def prepared(step: Callable[[Any], Tensor]) -> Callable[[Any], Tensor]:
            return as_cuda_graph(step, batches[0]) if is_graph else step

        ours = prepared(partial(_gradient, model, loss))(batches[-1]).cpu()
        cpus = _gradient(self.on_cpu, self.on_cpu.loss, plain[-1])
        error = float((ours - cpus).norm() / cpus.norm())
        optimizer = torch.optim.AdamW(model.train().parameters(), fused=True, capturable=is_graph)
        step = prepared(partial(_step, optimizer, loss))
        return {
            "milliseconds": _milliseconds(step, batches, self.rounds),
            "gradient_error": error,
            "passed": error < _TOLERANCE,
        }


def _gradient(model: torch.nn.Module, loss: Callable[[Any], Tensor], batch: Any) -> Tensor:
    """Compute the gradient of all the weights, as one vector."""
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    gradients = torch.autograd.grad(loss(batch), weights, materialize_grads=True)
    return torch.cat([gradient.flatten() for gradient in gradients])


def _step(optimizer: torch.optim.Optimizer, loss: Callable[[Any], Tensor], batch: Any) -> Tensor:
    optimizer.zero_grad()
    value = loss(batch)
    value.backward()
    optimizer.step()
    return value.detach()


def _milliseconds(step: Callable[[Any], Tensor], batches: Sequence[Any], rounds: int) -> float:
    """Time a step in the best of the `rounds` over the batches, after one that compiles."""
    times = [seconds(lambda: list(map(step, batches))) for _ in range(rounds + 1)]
    return 1000 * min(times[1:]) / len(batches)


def _attempt(measure: Callable[[], Result]) -> Result:
    """Measure one thing. If that fails, show why and record it, so that the others still run."""
    try:
        return measure()
    except Exception as error:
        traceback.print_exc()
        return {"passed": False, "error": f"{type(error).__name__}: {error}"}


def benchmark(device: str, size: Size) -> Result:
    """Take all the measurements. Each has the key `passed`, and so does the whole."""
    started = time.perf_counter()
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):  # TF32 has three digits
        families = {name: _attempt(partial(check_family, name, device, size)) for name in FAMILIES}
        steps = {
            f"{name}, {way}": _attempt(measure)
            for name in ("propose_rank", "nt_lstm")  # a graph that fails may leave CUDA unusable
            for way, measure in Steps(name, device, size).ways().items()
        }
    return {
        "hardware": hardware(),
        "families": families,
        "steps": steps,
        "seconds": time.perf_counter() - started,
        "passed": all(one["passed"] for one in (*families.values(), *steps.values())),
    }


def main() -> None:
    """Run the benchmark, and print the results as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=("cuda", "cpu"), default="cuda")
    parser.add_argument("--small", action="store_true", help="a few batches of each kind")
    arguments = parser.parse_args()
    if arguments.device == "cuda" and not torch.cuda.is_available():
        parser.error("torch finds no CUDA device; to try the benchmark, add --device cpu --small")
    result = benchmark(arguments.device, SMALL if arguments.small else FULL)
    print(json.dumps(result, indent=2))
    sys.exit(not result["passed"])


if __name__ == "__main__":
    main()
