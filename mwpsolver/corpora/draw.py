"""DRAW-1K (Upadhyay and Chang): algebra problems, most with two equations."""

import json
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Leaf, Slot, Unknown, fill, map_leaves
from mwpsolver.errors import ConfigError
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity


class Draw(Corpus):
    name = "draw"
    files = ("draw/draw.json", "draw/train.txt", "draw/val.txt", "draw/test.txt")
    protocol = "official split"

    def __init__(self, numbers: str = "extracted") -> None:
        if numbers not in ("extracted", "annotated"):
            raise ConfigError(f"data.numbers must be extracted or annotated, not {numbers!r}")
        self.numbers = numbers

    def read(self) -> list[Problem]:
        # One problem stands twice under one id.
        records = {it["iIndex"]: it for it in json.loads(locate(self.files[0]).read_bytes())}
        return list(
            map(_annotated if self.numbers == "annotated" else _extracted, records.values())
        )

    def split(self, fold: int) -> Split:
        valid, test = (locate(name).read_text().split() for name in self.files[2:])
        return split_by_ids(self.problems, test, valid)


def _extracted(record: dict[str, Any]) -> Problem:
    equations = ";".join(record["lEquations"])
    return published_problem(record["iIndex"], record["sQuestion"], equations, record["lSolutions"])


def _annotated(record: dict[str, Any]) -> Problem:
    """The paper's protocol: slot 0 is the number aligned with coefficient a, and so on."""
    tokens = tuple(record["sQuestion"].split())
    sentence_starts = [0, *(at + 1 for at, token in enumerate(tokens) if token in (".", "?", "!"))]
    aligned = sorted(record["Alignment"], key=lambda it: it["coeff"])
    quantities = []
    for it in aligned:
        position = sentence_starts[it["SentenceId"]] + it["TokenId"]
        # Some values went through single precision: a dime is 0.10000000149.
        value = Fraction(str(it["Value"])).limit_denominator(10_000)
        quantities.append(Quantity(value, tokens[position], position))
    slots: dict[Leaf, Leaf] = {Unknown(it["coeff"]): Slot(at) for at, it in enumerate(aligned)}
    named = parse(";".join(record["Template"]))
    template = standardise(map_leaves(named, lambda leaf: slots.get(leaf, leaf)))
    problem = Problem(str(record["iIndex"]), record["sQuestion"], tokens, tuple(quantities))
    return replace(
        problem,
        answer=parse_answer(record["lSolutions"]),
        equation=fill(template, problem.values),
        template=template,
    )
