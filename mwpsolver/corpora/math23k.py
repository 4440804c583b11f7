"""Math23K (Wang et al. 2017): 23,162 Chinese problems, read from their unsegmented text."""

import json
import re
from dataclasses import replace

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import PublishedFile, Repository, locate
from mwpsolver.corpora.draw import ROBAIDEK_REPOSITORY
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError

_GRAPH2TREE = Repository("2003pro/Graph2Tree", "05b48a1608b1ad8cd7a7246910d0ebfad63ff051")
_PROBLEMS = _GRAPH2TREE.file(
    "math23k/Math_23K.json",
    "math23k/data/Math_23K.json",
    "efe5e761b92c3329e3504e1e97e2f84abd9a409330448ad89f404d4b1f39e986",
)
_TEST = _GRAPH2TREE.file(
    "math23k/test23k_processed.json",
    "math23k/data/test23k_processed.json",
    "2bbcd8e3c8e63185adf129225c37fff24b48c81cf04117b4a3b4de87ef62d974",
)
_VALID = _GRAPH2TREE.file(
    "math23k/valid23k_processed.json",
    "math23k/data/valid23k_processed.json",
    "ac955ad4b84dcbc9670025c5fe1492cb3d38e8ea4b40a976d29802e0e163543e",
)
_FOLD_CHECKSUMS = (
    "7ca63f6deddb4f0482434b55eb9c9d5d97eccbde34119a42182c406705bb78f9",
    "aeb53960f080b5126adf9fe6f3c548e42c996825888f388b0fbc469a06e1dbcb",
    "250c73825b192b6dcde96b884996e73c49d51fca2a4070b0a823164e7c0f0d65",
    "e36560d9197565c87a0f0460fd9c3c7ee2ab1104438b2a5c9db86efc81a0aba2",
    "5ab65c3f472b931fdd89e6d416e92d90a7b8415d60ac58a3027a2e4186369b0c",
)
_FOLDS = tuple(
    ROBAIDEK_REPOSITORY.file(f"math23k/fold{fold}.txt", f"tencent/data/input/fold{fold}.txt", sha)
    for fold, sha in enumerate(_FOLD_CHECKSUMS, start=1)
)
_PROTOCOLS = {"standard": "standard split", "folds": "five folds of Robaidek et al."}


class Math23K(Corpus):
    """Math23K, in either of its two protocols.

    Args:
        split: `standard` has 1,000 problems each for validation and test. `folds` has the five
            cross-validation folds of Robaidek et al.
    """

    name = "math23k"
    files = (_PROBLEMS, _TEST, _VALID, *_FOLDS)

    def __init__(self, split: str = "standard") -> None:
        if split not in _PROTOCOLS:
            raise ConfigError(f"data.split must be standard or folds, not {split!r}")
        self.split_name = split
        self.folds = len(_FOLDS) if split == "folds" else 1

    @property
    def protocol(self) -> str:
        """The words that name the chosen split: the standard one or the five folds."""
        return _PROTOCOLS[self.split_name]

    def read(self) -> list[Problem]:
        """Read all the problems, which are the same in both protocols."""
        # The file has JSON objects in a row, `{...} {...}`. Commas and brackets make them a list.
        objects = locate(_PROBLEMS).read_text(encoding="utf-8")
        rows = json.loads("[" + re.sub(r"^\}\s*\{", "},{", objects, flags=re.MULTILINE) + "]")
        return list(map(_read_problem, rows))

    def split(self, fold: int) -> Split:
        """Return the standard parts, or else fold number `fold`, from 0, without validation."""
        if self.folds > 1:
            return split_by_ids(self.problems, locate(_FOLDS[fold]).read_text().split())
        return split_by_ids(self.problems, _ids(_TEST), _ids(_VALID))


def _read_problem(row: dict[str, str]) -> Problem:
    """Make a problem whose label `25%` accepts only 1/4, as in the published evaluations."""
    problem = published_problem(row["id"], row["original_text"], row["equation"], row["ans"])
    if problem.answer and problem.answer.has_percent:
        return replace(problem, answer=problem.answer.without_percent())
    return problem


def _ids(file: PublishedFile) -> list[str]:
    return [str(record["id"]) for record in json.loads(locate(file).read_bytes())]
