"""`python -m mwpsolver.evaluate`: test a saved run, on its own test part or on other data."""

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig

from mwpsolver.commands.hydra_app import launch
from mwpsolver.commands.summary import print_summary
from mwpsolver.config.composing import read_evaluate_config
from mwpsolver.runs.formats import read_metrics
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.garbage import starting_up


def run(composed: DictConfig) -> None:
    """Test the runs that Hydra's config names, and print their accuracies."""
    config = read_evaluate_config(composed, HydraConfig.get().overrides.task)
    with starting_up():  # torch is imported only now, so that a mistake is told at once
        from mwpsolver.inference.evaluating import evaluate
        from mwpsolver.training.cluster import task_count
        from mwpsolver.training.process import tune_process

    if (count := task_count()) > 1:
        raise ConfigError(f"evaluate takes one process, not {count}: use srun --ntasks=1")
    tune_process(config.threads)
    folder = evaluate(config)
    print_summary(read_metrics(folder))
    print(f"Saved in {folder}")


if __name__ == "__main__":
    launch("evaluate", run)
