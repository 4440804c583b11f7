"""SingleEQ (Koncel-Kedziorski et al. 2015): 508 problems in the original five folds."""

import json
import re
from typing import Any

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import PublishedFile, Repository, locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.problems.problem import Problem

_REPOSITORY = Repository(
    "habibrahman94/TACL2015_Modified", "fb3d7f6f2dd5a2369322661887972ba2315194d0"
)
QUESTIONS = _REPOSITORY.file(
    "singleeq/questions.json",
    "questions.json",
    "d5d0fb752a3dcdadf581c8d3ec166f1eb31e8938c0ce2a805ecbf8474b90a2a7",
)
ILP_ARCHIVE = _REPOSITORY.file(
    "singleeq/ILP.out.tar.gz",
    "ILP.out.tar.gz",
    "2fed4c9f07b5d6c31f08cc7a94788088d361115a69d75892ebd28a7ddce08de3",
)
_LOG_CHECKSUMS = (
    "4f37c72df6f8e02d23f360d7719a03ef4c334b191a861b074b2883fa6b0331a0",
    "f10995d5e044b437e8110b7874491ff134fafaff3d32a1b3ace9221ce51200f2",
    "72252f23595422089fe4373b6568b1cc2832e06e6b3bdcd5c86cfcde0d4d82cf",
    "02a5ddb7de068d82674b44ee2c2f8b8f05ff4f6b7c89f5903ad30553ff471278",
    "826fea1a63efdd10178401133ab11a0b5020fecc1e1d7b62587ffa234a96d4f6",
)
_LOGS = tuple(
    _REPOSITORY.file(
        f"singleeq/alges_fold{fold}.txt", f"results%20%28Orginal%29/fold{fold}.txt", sha256
    )
    for fold, sha256 in enumerate(_LOG_CHECKSUMS)
)
# The folds are known only from the logs of ALGES, which miss this problem of the short fold.
_NOT_IN_LOGS = {2: ["507"]}


class SingleEq(Corpus):
    """SingleEQ, whose problems each have one equation, in the folds that ALGES was tested on.

    ALGES is the solver that Koncel-Kedziorski et al. published with the data set.
    """

    name = "singleeq"
    files = (QUESTIONS, ILP_ARCHIVE, *_LOGS)
    folds = 5
    protocol = "original five folds"

    def read(self) -> list[Problem]:
        """Read the 508 problems from the published `questions.json`."""
        return read_questions(QUESTIONS)

    def split(self, fold: int) -> Split:
        """Test on the problems of ALGES's fold number `fold`, from 0, and train on the rest."""
        return split_by_ids(self.problems, [*alges_outcomes(fold), *_NOT_IN_LOGS.get(fold, [])])


def read_questions(file: PublishedFile) -> list[Problem]:
    """Read a JSON list of records in SingleEQ's format from `file`."""
    return [problem_from_record(record) for record in json.loads(locate(file).read_bytes())]


def problem_from_record(record: dict[str, Any]) -> Problem:
    """Make a problem from a record in SingleEQ's format, which MAWPS and DRAW share."""
    equations = ";".join(record["lEquations"])
    return published_problem(record["iIndex"], record["sQuestion"], equations, record["lSolutions"])


def alges_outcomes(fold: int) -> dict[str, bool]:
    """Map the id of each test problem in ALGES's published log to whether ALGES solved it.

    There is a log for each `fold`, from 0 to 4. The log of fold 2 lacks one problem.
    """
    log = locate(_LOGS[fold]).read_text(encoding="utf-8", errors="replace")
    # A problem's id ends one line, and "CORRECT" or "INCORRECT" starts the next.
    verdicts = re.findall(r"(\d+)\s*\n\s*(IN)?CORRECT", log)
    return {id: not wrong for id, wrong in verdicts}
