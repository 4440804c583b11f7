"""A training run: each fold fitted, saved and tested, and the folds' results pooled."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pytorch_lightning.loggers import Logger

from mwpsolver.config.resolving import Config, settings_in_use
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.locations import description_with_locations
from mwpsolver.corpora.splits import Split
from mwpsolver.data.origin import Origin
from mwpsolver.evaluation.scoring import summarise
from mwpsolver.inference.loading import Ensemble, load_models
from mwpsolver.inference.results import predict, provenance, warn_of_twins
from mwpsolver.models.solver import Solver
from mwpsolver.runs.checkpoint import read_tensors, write_tensors
from mwpsolver.runs.folder import claim, new_folder
from mwpsolver.runs.formats import (
    CHECKPOINT,
    METRICS,
    PROGRESS,
    read_metrics,
    read_predictions,
    write_results,
)
from mwpsolver.support.dotted_keys import flatten
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.support.storage import file_digest
from mwpsolver.training.cluster import Tasks, joined_tasks
from mwpsolver.training.fitting import fit_fold, loggers_of
from mwpsolver.training.preflight import check_before_training
from mwpsolver.training.process import quieten_lightning, tune_process
from mwpsolver.training.validation import settle_validation

log = logging.getLogger(__name__)

_VALIDATION_SHARES = "answer_accuracy", "oracle_accuracy"


def train(config: Config) -> Path | None:
    """Carry out a resolved config, and return the run's folder. SLURM's later tasks get None."""
    quieten_lightning()
    with joined_tasks(config["trainer"]) as tasks:
        if tasks.nodes > 1:
            config = config | {"trainer": config["trainer"] | {"num_nodes": tasks.nodes}}
        config, folds = settle_validation(config)
        check_before_training(config, folds)
        tune_process(config["threads"])
        checksum = _inputs_checksum(config, folds)
        each = tasks.exchange((settings_in_use(config), checksum))
        if tasks.count > 1 and any(theirs != each[0] for theirs in each):
            raise ConfigError("the tasks of this job have different settings or data")
        if tasks.rank > 0:
            _follow(config, folds, tasks)
            return None
        folder = _lead(config, folds, checksum, tasks)
        tasks.exchange(None)
        return folder


def _lead(config: Config, folds: Folds, checksum: str, tasks: Tasks) -> Path:
    stem = f"{config['names']['model']}-{folds.corpus.name}"
    folder = Path(config["output_dir"] or new_folder(Path("runs"), stem)).expanduser()
    with claim(folder, config, checksum):
        several = len(folds.fold_numbers) > 1
        places = {
            fold: folder / f"fold{fold}" if several else folder for fold in folds.fold_numbers
        }
        for fold, place in places.items():
            if (place / METRICS).is_file():
                read_tensors(place / CHECKPOINT)  # a damaged one must not pass for finished
                log.info("%s is finished; skipping it", place)
            else:
                place.mkdir(exist_ok=True)
                try:
                    _run_fold(config, folds, fold, place, tasks)
                except KeyboardInterrupt:
                    hint = f"To go on, run it with: output_dir={folder} resume=true overwrite=false"
                    raise KeyboardInterrupt(hint) from None
        if several:
            _pool(list(places.values()), folder)
    return folder


def _follow(config: Config, folds: Folds, tasks: Tasks) -> None:
    """Train each fold that the first task names. Lightning lets only that one write."""
    while named := tasks.exchange()[0]:
        fold, folder = named
        if not folder.is_dir():
            raise RunError(f"task {tasks.rank} cannot see {folder}; all nodes must share it")
        _fit(config, folds, fold, folds.split(fold), folder, loggers_of(config, folder))


def _fit(
    config: Config, folds: Folds, fold: int, split: Split, folder: Path, loggers: Sequence[Logger]
) -> Solver[Any, Any]:
    known = replace(split, test=[])
    origin = Origin.of(known, settings_in_use(config), description_with_locations(folds), fold)
    return fit_fold(config, known, origin, folds.weights, folder, loggers)


def _inputs_checksum(config: Config, folds: Folds) -> str:
    """Of the data and of any files of embeddings: a run is resumed only if they are unchanged."""
    named = (config["embeddings"].get(key) for key in ("path", "options", "weights"))
    files = [file for name in named if name and (file := Path(name).expanduser()).is_file()]
    return " ".join([folds.corpus.checksum, *map(file_digest, files)])


def _run_fold(config: Config, folds: Folds, fold: int, folder: Path, tasks: Tasks) -> None:
    started, split, loggers = time.perf_counter(), folds.split(fold), loggers_of(config, folder)
    if not (folder / CHECKPOINT).is_file():
        tasks.exchange((fold, folder.resolve()))
        sizes = (f"{len(part):,}" for part in (split.train, split.valid, split.test))
        log.info("Problems: %s for training, %s for validation and %s for the test", *sizes)
        fitted = _fit(config, folds, fold, split, folder, loggers)
        write_tensors(fitted.to_checkpoint(), folder / CHECKPOINT)
    (folder / PROGRESS).unlink(missing_ok=True)
    (model,) = load_models(folder / CHECKPOINT)  # the results are those of the saved file
    valid = summarise(predict(Ensemble([[model]]), split.valid, fold))
    test = predict(Ensemble([[model]]), split.test if config["test"] else [], fold)
    metrics: dict[str, Any] = {
        "data": folds.description,
        "folds": [fold],
        "train": {"n": len(split.train)},
        "valid": {key: valid[key] for key in ("n", *_VALIDATION_SHARES, "sets") if key in valid},
    }
    if test:
        metrics["test"] = summarise(test)
        # A parent on other data may have seen any of them, whatever this run's split.
        is_transferred = any(
            run["checksum"] != folds.corpus.checksum for run in model.origin.lineage
        )
        warn_of_twins(test, tolerated=0 if is_transferred else 0.5)
        for identifier in model.solver.identifiers:
            metrics["identifier_accuracy"] = [identifier.accuracy(split.test)]
    scores = {"final": {"valid": metrics["valid"]}, "test": metrics.get("test", {})}
    for logger in loggers:
        logger.log_hyperparams(dict(flatten(model.origin.settings)))
        logger.log_metrics(
            {key.replace(".", "/"): value for key, value in flatten(scores) if value is not None}
        )
        logger.finalize("success")
    metrics |= provenance(model) | {"seconds": time.perf_counter() - started}
    write_results(folder, metrics, test)


def _pool(places: list[Path], folder: Path) -> None:
    parts = list(map(read_metrics, places))
    if len(sources := {str(part["pretrained"]) for part in parts}) > 1:
        raise RunError(
            f"the folds of {folder} used different embeddings: {', '.join(sorted(sources))}"
        )
    rows = [row for place in places for row in read_predictions(place)]
    valid = [part["valid"] for part in parts if part["valid"]["n"]]
    count = sum(part["n"] for part in valid)
    shares = {
        key: sum(part["n"] * part[key] for part in valid) / count if count else None
        for key in _VALIDATION_SHARES
    }
    metrics = parts[0] | {
        "train": {"n": sum(part["train"]["n"] for part in parts)},
        "valid": {"n": count, **shares},
        "seconds": sum(part["seconds"] for part in parts),
    }
    for key in metrics.keys() & {"folds", "identifier_accuracy"}:
        metrics[key] = [value for part in parts for value in part[key]]
    write_results(folder, metrics | ({"test": summarise(rows)} if rows else {}), rows)
