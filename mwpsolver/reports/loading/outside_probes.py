"""Marking an outside system's answers to the problems that `mwpsolver probe --export` wrote."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from mwpsolver.probes.edits import EditedProblem
from mwpsolver.probes.results import EditCounts, count_edits
from mwpsolver.problems.problem import Problem
from mwpsolver.reports.loading.outside_systems import Reply, read_replies
from mwpsolver.reports.loading.replies import is_right
from mwpsolver.support.errors import DataError, ProblemError

log = logging.getLogger(__name__)


def probe_outside_systems(
    path: Path, edited: Sequence[EditedProblem]
) -> dict[str, dict[str, EditCounts]]:
    """Count, for each system in a file of answers and each edit, how the system did.

    The file must answer every problem, since a missing line could be taken for declining.
    """
    notes: list[str] = []
    by_system: dict[str, dict[str, Reply]] = defaultdict(dict)
    for reply in read_replies(path, notes):
        own = by_system[reply.system or path.stem]
        if own.setdefault(reply.id, reply) is not reply:
            raise DataError(f"{path}, line {reply.line}: a second answer for the id {reply.id!r}")
    for note in notes:
        log.warning("%s", note)
    ids = {problem.id for one in edited for problem in (one.original, one.problem)}
    for name, replies in by_system.items():
        if missing := ids - replies.keys():
            raise DataError(
                f"{path}: {name} has no line for {len(missing)} of the {len(ids)} problems, such "
                f"as {min(missing)!r}. Give the --data and the --seed that they were exported with."
            )
    return {name: count_edits(edited, partial(_gives, own)) for name, own in by_system.items()}


def _gives(replies: Mapping[str, Reply], asked: Problem, gold_of: Problem) -> bool:
    gold = gold_of.answer
    try:
        return gold is not None and is_right(replies[asked.id].read(asked.text, gold), gold)
    except ProblemError:
        return False
