"""The decoders that can stand alone or propose, by name."""

from collections.abc import Callable, Sequence

from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.base import Decoder
from mwpsolver.nn.decoders.cells import LstmCell
from mwpsolver.nn.decoders.deductions import Deductions
from mwpsolver.nn.decoders.deductive import DeductiveDecoder
from mwpsolver.nn.decoders.goal_driven import GoalDrivenDecoder
from mwpsolver.nn.decoders.grammar import PrefixGrammar
from mwpsolver.nn.decoders.sequence import SequenceDecoder

DECODERS: dict[str, Callable[[Sequence[Node], int, float], Decoder]] = {
    "sequence": lambda templates, size, dropout: SequenceDecoder(
        PrefixGrammar(templates), LstmCell(size), size, dropout, point_at_numbers=True
    ),
    "gts": lambda templates, size, dropout: GoalDrivenDecoder(
        PrefixGrammar(templates), size, dropout
    ),
    "deductive": lambda templates, size, dropout: DeductiveDecoder(
        Deductions(templates), size, dropout
    ),
}
"""Each is made from the training templates, its size and its dropout."""
