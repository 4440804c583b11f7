"""Testing a saved run, on its own test part or on other data."""

import time
from pathlib import Path
from typing import Any

from mwpsolver.corpora.files.corpus import FileCorpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.errors import ConfigError, ProblemError
from mwpsolver.evaluation.scoring import Row, summarise
from mwpsolver.formats import write_results
from mwpsolver.runs.blueprint import build_candidates
from mwpsolver.runs.checkpoint import TrainedModel
from mwpsolver.runs.config import Config, folds_of
from mwpsolver.runs.folder import claim, new_folder
from mwpsolver.runs.loading import check_language, load_models, prepare_for_new_text
from mwpsolver.runs.results import predict, versions
from mwpsolver.runs.targets import import_targets


def evaluate(config: Config) -> Path:
    """Carry out a resolved config, and return the folder of the results."""
    started, run = time.perf_counter(), Path(config["run"]).expanduser()
    import_targets(config)
    models = load_models(run)
    origin, settings = models[0].origin, dict(models[0].origin.settings)
    folds, own = _data(config["data"], models[0])
    if not own:
        _fit_to_other_data(models, folds)
        settings["trained_on"] = origin.data["name"]
        settings["training_data"] = origin.data["checksum"][:8]
    if config["candidates"]:
        _replace_candidates(models, config["candidates"])
        settings["test_candidates"] = config["candidates"]
    if config["output_dir"] and run.resolve().is_relative_to(Path(config["output_dir"]).resolve()):
        raise ConfigError("output_dir must not be the folder of the run itself")
    rows = _own_folds(models, folds) if own else _other_folds(models, folds)
    if not rows:
        raise ConfigError(f"{folds.corpus.name} has no test problems here")
    folder = Path(config["output_dir"] or new_folder(Path("runs"), f"test-{folds.corpus.name}"))
    with claim(folder, config, folds.corpus.checksum):
        metrics: dict[str, Any] = {
            "data": folds.description,
            "folds": sorted({row["fold"] for row in rows}),
            "test": summarise(rows),
            "pretrained": models[0].blueprint.tables.get("source"),
            "settings": settings,
            "versions": versions(),
            "seconds": time.perf_counter() - started,
        }
        write_results(folder, metrics, rows)
    return folder


def _data(asked: Config, trained: TrainedModel) -> tuple[Folds, bool]:
    """The folds to test on, and whether they are those that the run was trained for."""
    known, saved = trained.origin.data, trained.origin.settings["data"] | {"fold": asked["fold"]}
    if "_target_" not in asked:
        folds = folds_of(saved)
        if folds.corpus.checksum != known["checksum"]:
            raise ConfigError(
                "the run's data has changed; to test on it anyway, name it with data="
            )
        return folds, True
    folds = folds_of(asked)
    corpus = folds.corpus
    same = (corpus.name, corpus.checksum) == (known["name"], known["checksum"])
    if isinstance(corpus, FileCorpus):
        # The training file keeps its split. Any other is all test, unless it has a split itself.
        changes = saved | {"path": asked["path"]} if same else asked | {"test_fraction": 1}
        return folds_of(changes), same
    if same and (corpus.protocol, corpus.numbers) == (known["protocol"], known["numbers"]):
        return folds_of(saved), True
    if same:
        raise ConfigError(
            f"the run was trained on {corpus.name} under another protocol ({known['protocol']}, "
            f"{known['numbers']} numbers); leave data= out to test it under that one"
        )
    return folds, False


def _fit_to_other_data(models: list[TrainedModel], folds: Folds) -> None:
    if folds.corpus.numbers == "annotated":
        raise ConfigError(
            "this run was not trained on annotated numbers; use data.numbers=extracted"
        )
    for trained in models:
        prepare_for_new_text(trained)
    try:
        check_language(models[0], " ".join(it.text for it in folds.corpus.problems[:100]))
    except ProblemError as error:
        raise ConfigError(f"{folds.corpus.name}: {error}") from error


def _replace_candidates(models: list[TrainedModel], spec: Config) -> None:
    for trained in models:
        if trained.model.candidates is None:
            raise ConfigError("only a ranker takes candidates")
        trained.model.candidates = build_candidates(spec)


def _own_folds(models: list[TrainedModel], folds: Folds) -> list[Row]:
    """Each model on the test part that it has not seen."""
    chosen = {it.origin.fold: it for it in models if it.origin.fold in folds.numbers}
    if not chosen:
        raise ConfigError(
            f"the run has no model of fold {folds.fold}; its others were trained on it"
        )
    return [
        row for fold, it in chosen.items() for row in predict([it], folds.split(fold).test, fold)
    ]


def _other_folds(models: list[TrainedModel], folds: Folds) -> list[Row]:
    """All models together, so that each problem counts once."""
    return [
        row
        for fold in folds.numbers
        for row in predict(models, folds.corpus.split(fold).test, fold)
    ]
