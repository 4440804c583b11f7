"""How many processes a run has been given, and asks for. It needs no torch, to refuse at once."""

import os

from mwpsolver.config.resolving import Config


def task_count() -> int:
    """How many copies of this command `srun` has started.

    A batch script and an interactive shell have the job's variables too, but are one process.
    """
    variables = os.environ
    is_script = variables.get("ENVIRONMENT") == "BATCH" and "SLURM_STEP_ID" not in variables
    # Lightning goes by the name alone, but `srun bash script.sh` has that name too.
    is_alone = variables.get("SLURM_STEP_NUM_TASKS", "1") == "1" or os.isatty(0)
    is_shell = is_alone and variables.get("SLURM_JOB_NAME") in ("bash", "interactive")
    if is_script or is_shell or "SLURM_PROCID" not in variables:
        return 1
    return int(variables.get("SLURM_NTASKS", 1))


def asks_for_ddp(trainer: Config) -> bool:
    devices = trainer.get("devices", 1)
    several = len(devices) > 1 if isinstance(devices, list) else str(devices) not in ("1", "auto")
    return (
        several or trainer.get("num_nodes", 1) != 1 or "ddp" in str(trainer.get("strategy")).lower()
    )
