"""SVAMP (Patel et al. 2021): 1,000 test problems built to defeat shallow cues."""

import json

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.mawps import MawpsSingle
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.problems.problem import Problem


class Svamp(Corpus):
    name = "svamp"
    files = ("svamp/SVAMP.json",)
    protocol = "test only"

    def read(self) -> list[Problem]:
        return [
            published_problem(
                it["ID"], f"{it['Body']} {it['Question']}", it["Equation"], it["Answer"]
            )
            for it in json.loads(locate(self.files[0]).read_bytes())
        ]

    def split(self, fold: int) -> Split:
        return Split([], [], self.problems)


class MawpsToSvamp(Corpus):
    """All of `mawps_single` for training and validation, and SVAMP for the test."""

    name = "mawps_to_svamp"
    files = MawpsSingle.files + Svamp.files
    protocol = "trained on all of mawps_single, tested on all of SVAMP"

    def read(self) -> list[Problem]:
        return MawpsSingle().read() + Svamp().read()

    def split(self, fold: int) -> Split:
        return split_by_ids(self.problems, [problem.id for problem in Svamp().problems])
