"""Refusing a value that its key's name rules out, before it fails deep inside a library."""

import math
import re
from collections.abc import Callable
from typing import Any

from mwpsolver.support.errors import ConfigError


def _whole(least: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value < 2**63


def _number(low: float, high: float = math.inf) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and low <= value < high


_FLAGS = "resume|overwrite|test|canonical|progress|deduplicate|asymmetric|skip_bad_rows|dry_run"
_FLAGS += "|bigrams|same_count|point_at_numbers|chain_products|attend_to_question|value_features"
_FLAGS += "|functions|marks|context|train_on_gold|train_on_search|abstain|average|whiten"
_FLAGS += "|calibrate|mask_numbers|random_unknowns|one_spelling|roles|word2vec"
_NOT_OURS = ("callbacks", "logger", "columns")
_RULES: list[tuple[str, Callable[[Any], bool], str]] = [
    ("size|text_size|encoder_size", _whole(2), "a whole number from 2"),
    (
        "batch_size|hops|depth|width|limit|assignments|validate_every|rarest_constant",
        _whole(1),
        "a whole number from 1",
    ),
    (
        "(split_|test_)?seed|max_epochs|repeats|neighbours|(training_)?beam|near_misses|min_count",
        _whole(0),
        "a whole number",
    ),
    (
        "threads|group_size",
        lambda value: value is None or _whole(1)(value),
        "a whole number from 1",
    ),
    ("epochs", lambda value: value is None or _whole(0)(value), "a whole number"),
    (".*dropout|warmup|scorer_share", _number(0, 1), "at least 0 and below 1"),
    (
        "valid_fraction",
        lambda value: value is None or _number(0, 1)(value),
        "at least 0 and below 1",
    ),
    (
        "learning_rate|rate_scale|weight_decay|penalty|save_every|test_fraction|augment",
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


def check_values(config: dict[str, Any], prefix: str = "") -> None:
    if not str(config.get("_target_", "mwpsolver.")).startswith("mwpsolver."):
        return  # someone else's class, whose keys may mean other things
    for key, value in config.items():
        if key in _NOT_OURS or prefix + str(key) == "data.test":
            continue
        if isinstance(value, dict):
            check_values(value, f"{prefix}{key}.")
        for pattern, is_valid, wanted in _RULES:
            if re.fullmatch(pattern, str(key)) and not is_valid(value):
                raise ConfigError(f"{prefix}{key} must be {wanted}, not {value!r}")
