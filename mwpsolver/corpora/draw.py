"""DRAW-1K (Upadhyay and Chang): algebra problems, most with two equations."""

import json
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import Repository, locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Leaf, Slot, Unknown, fill, map_leaves
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity
from mwpsolver.support.errors import ConfigError

_REPOSITORY = Repository(
    "BenRobaidek/nn_math_solver_clean", "1a81f0e156ead1e0122455db37ba622881fd4334"
)
_PROBLEMS = _REPOSITORY.file(
    "draw/draw.json",
    "ms_draw/data/input/draw.json",
    "2cd6712178633730ca13fe10769d83dd129dbb873d97f2e2c436bca2c68404e2",
)
_TRAIN = _REPOSITORY.file(
    "draw/train.txt",
    "ms_draw/data/input/train.txt",
    "24f1ead8d45e2a85b3931354bca13903da0f208863aee660931d7b2470c85364",
)
_VALID = _REPOSITORY.file(
    "draw/val.txt",
    "ms_draw/data/input/val.txt",
    "708b675588b98d84c256aa787140c4e34528802f1ce5a72494ab0c7188e1fa7e",
)
_TEST = _REPOSITORY.file(
    "draw/test.txt",
    "ms_draw/data/input/test.txt",
    "3abc7f65a2ab2cd2d2cdad5c6f1d253255f3eb79505927ace54e68cdf1051360",
)


class Draw(Corpus):
    name = "draw"
    files = (_PROBLEMS, _TRAIN, _VALID, _TEST)
    protocol = "official split"

    def __init__(self, numbers: str = "extracted") -> None:
        if numbers not in ("extracted", "annotated"):
            raise ConfigError(f"data.numbers must be extracted or annotated, not {numbers!r}")
        self.numbers = numbers

    def read(self) -> list[Problem]:
        # One problem stands twice under one id.
        records = {
            record["iIndex"]: record for record in json.loads(locate(_PROBLEMS).read_bytes())
        }
        return list(
            map(_annotated if self.numbers == "annotated" else _extracted, records.values())
        )

    def split(self, fold: int) -> Split:
        valid, test = (locate(file).read_text().split() for file in (_VALID, _TEST))
        return split_by_ids(self.problems, test, valid)


def _extracted(record: dict[str, Any]) -> Problem:
    equations = ";".join(record["lEquations"])
    return published_problem(record["iIndex"], record["sQuestion"], equations, record["lSolutions"])


def _annotated(record: dict[str, Any]) -> Problem:
    """The paper's protocol: slot 0 is the number aligned with coefficient a, and so on."""
    tokens = tuple(record["sQuestion"].split())
    sentence_starts = [0, *(at + 1 for at, token in enumerate(tokens) if token in (".", "?", "!"))]
    aligned = sorted(record["Alignment"], key=lambda number: number["coeff"])
    quantities = []
    for number in aligned:
        position = sentence_starts[number["SentenceId"]] + number["TokenId"]
        # Some values went through single precision: a dime is 0.10000000149.
        value = Fraction(str(number["Value"])).limit_denominator(10_000)
        quantities.append(Quantity(value, tokens[position], position))
    slots: dict[Leaf, Leaf] = {
        Unknown(number["coeff"]): Slot(at) for at, number in enumerate(aligned)
    }
    named = parse(";".join(record["Template"]))
    template = standardise(map_leaves(named, lambda leaf: slots.get(leaf, leaf)))
    problem = Problem(str(record["iIndex"]), record["sQuestion"], tokens, tuple(quantities))
    return replace(
        problem,
        answer=parse_answer(record["lSolutions"]),
        equation=fill(template, problem.values),
        template=template,
    )
