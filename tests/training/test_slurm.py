"""SLURM's tasks, played by local processes that have its variables and meet on loopback."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from mwpsolver.training.cluster import with_processes
from tests.helpers import SMALL, metrics, module, run_train

pytestmark = pytest.mark.slow

TINY = SMALL["bilstm_classifier"]

# Each task notes its weights after each epoch.
NOTING = """
import os, pathlib, signal, pytorch_lightning

class Note(pytorch_lightning.Callback):
    def on_train_epoch_end(self, trainer, model):
        total = sum(weight.detach().sum().item() for weight in model.parameters())
        with pathlib.Path(f"task{os.environ['SLURM_PROCID']}.txt").open("a") as file:
            print(trainer.world_size, signal.getsignal(signal.SIGTERM).name, total, file=file)
"""

IN_TURN = """
import json, os, runpy, sys

for job, arguments in json.loads(sys.argv[1]):
    os.environ.update(job)
    sys.argv[1:] = arguments
    runpy.run_module("mwpsolver.train", run_name="__main__")
"""


def variables(nodes=1, per_node=2, rank=0, **changes):
    layout = {
        "JOB_ID": 7,
        "JOB_NAME": "train",
        "NODELIST": "127.0.0.1",
        "NNODES": nodes,
        "NTASKS": nodes * per_node,
        "NTASKS_PER_NODE": per_node,
        "PROCID": rank,
        "NODEID": rank // per_node,
        "LOCALID": rank % per_node,
    } | changes
    return {f"SLURM_{name}": str(value) for name, value in layout.items() if value is not None}


def job_of(nodes, per_node, rank, port):
    meeting = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port)}
    meeting["GLOO_SOCKET_IFNAME"] = socket.if_indextoname(1)  # loopback
    return variables(nodes, per_node, rank) | meeting | {"OMP_NUM_THREADS": "1"}


def test_two_tasks_train_one_model_on_one_node_and_on_two(on_small, monkeypatch):
    """This process is the first task of both jobs, and one other the second: torch loads once."""
    Path("noting.py").write_text(NOTING)
    monkeypatch.syspath_prepend(Path.cwd())
    shared = *TINY, *on_small, "trainer=ddp", "+callbacks.note._target_=noting.Note", "data.folds=2"
    first_tasks, second_tasks = [], []
    for nodes, per_node, fold in ((1, 2, "all"), (2, 1, 1)):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        arguments = *shared, f"trainer.devices={per_node}", f"data.fold={fold}"
        first_tasks.append((job_of(nodes, per_node, 0, port), arguments))
        second_tasks.append((job_of(nodes, per_node, 1, port), arguments))
    command = [sys.executable, "-c", IN_TURN, json.dumps(second_tasks)]
    theirs = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=theirs | {"OMP_DISPLAY_ENV": "verbose"}, **pipes) as process:
        try:
            for job, arguments in first_tasks:
                with mock.patch.dict(os.environ, job):
                    assert "Saved in" in module("train", *arguments).ok().out
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, out) == (0, ""), err
    one_node, two_nodes = map(metrics, sorted(Path("runs").iterdir()))
    assert (one_node["test"]["n"], two_nodes["test"]["n"]) == (60, 30)
    assert two_nodes["settings"]["trainer"]["num_nodes"] == 2
    notes = [Path(f"task{rank}.txt").read_text().splitlines() for rank in (0, 1)]
    assert notes[0] == notes[1]
    assert len(set(notes[0])) == 4  # the weights moved in both epochs of both folds
    assert notes[0][2:4] == notes[0][4:]  # and alike on one node and on two
    assert all(line.startswith("2 SIG_DFL ") for line in notes[0])
    if sys.platform == "linux":  # the command has set it before torch loaded libgomp
        assert "GOMP_SPINCOUNT = '1000'" in err


@pytest.mark.parametrize(
    ("job", "arguments", "cause"),
    [
        (variables(), (), "Add trainer=ddp"),
        (variables(JOB_NAME="bash", STEP_NUM_TASKS=2), (), "Add trainer=ddp"),
        (variables(per_node=3), ("trainer=ddp",), "each device needs one task"),
        (variables(per_node=3, NTASKS_PER_NODE=None), ("trainer=ddp",), "each device needs"),
        (variables(nodes=2, NTASKS=3), ("trainer=ddp",), "each device needs one task"),
        (variables(nodes=2, NTASKS_PER_NODE=None), ("trainer=ddp",), "--ntasks-per-node"),
        (variables(), ("trainer=ddp", "+trainer.num_nodes=2"), "SLURM gives 1"),
        ({}, ("trainer=ddp", "+trainer.num_nodes=2"), "start it with srun"),
        (variables(), ("-m", "trainer=ddp", "seed=0,1"), "the whole sweep"),
        ({"TORCHELASTIC_RUN_ID": "1", "WORLD_SIZE": "2"}, ("trainer=ddp",), "torchrun"),
    ],
)
def test_what_cannot_work_is_refused_at_once(job, arguments, cause):
    with mock.patch.dict(os.environ, job):
        module("train", *TINY, *arguments).refused(cause)
    assert not list(Path().glob("**/config.yaml"))


def test_ddp_under_joblib_is_refused():
    sweep = "-m", "hydra/launcher=joblib", "hydra.launcher.n_jobs=2", "trainer=ddp", "seed=0,1"
    module("train", *sweep, *TINY).refused("joblib's workers")


def test_evaluate_refuses_several_tasks(jaccard_run):
    with mock.patch.dict(os.environ, variables()):
        module("evaluate", f"run={jaccard_run}").refused("--ntasks=1")


@pytest.mark.parametrize(
    "job",
    [
        variables(per_node=1),
        variables(NTASKS_PER_NODE=None) | {"ENVIRONMENT": "BATCH"},
        variables(PROCID=None),
        variables(JOB_NAME="interactive"),
    ],
    ids=["one task", "sbatch without srun", "salloc", "a shell"],
)
def test_a_lone_process_in_a_job_waits_for_no_other(job, on_small):
    with mock.patch.dict(os.environ, job):
        assert metrics(run_train("run", *TINY, *on_small, "trainer.max_epochs=1"))["test"]["n"]
        arguments = with_processes({"devices": 2, "plugins": [], "callbacks": []})
    assert arguments["strategy"] == "ddp_spawn"
    assert not arguments["plugins"][0].creates_processes_externally
