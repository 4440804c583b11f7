"""SingleEQ (Koncel-Kedziorski et al. 2015): 508 problems in the original five folds."""

import json
import re

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.problems.problem import Problem

QUESTIONS = "singleeq/questions.json"
ILP_ARCHIVE = "singleeq/ILP.out.tar.gz"
_LOGS = tuple(f"singleeq/alges_fold{fold}.txt" for fold in range(5))
# The folds are known only from the logs of ALGES, which miss this problem of the short fold.
_UNLOGGED = {2: ["507"]}


class SingleEq(Corpus):
    name = "singleeq"
    files = (QUESTIONS, ILP_ARCHIVE, *_LOGS)
    folds = 5
    protocol = "original five folds"

    def read(self) -> list[Problem]:
        return read_questions(QUESTIONS)

    def split(self, fold: int) -> Split:
        return split_by_ids(self.problems, [*alges_outcomes(fold), *_UNLOGGED.get(fold, [])])


def read_questions(file: str) -> list[Problem]:
    """Read a file in SingleEQ's fields, which MAWPS shares."""
    return [
        published_problem(
            it["iIndex"], it["sQuestion"], ";".join(it["lEquations"]), it["lSolutions"]
        )
        for it in json.loads(locate(file).read_bytes())
    ]


def alges_outcomes(fold: int) -> dict[str, bool]:
    """Whether ALGES solved each test problem of a fold, from its published log."""
    log = locate(_LOGS[fold]).read_text(encoding="utf-8", errors="replace")
    verdicts = re.findall(r"(\d+)\s*\n\s*(IN)?CORRECT", log)
    return {id: not wrong for id, wrong in verdicts}
