"""`python -m mwpsolver.evaluate`: test a saved run, on its own test part or on other data."""

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig

from mwpsolver.commands.hydra_app import launch
from mwpsolver.commands.overrides import key_of
from mwpsolver.commands.summary import print_summary
from mwpsolver.config.resolving import as_spec, plain
from mwpsolver.runs.formats import read_metrics
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.garbage import starting_up
from mwpsolver.training.slurm import task_count


def run(config: DictConfig) -> None:
    if (count := task_count()) > 1:
        raise ConfigError(f"evaluate takes one process, not {count}: use srun --ntasks=1")
    values, keys = plain(config), map(key_of, HydraConfig.get().overrides.task)
    given = [key.partition(".")[2] or "kind" for key in keys if key.startswith("candidates")]
    candidates = as_spec("candidates", values["candidates"])
    values["candidates"] = {key: candidates[key] for key in given} or None
    if "_target_" in values["data"]:
        values["data"] = as_spec("data", values["data"])
    with starting_up():
        from mwpsolver.inference.testing import evaluate

    folder = evaluate(values)
    print_summary(read_metrics(folder))
    print(f"Saved in {folder}")


if __name__ == "__main__":
    launch("evaluate", run)
