"""A training run's folder: claiming it, finding the folds that are left, and writing results.

`tasks` stands for the processes of a SLURM job, or for this one alone.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from mwpsolver.config.schema import TrainConfig
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.evaluation.scoring import Prediction, summarise
from mwpsolver.inference.loading import TrainedModel
from mwpsolver.inference.testing import provenance, warn_of_twins
from mwpsolver.models.solver import Solver
from mwpsolver.runs import formats
from mwpsolver.runs.checkpoint import read_tensors, write_tensors
from mwpsolver.runs.folder import claim, new_folder
from mwpsolver.runs.formats import CHECKPOINT, METRICS, PROGRESS
from mwpsolver.support.dotted_keys import flatten
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.support.storage import file_digest
from mwpsolver.training.cluster import Tasks
from mwpsolver.training.earlier_splits import FoldData, check_unchanged

log = logging.getLogger(__name__)

_VALIDATION_SCORES = "answer_accuracy", "oracle_accuracy"


@contextmanager
def run_folder(config: TrainConfig, data: ProblemDataModule, tasks: Tasks) -> Iterator[Path]:
    """Lock and yield a run's folder while its folds are trained, then pool their results in it.

    Args:
        config: The run's config, whose `output_dir` may name the folder.
        data: Any fold of the run's data.
        tasks: The first of them claims the folder and writes in it. The others only learn its path.
    """
    checksum = _inputs_checksum(config, data)
    own = config.settings, checksum
    if any(theirs != own for theirs in tasks.exchange(own)):
        raise ConfigError("the tasks of this job have different settings or data")
    if not tasks.is_first:
        folder = tasks.from_first(None)
        if not folder.is_dir():
            raise RunError(f"task {tasks.rank} cannot see {folder}; all nodes must share it")
        yield folder
    else:
        stem = f"{config.names['model']}-{data.folds.corpus.name}"
        folder = Path(config.output_dir or new_folder(Path("runs"), stem)).expanduser()
        deciding = [key for key in config.settings if key != "names"]
        with claim(folder, config.to_dict(), checksum, deciding):
            tasks.from_first(folder.resolve())
            try:
                yield folder
            except (KeyboardInterrupt, SystemExit):  # Lightning exits after Ctrl-C or SIGTERM
                hint = f"To go on, run it with: output_dir={folder} resume=true overwrite=false"
                raise KeyboardInterrupt(hint) from None
            except MisconfigurationException as error:
                raise ConfigError(f"trainer: {error}") from error
            if len(folders := _fold_folders(config, data, folder)) > 1:
                _pool_results(list(folders.values()), folder)
    tasks.exchange(None)  # no task leaves while the first still needs it


def unfinished_folds(
    config: TrainConfig, data: ProblemDataModule, folder: Path, tasks: Tasks
) -> Iterator[tuple[ProblemDataModule, Path]]:
    """Yield the data module and the folder of each fold that has no results yet.

    The arguments are those of `run_folder`, and the `folder` that it gave.
    """
    places, fold_data = _fold_folders(config, data, folder), FoldData(config, data)
    if config.resume and not all((place / METRICS).is_file() for place in places.values()):
        check_unchanged((fold_data.of(fold), place) for fold, place in places.items())
    for fold, place in places.items():
        place.mkdir(exist_ok=True)
        if tasks.from_first((place / METRICS).is_file()):
            read_tensors(place / CHECKPOINT)  # a damaged one must not pass for finished
            log.info("%s is finished; skipping it", place)
            continue
        own = fold_data.of(fold)
        sizes = (f"{len(part):,}" for part in (own.split.train, own.split.valid, own.split.test))
        title = "Problems" if place == folder else f"Problems of fold {fold}"
        log.info("%s: %s for training, %s for validation and %s for the test", title, *sizes)
        yield own, place


def saved_progress(folder: Path) -> Path | None:
    """Return the checkpoint from which a stopped fold goes on, if its folder has one."""
    saved = folder / PROGRESS
    if not saved.is_file():
        return None
    if "format_version" not in read_tensors(saved):
        log.warning("%s is from an earlier version, so this fold starts again", saved)
        return None
    return saved


def save_model(model: Solver[Any, Any], folder: Path) -> None:
    """Write a trained model as the folder's `model.ckpt`. Raise `RunError` if it has diverged."""
    if not all(weight.isfinite().all() for weight in model.parameters()):
        raise RunError("training diverged: lower model.optimization.learning_rate")
    write_tensors(model.cpu().to_checkpoint(), folder / CHECKPOINT)


def save_results(
    folder: Path,
    model: TrainedModel,
    data: ProblemDataModule,
    valid: Sequence[Prediction],
    test: Sequence[Prediction],
    loggers: Sequence[Logger],
    started: float,
) -> None:
    """Write a fold's predictions and metrics, which finishes it.

    Args:
        folder: The fold's folder.
        model: Its model, as it was loaded from there.
        data: Its data.
        valid: The predictions for its validation part, of which only the accuracies are kept.
        test: The predictions for its test part; empty if it was not tested.
        loggers: They get the settings and the scores too.
        started: The value of `time.perf_counter` when the fold began.
    """
    scores = summarise(valid)
    metrics: dict[str, Any] = {
        "data": data.folds.description,
        "folds": [data.fold],
        "train": {"n": len(data.split.train)},
        "valid": {key: scores[key] for key in ("n", *_VALIDATION_SCORES, "sets") if key in scores},
    }
    if test:
        metrics["test"] = summarise(test)
        # A parent on other data may have seen any of the test problems, whatever this run's split.
        checksums = {ancestor["checksum"] for ancestor in model.origin.lineage}
        warn_of_twins(test, tolerated=0 if checksums - {data.folds.corpus.checksum} else 0.5)
        for identifier in model.solver.identifiers:
            metrics["identifier_accuracy"] = [identifier.accuracy(data.split.test)]
    logged = flatten({"final": {"valid": metrics["valid"]}, "test": metrics.get("test", {})})
    measured = {key.replace(".", "/"): value for key, value in logged if value is not None}
    for logger in loggers:
        logger.log_hyperparams(dict(flatten(model.origin.settings)))
        logger.log_metrics(measured)
        logger.finalize("success")
    (folder / PROGRESS).unlink(missing_ok=True)
    metrics |= provenance(model) | {"seconds": time.perf_counter() - started}
    formats.write_results(folder, metrics, test)


def _fold_folders(config: TrainConfig, data: ProblemDataModule, folder: Path) -> dict[int, Path]:
    """Return the folder of each of a run's folds. A single fold has the run's own."""
    count = data.folds.corpus.folds
    if config.data["fold"] == "all" and count > 1:
        return {fold: folder / f"fold{fold}" for fold in range(count)}
    return {data.fold: folder}


def _inputs_checksum(config: TrainConfig, data: ProblemDataModule) -> str:
    """Join the checksums of the data and of any files of embeddings, which resuming compares."""
    named = (config.embeddings.get(key) for key in ("path", "options", "weights"))
    files = [Path(name).expanduser() for name in named if name]
    return " ".join([data.folds.corpus.checksum, *map(file_digest, filter(Path.is_file, files))])


def _pool_results(fold_folders: list[Path], folder: Path) -> None:
    """Write the folds' predictions together in the run's folder, with the metrics of them all."""
    parts = list(map(formats.read_metrics, fold_folders))
    sources = {str(part["pretrained"]) for part in parts}
    if len(sources) > 1:
        raise RunError(
            f"the folds of {folder} used different embeddings: {', '.join(sorted(sources))}"
        )
    rows = [row for place in fold_folders for row in formats.read_predictions(place)]
    valid = [part["valid"] for part in parts if part["valid"]["n"]]
    count = sum(part["n"] for part in valid)
    scores = {
        key: sum(part["n"] * part[key] for part in valid) / count if count else None
        for key in _VALIDATION_SCORES
    }
    metrics = parts[0] | {
        "train": {"n": sum(part["train"]["n"] for part in parts)},
        "valid": {"n": count, **scores},
        "seconds": sum(part["seconds"] for part in parts),
    }
    for key in metrics.keys() & {"folds", "identifier_accuracy"}:
        metrics[key] = [value for part in parts for value in part[key]]
    formats.write_results(folder, metrics | ({"test": summarise(rows)} if rows else {}), rows)
