"""MAWPS (Koncel-Kedziorski et al. 2016), whole and as the subset that later work reports on."""

import json

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.singleeq import read_questions
from mwpsolver.corpora.splits import Split, partition, seeded_fold, split_by_ids
from mwpsolver.problems.problem import Problem

_SOURCE = "mawps/mawps_source.json"
_SINGLE_FOLDS = tuple(f"mawps/single_test_{fold}.json" for fold in range(5))


class Mawps(Corpus):
    """All 2,373 problems. The split of Robaidek et al. cannot be recovered."""

    name = "mawps"
    files = (_SOURCE,)
    folds = 5
    protocol = "five seeded folds"

    def read(self) -> list[Problem]:
        return read_questions(_SOURCE)

    def split(self, fold: int) -> Split:
        return seeded_fold(self.problems, fold, self.folds)


class MawpsSingle(Corpus):
    """The 1,987 problems in the folds of Jie et al. (2022)."""

    name = "mawps_single"
    files = (_SOURCE, *_SINGLE_FOLDS)
    folds = 5
    protocol = "five published folds"

    def read(self) -> list[Problem]:
        ids = {id for fold in range(self.folds) for id in _test_ids(fold)}
        return partition(read_questions(_SOURCE), ids)[1]

    def split(self, fold: int) -> Split:
        return split_by_ids(self.problems, _test_ids(fold))


def _test_ids(fold: int) -> list[str]:
    return [str(it["iIndex"]) for it in json.loads(locate(_SINGLE_FOLDS[fold]).read_bytes())]
