"""Giving systems, trials and benchmarks short names that tell them apart.

A system is a model with one choice of settings, pooled over its seeds and folds. A trial is the
same, but was only validated, and a setup is either. A benchmark is a data set with one way of
splitting it. A recipe is a way of training a model: its paper's, or our default.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mwpsolver.corpora.file import protocol_in_words
from mwpsolver.reports import published
from mwpsolver.reports.systems import Benchmark, Setup, Standing, System, Trial, by_benchmark
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest

PAPER_RECIPE = "the paper's recipe"
OUR_RECIPE = "our recipe"

_GENERATORS = ("lstm_seq2seq", "cnn_seq2seq")
_MOST_SETTINGS_IN_A_LABEL = 3
_MODEL_ORDER = [*published.RANKERS["ilp"], *published.TEMPLATE_MODELS]


def tell_benchmarks_apart(setups: Sequence[Setup]) -> None:
    """Call each user's file by its name, and tag the setups' benchmarks that would share a title.

    The tag is the protocol, as in `asdiv_a (five published folds)`, or a digest where two share
    their protocol too. The setups are changed in place.
    """
    named = {setup.benchmark.plain: setup.benchmark.plain for setup in setups}
    for setup in reversed(setups):
        if setup.file_name:
            named[setup.benchmark.plain] = setup.benchmark.plain._replace(file_name=setup.file_name)
    for setup in setups:
        benchmark = named[setup.benchmark.plain]
        protocols = [other.protocol for other in named.values() if other.title == benchmark.title]
        if len(set(protocols)) < len(protocols):
            benchmark = with_digest(benchmark)
        elif len(protocols) > 1:
            benchmark = benchmark._replace(tag=protocol_in_words(benchmark.protocol))
        setup.benchmark = benchmark


def with_digest(benchmark: Benchmark) -> Benchmark:
    """Tag a benchmark with a short digest of the fields that identify it."""
    return benchmark._replace(tag=digest(*benchmark.plain[:-1])[:6])


def label_systems(systems: Sequence[System]) -> None:
    """Set each system's label, such as `nt_lstm, ilp, glove, our recipe, dropout=0.2`.

    The recipe is named only if some system of the same family (rankers or generators) has the
    paper's recipe. Settings are named only where systems of one benchmark would share a label.
    """
    with_paper_recipe = {_family(system) for system in systems if recipe_of(system) == PAPER_RECIPE}
    namesakes = defaultdict(list)
    for system in systems:
        recipe = recipe_of(system) if _family(system) in with_paper_recipe else None
        namesakes[system.benchmark, name_of(system, recipe)].append(system)
    for (_, name), group in namesakes.items():
        listed = differing = differing_keys(group)
        if len(differing) > _MOST_SETTINGS_IN_A_LABEL:
            listed = _deciding_keys(differing, group)
        for system in group:
            system.label = _with_settings(name, system, listed)
            if listed != differing:
                system.label += f" and {len(differing) - len(listed)} more"


def rename_systems(systems: Sequence[System], names: Mapping[str, str]) -> None:
    """Give systems the labels that a user chose. Each key of `names` is for `systems_called`."""
    chosen = [(system, names[old]) for old in names for system in systems_called(old, systems)]
    for system, name in chosen:
        system.label = name
    for benchmark, group in by_benchmark(systems).items():
        [(label, count)] = Counter(system.label for system in group).most_common(1)
        if count > 1:
            raise ConfigError(f"{count} systems on {benchmark.title} would be named {label!r}")


def find_systems(name: str, systems: Sequence[System]) -> list[System]:
    """Find systems by a label, a label without recipe and settings, or their folder or file."""
    path = Path(name).expanduser().resolve()
    return (
        [system for system in systems if system.label == name]
        or [system for system in systems if name_of(system) == name]
        or [one for one in systems if any(own.is_relative_to(path) for own in one.sources)]
    )


def systems_called(name: str, systems: Sequence[System]) -> list[System]:
    """Return what `find_systems` finds, and refuse it unless that is one system a benchmark."""
    found = find_systems(name, systems)
    choices = "; ".join(dict.fromkeys(system.label for system in found or systems))
    if not found:
        raise ConfigError(f"the report has no system {name!r}; it has: {choices}")
    if len(by_benchmark(found)) < len(found):
        raise ConfigError(f"{name!r} fits several systems; choose one of: {choices}")
    return found


def label_trials(trials: Sequence[Trial]) -> None:
    """Set each trial's label to its model and its swept values, such as `lstm, dropout=0.2`."""
    for group in by_benchmark(trials).values():
        keys = swept_keys(group)
        for trial in group:
            trial.label = _with_settings(trial.model, trial, keys)


def _with_settings(name: str, setup: Setup, keys: Sequence[str]) -> str:
    settings = [f"{short}={value_text(setup, key)}" for key, short in short_keys(keys).items()]
    return f"{name}, {' '.join(settings)}" if settings else name


def name_of(system: System, recipe: str | None = None) -> str:
    """Name a system by its model, its parts and its training data, as in `nt_lstm, ilp, glove`.

    The parts are its source of candidate equations, its embeddings, and the identifier (the model
    that judges which numbers matter), where it has them.

    Args:
        system: The system to name. Another system may get the same name.
        recipe: The words for its recipe, if the name is to have them.
    """
    settings, bundled = system.settings, system.settings.get("bundled")
    is_prompted = settings.get("model.kind") == "language_model"
    parts = [
        system.model,
        Path(settings["model.name"]).name if is_prompted else None,
        None if settings.get("model.search") is False else system.candidates,
        None if system.embeddings == "learned" else system.embeddings,
        None if settings.get("names.identifier", "none") == "none" else "identifier",
        recipe,
    ]
    if members := settings.get("ensemble"):
        parts = [f"ensemble of {members}"]
    elif bundled:
        parts = [bundled]
    if tested_on := settings.get("test_candidates.kind"):
        parts.append(f"tested on {tested_on}")
    if (trained_on := settings.get("trained_on")) and (members or not bundled):
        parts.append(f"trained on {trained_on}")
    if parents := settings.get("continued_from"):
        parts.append(f"continued from {parents}")
    return ", ".join(filter(None, parts))


def recipe_of(system: System) -> str | None:
    """Return `PAPER_RECIPE` or `OUR_RECIPE`, by how a system was trained.

    A generator (a seq2seq model) counts as following its paper if it uses SGD. A ranker of
    candidate equations does if it has the pointwise loss and `model.marks` is off. Any other system
    gets None.
    """
    settings = system.settings
    if system.standing is Standing.OUTSIDE or settings.get("ensemble"):
        return None
    if system.model in _GENERATORS:
        follows_paper = settings.get("model.optimization.algorithm") == "sgd"
    elif settings.get("model.kind") == "ranker":
        is_pointwise = settings.get("model.loss") == "pointwise"
        follows_paper = is_pointwise and not settings.get("model.marks")
    else:
        return None
    return PAPER_RECIPE if follows_paper else OUR_RECIPE


def _family(system: System) -> str | None:
    return "generator" if system.model in _GENERATORS else system.settings.get("model.kind")


def listing_order(system: System) -> tuple[Any, ...]:
    """Give a system's sort key: its standing, its candidates, and its model's row in the papers.

    A system's standing is the group in which it competes, such as ensembles or outside systems.
    """
    row = _MODEL_ORDER.index(system.model) if system.model in _MODEL_ORDER else len(_MODEL_ORDER)
    return list(Standing).index(system.standing), system.candidates or "", row, system.label


def differing_keys(setups: Sequence[Setup]) -> list[str]:
    """List the config keys on whose values the setups disagree.

    Keys that only some of them have come last, since they follow from a choice in a config group.
    """
    keys = dict.fromkeys(key for setup in setups for key in setup.settings)
    differing = [key for key in keys if _count_variants([key], setups) > 1]
    return sorted(differing, key=lambda key: any(key not in setup.settings for setup in setups))


def swept_keys(trials: Sequence[Trial]) -> list[str]:
    """List the keys that a sweep varied among its trials, apart from the model's name.

    These are the choices in config groups, such as `names.embeddings`, and then the settings that
    differ between trials with the same choices.
    """
    choices = [key for key in differing_keys(trials) if key.startswith("names.")]
    by_choices = defaultdict(list)
    for trial in trials:
        by_choices[tuple(value_text(trial, key) for key in choices)].append(trial)
    keys = choices + [key for group in by_choices.values() for key in differing_keys(group)]
    return [key for key in dict.fromkeys(keys) if key != "names.model"]


def _deciding_keys(keys: Sequence[str], setups: Sequence[Setup]) -> list[str]:
    """Pick keys greedily, until they tell the setups apart as well as all the keys do."""
    chosen: list[str] = []
    while _count_variants(chosen, setups) < _count_variants(keys, setups):
        chosen.append(max(keys, key=lambda key: _count_variants([*chosen, key], setups)))
    return chosen


def _count_variants(keys: Sequence[str], setups: Sequence[Setup]) -> int:
    """Count the distinct combinations of values that the setups have for the keys."""
    return len({tuple(value_text(setup, key) for key in keys) for setup in setups})


def short_keys(keys: Sequence[str]) -> dict[str, str]:
    """Map each dotted key to its last part, or to itself where two keys end alike."""
    endings = {key: key.rpartition(".")[2] for key in keys}
    counts = Counter(endings.values())
    return {key: ending if counts[ending] == 1 else key for key, ending in endings.items()}


def value_text(setup: Setup, key: str) -> str:
    """Write a setup's value for a key as on the command line, or `-` if it lacks the key."""
    value = setup.settings.get(key, "-")
    if value is None:
        return "null"
    return str(value).lower() if isinstance(value, bool) else str(value)
