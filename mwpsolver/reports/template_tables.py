"""Tables 1 to 3 of Robaidek et al., from runs of the template models."""

from collections.abc import Iterator, Mapping, Sequence

from mwpsolver.reports import published
from mwpsolver.reports.bootstrap import LEGEND, mark, p_value
from mwpsolver.reports.cells import Table, basis, percent
from mwpsolver.reports.systems import Benchmark, System

_SOURCE = "Robaidek et al., Table"
_PROTOCOLS = (
    "In brackets the paper's figure. Its DRAW figures use the gold alignment, its MAWPS split "
    "cannot be recovered, and its Math23K figures are over its own five folds."
)


def template_tables(systems: Sequence[System]) -> Iterator[Table]:
    chosen = [
        it
        for it in systems
        if it.model in published.TEMPLATE_MODELS
        and it.benchmark.name in published.SIZES
        and not it.is_transferred
    ]
    if not chosen:
        return
    yield _sizes(chosen)
    classifiers = [it for it in chosen if it.model == "bilstm_classifier"]
    pretrained = [it for it in classifiers if it.embeddings != "learned"]
    if plain := [it for it in chosen if it not in pretrained]:
        yield _accuracies(plain)
    if pretrained:
        yield _embeddings([it for it in classifiers if it.benchmark in _benchmarks(pretrained)])


def _benchmarks(systems: Sequence[System]) -> list[Benchmark]:
    order = list(published.SIZES)
    return sorted({it.benchmark for it in systems}, key=lambda it: (order.index(it.name), it))


def _figure(figures: Mapping[str, float | None], benchmark: Benchmark) -> float | None:
    return figures.get(benchmark.title.removesuffix(" (five folds)"))


def _sizes(systems: Sequence[System]) -> Table:
    rows = []
    for benchmark in _benchmarks(systems):
        ours = next(it.sizes for it in systems if it.benchmark == benchmark)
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


def _accuracies(systems: Sequence[System]) -> Table:
    benchmarks, order = _benchmarks(systems), list(published.TEMPLATE_MODELS)
    oracle = ["oracle"]
    for benchmark in benchmarks:
        choosers = (
            it
            for it in systems
            if it.benchmark == benchmark and it.model.endswith(("classifier", "jaccard", "cosine"))
        )
        ours = next((it.oracle() for it in sorted(choosers, key=lambda it: it.model)), None)
        oracle.append(
            percent(
                ours and ours._replace(sd=None),
                _figure(published.TEMPLATE_MODELS["oracle"], benchmark),
            )
        )
    rows = [oracle]
    for model, label in sorted(
        {(it.model, it.label) for it in systems}, key=lambda it: (order.index(it[0]), it)
    ):
        found = {it.benchmark: it.accuracy() for it in systems if it.label == label}
        figures = published.TEMPLATE_MODELS[model]
        rows.append(
            [
                label,
                *(
                    percent(found[it], _figure(figures, it)) if it in found else "-"
                    for it in benchmarks
                ),
            ]
        )
    columns = ["system", *(it.title for it in benchmarks)]
    return Table(f"{_SOURCE} 2: answer accuracy", columns, rows, f"{basis(systems)} {_PROTOCOLS}")


def _embeddings(systems: Sequence[System]) -> Table:
    benchmarks = _benchmarks(systems)
    learned = {it.benchmark: it for it in systems if it.embeddings == "learned"}
    rows = []
    for label, kind in sorted({(it.label, str(it.embeddings)) for it in systems}):
        figures = published.EMBEDDINGS.get("elmo" if kind == "transformer" else kind, {})
        cells = dict.fromkeys(benchmarks, "-")
        for it in (it for it in systems if it.label == label):
            p = p_value(it.scores(), learned.get(it.benchmark, it).scores())
            cells[it.benchmark] = percent(it.accuracy(), _figure(figures, it.benchmark), mark(p))
        rows.append([label + " (in place of ELMo)" * (kind == "transformer"), *cells.values()])
    columns = ["system", *(it.title for it in benchmarks)]
    note = f"{basis(systems)} In brackets the paper's figure. {LEGEND} from learned embeddings."
    return Table(f"{_SOURCE} 3: pretrained embeddings", columns, rows, note)
