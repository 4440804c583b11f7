"""The decoders that a config can choose by name, as in `model.decoders=[sequence,gts]`."""

from collections.abc import Callable, Sequence

from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.base import Decoder
from mwpsolver.nn.decoders.deductive import Deductions, DeductiveDecoder
from mwpsolver.nn.decoders.goal_driven import GoalDrivenDecoder
from mwpsolver.nn.decoders.grammar import PrefixGrammar
from mwpsolver.nn.decoders.sequence import LstmCell, SequenceDecoder
from mwpsolver.nn.decoders.tracking import TrackingDecoder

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
    "tracking": TrackingDecoder,
}
"""For each name, a function that makes the decoder from training templates, size and dropout."""
