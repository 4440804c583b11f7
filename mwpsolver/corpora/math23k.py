"""Math23K (Wang et al. 2017): 23,162 Chinese problems, read from their unsegmented text."""

import json
import re

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.errors import ConfigError
from mwpsolver.problems.problem import Problem

_PROBLEMS = "math23k/Math_23K.json"
_TEST, _VALID = "math23k/test23k_processed.json", "math23k/valid23k_processed.json"
_FOLDS = tuple(f"math23k/fold{number}.txt" for number in range(1, 6))
_PROTOCOLS = {"standard": "standard split", "folds": "five folds of Robaidek et al."}


class Math23K(Corpus):
    name = "math23k"
    files = (_PROBLEMS, _TEST, _VALID, *_FOLDS)

    def __init__(self, split: str = "standard") -> None:
        if split not in _PROTOCOLS:
            raise ConfigError(f"data.split must be standard or folds, not {split!r}")
        self.split_name = split
        self.folds = len(_FOLDS) if split == "folds" else 1

    @property
    def protocol(self) -> str:
        return _PROTOCOLS[self.split_name]

    def read(self) -> list[Problem]:
        objects = locate(_PROBLEMS).read_text(encoding="utf-8")
        records = json.loads("[" + re.sub(r"^\}\s*\{", "},{", objects, flags=re.MULTILINE) + "]")
        return [
            published_problem(it["id"], it["original_text"], it["equation"], it["ans"])
            for it in records
        ]

    def split(self, fold: int) -> Split:
        if self.folds > 1:
            return split_by_ids(self.problems, locate(_FOLDS[fold]).read_text().split())
        return split_by_ids(self.problems, _ids(_TEST), _ids(_VALID))


def _ids(file: str) -> list[str]:
    return [str(it["id"]) for it in json.loads(locate(file).read_bytes())]
