"""Counting how a system answers before and after each edit, and the file that holds the counts."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from mwpsolver.probes.edits import EDITS, EditedProblem
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem
from mwpsolver.runs.formats import FORMAT_VERSION, check_version
from mwpsolver.support.errors import RunError


@dataclass
class EditCounts:
    """The counts for one edit, over the `problems` that it fits.

    Attributes:
        problems: How many test problems the edit fits.
        right_before: How many of them the system answers right as they are.
        lost: How many of those it answers wrong after the edit.
        gained: How many it answers right only after the edit.
        declined_before: How many of them it gives no answer to as they are.
        old_answers: How many edited problems it gives the original's gold answer.
        trained_on: Whether the system is known to have trained on edits of this kind.
    """

    problems: int = 0
    right_before: int = 0
    lost: int = 0
    gained: int = 0
    declined_before: int = 0
    old_answers: int = 0
    trained_on: bool = False

    @property
    def right_after(self) -> int:
        """How many edited problems the system answers right, or rightly declines."""
        return self.right_before - self.lost + self.gained


@dataclass
class Probe:
    """The result of probing one system on one data set.

    Attributes:
        system: The run as the user named it, or the name of an outside system.
        data: The name of the data set or the file.
        seed: The seed of the edits.
        problems: The number of test problems. An edit skips those that it does not fit.
        edits: The counts for each edit, by its name.
        twins: How many test problems have a twin in the system's training data, if known.
    """

    system: str
    data: str
    seed: int
    problems: int
    edits: dict[str, EditCounts] = field(default_factory=dict)
    twins: int = 0

    def counts(self) -> dict[str, dict[str, int]]:
        """Return each edit's counts as plain values, with `right_after` and `skipped`."""
        return {
            name: asdict(own)
            | {"right_after": own.right_after, "skipped": self.problems - own.problems}
            for name, own in self.edits.items()
        }


def count_edits(
    edited: Iterable[EditedProblem],
    gives: Callable[[Problem, Problem], bool],
    training: Sequence[str] = (),
) -> dict[str, EditCounts]:
    """Count how a system did under each edit.

    Args:
        edited: The edited problems.
        gives: Tells whether the system answers the first problem with the second's gold answer.
            Where that is "no answer", it must have declined.
        training: The names of the data sets that it learned from, and `augment` if it had that.
    """
    by_edit = {
        name: EditCounts(trained_on=any(source in training for source in edit.taught_by))
        for name, edit in EDITS.items()
    }
    for name, original, problem in edited:
        counts = by_edit[name]
        was_right, is_right = gives(original, original), gives(problem, problem)
        counts.problems += 1
        counts.right_before += was_right
        counts.lost += was_right and not is_right
        counts.gained += is_right and not was_right
        counts.declined_before += gives(original, replace(original, answer=Answer(())))
        counts.old_answers += gives(problem, original)
    return by_edit


def dump_probes(probes: Sequence[Probe]) -> str:
    """Write probes as the text of a JSON file, which has no text of any problem."""
    records = [asdict(probe) | {"edits": probe.counts()} for probe in probes]
    return json.dumps({"format_version": FORMAT_VERSION, "probes": records}, indent=1) + "\n"


def read_probes(path: Path) -> list[Probe] | None:
    """Read the probes that `dump_probes` wrote to a file. Any other file gives None."""
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        return None
    if not (isinstance(content, dict) and "probes" in content):
        return None
    check_version(content, path)
    try:
        return [_parse_probe(record) for record in content["probes"]]
    except (KeyError, TypeError, AttributeError) as error:
        raise RunError(f"the probes in {path} are damaged: {error!r}") from error


def _parse_probe(record: dict[str, Any]) -> Probe:
    edits = {
        name: EditCounts(**{key: record["edits"][name][key] for key in asdict(EditCounts())})
        for name in EDITS
    }
    return Probe(
        record["system"], record["data"], record["seed"], record["problems"], edits, record["twins"]
    )
