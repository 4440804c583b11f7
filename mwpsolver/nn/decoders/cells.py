"""The cells of the sequence decoder."""

from mwpsolver.nn.decoders.sequence import ConvCell, LstmCell

__all__ = ["ConvCell", "LstmCell"]
