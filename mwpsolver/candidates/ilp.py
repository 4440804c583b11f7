"""`candidates=ilp`: the candidates that Koncel-Kedziorski et al. published for SingleEQ.

A candidate is an expression over slots: `#0` is the first number of the text, `#1` the second.
"""

import json
import re
import tarfile
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from mwpsolver.candidates.search import Search
from mwpsolver.candidates.source import CandidateSource, reorderings
from mwpsolver.candidates.spelling import normal_form, with_commuted_forms
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.problem_cache import cached
from mwpsolver.corpora.singleeq import ILP_ARCHIVE, QUESTIONS, SingleEq
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import COMMUTATIVE, Node, Number, shared, walk
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity
from mwpsolver.support.errors import ConfigError, EquationError
from mwpsolver.support.ranges import PositiveCount

_INFIX_FIELD = 6  # of a line split at `|`; the fields before it give the answer away


class PublishedIlp(CandidateSource):
    """A source that reads the published output of an integer linear program (ILP) for SingleEQ.

    The ILP of Koncel-Kedziorski et al. (2015) listed likely equations for each problem. Here their
    numbers are replaced by the problem's slots, and their commuted forms (`b+a` for `a+b`) are
    added. For any other text, `for_any_text` gives a `Search`.

    Args:
        limit: How many candidates a problem gets at most.
        asymmetric: Whether to add every way of swapping the operands of `-` and `/`.
        lines: With `all`, each equation is solved for its unknown and put in normal form, as in
            Zaporojets et al., and the commuted forms come last. With `isolated`, only `x=…` and
            `…=x` count, each followed at once by its commuted forms.
        chain_products: Passed to the `Search` for other texts.
        facts: Further constants that a text may imply, in rows such as `14: fortnight & day`.
        functions: Passed to the `Search` for other texts.
    """

    lists_commuted_forms = True

    def __init__(
        self,
        limit: PositiveCount = 100,
        asymmetric: bool = False,
        lines: str = "all",
        chain_products: bool = False,
        facts: Sequence[str] = (),
        functions: bool = False,
    ) -> None:
        super().__init__(limit, asymmetric, facts)
        if lines not in ("all", "isolated"):
            raise ConfigError(f"candidates.lines must be all or isolated, not {lines!r}")
        self.lines = lines
        self._search = Search(chain_products=chain_products, facts=facts, functions=functions)

    def for_any_text(self) -> CandidateSource:
        """Return a `Search` with the default `limit`, which builds candidates for any text."""
        return self._search

    def cache_key(self) -> object:
        """Give its settings. The ILP's output has a fixed checksum."""
        return "ilp", self.limit, self.asymmetric, self.lines, self._search.cache_key()

    def propose(self, problem: Problem) -> Iterator[Node]:
        """Return the ILP's candidates for a text of SingleEQ. Any other raises `ConfigError`."""
        lines = _lines_of_every_problem().get((problem.text, problem.quantities))
        if lines is None:  # an identifier has hidden some of its numbers
            lines = _read_lines(problem)
        implied = {constant.value for constant in self.facts.implied_by(problem)}
        usable = [line for line in lines if line.constants <= implied]
        if self.lines == "isolated":
            trees = [line.expression for line in usable if line.is_isolated]
            return (form for tree in trees for form in reorderings(tree, COMMUTATIVE))
        return with_commuted_forms(list(dict.fromkeys(line.normal_form for line in usable)))


class _Line(NamedTuple):
    """One equation of the ILP's output."""

    expression: Node
    """What `x` equals, over the problem's slots."""
    normal_form: Node
    constants: frozenset[Fraction]
    """Its numbers that are not in the text."""
    is_isolated: bool
    """Whether `x` stood alone on its side."""


@cache
def _lines_of_every_problem() -> dict[tuple[str, tuple[Quantity, ...]], list[_Line]]:
    """Read the lines of all SingleEQ, by text and quantities. That is slow, and so is cached."""
    corpus = SingleEq()

    def read() -> dict[tuple[str, tuple[Quantity, ...]], list[_Line]]:
        return {(one.text, one.quantities): _read_lines(one) for one in corpus.problems}

    return cached("singleeq-ilp", [corpus.checksum], read)


def _read_lines(problem: Problem) -> list[_Line]:
    """Solve each of the ILP's equations for `x`, where that can be done."""
    equations = _equations_by_text().get(problem.text)
    if equations is None:
        raise ConfigError("candidates=ilp exists for SingleEQ alone; use candidates=search")
    lines = []
    for equation in equations:
        try:
            tree = isolate(bind(parse(equation), problem.quantities))
        except EquationError:
            continue  # the ILP took a word for a number
        if tree is not None:
            constants = frozenset(node.value for node in walk(tree) if isinstance(node, Number))
            is_isolated = "x" in equation.split("=")
            lines.append(_Line(shared(tree), shared(normal_form(tree)), constants, is_isolated))
    return lines


@cache
def _equations_by_text() -> dict[str, list[str]]:
    """Read the ILP's equations for every problem of SingleEQ, keyed by the problem's text."""
    questions = json.loads(locate(QUESTIONS).read_bytes())
    texts = {question["iIndex"]: question["sQuestion"].strip() for question in questions}
    equations: dict[str, list[str]] = {text: [] for text in texts.values()}
    with tarfile.open(locate(ILP_ARCHIVE)) as archive:
        for member in archive:
            name = re.search(r"/q(\d+)\.txt\.out$", member.name)  # `/q17.txt.out` is for id 17
            if name and (file := archive.extractfile(member)):
                lines = file.read().decode(errors="replace").splitlines()
                equations[texts[int(name[1])]] = [
                    line.split("|")[_INFIX_FIELD].strip() for line in lines if line[:5] == "EXPR:"
                ]
    return equations
