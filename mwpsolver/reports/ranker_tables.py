"""Tables 1 to 5 of Zaporojets et al., from runs on SingleEQ."""

import statistics
from collections.abc import Iterator, Sequence

from mwpsolver.corpora.singleeq import alges_outcomes
from mwpsolver.errors import DataError
from mwpsolver.reports import published
from mwpsolver.reports.bootstrap import LEGEND, mark, p_value
from mwpsolver.reports.cells import Table, basis, percent
from mwpsolver.reports.published import ORDER
from mwpsolver.reports.systems import RIGHT, System

_SOURCE = "Zaporojets et al., Table"
_BRACKETS = "In brackets the paper's figure, from five seeds, 75 epochs and 100-d GloVe."


def paper_rankers(systems: Sequence[System]) -> list[System]:
    """The systems that follow the paper's protocol."""
    return [
        it
        for it in systems
        if it.benchmark.title == "singleeq"
        and it.candidates in published.RANKERS
        and not it.is_transferred
    ]


def alges(like: System) -> System:
    """ALGES as a system with one seed, on those problems of `like` that its logs have."""
    logged = {
        id: it for fold in range(like.benchmark.folds) for id, it in alges_outcomes(fold).items()
    }
    outcomes = {id: RIGHT if logged[id] else "r" for id in like.ids() if id in logged}
    return System(like.benchmark, {"names.model": "ALGES"}, like.sizes, like.cases, {0: outcomes})


def ranker_tables(systems: Sequence[System]) -> Iterator[Table]:
    rankers = paper_rankers(systems)
    if not rankers:
        return
    fullest = max(rankers, key=lambda it: len(it.ids()))
    sizes = [f"{len(fullest.ids(it))} ({published.SUBSET_SIZES[it]})" for it in ORDER]
    yield Table(
        f"{_SOURCE} 1: problems by subset",
        ["", *ORDER],
        [["problems", *sizes]],
        "In brackets the paper's.",
    )
    plain, noisy = ([it for it in rankers if it.candidates == name] for name in published.RANKERS)
    if plain:
        try:
            plain, on_alges = (
                [alges(fullest), *plain],
                "ALGES is from its published logs, which lack one problem.",
            )
        except DataError:
            on_alges = "ALGES needs its published logs: mwpsolver data fetch singleeq."
        yield _overall(plain, on_alges)
        yield _by_subset("3: accuracy by subset", plain, "ilp")
    yield _candidates(rankers)
    if noisy:
        yield _by_subset("5: accuracy under asymmetric noise", noisy, "ilp+asym")


def _protocol(systems: Sequence[System]) -> str:
    ours = [it for it in systems if it.model != "ALGES"]
    schedules = dict.fromkeys(
        f"{it.settings['trainer.max_epochs']} epochs at a learning rate of "
        f"{it.settings['model.optimization.learning_rate']}"
        f" with {it.settings['pretrained'] or 'learned embeddings'}"
        for it in ours
    )
    return f"Ours: {'; '.join(schedules)}. {basis(ours)} {_BRACKETS}"


def _published(system: System, candidates: str, subset: str) -> float | None:
    return published.RANKERS[candidates].get(system.model, {}).get(subset)


def _overall(systems: Sequence[System], on_alges: str) -> Table:
    reference = next((it for it in systems if it.model == "lstm"), systems[0])
    rows = [
        [it.label, str(len(it.counted)), _marked(it, reference, "ilp", "full")] for it in systems
    ]
    note = f"{_protocol(systems)} {on_alges} {LEGEND} from {reference.model}."
    return Table(f"{_SOURCE} 2: accuracy on SingleEQ", ["system", "seeds", "accuracy"], rows, note)


def _marked(system: System, reference: System, candidates: str, subset: str) -> str:
    significance = mark(p_value(system.scores(subset), reference.scores(subset)))
    return percent(system.accuracy(subset), _published(system, candidates, subset), significance)


def _by_subset(title: str, systems: Sequence[System], candidates: str) -> Table:
    best = {name: max(systems, key=lambda it: it.accuracy(name) or ()) for name in ORDER}
    rows = [
        [it.label, *(_marked(it, best[name], candidates, name) for name in ORDER)] for it in systems
    ]
    if systems[0].model != "ALGES":
        figures = published.RANKERS[candidates]["ALGES"]
        rows.insert(0, ["ALGES", *(percent(None, figures[name]) for name in ORDER)])
    ceilings = (systems[-1].oracle(name) for name in ORDER)
    rows.append(["candidate ceiling", *(percent(it and it._replace(sd=None)) for it in ceilings)])
    note = f"{_protocol(systems)} {LEGEND} from the column's best."
    return Table(f"{_SOURCE} {title}", ["system", *ORDER], rows, note)


def _candidates(systems: Sequence[System]) -> Table:
    rows = []
    for (source, kind), figures in published.CANDIDATES.items():
        if using := [it for it in systems if it.candidates == source]:
            system, column = max(using, key=lambda it: len(it.ids())), int(kind == "wrong")
            row = [f"{source}, {kind}"]
            for name in ORDER:
                counts = [
                    it[column] for id in system.ids(name) if (it := system.cases[id].candidates)
                ]
                row.append(f"{statistics.fmean(counts):.2f} ({figures[name]})" if counts else "-")
            rows.append(row)
    note = "In brackets the paper's, whose multi_sym and single_asym columns look swapped."
    return Table(f"{_SOURCE} 4: candidates per problem", ["candidates", *ORDER], rows, note)
