"""Tables 1 to 5 of Zaporojets et al., with our results on SingleEQ beside the paper's.

The paper is "Solving Math Word Problems by Scoring Equations with Recursive Neural Networks". Its
models are rankers, which score candidate equations. ALGES is the earlier system that it compares
with, and `ilp` names the candidates of ALGES. Asymmetric noise (`ilp+asym`) adds copies of them
with the operands of `-` and `/` swapped.
"""

import statistics
from collections.abc import Iterator, Sequence

from mwpsolver.corpora.singleeq import alges_outcomes
from mwpsolver.reports import published
from mwpsolver.reports.comparisons import SIGNIFICANCE_LEGEND, p_between, significance_mark
from mwpsolver.reports.naming import PAPER_RECIPE, recipe_of
from mwpsolver.reports.published import SUBSET_ORDER
from mwpsolver.reports.systems import RANKED_WRONG, RIGHT, Standing, System
from mwpsolver.reports.tables.cells import Table, accuracy_text, seeds_and_folds_note
from mwpsolver.support.errors import DataError

_TITLE = "Zaporojets et al., Table"
_BRACKETS_NOTE = "In brackets the paper's figure, from five seeds, 75 epochs and 100-d GloVe."


def zaporojets_tables(systems: Sequence[System]) -> Iterator[Table]:
    """Rebuild the paper's tables from the rankers that have its data, candidates and loss.

    `naming.recipe_of` decides whether a ranker follows the paper. Its epochs, learning rate and
    embeddings may differ, and the tables' notes give them.
    """
    rankers = [
        system
        for system in systems
        if system.benchmark.plain_title == "singleeq"
        and system.candidates in published.RANKERS
        and system.standing is Standing.STANDARD
        and recipe_of(system) == PAPER_RECIPE
    ]
    if not rankers:
        return
    fullest = _with_most_problems(rankers)
    yield _subset_sizes(fullest)
    if without_noise := [ranker for ranker in rankers if ranker.candidates == "ilp"]:
        try:
            without_noise.insert(0, _alges(fullest))
            alges_note = "ALGES is from its published logs, which lack one problem."
        except DataError:
            alges_note = "ALGES needs its published logs: mwpsolver data fetch singleeq."
        yield _overall_accuracy(without_noise, alges_note)
        yield _accuracy_by_subset("3: accuracy by subset", without_noise, "ilp")
    yield _candidate_counts(rankers)
    if with_noise := [ranker for ranker in rankers if ranker.candidates == "ilp+asym"]:
        yield _accuracy_by_subset("5: accuracy under asymmetric noise", with_noise, "ilp+asym")


def _alges(ranker: System) -> System:
    """Make a system with one seed from the logs of ALGES, on the test problems of a ranker."""
    is_right: dict[str, bool] = {}
    for fold in range(ranker.benchmark.folds):
        is_right |= alges_outcomes(fold)
    outcomes = {
        id: RIGHT if is_right[id] else RANKED_WRONG for id in ranker.ids() if id in is_right
    }
    settings, by_seed = {"names.model": "ALGES"}, {0: outcomes}
    return System(ranker.benchmark, settings, ranker.sizes, ranker.cases, by_seed, label="ALGES")


def _subset_sizes(system: System) -> Table:
    sizes = [f"{len(system.ids(name))} ({published.SUBSET_SIZES[name]})" for name in SUBSET_ORDER]
    title, note = f"{_TITLE} 1: problems by subset", "In brackets the paper's."
    return Table(title, ["", *SUBSET_ORDER], [["problems", *sizes]], note)


def _overall_accuracy(systems: Sequence[System], alges_note: str) -> Table:
    baseline = next((system for system in systems if system.model == "lstm"), systems[0])
    rows = [
        [system.label, str(len(system.seeds)), _accuracy_cell(system, baseline, "ilp", "full")]
        for system in systems
    ]
    note = f"{_training_note(systems)} {alges_note} {SIGNIFICANCE_LEGEND} from {baseline.label}."
    return Table(f"{_TITLE} 2: accuracy on SingleEQ", ["system", "seeds", "accuracy"], rows, note)


def _accuracy_by_subset(title: str, systems: Sequence[System], candidates: str) -> Table:
    best = {name: max(systems, key=lambda rival: rival.ranking_key(name)) for name in SUBSET_ORDER}
    rows = []
    if systems[0].model != "ALGES":  # without its logs, the row has only the paper's figures
        figures = published.RANKERS[candidates]["ALGES"]
        rows.append(["ALGES", *(accuracy_text(None, figures[name]) for name in SUBSET_ORDER)])
    for system in systems:
        cells = [_accuracy_cell(system, best[name], candidates, name) for name in SUBSET_ORDER]
        rows.append([system.label, *cells])
    ours = _with_most_problems([system for system in systems if system.model != "ALGES"])
    rows.append(["candidate ceiling", *(accuracy_text(ours.oracle(name)) for name in SUBSET_ORDER)])
    note = f"{_training_note(systems)} {SIGNIFICANCE_LEGEND} from the column's best."
    return Table(f"{_TITLE} {title}", ["system", *SUBSET_ORDER], rows, note)


def _candidate_counts(systems: Sequence[System]) -> Table:
    """Make Table 4: the mean numbers of right and wrong candidates per problem, by subset."""
    rows = []
    for (source, kind), figures in published.CANDIDATES.items():
        if not (with_source := [system for system in systems if system.candidates == source]):
            continue
        system, row = _with_most_problems(with_source), [f"{source}, {kind}"]
        for name in SUBSET_ORDER:
            pairs = filter(None, (system.cases[id].candidates for id in system.ids(name)))
            counts = [right if kind == "right" else wrong for right, wrong in pairs]
            row.append(f"{statistics.fmean(counts):.2f} ({figures[name]})" if counts else "-")
        rows.append(row)
    note = "In brackets the paper's, whose multi_sym and single_asym columns look swapped."
    return Table(f"{_TITLE} 4: candidates per problem", ["candidates", *SUBSET_ORDER], rows, note)


def _with_most_problems(systems: Sequence[System]) -> System:
    return max(systems, key=lambda system: len(system.ids()))


def _accuracy_cell(system: System, baseline: System, candidates: str, subset: str) -> str:
    figure = published.RANKERS[candidates].get(system.model, {}).get(subset)
    mark = significance_mark(p_between(system, baseline, subset))
    return accuracy_text(system.accuracy(subset), figure, mark)


def _training_note(systems: Sequence[System]) -> str:
    """Write a table's note on how our systems were trained, beside how the paper's were."""
    ours = [system for system in systems if system.model != "ALGES"]
    schedules = dict.fromkeys(
        f"{system.settings['trainer.max_epochs']} epochs at a learning rate of "
        f"{system.settings['model.optimization.learning_rate']}"
        f" with {system.settings['pretrained'] or 'learned embeddings'}"
        for system in ours
    )
    return f"Ours: {'; '.join(schedules)}. {seeds_and_folds_note(ours)} {_BRACKETS_NOTE}"
