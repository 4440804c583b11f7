"""Refusing, before any training, what has no meaning or cannot be learned from."""

import logging
from collections.abc import Sequence

from mwpsolver.config.resolving import Config, shared_with
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError, DataError

log = logging.getLogger(__name__)

_NOT_IN_FITTING = ("limit_test_batches", "limit_predict_batches")


def check_before_training(config: Config, folds: Folds) -> None:
    _check_settings(config)
    corpus, shared = folds.corpus, shared_with(config)
    reject_unreadable_rows(corpus, shared.get("embeddings"))
    parts = corpus.split(folds.fold_numbers[0])
    if not parts.train:
        raise ConfigError(
            f"{corpus.name} has no training part. Train on other data, then test with "
            f"python -m mwpsolver.evaluate run=RUN data={corpus.name}"
        )
    if shared.get("candidates", {}).get("kind") == "ilp" and corpus.name != "singleeq":
        raise ConfigError("candidates=ilp exists for SingleEQ alone; use candidates=search")
    systems = sum(len(problem.answer.labels) > 1 for problem in parts.train if problem.answer)
    model = registry.find("model", config["model"]["kind"])
    if 2 * systems > len(parts.train) and not model.ranks_systems:
        raise ConfigError(
            f"most problems of {corpus.name} are systems, and a ranker's candidates have one "
            "unknown. Use model=propose_rank, or a template model such as model=bilstm_classifier."
        )
    if config["identifier"] and corpus.numbers == "annotated":
        raise ConfigError("annotated numbers are all significant; use identifier=none")
    _check_equations(parts.train)
    if parts.valid and folds.reshuffle == "no" and not isinstance(corpus, Mix):
        _warn_that_nothing_is_cut(folds)


def reject_unreadable_rows(corpus: Corpus, embeddings: registry.Spec | None) -> None:
    """A text that these embeddings cannot take becomes a bad row of the user's file."""
    for member in corpus.members.values() if isinstance(corpus, Mix) else [corpus]:
        if embeddings and isinstance(member, FileCorpus):
            member.reject(registry.build_part("embeddings", embeddings).check)


def _check_settings(config: Config) -> None:
    if config["keep"] not in ("best", "last"):
        raise ConfigError(f"keep must be best or last, not {config['keep']!r}")
    if config["resume"] and not config["output_dir"]:
        raise ConfigError("resume=true needs the output_dir of the run")
    if config["resume"] and config["overwrite"]:
        raise ConfigError("resume=true and overwrite=true contradict each other")
    for key in config["trainer"].keys() & _NOT_IN_FITTING:
        log.warning("warning: trainer.%s has no effect, because every test problem is scored", key)


def _warn_that_nothing_is_cut(folds: Folds) -> None:
    for key in ("valid_fraction", "split_seed"):
        if getattr(folds, key) != getattr(Folds, key):
            log.warning(
                "warning: data.%s has no effect, because %s has its own validation part; "
                "data.reshuffle=fold cuts a new one",
                key,
                folds.corpus.name,
            )


def _check_equations(train: Sequence[Problem]) -> None:
    labelled = [
        (problem, problem.equation, problem.template)
        for problem in train
        if problem.equation and problem.template
    ]
    faults = {
        "miss their answer": [row for row in labelled if not row[0].is_solved_by(row[2])],
        "use no number of their text": [row for row in labelled if not row[0].significant],
    }
    for fault, rows in faults.items():
        if 2 * len(rows) > len(labelled):
            problem, equation, _ = rows[0]
            raise DataError(
                f"{len(rows)} of the {len(labelled)} training equations {fault}, such as "
                f"{to_text(equation)} of problem {problem.id}. `mwpsolver data check` lists them."
            )
