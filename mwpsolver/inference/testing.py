"""Testing saved runs, alone or together, on their own test parts or on other data."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.config.resolving import Config
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.locations import relocated
from mwpsolver.corpora.splits import Split
from mwpsolver.evaluation.confidence import Scaling
from mwpsolver.evaluation.scoring import summarise
from mwpsolver.inference.loading import Ensemble, TrainedModel, load_models
from mwpsolver.inference.results import predict, provenance, warn_of_twins
from mwpsolver.runs.folder import claim, new_folder
from mwpsolver.runs.formats import write_results
from mwpsolver.support.errors import ConfigError, ProblemError
from mwpsolver.support.registry import build_part
from mwpsolver.support.storage import digest
from mwpsolver.training.preflight import reject_unreadable_rows
from mwpsolver.training.process import tune_process

_OF_ANY_SOURCE = ("facts", "chain_products", "functions")


class _Reader:
    """Reads a data set once, however many models and folds ask for it."""

    def __init__(self) -> None:
        self._read: dict[str, Folds] = {}
        self._checked: set[tuple[int, str]] = set()

    def folds(self, spec: Config) -> Folds:
        key = digest(sorted((spec | {"fold": None}).items()))
        if key not in self._read:
            self._read[key] = Folds.from_spec(spec)
        return replace(self._read[key], fold=spec.get("fold", 0))

    def reject_unreadable(self, folds: Folds, model: TrainedModel) -> None:
        embeddings = model.solver.hparams.get("embeddings")
        if (key := (id(folds.corpus), digest(embeddings))) not in self._checked:
            self._checked.add(key)
            reject_unreadable_rows(folds.corpus, embeddings)

    def own_split(self, model: TrainedModel, folds: Folds, fold: int) -> Split:
        own = self.folds(_saved_data(model) | _same_file(folds))
        self.reject_unreadable(own, model)
        return own.split(fold)


class _Member(NamedTuple):
    """A run under test."""

    path: Path
    models: list[TrainedModel]
    is_at_home: bool
    """Whether it was trained on the data under test."""
    reader: _Reader

    def voters(self, folds: Folds, fold: int) -> list[TrainedModel]:
        """At home the model that has not seen this test part, and elsewhere all of them."""
        if not self.is_at_home:
            return self.models
        voters = [model for model in self.models if model.origin.fold == fold]
        for model in voters:
            if self.reader.own_split(model, folds, fold).test != folds.split(fold).test:
                raise ConfigError(
                    f"{self.path} has another split of the data, and may have trained on these "
                    "test problems"
                )
        return voters


def evaluate(config: Config) -> Path:
    """Carry out a resolved config, and return the folder of the results."""
    started = time.perf_counter()
    named = config["run"] if isinstance(config["run"], list) else [config["run"]]
    if not (runs := [Path(str(run)).expanduser() for run in named]):
        raise ConfigError("run= names no run")
    tune_process(config["threads"])
    loaded = list(map(load_models, runs))
    reader = _Reader()
    folds = _data(config["data"], [models[0] for models in loaded], reader)
    for models in loaded:
        reader.reject_unreadable(folds, models[0])
    members = [_member(*pair, folds, reader) for pair in zip(runs, loaded, strict=True)]
    if config["candidates"]:
        _replace_candidates([model for models in loaded for model in models], config["candidates"])
    given = config["output_dir"]
    if given and any(run.resolve().is_relative_to(Path(given).resolve()) for run in runs):
        raise ConfigError("output_dir must not be the folder of the run itself")
    ensembles = _ensembles(members, folds)
    if config["calibrate"]:
        ensembles = _calibrated(ensembles, members, folds)
    at_home = any(member.is_at_home for member in members)
    rows = [
        row
        for fold, ensemble in ensembles.items()
        for row in predict(ensemble, (folds if at_home else folds.corpus).split(fold).test, fold)
    ]
    if not (rows or config["calibrate"]):
        raise ConfigError(f"{folds.corpus.name} has no test problems here")
    warn_of_twins(rows)
    folder = Path(given or new_folder(Path("runs"), f"test-{folds.corpus.name}"))
    with claim(folder, config, folds.corpus.checksum):
        for ensemble in ensembles.values() if config["calibrate"] else ():
            ensemble.save(folder)
        metrics: dict[str, Any] = {
            "data": folds.description,
            "folds": list(ensembles),
            **({"test": summarise(rows)} if rows else {}),
            **provenance(loaded[0][0]),
            "settings": _settings(members, config["candidates"]),
            "seconds": time.perf_counter() - started,
        }
        write_results(folder, metrics, rows)
    return folder


def _data(asked: Config, firsts: list[TrainedModel], reader: _Reader) -> Folds:
    """The folds to test on: by default the first run's. A run's own data keeps the run's split."""
    named = Folds.from_spec(asked) if "kind" in asked else None
    trained = next(
        (first for first in firsts if named and _was_trained_on(first, named)), firsts[0]
    )
    known, saved = trained.origin.data, _saved_data(trained) | {"fold": asked["fold"]}
    if named is None:
        folds = reader.folds(saved)
        if not _was_trained_on(trained, folds):
            raise ConfigError(
                "the run's data has changed; to test on it anyway, name it with data="
            )
        return folds
    corpus, same = named.corpus, _was_trained_on(trained, named)
    if isinstance(corpus, FileCorpus):
        # Any other file is all test, unless it has a split itself.
        return reader.folds(saved | _same_file(named) if same else asked | {"test_fraction": 1})
    if same and (corpus.protocol, corpus.numbers) != (known["protocol"], known["numbers"]):
        raise ConfigError(
            f"the run was trained on {corpus.name} under another protocol ({known['protocol']}, "
            f"{known['numbers']} numbers); leave data= out to test it under that one"
        )
    return reader.folds(saved) if same else named


def _saved_data(trained: TrainedModel) -> Config:
    return relocated(trained.origin.settings["data"], trained.origin.data)


def _was_trained_on(trained: TrainedModel, folds: Folds) -> bool:
    known = trained.origin.data
    return (folds.corpus.name, folds.corpus.checksum) == (known["name"], known["checksum"])


def _same_file(folds: Folds) -> Config:
    """A user's file may have moved since training."""
    return {"path": str(folds.corpus.path)} if isinstance(folds.corpus, FileCorpus) else {}


def _member(run: Path, models: list[TrainedModel], folds: Folds, reader: _Reader) -> _Member:
    if _was_trained_on(models[0], folds):
        for trained in models:
            trained.stop_storing_features()
        return _Member(run, models, True, reader)
    if folds.corpus.numbers == "annotated":
        raise ConfigError(f"{run} was not trained on annotated numbers; use data.numbers=extracted")
    for trained in models:
        trained.prepare_for_new_text()
    try:
        models[0].check_language(" ".join(problem.text for problem in folds.corpus.problems[:100]))
    except ProblemError as error:
        raise ConfigError(f"{folds.corpus.name}: {error}") from error
    return _Member(run, models, False, reader)


def _replace_candidates(models: list[TrainedModel], changes: Config) -> None:
    for trained in models:
        if trained.solver.candidates is None:
            raise ConfigError("only a ranker takes candidates")
        own = trained.solver.hparams.candidates
        same_source = changes.get("kind", own["kind"]) == own["kind"]
        kept = {key: own[key] for key in (own if same_source else _OF_ANY_SOURCE)}
        trained.solver.hparams.candidates = kept | changes
        trained.solver.candidates = build_part("candidates", kept | changes)


def _ensembles(members: list[_Member], folds: Folds) -> dict[int, Ensemble]:
    """For the folds that every run has a model for."""
    voters = {
        fold: [member.voters(folds, fold) for member in members] for fold in folds.fold_numbers
    }
    if not (shared := [fold for fold, each in voters.items() if all(each)]):
        raise ConfigError(
            f"the run has no model of fold {folds.fold}; its others were trained on it"
            if len(members) == 1
            else "the runs have no fold in common"
        )
    return {fold: Ensemble(voters[fold]) for fold in shared}


def _calibrated(
    ensembles: dict[int, Ensemble], members: list[_Member], folds: Folds
) -> dict[int, Ensemble]:
    (fold, ensemble), *others = ensembles.items()
    if others:
        raise ConfigError("each fold has its own validation part: calibrate one, with data.fold=")
    if not (valid := folds.split(fold).valid):
        raise ConfigError(
            f"calibrate=true needs a validation part, and {folds.corpus.name} has none here; "
            "a run gets one when it is trained with data.valid_fraction=0.1"
        )
    for member, models in zip(members, ensemble.runs, strict=True):
        if member.is_at_home and member.reader.own_split(models[0], folds, fold).valid != valid:
            raise ConfigError(f"{member.path} may have trained on these validation problems")
    rows = [row for row in predict(ensemble, valid, fold) if row["score"] is not None]
    scaling = Scaling.fit([row["score"] for row in rows], [row["correct"] for row in rows])
    return {fold: replace(ensemble, scaling=scaling)}


def _settings(members: list[_Member], candidates: Config | None) -> Config:
    """The first run's, marked so that a report does not take the result for that run's own."""
    origins = [member.models[0].origin for member in members]
    settings = dict(origins[0].settings)
    if away := [member.models[0].origin for member in members if not member.is_at_home]:
        names = dict.fromkeys(name for origin in away for name in origin.data_names)
        checksums = dict.fromkeys(origin.data["checksum"][:8] for origin in away)
        settings |= {"trained_on": " and ".join(names), "training_data": " ".join(checksums)}
    if candidates:
        settings["test_candidates"] = candidates
    if len(members) > 1:
        settings["ensemble"] = " + ".join(origin.settings["names"]["model"] for origin in origins)
        settings["members"] = digest([origin.settings for origin in origins])[:8]
    return settings
