"""The problems that a system gets wrong, with its prediction and the gold answer."""

from typing import NamedTuple

from mwpsolver.reports.cells import Table, numbers_text
from mwpsolver.reports.systems import RIGHT, Mistake, Reference, System, natural_order


class Failure(NamedTuple):
    id: str
    wrong_seeds: int
    cause: str
    text: str
    equation: str
    answer: str
    gold_equation: str
    gold_answer: str


def failures_of(system: System) -> list[Failure]:
    """Those that are wrong under the most seeds come first. What was not saved is empty."""
    failures = []
    for id in sorted(system.ids(), key=natural_order):
        if not (seeds := [seed for seed in system.seeds if system.outcomes[seed][id] != RIGHT]):
            continue
        shown = next((seed for seed in seeds if id in system.mistakes.get(seed, {})), seeds[0])
        mistake = system.mistakes.get(shown, {}).get(id, Mistake(None, ""))
        gold = system.references.get(id, Reference("", None, ()))
        failures.append(
            Failure(
                id,
                len(seeds),
                system.error_kinds[system.outcomes[shown][id]],
                " ".join(gold.text.split()),
                mistake.equation or "",
                mistake.answer,
                gold.equation or "",
                numbers_text(gold.answer),
            )
        )
    return sorted(failures, key=lambda failure: -failure.wrong_seeds)


def failure_table(system: System, limit: int) -> Table:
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
