"""A training run: each fold fitted, saved and tested, and the folds' results pooled."""

import logging
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from mwpsolver.corpora.folds import Folds
from mwpsolver.errors import ConfigError, RunError
from mwpsolver.evaluation.scoring import summarise
from mwpsolver.formats import (
    CHECKPOINT,
    METRICS,
    PROGRESS,
    read_metrics,
    read_predictions,
    write_results,
)
from mwpsolver.runs.blueprint import class_of, parts_wanted
from mwpsolver.runs.checkpoint import TrainedModel
from mwpsolver.runs.config import Config, folds_of
from mwpsolver.runs.fitting import fit_fold
from mwpsolver.runs.folder import claim, new_folder
from mwpsolver.runs.process import tune_process
from mwpsolver.runs.results import predict, versions
from mwpsolver.runs.targets import import_targets
from mwpsolver.storage import file_digest

log = logging.getLogger(__name__)

_VALIDATION_SHARES = "answer_accuracy", "oracle_accuracy"


def train(config: Config) -> Path:
    """Carry out a resolved config, and return the run's folder."""
    import_targets(config)
    folds = folds_of(config["data"])
    _check(config, folds)
    tune_process(config["threads"])
    stem = f"{config['names']['model']}-{folds.corpus.name}"
    folder = Path(config["output_dir"] or new_folder(Path("runs"), stem)).expanduser()
    with claim(folder, config, _inputs_checksum(config, folds)):
        several = len(folds.numbers) > 1
        places = {fold: folder / f"fold{fold}" if several else folder for fold in folds.numbers}
        for fold, place in places.items():
            if (place / METRICS).is_file():
                log.info("%s is finished; skipping it", place)
            else:
                place.mkdir(exist_ok=True)
                try:
                    _run_fold(config, folds, fold, place)
                except KeyboardInterrupt:
                    hint = f"To go on, run it with: output_dir={folder} resume=true overwrite=false"
                    raise KeyboardInterrupt(hint) from None
        if several:
            _pool(list(places.values()), folder)
    return folder


def _inputs_checksum(config: Config, folds: Folds) -> str:
    """Of the data and of any files of embeddings: a run is resumed only if they are unchanged."""
    named = (config["embeddings"].get(key) for key in ("path", "options", "weights"))
    files = [file for it in named if it and (file := Path(it).expanduser()).is_file()]
    return " ".join([folds.corpus.checksum, *map(file_digest, files)])


def _check(config: Config, folds: Folds) -> None:
    """Refuse, before any training, what has no meaning."""
    corpus, ranks = folds.corpus, "candidates" in parts_wanted(config["model"])
    parts = corpus.split(folds.numbers[0])
    if not parts.train:
        raise ConfigError(
            f"{corpus.name} has no training part. Train on other data, then test with "
            f"python -m mwpsolver.evaluate run=RUN data={corpus.name}"
        )
    if ranks and config["names"]["candidates"] == "ilp" and corpus.name != "singleeq":
        raise ConfigError("candidates=ilp exists for SingleEQ alone; use candidates=search")
    systems = sum(len(it.answer.labels) > 1 for it in parts.train if it.answer)
    if 2 * systems > len(parts.train) and not class_of(config["model"]).ranks_systems:
        raise ConfigError(
            f"most problems of {corpus.name} are systems, and a ranker's candidates have one "
            "unknown. Use model=propose_rank, or a template model such as model=bilstm_classifier."
        )
    if config["identifier"] and corpus.numbers == "annotated":
        raise ConfigError("annotated numbers are all significant; use identifier=none")
    if config["keep"] not in ("best", "last"):
        raise ConfigError(f"keep must be best or last, not {config['keep']!r}")
    if config["resume"] and not config["output_dir"]:
        raise ConfigError("resume=true needs the output_dir of the run")
    if config["resume"] and config["overwrite"]:
        raise ConfigError("resume=true and overwrite=true contradict each other")


def _run_fold(config: Config, folds: Folds, fold: int, folder: Path) -> None:
    started, split = time.perf_counter(), folds.split(fold)
    if not (folder / CHECKPOINT).is_file():
        fitted = fit_fold(config, replace(split, test=[]), folds.description, fold, folder)
        fitted.save(folder / CHECKPOINT)
    (folder / PROGRESS).unlink(missing_ok=True)
    trained = TrainedModel.load(folder / CHECKPOINT)  # the results are those of the saved file
    valid = predict([[trained]], split.valid, fold)
    test = predict([[trained]], split.test if config["test"] else [], fold)
    metrics: dict[str, Any] = {
        "data": folds.description,
        "folds": [fold],
        "train": {"n": len(split.train)},
        "valid": {key: summarise(valid)[key] for key in ("n", *_VALIDATION_SHARES)},
    }
    if test:
        metrics["test"] = summarise(test)
        if trained.identifier:
            metrics["identifier_accuracy"] = [trained.identifier.accuracy(split.test)]
    metrics |= {
        "pretrained": trained.blueprint.tables.get("source"),
        "settings": trained.origin.settings,
        "versions": versions(),
        "seconds": time.perf_counter() - started,
    }
    write_results(folder, metrics, test)


def _pool(places: list[Path], folder: Path) -> None:
    parts = list(map(read_metrics, places))
    if len(sources := {str(part["pretrained"]) for part in parts}) > 1:
        raise RunError(
            f"the folds of {folder} used different embeddings: {', '.join(sorted(sources))}"
        )
    rows = [row for place in places for row in read_predictions(place)]
    valid = [part["valid"] for part in parts if part["valid"]["n"]]
    count = sum(it["n"] for it in valid)
    shares = {
        key: sum(it["n"] * it[key] for it in valid) / count if count else None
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
