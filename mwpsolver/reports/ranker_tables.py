"""Tables 1 to 5 of Zaporojets et al., from runs with their recipe on SingleEQ."""

import statistics
from collections.abc import Iterator, Sequence

from mwpsolver.corpora.singleeq import alges_outcomes
from mwpsolver.reports import published
from mwpsolver.reports.analysis import p_between
from mwpsolver.reports.bootstrap import LEGEND, mark
from mwpsolver.reports.cells import Table, basis, percent
from mwpsolver.reports.labels import FORMAT_1_RECIPE, PAPER_RECIPE, recipe_of
from mwpsolver.reports.published import ORDER
from mwpsolver.reports.systems import RIGHT, Standing, System
from mwpsolver.support.errors import DataError

_SOURCE = "Zaporojets et al., Table"
_BRACKETS = "In brackets the paper's figure, from five seeds, 75 epochs and 100-d GloVe."
_ON_FORMAT_1 = (
    "Runs of format 1 depart from the paper's recipe: they read only the ILP's lines with the "
    "unknown alone on one side, and mark each number's place, rank and kind."
)


def paper_rankers(systems: Sequence[System]) -> list[System]:
    """The systems that follow the paper's protocol and recipe."""
    return [
        system
        for system in systems
        if system.benchmark.plain_title == "singleeq"
        and system.candidates in published.RANKERS
        and system.standing is Standing.STANDARD
        and recipe_of(system) in (PAPER_RECIPE, FORMAT_1_RECIPE)
    ]


def alges(like: System) -> System:
    """ALGES as a system with one seed, on those problems of `like` that its logs have."""
    logged: dict[str, bool] = {}
    for fold in range(like.benchmark.folds):
        logged |= alges_outcomes(fold)
    outcomes = {0: {id: RIGHT if logged[id] else "r" for id in like.ids() if id in logged}}
    settings = {"names.model": "ALGES"}
    return System(like.benchmark, settings, like.sizes, like.cases, outcomes, label="ALGES")


def ranker_tables(systems: Sequence[System]) -> Iterator[Table]:
    rankers = paper_rankers(systems)
    if not rankers:
        return
    fullest = _fullest(rankers)
    sizes = [f"{len(fullest.ids(name))} ({published.SUBSET_SIZES[name]})" for name in ORDER]
    yield Table(
        f"{_SOURCE} 1: problems by subset",
        ["", *ORDER],
        [["problems", *sizes]],
        "In brackets the paper's.",
    )
    plain, noisy = (
        [ranker for ranker in rankers if ranker.candidates == name] for name in published.RANKERS
    )
    if plain:
        try:
            plain = [alges(fullest), *plain]
            on_alges = "ALGES is from its published logs, which lack one problem."
        except DataError:
            on_alges = "ALGES needs its published logs: mwpsolver data fetch singleeq."
        yield _overall(plain, on_alges)
        yield _by_subset("3: accuracy by subset", plain, "ilp")
    yield _candidates(rankers)
    if noisy:
        yield _by_subset("5: accuracy under asymmetric noise", noisy, "ilp+asym")


def _fullest(systems: Sequence[System]) -> System:
    return max(systems, key=lambda system: len(system.ids()))


def _by_recipe(systems: Sequence[System]) -> dict[str, System]:
    """The recipes read different candidates. For each, a suffix for labels and one system."""
    groups = {
        suffix: [system for system in systems if recipe_of(system) == recipe]
        for suffix, recipe in (("", PAPER_RECIPE), (", format 1", FORMAT_1_RECIPE))
    }
    return {suffix: _fullest(group) for suffix, group in groups.items() if group}


def _protocol(systems: Sequence[System]) -> str:
    ours = [system for system in systems if system.model != "ALGES"]
    schedules = dict.fromkeys(
        f"{system.settings['trainer.max_epochs']} epochs at a learning rate of "
        f"{system.settings['model.optimization.learning_rate']}"
        f" with {system.settings['pretrained'] or 'learned embeddings'}"
        for system in ours
    )
    caveat = f" {_ON_FORMAT_1}" * (FORMAT_1_RECIPE in map(recipe_of, ours))
    return f"Ours: {'; '.join(schedules)}.{caveat} {basis(ours)} {_BRACKETS}"


def _overall(systems: Sequence[System], on_alges: str) -> Table:
    lstms = [system for system in systems if system.model == "lstm"]
    # Beside an LSTM of another recipe, the marks would measure the recipe and not the trees.
    baseline = max(lstms, key=lambda lstm: recipe_of(lstm) == PAPER_RECIPE, default=systems[0])
    rows = [
        [system.label, str(len(system.seeds)), _marked(system, baseline, "ilp", "full")]
        for system in systems
    ]
    note = f"{_protocol(systems)} {on_alges} {LEGEND} from {baseline.label}."
    return Table(f"{_SOURCE} 2: accuracy on SingleEQ", ["system", "seeds", "accuracy"], rows, note)


def _marked(system: System, baseline: System, candidates: str, subset: str) -> str:
    figure = published.RANKERS[candidates].get(system.model, {}).get(subset)
    return percent(system.accuracy(subset), figure, mark(p_between(system, baseline, subset)))


def _by_subset(title: str, systems: Sequence[System], candidates: str) -> Table:
    best = {name: max(systems, key=lambda system: system.merit(name)) for name in ORDER}
    rows = [
        [system.label, *(_marked(system, best[name], candidates, name) for name in ORDER)]
        for system in systems
    ]
    if systems[0].model != "ALGES":
        figures = published.RANKERS[candidates]["ALGES"]
        rows.insert(0, ["ALGES", *(percent(None, figures[name]) for name in ORDER)])
    for suffix, system in _by_recipe(systems).items():
        rows.append(
            [f"candidate ceiling{suffix}", *(percent(system.oracle(name)) for name in ORDER)]
        )
    note = f"{_protocol(systems)} {LEGEND} from the column's best."
    return Table(f"{_SOURCE} {title}", ["system", *ORDER], rows, note)


def _candidates(systems: Sequence[System]) -> Table:
    rows = []
    for (source, kind), figures in published.CANDIDATES.items():
        using = [system for system in systems if system.candidates == source]
        for suffix, system in _by_recipe(using).items():
            row = [f"{source}, {kind}{suffix}"]
            for name in ORDER:
                pairs = (system.cases[id].candidates for id in system.ids(name))
                counts = [pair[kind == "wrong"] for pair in pairs if pair]
                row.append(f"{statistics.fmean(counts):.2f} ({figures[name]})" if counts else "-")
            rows.append(row)
    note = "In brackets the paper's, whose multi_sym and single_asym columns look swapped."
    return Table(f"{_SOURCE} 4: candidates per problem", ["candidates", *ORDER], rows, note)
