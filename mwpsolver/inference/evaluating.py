"""Testing saved runs, alone or together, on their own test parts or on other data.

Most of this module chooses the data and the models, so that no model is tested on the training part
of its own data set.
"""

import time
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.config.schema import Config, EvaluateConfig
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import relocated
from mwpsolver.corpora.splits import Split
from mwpsolver.data import ProblemDataModule, data_module
from mwpsolver.data.checks import refuse_unused_split_settings, reject_unreadable_rows
from mwpsolver.data.stored_split import stored_split
from mwpsolver.evaluation.confidence import Scaling
from mwpsolver.evaluation.scoring import summarise
from mwpsolver.inference.loading import Ensemble, TrainedModel, available_device, load_models
from mwpsolver.inference.testing import provenance, run_test, warn_of_twins
from mwpsolver.problems.languages.detection import language_of
from mwpsolver.runs.folder import claim, new_folder
from mwpsolver.runs.formats import write_results
from mwpsolver.support.errors import ConfigError, ProblemError
from mwpsolver.support.registry import build_part
from mwpsolver.support.storage import digest

_KEYS_OF_EVERY_SOURCE = ("facts", "chain_products", "functions")
_READING_KEYS = ("encoding", "decimal", "skip_bad_rows")


def evaluate(config: EvaluateConfig) -> Path:
    """Test the runs that a config names, and return the folder of the results."""
    started, paths = time.perf_counter(), _run_paths(config)
    available_device(config.device)
    reader = _DataReader()
    runs, data, ensembles = _open(paths, config.data, reader)
    corpus = data.folds.corpus
    if config.candidates:
        _replace_candidates([model for run in runs for model in run.models], config.candidates)
    for ensemble, fold in ensembles:
        for solver in ensemble.voters:
            if solver.candidates:
                solver.candidates.check(fold.split.test, "test")
    if config.calibrate:
        _calibrate(ensembles, runs, reader, config.device)
    rows = [row for ensemble, fold in ensembles for row in run_test(ensemble, fold, config.device)]
    if not (rows or config.calibrate):
        raise ConfigError(f"{corpus.name} has no test problems here")
    warn_of_twins(rows)
    folder = Path(config.output_dir or new_folder(Path("runs"), f"test-{corpus.name}")).expanduser()
    with claim(folder, vars(config), corpus.checksum):
        if config.calibrate:
            ensembles[0].ensemble.save(folder)
        metrics: dict[str, Any] = {
            "data": data.folds.description,
            "folds": [fold.fold for _, fold in ensembles],
            **({"test": summarise(rows)} if rows else {}),
            **provenance(runs[0].models[0]),
            "settings": _settings(runs, config.candidates, data),
            "seconds": time.perf_counter() - started,
        }
        write_results(folder, metrics, rows)
    return folder


class _SavedRun(NamedTuple):
    path: Path
    models: list[TrainedModel]
    is_on_own_data: bool
    """Whether it was trained on the data set that is under test."""


class FoldTest(NamedTuple):
    """The models that may answer a fold's test problems, and that fold."""

    ensemble: Ensemble
    data: ProblemDataModule


class _DataReader:
    """Reads a data set once, however many models and folds ask for it."""

    def __init__(self) -> None:
        self._read: dict[str, ProblemDataModule] = {}
        self._checked: set[tuple[int, str]] = set()

    def read(self, spec: Config) -> ProblemDataModule:
        """Return the data module of a `data` config; for `fold=all` that of the first fold."""
        key = digest(sorted((spec | {"fold": None}).items()))
        if key not in self._read:
            self._read[key] = data_module(spec)
        return self._read[key].copy_with(fold=0 if spec["fold"] == "all" else spec["fold"])

    def reject_unreadable(self, corpus: Corpus, model: TrainedModel) -> None:
        """Mark the texts of a user's file that a model's embeddings cannot take as bad rows."""
        embeddings = model.solver.hparams.get("embeddings")
        key = id(corpus), digest(embeddings)
        if key not in self._checked:
            self._checked.add(key)
            reject_unreadable_rows(corpus, embeddings)

    def split_in_training(
        self, run: _SavedRun, model: TrainedModel, data: ProblemDataModule
    ) -> Split:
        """Return the split that a run's model had when it was trained on this fold of this data."""
        own = self.read(_saved_data(model) | _way_to_read(data) | {"fold": data.fold})
        self.reject_unreadable(own.folds.corpus, model)
        return stored_split(own, model.origin, run.path)


def fold_tests(run: Path, data: Config) -> list[FoldTest]:
    """Open a run and a `data` spec, and pair each fold with the models that may be tested on it."""
    return _open([run], data, _DataReader())[2]


def _open(
    paths: list[Path], asked: Config, reader: _DataReader
) -> tuple[list[_SavedRun], ProblemDataModule, list[FoldTest]]:
    """Load the runs, read the data that is `asked` for, and choose the models for each fold."""
    loaded = list(map(load_models, paths))
    data = _choose_data(asked, [models[0] for models in loaded], reader)
    corpus = data.folds.corpus
    for models in loaded:
        reader.reject_unreadable(corpus, models[0])
    runs = [_prepare(path, models, corpus) for path, models in zip(paths, loaded, strict=True)]
    folds = range(corpus.folds) if asked["fold"] == "all" else [data.fold]
    return runs, data, _ensembles(runs, [data.copy_with(fold=fold) for fold in folds], reader)


def _run_paths(config: EvaluateConfig) -> list[Path]:
    """List the paths that `run=` names, and refuse an `output_dir` that holds any of them."""
    named = config.run if isinstance(config.run, list) else [config.run]
    paths = [Path(str(run)).expanduser() for run in named]
    if not paths:
        raise ConfigError("run= names no run")
    output = config.output_dir and Path(config.output_dir).expanduser().resolve()
    if output and any(path.resolve().is_relative_to(output) for path in paths):
        raise ConfigError("output_dir must not be the folder of the run itself")
    return paths


def _choose_data(
    asked: Config, models: list[TrainedModel], reader: _DataReader
) -> ProblemDataModule:
    """Choose the data to test on: what the command names, or else the first run's own.

    Data that one of the `models` was trained on keeps the split that it had then.
    """
    if "kind" not in asked:
        saved = _saved_data(models[0])
        if unusable := asked.keys() - {"fold", *(_READING_KEYS if saved["kind"] == "file" else ())}:
            raise ConfigError(
                f"the run's own data keeps its settings; leave data.{min(unusable)} out"
            )
        data = reader.read(saved | asked)
        if not _was_trained_on(models[0], data.folds.corpus):
            raise ConfigError(
                "the run's data has changed; to test on it anyway, name it with data="
            )
        return data
    named = data_module(asked)
    corpus = named.folds.corpus
    cut: Config = {key: asked[key] for key in ("test_fraction", "test_seed") if key in asked}
    refuse_unused_split_settings(corpus, list(cut))
    if asked.get("keep_twins") is not None:
        cut["keep_twins"] = asked["keep_twins"]
    trained = next((model for model in models if _was_trained_on(model, corpus)), None)
    if trained is None:
        is_all_test = isinstance(corpus, FileCorpus) and corpus.folds == 1 and not cut
        return reader.read(asked | {"test_fraction": 1}) if is_all_test else named
    saved, known = _saved_data(trained) | _way_to_read(named), trained.origin.data
    if changed := [key for key in cut if cut[key] != saved.get(key, cut[key])]:
        raise ConfigError(
            f"the run was trained on this file with data.{changed[0]}={saved[changed[0]]}, and "
            "another test part would have its training problems; leave that setting out"
        )
    protocol = known["protocol"], known["numbers"]
    if not isinstance(corpus, FileCorpus) and (corpus.protocol, corpus.numbers) != protocol:
        raise ConfigError(
            f"the run was trained on {corpus.name} under another protocol ({known['protocol']}, "
            f"{known['numbers']} numbers); leave data= out to test it under that one"
        )
    return reader.read(saved | {"fold": asked["fold"]})


def _saved_data(model: TrainedModel) -> Config:
    """Return the `data` config of a model's training, with paths that lead there from here."""
    return relocated(model.origin.settings["data"], model.origin.data)


def _was_trained_on(model: TrainedModel, corpus: Corpus) -> bool:
    known = model.origin.data
    return (corpus.name, corpus.checksum) == (known["name"], known["checksum"])


def _way_to_read(data: ProblemDataModule) -> Config:
    """Return the `path` of a user's file, which may have moved, and any options for reading it."""
    corpus = data.folds.corpus
    if not isinstance(corpus, FileCorpus):
        return {}
    given = {key: data.spec[key] for key in _READING_KEYS if data.spec.get(key)}
    return {"path": str(corpus.path)} | given


def _prepare(path: Path, models: list[TrainedModel], corpus: Corpus) -> _SavedRun:
    """Set a run's models up for a data set, and refuse data whose texts they cannot read."""
    if _was_trained_on(models[0], corpus):
        for model in models:
            model.stop_storing_features()
        return _SavedRun(path, models, is_on_own_data=True)
    if corpus.numbers == "annotated":
        raise ConfigError(
            f"{path} was not trained on annotated numbers; use data.numbers=extracted"
        )
    for model in models:
        model.prepare_for_new_text()
    try:
        sample = " ".join(problem.statement.text for problem in corpus.problems[:100])
        models[0].check_language(language_of(sample))
    except ProblemError as error:
        raise ConfigError(f"{corpus.name}: {error}") from error
    return _SavedRun(path, models, is_on_own_data=False)


def _replace_candidates(models: list[TrainedModel], changes: Config) -> None:
    """Give each model a candidate source with `changes` in place of its own settings."""
    for solver, _ in models:
        if solver.candidates is None:
            raise ConfigError("only a ranker takes candidates")
        own = solver.hparams.candidates
        same_source = changes.get("kind", own["kind"]) == own["kind"]
        kept = {key: own[key] for key in (own if same_source else _KEYS_OF_EVERY_SOURCE)}
        solver.hparams.candidates = kept | changes
        solver.candidates = build_part("candidates", kept | changes)
        if "kind" in changes and "search" in solver.hparams:
            solver.hparams.search = True  # or `propose_rank` might not ask the source


def _ensembles(
    runs: list[_SavedRun], folds: list[ProblemDataModule], reader: _DataReader
) -> list[FoldTest]:
    """Gather the models to test on each fold, and drop the folds for which a run has none."""
    tests = []
    for data in folds:
        models = [_models_to_test(run, data.fold) for run in runs]
        if all(models):
            _keep_split_of_training(runs, data, reader)
            tests.append(FoldTest(Ensemble(models), data))
    if not tests:
        raise ConfigError(
            f"the run has no model of fold {folds[0].fold}; its others were trained on it"
            if len(runs) == 1
            else "the runs have no fold in common"
        )
    return tests


def _models_to_test(run: _SavedRun, fold: int) -> list[TrainedModel]:
    """Choose which of a run's models answer the test problems of a fold.

    If the run was trained on this data set, only the model of the same fold does. Otherwise all its
    models do.
    """
    return [model for model in run.models if not run.is_on_own_data or model.origin.fold == fold]


def _keep_split_of_training(
    runs: list[_SavedRun], data: ProblemDataModule, reader: _DataReader
) -> None:
    """Give `data` the split of the runs that were trained on it, and refuse them if they differ."""
    splits = [
        (run, reader.split_in_training(run, model, data))
        for run in runs
        if run.is_on_own_data
        for model in _models_to_test(run, data.fold)
    ]
    if splits:
        data.split = splits[0][1]
    for run, split in splits:
        if split.test != data.split.test:
            raise ConfigError(
                f"{run.path} has another split of the data, and may have trained on these test "
                "problems"
            )


def _calibrate(
    tests: list[FoldTest], runs: list[_SavedRun], reader: _DataReader, device: str
) -> None:
    """Calibrate the ensemble's scores on the validation part. `tests` must have just one fold."""
    if len(tests) > 1:
        raise ConfigError("each fold has its own validation part: calibrate one, with data.fold=")
    ensemble, data = tests[0]
    if not data.split.valid:
        raise ConfigError(
            f"calibrate=true needs a validation part, and {data.folds.corpus.name} has none here; "
            "a run gets one when it is trained with data.valid_fraction=0.1"
        )
    for run, models in zip(runs, ensemble.runs, strict=True):
        if (
            run.is_on_own_data
            and reader.split_in_training(run, models[0], data).valid != data.split.valid
        ):
            raise ConfigError(f"{run.path} may have trained on these validation problems")
    rows = run_test(ensemble, data.validation_as_test(), device)
    scored = [row for row in rows if row["score"] is not None]
    scores, right = [row["score"] for row in scored], [row["correct"] for row in scored]
    ensemble.scaling = Scaling.fit(scores, right)


def _settings(runs: list[_SavedRun], candidates: Config | None, data: ProblemDataModule) -> Config:
    """Return the first run's settings, with added keys for what is special about this test.

    They name other training data, changed candidates, another reading of the run's file and an
    ensemble's members, so that a report does not confuse this test with the one that ended the
    run's training.
    """
    origins = [run.models[0].origin for run in runs]
    settings = dict(origins[0].settings)
    trained = [run for run in runs if run.models[0].solver.needs_training_part]
    if elsewhere := [run.models[0].origin for run in trained if not run.is_on_own_data]:
        names = dict.fromkeys(name for origin in elsewhere for name in origin.data_names)
        checksums = dict.fromkeys(origin.data["checksum"][:8] for origin in elsewhere)
        settings |= {"trained_on": " and ".join(names), "training_data": " ".join(checksums)}
    if candidates:
        settings["test_candidates"] = candidates
    reading = {key: data.spec.get(key) for key in ("encoding", "decimal")}
    if runs[0].is_on_own_data and reading != {key: settings["data"].get(key) for key in reading}:
        settings["test_reading"] = reading
    if len(runs) > 1:
        settings["ensemble"] = " + ".join(
            origin.settings.get("bundled", origin.settings["names"]["model"]) for origin in origins
        )
        settings["members"] = digest([origin.settings for origin in origins])[:8]
    return settings
