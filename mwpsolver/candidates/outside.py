"""Equations that an outside system wrote, and `candidates=file`, which reads them by problem id."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from mwpsolver.candidates.search import Search
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Node
from mwpsolver.files.keyed_records import cell_text, read_keyed_records
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError, EquationError
from mwpsolver.support.ranges import PositiveCount
from mwpsolver.support.storage import file_digest

log = logging.getLogger(__name__)


def template_of(equation: str, problem: Problem) -> Node | None:
    """Parse an equation, and put slots in the place of the problem's numbers. Nothing is executed.

    Of `x=9-2=6` only `x=9-2` counts, so a slip in the arithmetic does no harm.

    Returns:
        The template, or None if the text is no equation or has no single solution.
    """
    sides = equation.split("=")
    is_worked_out = len(sides) == 3 and sides[0].strip().isalpha() and ";" not in equation
    is_worked_out = is_worked_out and not re.search(r"\d\s*[-+*×÷]", sides[2])
    try:
        template = bind(
            parse("=".join(sides[:2]) if is_worked_out else equation), problem.quantities
        )
    except EquationError:
        return None
    return template if problem.solution_of(template) else None


def as_candidates(templates: Iterable[Node]) -> list[Node]:
    """Solve each template for its unknown, as other sources do, where that can be done."""
    return [isolate(template) or template for template in templates]


class CandidateFile(CandidateSource):
    """A source that reads an outside system's equations from a file, by the id of each problem.

    For any other text, `for_any_text` gives a `Search`, with `chain_products` and `functions`.
    The other arguments are those of every source.

    Args:
        path: A `.jsonl`, `.csv` or `.tsv` file with the columns `id` and `equation`. An id may have
            several lines, and in JSON a list of equations.
        checksum: That of the file when a run was made, after which it must not change.
    """

    def __init__(
        self,
        path: str,
        limit: PositiveCount = 100,
        asymmetric: bool = False,
        facts: Sequence[str] = (),
        chain_products: bool = False,
        functions: bool = False,
        checksum: str | None = None,
    ) -> None:
        super().__init__(limit, asymmetric, facts)
        self.path, self.checksum = Path(path).expanduser(), checksum
        self._search = Search(chain_products=chain_products, facts=facts, functions=functions)

    def for_any_text(self) -> CandidateSource:
        """Return a `Search` with the default `limit`, which builds candidates for any text."""
        return self._search

    def check(self, problems: Sequence[Problem], part: str) -> None:
        """Refuse problems of which none has an equation, and warn of those that lack one."""
        lacking = [problem for problem in problems if not self.propose(problem)]
        if problems and len(lacking) == len(problems):
            raise DataError(
                f"{self.path} has no equation for any {part} problem; their ids are such as "
                f"{problems[0].id!r}, as `mwpsolver data export` writes them"
            )
        if lacking:
            message = (
                "%s has no equation that can be solved for %d of the %d %s problems, such as %s"
            )
            log.warning(message, self.path, len(lacking), len(problems), part, lacking[0].id)

    def propose(self, problem: Problem) -> list[Node]:
        """Return the file's equations for the problem's id, except those that cannot be solved."""
        templates = (template_of(text, problem) for text in self._equations.get(problem.id, ()))
        return as_candidates(filter(None, templates))

    @cached_property
    def _equations(self) -> dict[str, list[str]]:
        """The equations by id. They are read at first use, as a run that solves needs none."""
        equations: dict[str, list[str]] = defaultdict(list)
        records = read_keyed_records(self.path)
        if self.checksum not in (None, file_digest(self.path)):
            raise DataError(f"{self.path} has changed; to use it, name it with candidates.path")
        if not any("equation" in record for _, record in records):
            raise DataError(f"{self.path} needs the columns id and equation")
        for _, record in records:
            cell = record.get("equation")
            equations[record["id"]] += map(cell_text, cell if isinstance(cell, list) else [cell])
        return dict(equations)
