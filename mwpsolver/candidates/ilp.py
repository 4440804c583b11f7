"""The candidates that Koncel-Kedziorski et al. published for SingleEQ."""

import json
import re
import tarfile
from collections.abc import Iterator
from functools import cache

from mwpsolver.candidates.source import CandidateSource, reorderings
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.singleeq import ILP_ARCHIVE, QUESTIONS
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import COMMUTATIVE, Node, Number, walk
from mwpsolver.errors import ConfigError, EquationError
from mwpsolver.problems.binding import bind
from mwpsolver.problems.problem import Problem

_INFIX_FIELD = 6  # the fields before it give the answer away


class PublishedIlp(CandidateSource):
    """The published `x=…` and `…=x` solutions, bound to the text, with their commuted forms."""

    def propose(self, problem: Problem) -> Iterator[Node]:
        equations = _published().get(problem.text)
        if equations is None:
            raise ConfigError("candidates=ilp exists for SingleEQ alone; use candidates=search")
        constants = {it.value for it in self.facts.implied_by(problem)}
        for equation in equations:
            try:
                expression = isolate(bind(parse(equation), problem.quantities))
            except EquationError:
                continue  # the ILP took a word for a number
            if expression is not None and constants.issuperset(
                node.value for node in walk(expression) if isinstance(node, Number)
            ):
                yield from reorderings(expression, COMMUTATIVE)


@cache
def _published() -> dict[str, list[str]]:
    """Each question's equations, by its text."""
    questions = json.loads(locate(QUESTIONS).read_bytes())
    texts = {question["iIndex"]: question["sQuestion"].strip() for question in questions}
    equations: dict[str, list[str]] = {text: [] for text in texts.values()}
    with tarfile.open(locate(ILP_ARCHIVE)) as archive:
        for member in archive:
            name = re.search(r"/q(\d+)\.txt\.out$", member.name)
            if name and (file := archive.extractfile(member)):
                lines = file.read().decode(errors="replace").splitlines()
                infix = [it.split("|")[_INFIX_FIELD].strip() for it in lines if it[:5] == "EXPR:"]
                equations[texts[int(name[1])]] = [it for it in infix if "x" in it.split("=")]
    return equations
