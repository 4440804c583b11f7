"""Time the rankers' training and inference on SingleEQ: `python -m benchmarks.ranker`."""

import argparse
import json
import random
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast
from unittest import mock

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from torch.utils.flop_counter import FlopCounterMode

from benchmarks import tree_layer
from benchmarks.baseline import Candidate, RecursiveRanker
from benchmarks.timing import Work, clock, hardware, matmul_gflops, measure, seconds
from mwpsolver.commands.terminal import friendly_errors
from mwpsolver.config.composing import compose_training
from mwpsolver.data.batching import INFERENCE_BATCH, chunks, to_device
from mwpsolver.models.ranker import Ranker, RankerBatch, RankerExample
from mwpsolver.nn.scorers.candidate_pool import merged_forests
from mwpsolver.nn.trees.forest import Forest
from mwpsolver.training.building import build_data, build_model, build_trainer
from mwpsolver.training.process import tune_process

PAPERS_PASSES = 75 * 5  # epochs and folds
WORD_SIZE = 100
Result = dict[str, Any]


class Bench:
    """A ranker at the sizes of the paper's Table A.9, with the batches of fold 0's training set.

    Args:
        model: `nt_lstm`, `t_lstm` or `lstm`.
        device: `cpu` or `cuda`.
        kernels: `auto`, `torch` or `triton`.
        spread: Whether a problem's candidates are spread over the epoch, as in the paper's recipe.
            If not, 24 of them go into one batch.
    """

    def __init__(
        self, model: str, device: str = "cpu", kernels: str = "auto", spread: bool = False
    ) -> None:
        overrides = ["experiment=nt_lstm", f"model={model}", f"model.kernels={kernels}"]
        if not spread:
            overrides += ["model.group_size=null", "model.candidates_per_problem=24"]
        overrides += ["embeddings=learned", f"embeddings.size={WORD_SIZE}"]
        self.config, self.data = build_data(compose_training([*overrides, "data.fold=0"]))
        self.split = self.data.split
        self.model = cast(Ranker, build_model(self.config, self.data))
        self.model.to(device).encoder.input.embeddings.requires_grad_(False)  # as GloVe is
        self.optimizer = self.model.optimization.optimizer(self.model)
        self.examples = self.model.featurize(self.split.train)
        self.groups = self.model.plan(self.examples, random.Random(0))

    def larger_groups(self, times: int) -> Sequence[Sequence[RankerExample]]:
        """Plan an epoch whose batches are so many `times` larger."""
        settings = self.model.optimization
        larger = replace(settings, batch_size=times * settings.batch_size)
        with mock.patch.object(self.model, "optimization", larger):
            return self.model.plan(self.examples, random.Random(0))

    def collate(self, group: Sequence[RankerExample]) -> RankerBatch:
        """Make a batch of the examples, on the model's device."""
        return to_device(self.model.collate(group), self.model.device)

    def training(self, groups: Sequence[Sequence[RankerExample]], bf16: bool = False) -> Work:
        """Prepare a bare training loop, without Lightning: forward, backward and optimizer.

        Args:
            groups: The examples of each batch. They are collated beforehand.
            bf16: Whether to run under autocast.
        """
        batches = list(map(self.collate, groups))

        def run() -> None:
            self.model.train()
            for batch in batches:
                self.optimizer.zero_grad()
                with torch.autocast(self.model.device.type, torch.bfloat16, bf16):
                    loss = self.model.loss(batch)
                loss.backward()
                self.optimizer.step()

        return Work(run, sum(len(batch.candidates.right) for batch in batches))

    def inference(self) -> Work:
        """Prepare a pass that collates and scores every candidate, without gradients."""
        by_length = sorted(self.examples, key=lambda example: len(example.text.marks))

        @torch.inference_mode()
        def run() -> None:
            self.model.eval()
            for group in chunks(by_length, INFERENCE_BATCH):
                self.model(self.collate(group)).tolist()

        return Work(run, sum(len(example.group.candidates) for example in self.examples))


def _merged_forest(group: Sequence[RankerExample]) -> Forest:
    operands = max(len(example.pool.operand_tokens) for example in group)
    groups = [[example.group] for example in group]
    return merged_forests(groups, operands, len(group[0].pool.symbols))[0]


def _baseline(bench: Bench) -> tuple[Work, Work]:
    """Prepare the baseline's training and inference, on a batch drawn as the authors' code does."""
    settings = bench.config.model
    model = RecursiveRanker(
        WORD_SIZE, settings["text_size"], settings["encoder_size"], settings["dropout"]
    )
    candidates = []
    for example in bench.examples:
        words = torch.randn(len(example.text.marks), WORD_SIZE)
        positions = example.text.positions.tolist()
        for one in example.group.candidates:
            candidates.append(Candidate(words, positions, one.template, float(one.right)))
    batch = random.Random(0).sample(candidates, settings["optimization"]["batch_size"])
    training = Work(lambda: model.train_step(batch), len(batch))
    return training, Work(lambda: model.infer(batch), len(batch))


class _CompareWithBareLoop(Callback):
    """Times each epoch of a real run, and after it the bare loop over the same batches."""

    def __init__(self, bare: Bench) -> None:
        self.bare = bare
        self.shares: list[float] = []
        self.groups: Sequence[Sequence[RankerExample]] = []
        self.started: float | None = None

    def on_train_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.started is not None:
            real = clock() - self.started
            self.shares.append(seconds(self.bare.training(self.groups).run) / real)
        assert trainer.train_dataloader is not None
        self.groups, self.started = trainer.train_dataloader.groups(), clock()


def _lightning_share(bare: Bench, epochs: int) -> float:
    """Measure what share of the bare loop's speed a real run under Lightning keeps."""
    comparison, real = _CompareWithBareLoop(bare), Bench("nt_lstm")
    trainer = real.config.trainer | {"max_epochs": epochs + 1, "accelerator": "cpu"}
    config = replace(real.config, trainer=trainer | {"callbacks": [comparison]}, progress=False)
    with tempfile.TemporaryDirectory() as folder:
        build_trainer(config, real.data, Path(folder)).fit(real.model.train(), real.data)
    return statistics.median(comparison.shares)


def _scaling(bench: Bench, rounds: int) -> Result:
    """Compare a step with one on ten times the candidates. Copies of a problem share nothing."""
    small = [example for group in bench.groups[:3] for example in group]
    one, ten = bench.training([small]), bench.training([small * 10])
    found = measure({"one": one, "ten": ten}, rounds)
    return {
        "candidates": [one.items, ten.items],
        "time_ratio": 10 * found["one"]["per_second"] / found["ten"]["per_second"],
        "memory_ratio": found["ten"]["peak_mb"] / found["one"]["peak_mb"],
    }


def _flops_per_candidate(work: Work) -> float:
    # The counter cannot see into oneDNN's LSTM, so count on the plain one.
    with (
        torch.backends.mkldnn.flags(enabled=False, allow_tf32=None),
        FlopCounterMode(display=False) as counter,
    ):
        work.run()
    return counter.get_total_flops() / work.items


def _speedup(rates: Result, ours: str, other: str) -> float | None:
    """Divide one contender's rate by another's. None if the other was not measured."""
    return rates[ours]["per_second"] / rates[other]["per_second"] if other in rates else None


def benchmark(quick: bool) -> Result:
    """Take all the measurements; if `quick`, with fewer rounds and batches."""
    torch.manual_seed(0)
    tune_process()
    rounds, batches = (3, 24) if quick else (9, 80)
    benches = {name: Bench(name) for name in ("nt_lstm", "t_lstm", "lstm")}
    if torch.cuda.is_available():
        for kernels in ("torch", "triton"):
            benches[f"nt_lstm, GPU, {kernels}"] = Bench("nt_lstm", "cuda", kernels)
    ours = benches["nt_lstm"]
    baseline_training, baseline_inference = _baseline(ours)
    steps = {name: bench.training(bench.groups[:batches]) for name, bench in benches.items()}
    for name, bench in {
        "nt_lstm, PyTorch alone": Bench("nt_lstm", kernels="torch"),
        "nt_lstm, groups of 3": Bench("nt_lstm", spread=True),
    }.items():
        steps[name] = bench.training(bench.groups[:batches])
    for times in (1, 4, 12):
        groups = ours.larger_groups(times)[: batches // times]
        name = f"nt_lstm, batch {times * ours.model.batch_size}"
        if times > 1:
            steps[name] = ours.training(groups)
        if torch.cpu._is_avx512_bf16_supported():
            steps[f"{name}, bf16"] = ours.training(groups, bf16=True)
    training = measure({"baseline": baseline_training} | steps, rounds)
    passes = {name: bench.inference() for name, bench in benches.items()}
    inference = measure({"baseline": baseline_inference} | passes, rounds)
    forests = [_merged_forest(group) for group in ours.groups[:batches]]
    layer = tree_layer.compare(forests, rounds)
    papers_candidates = PAPERS_PASSES * passes["nt_lstm"].items
    gflops = matmul_gflops()
    reached = _flops_per_candidate(steps["nt_lstm"]) * training["nt_lstm"]["per_second"] / 1e9
    return {
        "hardware": hardware(),
        "baseline_hours": papers_candidates / training["baseline"]["per_second"] / 3600,
        "training": training,
        "inference": inference,
        "tree_layer": layer,
        "train_speedup": _speedup(training, "nt_lstm", "baseline"),
        "infer_speedup": _speedup(inference, "nt_lstm", "baseline"),
        "tree_layer_speedup": _speedup(layer, "ours, child-sum", "pytorch-tree-lstm, child-sum"),
        "sharing_speedup": _speedup(layer, "ours, child-sum", "ours, child-sum, nothing shared"),
        "lightning_share": _lightning_share(ours, 2 if quick else 9),
        "scaling": _scaling(ours, rounds),
        "matmul_gflops": gflops,
        "matmul_share": reached / gflops,
    }


def _print(result: Result) -> None:
    print(", ".join(f"{name}: {value}" for name, value in result["hardware"].items()))
    for part in ("training", "inference", "tree_layer"):
        print(f"\n{part:40}{'candidates/s':>14}{'peak MB':>10}")
        for name, found in result[part].items():
            print(f"  {name:38}{found['per_second']:14,.0f}{found['peak_mb']:10.1f}")
    scaling, layer = result["scaling"], result["tree_layer_speedup"]
    print(f"\ntraining: {result['train_speedup']:.0f} times the baseline")
    print(f"the baseline would need {result['baseline_hours']:.1f} hours for the paper's schedule")
    print(f"inference: {result['infer_speedup']:.0f} times the baseline")
    if layer:
        print(f"tree layer: {layer:.1f} times pytorch-tree-lstm")
    else:
        print("pytorch-tree-lstm is not installed")
    print(f"sharing subtrees makes our layer {result['sharing_speedup']:.1f} times as fast")
    print(f"a real run keeps {result['lightning_share']:.0%} of the bare loop's rate")
    costs = f"{scaling['time_ratio']:.1f} times the time, {scaling['memory_ratio']:.1f} the memory"
    print(f"10 times the candidates: {costs}")
    rate, share = result["matmul_gflops"], result["matmul_share"]
    print(f"matrix products: {rate:.0f} GFLOP/s, of which training reaches {share:.0%}")


def main() -> None:
    """Run the benchmark, and print the results as a table or as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--quick", action="store_true", help="fewer rounds: a minute or two")
    arguments = parser.parse_args()
    with friendly_errors():
        result = benchmark(arguments.quick)
    if arguments.json:
        print(json.dumps(result, indent=2))
    else:
        _print(result)


if __name__ == "__main__":
    main()
