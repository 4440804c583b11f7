"""SVAMP (Patel et al. 2021): 1,000 test problems built to defeat shallow cues."""

import csv
import json
import re

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import Repository, locate
from mwpsolver.corpora.mawps import MawpsSingle
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.files.notations.masked_numbers import from_placeholders
from mwpsolver.problems.problem import Problem

_REPOSITORY = Repository("arkilpatel/SVAMP", "689d7ccac74b9983a2ac7cc3b264f441b99e7c53")
_PROBLEMS = _REPOSITORY.file(
    "svamp/SVAMP.json",
    "SVAMP.json",
    "5be77703a6d891ae476d7c082787ad361392aa02453b132516cdd5f4e7934e3e",
)
_TRAINING = _REPOSITORY.file(
    "svamp/mawps_asdiv_a_train.csv",
    "data/mawps-asdiv-a_svamp/train.csv",
    "c761cdc6390a67a285c6c346a2931f61bc8f47430eceaeb123cc3d0263efa821",
)
# The training set was published as tokens with spaces between them, and partly in lower case.
# These are the spaces that people do not write, as in `figs .`, `is n't`, `Al 's` and `$ 5`.
_SPACE_TO_CLOSE = re.compile(
    r" (?=[,;:?!%)]|\.(?!\d)|(?:n['’]t|['’](?: ?s|ve|re|ll|d|m))\b|''|['’] )"
    r"|(?<=[$(]) |(?<=``) |(?<=['’]) (?=s\b)"
)
_SENTENCE_START = re.compile(r"(?:^|(?<= [.?!] ))[a-z]")  # the `h` of `figs . how many`


class Svamp(Corpus):
    """SVAMP alone. All its problems are test problems."""

    name = "svamp"
    files = (_PROBLEMS,)
    protocol = "test only"

    def read(self) -> list[Problem]:
        """Read the problems, and join the body and the question of each into one text."""
        return [
            published_problem(
                record["ID"],
                f"{record['Body']} {record['Question']}",
                record["Equation"],
                record["Answer"],
            )
            for record in json.loads(locate(self.files[0]).read_bytes())
        ]

    def split(self, fold: int) -> Split:
        """Put every problem in the test part."""
        return Split([], [], self.problems)


class MawpsToSvamp(Corpus):
    """A data set that trains and validates on all of `mawps_single`, and tests on SVAMP."""

    name = "mawps_to_svamp"
    files = MawpsSingle.files + Svamp.files
    protocol = "trained on all of mawps_single, tested on all of SVAMP"

    def read(self) -> list[Problem]:
        """Read the problems of `mawps_single`, and then those of SVAMP."""
        return MawpsSingle().read() + Svamp().read()

    def split(self, fold: int) -> Split:
        """Test on SVAMP and train on the rest. `Folds` takes a validation part from training."""
        return split_by_ids(self.problems, [problem.id for problem in Svamp().problems])


class MawpsAsdivToSvamp(Corpus):
    """SVAMP's standard protocol, which trains on MAWPS and ASDiv-A and tests on SVAMP.

    The training problems come from the file that was published with SVAMP.
    """

    name = "mawps_asdiv_to_svamp"
    files = (_TRAINING, *Svamp.files)
    protocol = "trained on MAWPS and ASDiv-A as published with SVAMP, tested on all of SVAMP"

    def read(self) -> list[Problem]:
        """Read the published training problems with their numbers put back, and then SVAMP."""
        with locate(_TRAINING).open(encoding="utf-8", newline="") as file:
            rows = enumerate(csv.DictReader(file), start=1)
            return [_training_problem(number, record) for number, record in rows] + Svamp().read()

    def split(self, fold: int) -> Split:
        """Test on SVAMP and train on the rest. The validation part is empty."""
        return split_by_ids(self.problems, [problem.id for problem in Svamp().problems])


def _training_problem(number: int, record: dict[str, str]) -> Problem:
    """Make a problem from a row whose text has `number0`, `number1`, ... in place of numbers."""
    text, equation = from_placeholders(record["Question"], record["Numbers"], record["Equation"])
    return published_problem(f"train-{number}", detokenize(text), equation, record["Answer"])


def detokenize(text: str) -> str:
    """Join spaced tokens into text: `it 's $ 5 . how much ?` gives `It's $5. How much?`."""
    text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
    return re.sub("``|''", '"', _SPACE_TO_CLOSE.sub("", text))
