"""Deciding whether a run gives up a part of its training problems for validation."""

from dataclasses import replace
from typing import Any

from mwpsolver.config.resolving import Config
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.support import registry

USUAL_FRACTION = Folds.valid_fraction


def with_valid_fraction(config: Config, fraction: float) -> Config:
    """Fill in `data.valid_fraction`, unless the user or an experiment has set it."""
    if config["data"]["valid_fraction"] is not None:
        return config
    return config | {"data": config["data"] | {"valid_fraction": fraction}}


def settle_validation(config: Config) -> tuple[Config, Folds]:
    """Return the config with a number for `data.valid_fraction`, and the data that it describes.

    Left unset, it is a tenth where something reads the validation score. Otherwise it is 0, since
    on a small data set that tenth costs several points of accuracy.
    """
    usual = with_valid_fraction(config, USUAL_FRACTION)
    folds = Folds.from_spec(usual["data"])
    if usual == config or _uses_validation(config) or _decides_for_itself(folds):
        return usual, folds
    return with_valid_fraction(config, 0), replace(folds, valid_fraction=0)


def _decides_for_itself(folds: Folds) -> bool:
    """A mixture has `data.valid`, and nothing is cut from data with its own validation part."""
    corpus = folds.corpus
    return isinstance(corpus, Mix) or bool(corpus.split(folds.fold_numbers[0]).valid)


def _uses_validation(config: Config) -> bool:
    data, model = config["data"], registry.find("model", config["model"]["kind"])
    asks_for_a_cut = data["reshuffle"] != "no" or data["split_seed"] != Folds.split_seed
    if asks_for_a_cut or not config["test"] or model.tunes_after_training():
        return True
    if not model.takes_steps():
        return False
    schedule = (config["model"].get("optimization") or {}).get("schedule")
    callbacks = _listed(config["callbacks"]) + _listed(config["trainer"].get("callbacks"))
    return config["keep"] == "best" or schedule == "plateau" or any(map(_may_monitor, callbacks))


def _listed(callbacks: Any) -> list[Any]:
    return list(callbacks.values()) if isinstance(callbacks, dict) else list(callbacks or ())


def _may_monitor(callback: Any) -> bool:
    """Lightning's callbacks name what they monitor. Anyone else's may read any score."""
    if not isinstance(callback, dict):
        return False
    is_lightnings = str(callback.get("_target_")).startswith("pytorch_lightning.")
    return bool(callback.get("monitor")) or not is_lightnings
