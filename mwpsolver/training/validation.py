"""Building a run's data module, which means deciding whether the run has a validation part."""

from dataclasses import replace
from typing import Any

from mwpsolver.config.schema import TrainConfig
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.data.data_sets import data_module
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.training.building import as_list


def build_data(config: TrainConfig) -> tuple[TrainConfig, ProblemDataModule]:
    """Build the data module of a run's first fold.

    Left unset, `data.valid_fraction` is a tenth where something reads the validation score.
    Otherwise it is 0, since on a small data set that tenth costs several points of accuracy.

    Returns:
        The config with a number for `data.valid_fraction`, and the data module.
    """
    usual = with_valid_fraction(config, Folds.valid_fraction)
    data = data_module(usual.data, shuffle_seed=config.seed)
    corpus = data.folds.corpus
    # A mixture has `data.valid`, and nothing is cut from data with its own validation part.
    if (
        usual == config
        or _uses_validation(config)
        or isinstance(corpus, Mix)
        or corpus.split(data.fold).valid
    ):
        return usual, data
    return with_valid_fraction(config, 0), data.copy_with(valid_fraction=0)


def with_valid_fraction(config: TrainConfig, fraction: float) -> TrainConfig:
    """Fill in `data.valid_fraction`, unless the user or an experiment has set it."""
    if config.data["valid_fraction"] is not None:
        return config
    return replace(config, data=config.data | {"valid_fraction": fraction})


def _uses_validation(config: TrainConfig) -> bool:
    """Tell whether anything in a run reads the validation score, or asks for such a part."""
    data, model = config.data, config.model_class
    asks_for_a_cut = data["reshuffle"] != "no" or data["split_seed"] != Folds.split_seed
    if asks_for_a_cut or not config.test or model.tunes_after_training():
        return True
    if not model.takes_steps():
        return False
    schedule = (config.model.get("optimization") or {}).get("schedule")
    callbacks = as_list(config.callbacks) + as_list(config.trainer.get("callbacks"))
    return config.keep == "best" or schedule == "plateau" or any(map(_may_monitor, callbacks))


def _may_monitor(callback: Any) -> bool:
    """Tell whether a callback may read a score. Lightning's say so; anyone else's always may."""
    if not isinstance(callback, dict):
        return False
    is_lightnings = str(callback.get("_target_")).startswith("pytorch_lightning.")
    return bool(callback.get("monitor")) or not is_lightnings
