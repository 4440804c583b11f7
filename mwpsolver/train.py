"""`python -m mwpsolver.train`: train and test one run, or a sweep of them with `-m`.

The functions import what needs torch themselves, so that `--help` and `--cfg job` answer at once.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mwpsolver.config.pinning import with_resumed_encoder
from mwpsolver.config.schema import TrainConfig
from mwpsolver.runs.formats import CHECKPOINT

if TYPE_CHECKING:
    from mwpsolver.data import ProblemDataModule
    from mwpsolver.training.cluster import Tasks


def train(config: TrainConfig, overrides: Sequence[str] = ()) -> Path | None:
    """Train and test each fold of a run, and return the run's folder.

    Of the several processes of a SLURM job, all but the first return None.

    Args:
        config: The run's config.
        overrides: Its command line, to tell the user which settings have no effect.
    """
    from mwpsolver.training import building, checks, cluster, folds, process

    process.tune_process(config.threads)
    checks.check_settings(config, overrides)
    config = with_resumed_encoder(config)
    with cluster.joined_tasks(config.trainer) as tasks:
        config, data = building.build_data(tasks.with_nodes(config))
        checks.check_data(config, data, overrides)
        with folds.run_folder(config, data, tasks) as folder:
            for fold_data, fold_folder in folds.unfinished_folds(config, data, folder, tasks):
                train_fold(config, fold_data, fold_folder, tasks)
    return folder if tasks.is_first else None


def train_fold(
    config: TrainConfig, data: "ProblemDataModule", folder: Path, tasks: "Tasks"
) -> None:
    """Build a fold's model, fit it, save it in `folder`, load it again and test it.

    `tasks` stands for the processes of a SLURM job, or for this one alone. All of them fit the
    model together, and the first saves and tests it.
    """
    from mwpsolver.inference.loading import load_models
    from mwpsolver.inference.testing import run_test
    from mwpsolver.training import building, folds

    started, loggers = time.perf_counter(), building.build_loggers(config, folder)
    if not tasks.from_first((folder / CHECKPOINT).is_file()):  # a resumed fold may be saved already
        model = building.build_model(config, data)
        trainer = building.build_trainer(config, data, folder, loggers)
        trainer.fit(model, datamodule=data, ckpt_path=folds.saved_progress(folder))
        if tasks.is_first:
            folds.save_model(model, folder)
    if tasks.is_first:
        (saved,) = load_models(folder / CHECKPOINT)  # so the results are those of the file
        valid = run_test(saved.solver, data.validation_as_test())
        test = run_test(saved.solver, data) if config.test else []
        folds.save_results(folder, saved, data, valid, test, loggers, started)


if __name__ == "__main__":
    from mwpsolver.commands.train import launch_training

    launch_training(train)
