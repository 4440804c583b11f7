"""The tables of each data set: an overview, accuracy by subset and by tag, and disagreements.

A system is a model with one choice of settings, pooled over its seeds and folds. A benchmark is a
data set with one way of splitting it. Its baseline is the system that the others are tested
against. The seven subsets are `full` and six that go by the gold equation: `single` or `multi` by
its number of operators, and each of those split by whether they all commute (`multi_sym`,
`multi_asym`).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from mwpsolver.corpora.file import protocol_in_words
from mwpsolver.reports import comparisons
from mwpsolver.reports.comparisons import baseline_of, p_between, significance_mark
from mwpsolver.reports.intervals import interval_text, share_interval
from mwpsolver.reports.published import SUBSET_ORDER
from mwpsolver.reports.systems import ERROR_CAUSES, WITHOUT_TWINS, Standing, System, by_benchmark
from mwpsolver.reports.tables.cells import Table, accuracy_text, comma_list, seeds_and_folds_note

_LEADERS_COMPARED = 3


def benchmark_tables(systems: Sequence[System]) -> Iterator[Table]:
    """Tabulate the systems of one benchmark: overall, by subset, and by each tag."""
    baseline, title = baseline_of(systems), systems[0].benchmark.title
    yield _overview(systems, baseline)
    note = seeds_and_folds_note(systems)
    if len(systems) > 1:
        note += f" {comparisons.SIGNIFICANCE_LEGEND} from {baseline.label}."

    def cell(system: System, subset: str) -> str:
        mark = significance_mark(p_between(system, baseline, subset))
        return accuracy_text(system.accuracy(subset), mark=mark)

    if has_subsets(systems):
        rows = [["problems", *(str(len(baseline.ids(subset))) for subset in SUBSET_ORDER)]]
        for system in systems:
            rows.append([system.label, *(cell(system, subset) for subset in SUBSET_ORDER)])
        columns = ["system", *SUBSET_ORDER]
        yield Table(f"{title}: accuracy by subset", columns, rows, note, name=f"{title}/subsets")
    for tag, values in baseline.tags.items():
        rows = [
            [value, str(len(ids)), *(cell(system, f"{tag}={value}") for system in systems)]
            for value, ids in values.items()
        ]
        columns = [tag, "problems", *(system.label for system in systems)]
        yield Table(f"{title}: accuracy by {tag}", columns, rows, note, name=f"{title}/{tag}")


def has_subsets(systems: Sequence[System]) -> bool:
    """Tell whether the systems' test problems fall into subsets, which needs gold equations."""
    return any(system.ids("single") or system.ids("multi") for system in systems)


def _overview(systems: Sequence[System], baseline: System) -> Table:
    """Tabulate each system's accuracy, with and without twins, its oracle and its errors.

    A twin differs from a training or validation problem only in numbers, case, spacing and
    punctuation. The oracle is the share of problems for which the model could have given a right
    equation.
    """
    columns = ["system", "seeds", "n", "accuracy", "95% interval", "p"]
    columns += ["twins", WITHOUT_TWINS, "oracle"]
    rows = []
    for system in systems:
        size, (_, mean) = len(system.ids()), system.ranking_key()
        errors = {cause: str(len(ids)) for cause, ids in system.persistent_errors().items()}
        row = [
            system.label,
            str(len(system.seeds)),
            str(size),
            accuracy_text(system.accuracy()),
            interval_text(share_interval(mean, size)),
            "-" if system is baseline else _p_text(p_between(system, baseline)),
            str(size - len(system.ids(WITHOUT_TWINS))),
            accuracy_text(system.accuracy(WITHOUT_TWINS)),
            accuracy_text(system.oracle()),
            *(errors.get(cause, "-") for cause in ERROR_CAUSES.values()),
        ]
        rows.append(row)
    name = baseline.benchmark.title
    title = f"{name}: {protocol_in_words(baseline.benchmark.protocol)}"
    note = " ".join(_overview_notes(systems, baseline))
    return Table(title, [*columns, *ERROR_CAUSES.values()], rows, note, name=name)


def _overview_notes(systems: Sequence[System], baseline: System) -> Iterator[str]:
    yield "The last three columns count the problems that are wrong under every seed."
    if len(systems) > 1:
        yield f"p is that of the difference from {baseline.label}."
    for system in systems:
        missing = system.missing_folds_by_seed()
        for seed in sorted(system.outcomes):
            fault = f"lacks fold {comma_list(missing[seed])}" if seed in missing else ""
            if seed not in system.seeds:
                fault = f"{fault or 'has other problems'} and is left out"
            if fault:
                yield f"{system.label}: seed {seed} {fault}."
    if any(system.standing is Standing.OUTSIDE for system in systems):
        yield "An outside system's twins are counted against our training data, not its own."
    pretrained = {system.settings.get("pretrained") for system in systems}
    if any(pretrained):
        yield f"Pretrained: {comma_list(sorted(filter(None, pretrained)))}."


def _p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def disagreement_tables(systems: Sequence[System]) -> Iterator[Table]:
    """Count the problems that only one of two systems solves, for some pairs on every benchmark.

    The three best systems are paired with each other, and each outside system (one read from a file
    of answers) with the baseline. This yields one table, or none if no benchmark has two systems.
    """
    rows = []
    for benchmark, group in by_benchmark(systems).items():
        for first, second in _pairs_to_compare(group):
            pairs = (first, second), (second, first)
            counts = [f"{round(comparisons.solved_alone(*pair), 1):g}" for pair in pairs]
            p = _p_text(p_between(first, second))
            rows.append([benchmark.title, first.label, second.label, *counts, p])
    if rows:
        columns = ["data", "first", "second", "only first right", "only second right", "p"]
        note = (
            "With several seeds, a count is the mean over all pairs of seeds. The JSON format has "
            "every pair of systems, with the problems' ids."
        )
        yield Table("Where the leading systems disagree", columns, rows, note, name="disagreements")


def _pairs_to_compare(systems: Sequence[System]) -> list[tuple[System, System]]:
    """Pair the leading systems with each other, and each outside system with the baseline."""
    leaders = sorted(systems, key=System.ranking_key, reverse=True)[:_LEADERS_COMPARED]
    pairs, baseline = list(combinations(leaders, 2)), baseline_of(systems)
    for system in systems:
        is_paired = system in leaders and baseline in leaders
        if system.standing is Standing.OUTSIDE and system is not baseline and not is_paired:
            pairs.append((baseline, system))
    return pairs
