"""Keeping the split of a user's file when a run resumes, or starts from a run on the same file.

The run that `init_from` names is the parent.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mwpsolver.config.schema import TrainConfig
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds, files_in
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.splits import Split
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.data.origin import Origin
from mwpsolver.data.stored_split import draws_test_part, is_drawn_as_before, stored_split
from mwpsolver.runs.checkpoint import read_checkpoint, read_tensors
from mwpsolver.runs.folder import checkpoints_of, holds_run, locate_run, read_config
from mwpsolver.runs.formats import CHECKPOINT, PROGRESS
from mwpsolver.support.errors import ConfigError, RunError


def with_keep_twins(config: TrainConfig) -> TrainConfig:
    """Fill in an unset `data.keep_twins`: as in the resumed run or the parent, or else true."""
    if config.data.get("keep_twins", True) is not None:
        return config
    folder = Path(config.output_dir or "").expanduser()
    if config.resume and holds_run(folder):
        earlier = read_config(folder).get("data", {})
    else:
        parents = _parents_on(Folds.from_spec(config.data).corpus, config)
        earlier = parents[0].settings["data"] if parents else {}
    return replace(config, data=config.data | {"keep_twins": earlier.get("keep_twins", True)})


def fold_data(config: TrainConfig, data: ProblemDataModule, fold: int) -> ProblemDataModule:
    """Return the data module of a fold, with the test problems of a parent on the same file.

    Args:
        config: The run's config.
        data: Any fold of the run's data.
        fold: The fold's number.
    """
    own, corpus = data.copy_with(fold=fold), data.folds.corpus
    if not draws_test_part(corpus) or own.folds.reshuffle == "whole":
        return own
    for parent in _parents_on(corpus, config):
        # A parent with another protocol is refused when the model is built.
        if (parent.fold, parent.data["protocol"]) != (fold, corpus.protocol):
            continue
        earlier = stored_split(own, parent, Path(str(config.init_from)).expanduser())
        if earlier.test and earlier.test != own.split.test:
            if isinstance(corpus, Mix):
                raise ConfigError(
                    f"{config.init_from} has another split of this data, and may have trained on "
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


def _parents_on(corpus: Corpus, config: TrainConfig) -> list[Origin]:
    """Return the records of the parent's models, if it was trained on these files of a user's."""
    if not (config.init_from and files_in(corpus)):
        return []
    checkpoints = map(read_checkpoint, checkpoints_of(locate_run(Path(config.init_from))))
    origins = [Origin(**content["origin"]) for content in checkpoints if content.get("origin")]
    return [origin for origin in origins if origin.data["checksum"] == corpus.checksum]
