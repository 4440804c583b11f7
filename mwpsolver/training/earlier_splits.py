"""Keeping the split of a user's file when a run resumes, or starts from a run on the same file.

The run that `init_from` names is the parent. It and the runs that it started from are ancestors.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mwpsolver.config.schema import TrainConfig
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import Folds, files_in, ids_in_file
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.splits import Split
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.data.origin import Origin
from mwpsolver.data.stored_split import draws_test_part, is_drawn_as_before, stored_split
from mwpsolver.runs.checkpoint import read_checkpoint, read_tensors
from mwpsolver.runs.folder import checkpoints_of, holds_run, locate_run, read_config
from mwpsolver.runs.formats import CHECKPOINT, PROGRESS
from mwpsolver.support.errors import ConfigError, RunError


def with_earlier_settings(config: TrainConfig) -> TrainConfig:
    """Fill in the unset `data` keys that decide a split, as the runs before this one had them.

    A resumed run has its own `valid_fraction` and `keep_twins`. In any other, `keep_twins` is true
    unless an ancestor parted the twins of a file that this run tests on.
    """
    earlier = _resumed_data(config)
    if earlier is None and config.data.get("keep_twins", True) is None:
        corpus = Folds.from_spec(config.data).corpus
        parents = _parents(corpus, config)
        records = [parent.settings["data"] for parent in _trained_on(corpus, parents)]
        records = records or [record for *_, record in _learned_before(corpus, parents)]
        earlier = {"keep_twins": all(record.get("keep_twins", True) for record in records)}
    known = {"keep_twins": True, "valid_fraction": None} | (earlier or {})
    unset = [key for key in ("keep_twins", "valid_fraction") if config.data.get(key, 0) is None]
    return replace(config, data=config.data | {key: known[key] for key in unset})


def check_test_is_unseen(config: TrainConfig, data: ProblemDataModule) -> None:
    """Refuse a new run that would test on rows of a file that an ancestor has learned from.

    A parent on the very same data is left to `FoldData`, which takes over its test problems.

    Args:
        config: The run's config.
        data: Its first fold.
    """
    corpus = data.folds.corpus
    has_no_test = data.folds.reshuffle == "whole"
    if has_no_test or _resumed_data(config) is not None:
        return
    parents = _parents(corpus, config)
    if _trained_on(corpus, parents):
        return
    for name, file, record in _learned_before(corpus, parents):
        is_whole = isinstance(corpus, Mix) and corpus.takes_whole(name)
        for fold in range(corpus.folds) if config.data["fold"] == "all" else [data.fold]:
            tested = set(ids_in_file(corpus, name, corpus.split(fold).test))
            if "ids" in record:
                is_unseen = tested.isdisjoint(record["ids"])
            elif "draw" in record:
                is_unseen = record["draw"] == [file.protocol, file.skipped_rows, fold]
            else:
                is_unseen = not file.keep_twins
            if tested and (not is_unseen or (is_whole and "ids" not in record)):
                raise ConfigError(
                    f"{config.init_from}, or a run that it started from, learned from {file.path} "
                    "with another split, and may have trained on the test problems. Read and split "
                    "the file with the settings of that run, test on another file, or go without "
                    "a test (data.test_fraction=0, or data.test=[] in a mixture)."
                )


class FoldData:
    """Makes the data module of each fold, with the test problems of a parent on the same file.

    Args:
        config: The run's config.
        data: Any fold of the run's data.
    """

    def __init__(self, config: TrainConfig, data: ProblemDataModule) -> None:
        self.config, self.data, self.corpus = config, data, data.folds.corpus

    @cached_property
    def _parents_on_data(self) -> list[Origin]:
        """The parent's models on this data. Their checkpoints are read once, for all folds."""
        return _trained_on(self.corpus, _parents(self.corpus, self.config))

    def of(self, fold: int) -> ProblemDataModule:
        """Return the data module of fold number `fold`."""
        own, corpus, parent_run = self.data.copy_with(fold=fold), self.corpus, self.config.init_from
        if not draws_test_part(corpus) or own.folds.reshuffle == "whole":
            return own
        for parent in self._parents_on_data:
            # A parent with another protocol is refused when the model is built.
            if (parent.fold, parent.data["protocol"]) != (fold, corpus.protocol):
                continue
            earlier = stored_split(own, parent, Path(str(parent_run)).expanduser())
            if earlier.test and earlier.test != own.split.test:
                if isinstance(corpus, Mix):
                    raise ConfigError(
                        f"{parent_run} has another split of this data, and may have trained on "
                        "the test problems"
                    )
                if not own.folds.valid_fraction:
                    earlier = Split([*earlier.train, *earlier.valid], [], earlier.test)
                own.split = own.folds.completed(earlier)
        return own


def check_unchanged(folds: Iterable[tuple[ProblemDataModule, Path]]) -> None:
    """Refuse to resume a run if any of its folds was trained on another split than it has now.

    Args:
        folds: The data module and the folder of each fold.
    """
    for data, folder in folds:
        saved = [path for path in (folder / CHECKPOINT, folder / PROGRESS) if path.is_file()]
        if not (saved and files_in(data.folds.corpus)):
            continue
        content = (
            read_checkpoint(saved[0]) if saved[0].name == CHECKPOINT else read_tensors(saved[0])
        )
        is_ours = "format_version" in content  # earlier progress is not resumed
        if is_ours and not is_drawn_as_before(data, Origin(**content["origin"])):
            raise RunError(
                f"cannot resume {folder}: its file is now read, and so split, in another way than "
                "when it started. Start it again with overwrite=true."
            )


def _resumed_data(config: TrainConfig) -> dict[str, Any] | None:
    """Return the saved `data` settings of the run that is resumed, if there is one."""
    folder = Path(config.output_dir or "").expanduser()
    is_resumed = config.resume and not config.overwrite and config.output_dir and holds_run(folder)
    return read_config(folder).get("data", {}) if is_resumed else None


def _learned_before(
    corpus: Corpus, parents: list[Origin]
) -> Iterator[tuple[str, FileCorpus, dict[str, Any]]]:
    """Yield each tested file without its own split that an ancestor learned from.

    Each comes after its name in the data set, and before its record from `Origin.learned_files`.
    """
    for parent in parents[:1]:  # on other data, a run starts from the first model
        for name, file in files_in(corpus).items():
            if isinstance(corpus, Mix) and name not in corpus.test:
                continue
            for record in parent.learned_files:
                is_named = file.path.name in (Path(it).name for it in record.get("names", []))
                if (is_named or record["checksum"] == file.checksum) and not file.is_split:
                    yield name, file, record


def _trained_on(corpus: Corpus, parents: list[Origin]) -> list[Origin]:
    """Keep those of a parent's models that were trained on this very data set."""
    return [parent for parent in parents if parent.data["checksum"] == corpus.checksum]


def _parents(corpus: Corpus, config: TrainConfig) -> list[Origin]:
    """Return the records of the parent's models, if the data set has any file of a user's."""
    if not (config.init_from and files_in(corpus)):
        return []
    checkpoints = map(read_checkpoint, checkpoints_of(locate_run(Path(config.init_from))))
    return [Origin(**content["origin"]) for content in checkpoints if content.get("origin")]
