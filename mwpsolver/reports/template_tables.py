"""Tables 1 to 3 of Robaidek et al., from runs of the template models."""

from collections.abc import Iterator, Mapping, Sequence

from mwpsolver.reports import published
from mwpsolver.reports.analysis import p_between
from mwpsolver.reports.bootstrap import LEGEND, mark
from mwpsolver.reports.cells import Table, basis, percent
from mwpsolver.reports.labels import OUR_RECIPE, recipe_of
from mwpsolver.reports.systems import Benchmark, Standing, System, by_benchmark

_SOURCE = "Robaidek et al., Table"
_PROTOCOLS = (
    "In brackets the paper's figure. Its DRAW figures use the gold alignment, its MAWPS split "
    "cannot be recovered, and its Math23K figures are over its own five folds."
)
_ON_GENERATORS = (
    "The generators count here only with the paper's recipe; with ours they are in the tables of "
    "each data set."
)
_CHOOSERS = ("classifier", "jaccard", "cosine")


def template_tables(systems: Sequence[System]) -> Iterator[Table]:
    known = [
        system
        for system in systems
        if system.model in published.TEMPLATE_MODELS
        and system.benchmark.name in published.SIZES
        and system.standing is Standing.STANDARD
    ]
    if not (chosen := [system for system in known if recipe_of(system) != OUR_RECIPE]):
        return
    yield _sizes(chosen)
    classifiers = [system for system in chosen if system.model == "bilstm_classifier"]
    pretrained = [system for system in classifiers if system.embeddings != "learned"]
    if plain := [system for system in chosen if system not in pretrained]:
        yield _accuracies(plain, f" {_ON_GENERATORS}" * (len(chosen) < len(known)))
    if pretrained:
        benchmarks = by_benchmark(pretrained)
        yield _embeddings([system for system in classifiers if system.benchmark in benchmarks])


def _columns(systems: Sequence[System]) -> dict[Benchmark, list[System]]:
    """By benchmark, in the paper's order."""
    order, groups = list(published.SIZES), by_benchmark(systems)
    benchmarks = sorted(groups, key=lambda benchmark: (order.index(benchmark.name), benchmark))
    return {benchmark: groups[benchmark] for benchmark in benchmarks}


def _figure(figures: Mapping[str, float | None], benchmark: Benchmark) -> float | None:
    return figures.get(benchmark.plain_title.removesuffix(" (five folds)"))


def _sizes(systems: Sequence[System]) -> Table:
    rows = []
    for benchmark, group in _columns(systems).items():
        ours = group[0].sizes
        problems, templates, sentences = published.SIZES[benchmark.name]
        rows.append(
            [
                benchmark.title,
                f"{ours['problems']} ({problems})",
                f"{ours['templates']['literal']} ({templates})",
                str(ours["templates"]["canonical"]),
                f"{ours['sentences']} ({sentences})",
            ]
        )
    columns = ["data", "problems", "literal templates", "canonical templates", "sentences"]
    return Table(f"{_SOURCE} 1: the data sets", columns, rows, "In brackets the paper's.")


def _accuracies(systems: Sequence[System], caveat: str) -> Table:
    groups, order = _columns(systems), list(published.TEMPLATE_MODELS)
    rows = [["oracle"]]
    for benchmark, group in groups.items():
        choosers = [system for system in group if system.model.endswith(_CHOOSERS)]
        ours = min(choosers, key=lambda system: system.model).oracle() if choosers else None
        rows[0].append(percent(ours, _figure(published.TEMPLATE_MODELS["oracle"], benchmark)))
    for place, label in sorted({(order.index(system.model), system.label) for system in systems}):
        figures, cells = published.TEMPLATE_MODELS[order[place]], dict.fromkeys(groups, "-")
        for system in (system for system in systems if system.label == label):
            cells[system.benchmark] = percent(system.accuracy(), _figure(figures, system.benchmark))
        rows.append([label, *cells.values()])
    columns = ["system", *(benchmark.title for benchmark in groups)]
    note = f"{basis(systems)} {_PROTOCOLS}{caveat}"
    return Table(f"{_SOURCE} 2: answer accuracy", columns, rows, note)


def _embeddings(systems: Sequence[System]) -> Table:
    benchmarks = list(_columns(systems))
    learned = {system.benchmark: system for system in systems if system.embeddings == "learned"}
    rows = []
    for label, kind in sorted({(system.label, str(system.embeddings)) for system in systems}):
        figures = published.EMBEDDINGS.get("elmo" if kind == "transformer" else kind, {})
        cells = dict.fromkeys(benchmarks, "-")
        for system in (system for system in systems if system.label == label):
            significance = mark(p_between(system, learned.get(system.benchmark, system)))
            figure = _figure(figures, system.benchmark)
            cells[system.benchmark] = percent(system.accuracy(), figure, significance)
        rows.append([label + " (in place of ELMo)" * (kind == "transformer"), *cells.values()])
    columns = ["system", *(benchmark.title for benchmark in benchmarks)]
    note = f"{basis(systems)} {_PROTOCOLS} {LEGEND} from learned embeddings."
    return Table(f"{_SOURCE} 3: pretrained embeddings", columns, rows, note)
