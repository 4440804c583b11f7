"""The public classes for building a model or a data set of your own. See docs/extending.md."""

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.corpus import published_problem as labelled_problem
from mwpsolver.corpora.splits import Split
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.classifiers import Classifier
from mwpsolver.models.generators import Generator
from mwpsolver.models.propose_rank import ProposeRank
from mwpsolver.models.ranker import Ranker
from mwpsolver.models.solver import Solver
from mwpsolver.nn.decoders.base import Decoder
from mwpsolver.nn.encoders import Encoder, LstmEncoder
from mwpsolver.nn.text_input import TextBatch, TextInput
from mwpsolver.nn.trees.cells import TreeCell
from mwpsolver.problems.problem import Problem

__all__ = [
    "Classifier",
    "Corpus",
    "Decoder",
    "Encoder",
    "Generator",
    "Guess",
    "LstmEncoder",
    "Problem",
    "ProposeRank",
    "Ranker",
    "Solver",
    "Split",
    "TextBatch",
    "TextInput",
    "TreeCell",
    "labelled_problem",
    "parse_template",
]


def parse_template(text: str) -> Node:
    """Parse a template such as `#0-#1` or `x+#1=#0`, where `#0` is a problem's first number."""
    return parse(text, template=True)
