"""Running the real commands, in this process where that saves importing torch again."""

import contextlib
import io
import json
import os
import platform
import runpy
import subprocess
import sys
import warnings
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
import torch

from mwpsolver import cli

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"

real_data = pytest.mark.skipif(
    not os.environ.get("MWPSOLVER_DATA_DIR"), reason="MWPSOLVER_DATA_DIR is not set"
)
on_x86 = pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="int8")


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def write_jsonl(path, records):
    Path(path).write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


STARTER = read_jsonl(ROOT / "mwpsolver" / "corpora" / "starter.jsonl")

_TINY = "embeddings.size=16", "trainer.max_epochs=2", "trainer.accelerator=cpu"
SMALL = {
    "nt_lstm": ("model=nt_lstm", "model.text_size=16", "model.encoder_size=16", *_TINY),
    "bilstm_classifier": ("model=bilstm_classifier", "model.size=16", *_TINY),
    "lstm_seq2seq": ("model=lstm_seq2seq", "model.size=16", *_TINY),
    "propose_rank": ("model=propose_rank", "model.size=16", "model.encoder_size=16", *_TINY),
    "hybrid": ("model=hybrid", "model.generator.size=16", *_TINY),
}


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def ok(self):
        assert self.code == 0, self.err
        return self

    def refused(self, *phrases, lines=2):
        assert self.code != 0
        message = self.err[self.err.index("error: ") :]
        assert len(message.splitlines()) <= lines, message
        assert "Traceback" not in self.err
        for phrase in phrases:
            assert phrase in message, message

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def _capture(call, stdin=""):
    out, err, code = io.StringIO(), io.StringIO(), 0
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.StringIO(stdin)),
    ):
        try:
            call()
        except SystemExit as stop:
            code = stop.code
            if isinstance(code, str):
                code = print(code, file=err) or 1
    return Outcome(code, out.getvalue(), err.getvalue())


def mwpsolver(*arguments, stdin=""):
    return _capture(lambda: cli.main(list(map(str, arguments))), stdin)


def module(name, *arguments):
    """`python -m mwpsolver.NAME`"""
    with mock.patch("sys.argv", [name, *map(str, arguments)]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*found in sys.modules")
        return _capture(lambda: runpy.run_module(f"mwpsolver.{name}", run_name="__main__"))


def in_new_process(name, *arguments):
    command = [sys.executable, "-m", f"mwpsolver.{name}", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    return Outcome(done.returncode, done.stdout, done.stderr)


def run_train(folder, *overrides):
    module("train", "progress=false", f"output_dir={folder}", *overrides).ok()
    return Path(folder)


def run_evaluate(run, folder, *overrides):
    module("evaluate", f"run={run}", f"output_dir={folder}", *overrides).ok()
    return Path(folder)


def metrics(run):
    return json.loads(Path(run, "metrics.json").read_bytes())


def finished(folder):
    """The finished runs under a folder, each with the time at which it was written."""
    return {it: it.stat().st_mtime_ns for it in Path(folder).rglob("metrics.json")}


def predictions(run):
    return read_jsonl(Path(run, "predictions.jsonl"))


def checkpoint(run):
    return torch.load(Path(run, "model.ckpt"), weights_only=True)


def same_weights(first, second):
    ours, theirs = (checkpoint(run)["state_dict"] for run in (first, second))
    assert ours.keys() == theirs.keys()
    return all(torch.equal(it, theirs[name]) for name, it in ours.items() if torch.is_tensor(it))
