"""`candidates=ilp`: the candidates that Koncel-Kedziorski et al. published for SingleEQ.

A candidate is an expression over slots: `#0` is the first number of the text, `#1` the second.
"""

import json
import re
import tarfile
from collections.abc import Iterator, Sequence
from functools import cache

from mwpsolver.candidates.search import Search
from mwpsolver.candidates.source import CandidateSource, reorderings
from mwpsolver.candidates.spelling import normal_form, with_commuted_forms
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.singleeq import ILP_ARCHIVE, QUESTIONS
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import COMMUTATIVE, Node, Number, walk
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem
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

    def propose(self, problem: Problem) -> Iterator[Node]:
        """Return the ILP's candidates for a text of SingleEQ. Any other raises `ConfigError`."""
        equations = _equations_by_text().get(problem.text)
        if equations is None:
            raise ConfigError("candidates=ilp exists for SingleEQ alone; use candidates=search")
        if self.lines == "isolated":
            isolated = [equation for equation in equations if "x" in equation.split("=")]
            trees = self._expressions(isolated, problem)
            return (form for tree in trees for form in reorderings(tree, COMMUTATIVE))
        originals = dict.fromkeys(map(normal_form, self._expressions(equations, problem)))
        return with_commuted_forms(list(originals))

    def _expressions(self, equations: Sequence[str], problem: Problem) -> Iterator[Node]:
        """Solve each equation for `x`, and skip any with a number that is not given or implied."""
        constants = {implied.value for implied in self.facts.implied_by(problem)}
        for equation in equations:
            try:
                expression = isolate(bind(parse(equation), problem.quantities))
            except EquationError:
                continue  # the ILP took a word for a number
            if expression is not None:
                needed = {node.value for node in walk(expression) if isinstance(node, Number)}
                if needed <= constants:
                    yield expression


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
