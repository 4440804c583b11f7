"""GSM8K (Cobbe et al. 2021): problems of two to eight steps, each with a worked answer."""

import json

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import PublishedFile, Repository, locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.files.notations.worked_answers import equation_from_steps
from mwpsolver.problems.problem import Problem

_REPOSITORY = Repository("openai/grade-school-math", "3101c7d5072418e28b9008a6636bde82a006892c")
_TRAIN = _REPOSITORY.file(
    "gsm8k/train.jsonl",
    "grade_school_math/data/train.jsonl",
    "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465",
)
_TEST = _REPOSITORY.file(
    "gsm8k/test.jsonl",
    "grade_school_math/data/test.jsonl",
    "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
)


class Gsm8k(Corpus):
    """GSM8K in its official split, with an equation composed from the steps of each worked answer.

    A problem whose steps do not lead to its answer has the answer and no equation.
    """

    name = "gsm8k"
    files = (_TRAIN, _TEST)
    protocol = "official split"

    def read(self) -> list[Problem]:
        """Read both files. An id names its file and line, as `train-1` and `test-1` do."""
        return _read_part(_TRAIN, "train") + _read_part(_TEST, "test")

    def split(self, fold: int) -> Split:
        """Return the official training and test parts. The validation part is empty."""
        test_ids = [problem.id for problem in self.problems if problem.id.startswith("test-")]
        return split_by_ids(self.problems, test_ids)


def _read_part(file: PublishedFile, part: str) -> list[Problem]:
    problems = []
    for line, record in enumerate(map(json.loads, locate(file).read_bytes().splitlines()), start=1):
        text, worked_answer = record["question"], record["answer"]
        equation = equation_from_steps(worked_answer, text)
        answer = worked_answer.rpartition("####")[2]
        problems.append(published_problem(f"{part}-{line}", text, equation, answer))
    return problems
