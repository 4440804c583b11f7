"""Where the configs are, and the plain values that the rest of the package gets from them."""

import math
import re
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, cast

from omegaconf import DictConfig, OmegaConf

from mwpsolver.candidates.facts import checked_facts
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.errors import ConfigError
from mwpsolver.runs.targets import find_class

Config = dict[str, Any]

_PACKAGE = Path(__file__).parents[1]
CONFIG_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package when it is installed from a wheel, and beside it in a checkout."""


def _whole(least: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value < 2**63


def _number(low: float, high: float = math.inf) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and low <= value < high


_FLAGS = "resume|overwrite|test|canonical|progress|deduplicate|asymmetric|skip_bad_rows|dry_run"
_FLAGS += "|bigrams|same_count|point_at_numbers|chain_products|attend_to_question|value_features"
_RULES: list[tuple[str, Callable[[Any], bool], str]] = [
    ("size|text_size|encoder_size", _whole(2), "a whole number from 2"),
    (
        "batch_size|hops|depth|width|limit|assignments|validate_every",
        _whole(1),
        "a whole number from 1",
    ),
    (
        "(split_|test_)?seed|(max_)?epochs|repeats|neighbours|beam|min_count",
        _whole(0),
        "a whole number",
    ),
    ("threads", lambda value: value is None or _whole(1)(value), "a whole number from 1"),
    (".*dropout|valid_fraction", _number(0, 1), "at least 0 and below 1"),
    (
        "learning_rate|rate_scale|weight_decay|penalty|save_every|test_fraction",
        _number(0),
        "a number from 0",
    ),
    ("forget_bias", _number(-math.inf), "a number"),
    ("threshold", lambda value: value is None or _number(0)(value), "a number from 0, or null"),
    (
        "layers|window|attention_size|common_words|candidates_per_problem",
        lambda value: isinstance(value, list) or _whole(1)(value),
        "a whole number from 1",
    ),
    (_FLAGS, lambda value: isinstance(value, bool), "true or false"),
]


def plain(config: DictConfig) -> Config:
    """No `DictConfig` may reach a checkpoint, or it would not load with `weights_only`."""
    values = cast(Config, OmegaConf.to_container(config, resolve=True, throw_on_missing=True))
    _check_values(values)
    if "facts" in (candidates := values.get("candidates") or {}):
        candidates["facts"] = _rows_of(candidates["facts"])
    return values


def _rows_of(facts: object) -> list[str]:
    """A table's rows take the place of its path, so that a checkpoint holds them."""
    if facts is None or isinstance(facts, list):
        return facts or []
    try:
        rows = Path(str(facts)).expanduser().read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
        raise ConfigError(f"cannot read the facts {facts}: {cause}") from error
    checked_facts(rows, str(facts))
    return rows


def quoted(key: str, value: object) -> str:
    """An override whose value Hydra takes as it is."""
    escaped = str(value).replace("'", "\\'")
    return f"{key}='{escaped}'"


def _check_values(config: Config, prefix: str = "") -> None:
    """Refuse a value that its key's name rules out, before it fails deep inside a library."""
    for key, value in config.items():
        if isinstance(value, dict):
            _check_values(value, f"{prefix}{key}.")
        for pattern, is_valid, wanted in _RULES:
            if re.fullmatch(pattern, key) and not is_valid(value):
                raise ConfigError(f"{prefix}{key} must be {wanted}, not {value!r}")


def folds_of(data: Config) -> Folds:
    """The `data` config has the arguments of a corpus, and those of `Folds`."""
    arguments = dict(data)
    target = find_class(arguments.pop("_target_"), Corpus)
    options = {it.name: arguments.pop(it.name) for it in fields(Folds) if it.name in arguments}
    try:
        return Folds(target(**arguments), **options)
    except TypeError as error:
        raise ConfigError(f"data: {error}") from error


OmegaConf.register_new_resolver("folder_or", lambda given, default: given or default, replace=True)
