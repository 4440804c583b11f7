"""Short names that tell systems and benchmarks apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from mwpsolver.reports import published
from mwpsolver.reports.systems import Benchmark, Setup, Standing, System
from mwpsolver.support.storage import digest

PAPER_RECIPE = "the paper's recipe"
FORMAT_1_RECIPE = "format 1 (isolated lines)"
OUR_RECIPE = "our recipe"
GENERATORS = ("lstm_seq2seq", "cnn_seq2seq")

_LISTED_SETTINGS = 3
_MODEL_ORDER = [*published.RANKERS["ilp"], *published.TEMPLATE_MODELS]


def recipe_of(system: System) -> str | None:
    """For the models whose defaults depart from their paper."""
    setting = system.settings.get
    if system.standing is Standing.OUTSIDE or setting("ensemble"):
        return None
    if system.model in GENERATORS:
        return PAPER_RECIPE if setting("model.optimization.algorithm") == "sgd" else OUR_RECIPE
    if setting("model.kind") != "ranker":
        return None
    if setting("model.loss") == "pointwise" and not setting("model.marks"):
        return PAPER_RECIPE
    # Our own recipe may be run on the isolated lines too, but it trains on the gold equation.
    if setting("candidates.lines") == "isolated" and not setting("model.train_on_gold"):
        return FORMAT_1_RECIPE
    return OUR_RECIPE


def name_of(system: System, recipe: str | None = None) -> str:
    setting = system.settings.get
    parts = [
        system.model,
        None if setting("model.search") is False else system.candidates,
        None if system.embeddings == "learned" else system.embeddings,
        None if setting("names.identifier", "none") == "none" else "identifier",
        recipe,
    ]
    if members := setting("ensemble"):
        parts = [f"ensemble of {members}"]
    if tested_on := setting("test_candidates.kind"):
        parts.append(f"tested on {tested_on}")
    if trained_on := setting("trained_on"):
        parts.append(f"trained on {trained_on}")
    if parents := setting("continued_from"):
        parts.append(f"continued from {parents}")
    return ", ".join(filter(None, parts))


def tell_benchmarks_apart(setups: Sequence[Setup]) -> None:
    """Namesakes get their protocol where that is enough, and otherwise a digest."""
    benchmarks = {setup.benchmark._replace(tag="") for setup in setups}
    for setup in setups:
        benchmark = setup.benchmark._replace(tag="")
        protocols = [other.protocol for other in benchmarks if other.title == benchmark.title]
        if len(protocols) > 1:
            is_enough = len(set(protocols)) == len(protocols)
            by_protocol = benchmark._replace(tag=benchmark.protocol)
            setup.benchmark = by_protocol if is_enough else with_digest(benchmark)


def with_digest(benchmark: Benchmark) -> Benchmark:
    return benchmark._replace(tag=digest(*benchmark._replace(tag=""))[:6])


def label_systems(systems: Sequence[System]) -> None:
    """Our recipe is named only beside another, and settings only where names are equal."""
    contested = {
        _family(system) for system in systems if recipe_of(system) not in (None, OUR_RECIPE)
    }
    namesakes = defaultdict(list)
    for system in systems:
        name = name_of(system, recipe_of(system) if _family(system) in contested else None)
        namesakes[system.benchmark, name].append(system)
    for (_, name), group in namesakes.items():
        differing = differing_keys(group)
        listed = differing if len(differing) <= _LISTED_SETTINGS else _deciding(differing, group)
        for system in group:
            variant = settings_text(system, short_keys(listed))
            variant += f" and {len(differing) - len(listed)} more" * (listed != differing)
            system.label = ", ".join(filter(None, [name, variant]))


def _family(system: System) -> str | None:
    return "generator" if system.model in GENERATORS else system.settings.get("model.kind")


def place_of(system: System) -> tuple[Any, ...]:
    """A sort key: the papers' models come first, and in their order."""
    known = _MODEL_ORDER.index(system.model) if system.model in _MODEL_ORDER else len(_MODEL_ORDER)
    return list(Standing).index(system.standing), system.candidates or "", known, system.label


def differing_keys(setups: Sequence[Setup]) -> list[str]:
    """First the keys that all have: the others come with a choice of a config group."""
    keys = dict.fromkeys(key for setup in setups for key in setup.settings)
    differing = [key for key in keys if _variants([key], setups) > 1]
    return sorted(differing, key=lambda key: any(key not in setup.settings for setup in setups))


def _deciding(keys: Sequence[str], setups: Sequence[Setup]) -> list[str]:
    """As few of the keys as tell the setups apart."""
    chosen: list[str] = []
    while _variants(chosen, setups) < _variants(keys, setups):
        chosen.append(max(keys, key=lambda key: _variants([*chosen, key], setups)))
    return chosen


def _variants(keys: Sequence[str], setups: Sequence[Setup]) -> int:
    return len({tuple(value_text(setup, key) for key in keys) for setup in setups})


def short_keys(keys: Sequence[str]) -> dict[str, str]:
    """Each key's last part, or the whole key where two end alike."""
    endings = {key: key.rpartition(".")[2] for key in keys}
    counts = Counter(endings.values())
    return {key: ending if counts[ending] == 1 else key for key, ending in endings.items()}


def value_text(setup: Setup, key: str) -> str:
    """As on the command line."""
    value = setup.settings.get(key, "-")
    if value is None:
        return "null"
    return str(value).lower() if isinstance(value, bool) else str(value)


def settings_text(setup: Setup, names: dict[str, str]) -> str:
    return " ".join(f"{name}={value_text(setup, key)}" for key, name in names.items())
