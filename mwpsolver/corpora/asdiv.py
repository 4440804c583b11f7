"""ASDiv (Miao et al. 2020; CC BY-NC 4.0): school problems, each with its type and grade."""

import re
from dataclasses import replace
from xml.etree import ElementTree

from mwpsolver.corpora.corpus import Corpus, published_problem
from mwpsolver.corpora.downloads import Repository, locate
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.files.notations.formulas import clean_formula
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import EquationError

_REPOSITORY = Repository("chaochun/nlu-asdiv-dataset", "883f90a9a65bf00304ba8f37423910fe743abc47")
_PROBLEMS = _REPOSITORY.file(
    "asdiv/ASDiv.xml",
    "dataset/ASDiv.xml",
    "ef8904068482919ac48c8eeaaf6df344b8a308ba66d048c2d4d87eab82dc4929",
)
_FOLD_CHECKSUMS = (
    "1e4e8c670e461e9d59beee13e64e28d7f92e3be8ba6766d3bbeb40818e03e8d6",
    "81bb372c89696d8d0a253d8ac73500208a801c35670112d682c2f2306ef35fd2",
    "56ffc96a9eead77224f782d7c4c84205c21079b3588b08e4a68d2deabf50febc",
    "68733651260332fa6ae89155aa5e15d20a4b11833023712d0a9b2a2d06551e54",
    "103d2091eab4ee825e55353af817af006ddd2fee4948b0ef7fa1df0f6a33723b",
)
_FOLDS = tuple(
    _REPOSITORY.file(f"asdiv/a_fold{fold}.txt", f"dataset/nfolds/asdiv-a/fold{fold}.txt", sha256)
    for fold, sha256 in enumerate(_FOLD_CHECKSUMS)
)
# Such as `9 (apples)` or `-(1/3)`. The other answers are names, times, ratios and lists.
_ONE_NUMBER = re.compile(r"(?P<sign>-?)\(?(?P<digits>[\d./]+)\)?\s*(?:\([^()]*\))?\s*")
_FUNCTION_BY_TYPE = {"Ceil-Division": "ceil", "Floor-Division": "floor", "Surplus": "mod"}
_MISSPELT_TYPES = {"Substraction": "Subtraction"}


class Asdiv(Corpus):
    """The 2,093 problems of ASDiv whose answer is one number. All are test problems."""

    name = "asdiv"
    files = (_PROBLEMS,)
    protocol = "test only"

    def read(self) -> list[Problem]:
        """Read the XML file, and leave out the problems whose answer is not one number."""
        elements = ElementTree.parse(locate(_PROBLEMS)).iter("Problem")
        return [problem for problem in map(_read_problem, elements) if problem]

    def split(self, fold: int) -> Split:
        """Put every problem in the test part."""
        return Split([], [], self.problems)


class AsdivA(Corpus):
    """ASDiv-A, the 1,218 arithmetic problems of ASDiv, in their five published folds."""

    name = "asdiv_a"
    files = (_PROBLEMS, *_FOLDS)
    folds = 5
    protocol = "five published folds"

    def read(self) -> list[Problem]:
        """Read those problems of ASDiv that one of the five folds lists."""
        ids = {id for fold in range(self.folds) for id in _test_ids(fold)}
        return [problem for problem in Asdiv().read() if problem.id in ids]

    def split(self, fold: int) -> Split:
        """Test on the published fold number `fold`, from 0, and train on the rest."""
        return split_by_ids(self.problems, _test_ids(fold))


def _test_ids(fold: int) -> list[str]:
    return locate(_FOLDS[fold]).read_text().split()


def _read_problem(element: ElementTree.Element) -> Problem | None:
    """Read one `<Problem>` element, or return None if its answer is not one number."""
    fields = {child.tag: (child.text or "").strip() for child in element}
    number = _ONE_NUMBER.fullmatch(fields["Answer"])
    if not number:
        return None
    text = f"{fields['Body']} {fields['Question']}"
    answer = number["sign"] + number["digits"]
    kind = _MISSPELT_TYPES.get(fields["Solution-Type"], fields["Solution-Type"])
    id, tags = element.attrib["ID"], {"type": kind, "grade": element.attrib["Grade"]}
    try:
        rounding = _FUNCTION_BY_TYPE.get(kind)
        equation = clean_formula(fields["Formula"], parse_answer(answer), text, rounding)
    except EquationError as error:
        return replace(published_problem(id, text, None, answer, tags), equation_error=str(error))
    return published_problem(id, text, equation, answer, tags)
