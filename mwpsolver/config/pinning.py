"""Keeping a run on the very encoder of the stored run that it starts from or resumes.

The settings of a run name a branch of its Hugging Face encoder, which may have moved since or be
missing from the cache. Its checkpoint has the commit, or the checksum of a local folder.

What needs torch is imported only when a checkpoint is read, so that composing a config stays quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mwpsolver.config.overrides import keys_set_by
from mwpsolver.config.schema import TrainConfig
from mwpsolver.runs.folder import checkpoints_of, fold_folders, locate_run
from mwpsolver.runs.formats import CHECKPOINT, PROGRESS
from mwpsolver.runs.migrations import upgrade_checkpoint
from mwpsolver.support.garbage import starting_up

_DEFAULT_REVISION = "main"


def with_parents_encoder(config: TrainConfig, overrides: Sequence[str]) -> TrainConfig:
    """Pin the encoder to the revision in `init_from`, unless the user has named another.

    Args:
        config: The new run's config, with what it inherits.
        overrides: Its command line.
    """
    is_named = "embeddings.revision" in keys_set_by(overrides)
    if not config.init_from or "revision" not in config.embeddings or is_named:
        return config
    with starting_up():
        from mwpsolver.runs.checkpoint import read_checkpoint

    parent = read_checkpoint(checkpoints_of(locate_run(Path(config.init_from)))[0])
    settings = (parent.get("origin") or {}).get("settings", {})
    asked_by_parent = settings.get("embeddings", {}).get("revision")
    if config.embeddings["revision"] not in (asked_by_parent, _DEFAULT_REVISION):
        return config  # an experiment's file has named it
    return _pinned_like(parent, config)


def with_resumed_encoder(config: TrainConfig) -> TrainConfig:
    """Pin the encoder of a `config` that resumes a run to the revision that this has saved."""
    if not (config.resume and config.output_dir and "revision" in config.embeddings):
        return config
    from mwpsolver.runs.checkpoint import read_tensors

    folder = Path(config.output_dir).expanduser()
    places = folder, *fold_folders(folder)
    files = (place / name for place in places for name in (CHECKPOINT, PROGRESS))
    for saved in map(read_tensors, filter(Path.is_file, files)):
        if "format_version" in saved:  # progress without it is not resumed
            return _pinned_like(upgrade_checkpoint(saved), config)
    return config


def _pinned_like(checkpoint: dict[str, Any], config: TrainConfig) -> TrainConfig:
    """Give a config the revision in a checkpoint, if both have the same encoder."""
    theirs = checkpoint.get("hyper_parameters", {}).get("embeddings") or {}
    if "revision" not in theirs or theirs.get("name") != config.embeddings.get("name"):
        return config
    from mwpsolver.models.vocab import pinned_revision

    return replace(config, pinned_revision=pinned_revision(checkpoint.get("tables")))
