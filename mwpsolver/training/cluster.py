"""Several processes for one run: those that Lightning spawns, or the tasks of SLURM's `srun`.

Every task runs the whole command. The first holds the run folder, tests and saves, and the
others only train with it.
"""

import logging
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from pytorch_lightning import Trainer
from pytorch_lightning.plugins import environments
from pytorch_lightning.plugins.environments import LightningEnvironment, SLURMEnvironment
from pytorch_lightning.utilities.exceptions import MisconfigurationException
from torch import distributed

from mwpsolver.config.schema import Config, TrainConfig
from mwpsolver.inference.testing import EndOnSigterm
from mwpsolver.support.errors import ConfigError, RunError

_TIME_TO_JOIN = timedelta(minutes=5)
_TIME_TO_WAIT = timedelta(days=7)  # for the first task to test; one that ends is noticed at once


def task_count() -> int:
    """Count the copies of this command that `srun` has started. Without `srun` it is 1.

    Lightning's `SLURMEnvironment.detect` would mistake a batch script or an interactive shell for
    several tasks. Those have the job's variables too, but are one process.
    """
    variables = os.environ
    is_script = variables.get("ENVIRONMENT") == "BATCH" and "SLURM_STEP_ID" not in variables
    # A shell is known by its job's name, but `srun bash script.sh` has that name too.
    is_alone = variables.get("SLURM_STEP_NUM_TASKS", "1") == "1" or os.isatty(0)
    is_shell = is_alone and SLURMEnvironment.job_name() in ("bash", "interactive")
    if is_script or is_shell or not variables.keys() >= {"SLURM_PROCID", "SLURM_NTASKS"}:
        return 1
    return int(variables["SLURM_NTASKS"])


def asks_for_ddp(trainer: Config) -> bool:
    """Tell whether a Trainer's arguments ask for several devices or nodes, or for DDP by name."""
    devices = trainer.get("devices", 1)
    several = len(devices) > 1 if isinstance(devices, list) else str(devices) not in ("1", "auto")
    return (
        several or trainer.get("num_nodes", 1) != 1 or "ddp" in str(trainer.get("strategy")).lower()
    )


@dataclass(frozen=True)
class Tasks:
    """This process's place among the tasks of a SLURM job. Without SLURM it is the only one."""

    rank: int = 0
    count: int = 1
    nodes: int = 1
    group: Any = None

    @property
    def is_first(self) -> bool:
        """Whether this is the task that writes the run's files."""
        return self.rank == 0

    def with_nodes(self, config: TrainConfig) -> TrainConfig:
        """Return a config whose `trainer.num_nodes` is the job's."""
        if self.nodes == 1:
            return config
        return replace(config, trainer=config.trainer | {"num_nodes": self.nodes})

    def from_first(self, value: Any) -> Any:
        """Wait for all the tasks, and return the value that the first of them has passed."""
        return self.exchange(value)[0]

    def exchange(self, value: Any) -> list[Any]:
        """Wait for all the tasks, and return the value that each of them has passed."""
        values = [value] * self.count
        if self.count > 1:
            try:
                distributed.all_gather_object(values, value, self.group)
            except RuntimeError as error:
                raise RunError("another task of this job has stopped; see its message") from error
        return values


@contextmanager
def joined_tasks(trainer: Config) -> Iterator[Tasks]:
    """Connect to the other tasks, if there are any. Refuse `trainer` settings that would hang."""
    if "TORCHELASTIC_RUN_ID" in os.environ and int(os.environ["WORLD_SIZE"]) > 1:
        raise ConfigError("leave torchrun out: trainer=ddp starts its own processes")
    if (count := task_count()) == 1:
        if trainer.get("num_nodes", 1) != 1:
            raise ConfigError("trainer.num_nodes needs a task for each device: start it with srun")
        yield Tasks()
        return
    nodes, device = _checked_layout(trainer, count)
    slurm = SLURMEnvironment()
    rank, address, port = slurm.global_rank(), slurm.main_address, slurm.main_port
    try:
        store = distributed.TCPStore(address, port, count, rank == 0, _TIME_TO_JOIN)
        # Lightning trains over the default group, where it finds one.
        backend = "cpu:gloo,cuda:nccl" if device == "cuda" else "gloo"
        distributed.init_process_group(backend, store=store, rank=rank, world_size=count)
        group = distributed.new_group(backend="gloo", timeout=_TIME_TO_WAIT)
    except RuntimeError as error:
        raise RunError(
            f"the {count} tasks did not meet at {address}:{port}. Start them with srun, or choose "
            f"another MASTER_ADDR or MASTER_PORT. ({str(error).splitlines()[0]})"
        ) from error
    if rank > 0:  # the first task says it all
        logging.getLogger("mwpsolver").setLevel(logging.WARNING)
    # Each task trains the identifier by itself, which Lightning takes for a forgotten sync_dist.
    warnings.filterwarnings("ignore", "It is recommended to use `self.log.'train/loss'")
    try:
        yield Tasks(rank, count, nodes, group)
    finally:
        distributed.destroy_process_group()


def _checked_layout(trainer: Config, count: int) -> tuple[int, str]:
    """Check that each device has one task. Return the number of nodes, and the devices' type."""
    if not asks_for_ddp(trainer):
        raise ConfigError(
            f"srun has started {count} tasks, which would each train their own copy. "
            "Add trainer=ddp, or use srun --ntasks=1."
        )
    if os.environ.get("SLURM_NNODES", "1") == "1":
        os.environ.setdefault("SLURM_NTASKS_PER_NODE", str(count))  # Lightning insists on it
    if not (per_node := os.environ.get("SLURM_NTASKS_PER_NODE", "")).isdigit():
        raise ConfigError("on several nodes, give SLURM --ntasks-per-node: one for each device")
    nodes = int(os.environ.get("SLURM_NNODES", count // int(per_node)))
    if trainer.get("num_nodes", nodes) != nodes:
        raise ConfigError(f"trainer.num_nodes is {trainer['num_nodes']}, but SLURM gives {nodes}")
    hardware = {key: trainer[key] for key in ("accelerator", "devices") if key in trainer}
    try:
        probe = Trainer(**hardware, barebones=True, plugins=[LightningEnvironment()])
    except (MisconfigurationException, TypeError, ValueError) as error:
        raise ConfigError(f"trainer: {error}") from error
    if probe.num_devices != int(per_node) or nodes * probe.num_devices != count:
        raise ConfigError(
            f"each device needs one task, but SLURM has started {count} on {nodes} node(s), and "
            f"trainer.devices gives {probe.num_devices} a node. Make it equal to --ntasks-per-node."
        )
    return nodes, probe.strategy.root_device.type


def with_processes(arguments: dict[str, Any]) -> dict[str, Any]:
    """Return a Trainer's arguments with the strategy and plugins for starting its processes.

    Either SLURM has started them already, or Lightning is to spawn them. Lightning's third way,
    running the command again, would claim the run folder twice.
    """
    is_ddp, plugins = asks_for_ddp(arguments), arguments["plugins"]
    is_task = is_ddp and task_count() > 1
    strategy = arguments.get("strategy", "auto")
    if is_ddp and isinstance(strategy, str):
        if is_task:
            strategy = strategy.replace("auto", "ddp").replace("_spawn", "").replace("_fork", "")
        elif strategy in ("auto", "ddp") or strategy.startswith("ddp_find"):
            strategy = strategy.replace("auto", "ddp").replace("ddp", "ddp_spawn")
    has_own = any(isinstance(plugin, environments.ClusterEnvironment) for plugin in plugins)
    if "SLURM_NTASKS" in os.environ and not has_own:
        # Lightning's requeueing would save and resume past our own checkpoints.
        environment = SLURMEnvironment(auto_requeue=False) if is_task else LightningEnvironment()
        plugins = [*plugins, environment]
    hooks = [*arguments["callbacks"], EndOnSigterm()] if is_task else arguments["callbacks"]
    return arguments | {"strategy": strategy, "plugins": plugins, "callbacks": hooks}
