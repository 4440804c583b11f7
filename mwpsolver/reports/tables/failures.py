"""The problems that a system gets wrong, with its prediction and the gold answer."""

from typing import NamedTuple

from mwpsolver.reports.systems import RIGHT, Mistake, Reference, System, natural_order
from mwpsolver.reports.tables.cells import Table, numbers_text


class Failure(NamedTuple):
    """A problem that is wrong under `wrong_seeds` seeds, with the prediction of one of them."""

    id: str
    wrong_seeds: int
    cause: str
    text: str
    equation: str
    answer: str
    gold_equation: str
    gold_answer: str


def failures_of(system: System) -> list[Failure]:
    """List a system's failed problems, starting with those that are wrong under the most seeds.

    Texts, equations and answers are empty if the results come from a file of outcomes, which keeps
    none of them.
    """
    failures = []
    for id in sorted(system.ids(), key=natural_order):
        seeds = [seed for seed in system.seeds if system.outcomes[seed][id] != RIGHT]
        if not seeds:
            continue
        # Show a seed whose prediction was saved, if there is one.
        shown_seed = next((seed for seed in seeds if id in system.mistakes.get(seed, {})), seeds[0])
        mistake = system.mistakes.get(shown_seed, {}).get(id, Mistake(None, ""))
        gold = system.references.get(id, Reference("", None, ()))
        failure = Failure(
            id=id,
            wrong_seeds=len(seeds),
            cause=system.error_causes[system.outcomes[shown_seed][id]],
            text=" ".join(gold.text.split()),
            equation=mistake.equation or "",
            answer=mistake.answer,
            gold_equation=gold.equation or "",
            gold_answer=numbers_text(gold.answer),
        )
        failures.append(failure)
    return sorted(failures, key=lambda failure: -failure.wrong_seeds)


def failure_table(system: System, limit: int) -> Table:
    """Tabulate the first `limit` of a system's failed problems."""
    failures = failures_of(system)
    rows = [list(map(str, failure)) for failure in failures[:limit]]
    note = (
        f"{len(rows)} of the {len(failures)} problems that are wrong under any seed, those that "
        "are wrong most often first."
    )
    if len(rows) < len(failures):
        note += " --failures N lists more."
    if not all(failure.text for failure in failures[:limit]):
        note += " A file of outcomes has no texts or answers; they need the run folders."
    columns = [name.replace("_", " ") for name in Failure._fields]
    return Table(f"{system.benchmark.title}: failures of {system.label}", columns, rows, note)
