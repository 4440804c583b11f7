"""Tables 1 to 3 of Robaidek et al., from runs of the retrievers, classifiers and generators.

The paper is "Data-Driven Methods for Solving Algebra Word Problems". Its figures are shown in
brackets beside ours. A system is a model with one choice of settings, pooled over its seeds and
folds.
"""

from collections.abc import Iterator, Sequence

from mwpsolver.reports.comparisons import SIGNIFICANCE_LEGEND, p_between, significance_mark
from mwpsolver.reports.naming import OUR_RECIPE, recipe_of
from mwpsolver.reports.published import DATA_SET_SIZES, EMBEDDINGS, TEMPLATE_MODELS, figure_on
from mwpsolver.reports.systems import Benchmark, Standing, System, by_benchmark
from mwpsolver.reports.tables.cells import Table, accuracy_text, seeds_and_folds_note

_TITLE = "Robaidek et al., Table"
_BRACKETS_NOTE = (
    "In brackets the paper's figure. Its DRAW figures use the gold alignment, its MAWPS split "
    "cannot be recovered, and its Math23K figures are over its own five folds."
)
_GENERATORS_NOTE = (
    "The generators count here only with the paper's recipe; with ours they are in the tables of "
    "each data set."
)
# Models whose names end like this choose a training template, so their oracle is the paper's.
_TEMPLATE_CHOOSERS = ("classifier", "jaccard", "cosine")


def robaidek_tables(systems: Sequence[System]) -> Iterator[Table]:
    """Rebuild the paper's tables from the systems that have its models and data sets.

    Ensembles, systems with other training data, and generators that were not trained as in the
    paper are left out.
    """
    in_paper = [
        system
        for system in systems
        if system.model in TEMPLATE_MODELS
        and system.benchmark.name in DATA_SET_SIZES
        and system.standing is Standing.STANDARD
    ]
    if not (shown := [system for system in in_paper if recipe_of(system) != OUR_RECIPE]):
        return
    yield _data_set_sizes(shown)
    classifiers = [system for system in shown if system.model == "bilstm_classifier"]
    pretrained = [system for system in classifiers if system.embeddings != "learned"]
    if others := [system for system in shown if system not in pretrained]:
        yield _accuracy_by_model(others, omits_generators=len(shown) < len(in_paper))
    if pretrained:
        benchmarks = by_benchmark(pretrained)
        compared = [system for system in classifiers if system.benchmark in benchmarks]
        yield _accuracy_by_embeddings(compared)


def _in_paper_order(systems: Sequence[System]) -> dict[Benchmark, list[System]]:
    """Group the systems by benchmark, in the order of the paper's columns."""
    order, groups = list(DATA_SET_SIZES), by_benchmark(systems)
    benchmarks = sorted(groups, key=lambda benchmark: (order.index(benchmark.name), benchmark))
    return {benchmark: groups[benchmark] for benchmark in benchmarks}


def _data_set_sizes(systems: Sequence[System]) -> Table:
    rows = []
    for benchmark, group in _in_paper_order(systems).items():
        ours = group[0].sizes
        problems, templates, sentences = DATA_SET_SIZES[benchmark.name]
        row = [
            benchmark.title,
            f"{ours['problems']} ({problems})",
            f"{ours['templates']['literal']} ({templates})",
            str(ours["templates"]["canonical"]),
            f"{ours['sentences']} ({sentences})",
        ]
        rows.append(row)
    columns = ["data", "problems", "literal templates", "canonical templates", "sentences"]
    return Table(f"{_TITLE} 1: the data sets", columns, rows, "In brackets the paper's.")


def _accuracy_by_model(systems: Sequence[System], omits_generators: bool) -> Table:
    """Make Table 2. `omits_generators` adds a note that some generators were left out."""
    groups, models = _in_paper_order(systems), list(TEMPLATE_MODELS)
    rows = [["oracle"]]
    for benchmark, group in groups.items():
        choosers = [system for system in group if system.model.endswith(_TEMPLATE_CHOOSERS)]
        oracle = min(choosers, key=lambda system: system.model).oracle() if choosers else None
        rows[0].append(accuracy_text(oracle, figure_on(benchmark, TEMPLATE_MODELS["oracle"])))
    for _, label in sorted({(models.index(system.model), system.label) for system in systems}):
        cells = dict.fromkeys(groups, "-")
        for system in (system for system in systems if system.label == label):
            figure = figure_on(system.benchmark, TEMPLATE_MODELS[system.model])
            cells[system.benchmark] = accuracy_text(system.accuracy(), figure)
        rows.append([label, *cells.values()])
    columns = ["system", *(benchmark.title for benchmark in groups)]
    note = f"{seeds_and_folds_note(systems)} {_BRACKETS_NOTE}"
    if omits_generators:
        note += f" {_GENERATORS_NOTE}"
    return Table(f"{_TITLE} 2: answer accuracy", columns, rows, note)


def _accuracy_by_embeddings(systems: Sequence[System]) -> Table:
    benchmarks = list(_in_paper_order(systems))
    learned = {system.benchmark: system for system in systems if system.embeddings == "learned"}
    rows = []
    for label, embeddings in sorted({(system.label, str(system.embeddings)) for system in systems}):
        replaces_elmo = embeddings == "transformer"
        figures = EMBEDDINGS.get("elmo" if replaces_elmo else embeddings, {})
        cells = dict.fromkeys(benchmarks, "-")
        for system in (system for system in systems if system.label == label):
            mark = significance_mark(p_between(system, learned.get(system.benchmark, system)))
            figure = figure_on(system.benchmark, figures)
            cells[system.benchmark] = accuracy_text(system.accuracy(), figure, mark)
        rows.append([f"{label} (in place of ELMo)" if replaces_elmo else label, *cells.values()])
    columns = ["system", *(benchmark.title for benchmark in benchmarks)]
    legend = f"{SIGNIFICANCE_LEGEND} from learned embeddings."
    note = f"{seeds_and_folds_note(systems)} {_BRACKETS_NOTE} {legend}"
    return Table(f"{_TITLE} 3: pretrained embeddings", columns, rows, note)
