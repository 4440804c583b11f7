"""MAWPS (Koncel-Kedziorski et al. 2016), whole and as the subset that later work reports on."""

import json

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.downloads import Repository, locate
from mwpsolver.corpora.singleeq import read_questions
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.problems.problem import Problem

_TOOLKIT = Repository("LYH-YF/MWPToolkit", "0993beb336c286a0f974d58834e932cf65e32249")
_QUESTIONS = _TOOLKIT.file(
    "mawps/mawps_source.json",
    "dataset/mawps-single/mawps_source.json",
    "3c4894b3b7318982b8ac0ce93a76634f1d2754e8abd58bb1314a9dffe58874ba",
)
_DEDUCTIVE = Repository("allanj/Deductive-MWP", "b482b27b722fa81c2741956ca3c046a9fe047398")
_SINGLE_FOLD_CHECKSUMS = (
    "cc139cc3a3e368e71a6549b39a95f4ed573c43c01283e86b41e6fa1b32d821f0",
    "8ac2fc0d3481f74558a6942be149dc5c23c24e7efe0aa7a69fc736426e0bbade",
    "1d984fb75e2367b0f432bd9ee07bc934f4cac17167c7add9b6114c9e2cb13d0c",
    "040ad7fe4151b33d289fa5f6d6c4d2cd53258523d081c409bfad1e944591f4b7",
    "2dd55ff0691cbd2152d3e018476714f4f3ccbd292ea5479a81de280ec0a131a1",
)
_SINGLE_FOLDS = tuple(
    _DEDUCTIVE.file(
        f"mawps/single_test_{fold}.json", f"data/mawps-single-five-fold/test_{fold}.json", sha256
    )
    for fold, sha256 in enumerate(_SINGLE_FOLD_CHECKSUMS)
)


class Mawps(Corpus):
    """All 2,373 problems of MAWPS, in five folds that are drawn with a fixed seed.

    The folds are our own, because the split that Robaidek et al. used is unknown.
    """

    name = "mawps"
    files = (_QUESTIONS,)
    folds = 5
    protocol = "five seeded folds"

    def read(self) -> list[Problem]:
        """Read every problem of the MAWPS file."""
        return read_questions(_QUESTIONS)


class MawpsSingle(Corpus):
    """The 1,987 problems of MAWPS that Jie et al. (2022) use, in their five folds."""

    name = "mawps_single"
    files = (_QUESTIONS, *_SINGLE_FOLDS)
    folds = 5
    protocol = "five published folds"

    def read(self) -> list[Problem]:
        """Read those problems of MAWPS that one of the five folds lists."""
        ids = {id for fold in range(self.folds) for id in _test_ids(fold)}
        return [problem for problem in read_questions(_QUESTIONS) if problem.id in ids]

    def split(self, fold: int) -> Split:
        """Test on the published fold number `fold`, from 0, and train on the rest."""
        return split_by_ids(self.problems, _test_ids(fold))


def _test_ids(fold: int) -> list[str]:
    records = json.loads(locate(_SINGLE_FOLDS[fold]).read_bytes())
    return [str(record["iIndex"]) for record in records]
