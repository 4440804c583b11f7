"""The base class of all encoders."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn

from mwpsolver.nn.encoders.text import Text, TextBatch, TextInput
from mwpsolver.nn.padding import at_tokens
from mwpsolver.problems.problem import Problem


class Encoder(nn.Module, ABC):
    """A module that gives each token of a problem a state, for a decoder or a classifier to read.

    A subclass sets `size` and implements `forward`, which starts from `self.input(text)`:

        class GruEncoder(Encoder):
            def __init__(self, input: TextInput, size: int) -> None:
                super().__init__(input)
                self.size = size
                self.gru = nn.GRU(input.size, size, batch_first=True)

            def forward(self, text: TextBatch) -> Tensor:
                return self.gru(self.input(text))[0]

    To use it, assign it to `self.encoder` in the `build_layers` of a `Generator`.

    Args:
        input: The module that turns a batch into input vectors [problem, token, input.size].

    Attributes:
        size: The length of a token's state.
    """

    size: int

    def __init__(self, input: TextInput) -> None:
        super().__init__()
        self.input = input

    def featurize(self, problems: Sequence[Problem]) -> list[Text]:
        """Turn each problem into the arrays that `collate_texts` joins into a `TextBatch`."""
        return self.input.featurize(problems)

    @abstractmethod
    def forward(self, text: TextBatch) -> Tensor:
        """Encode a batch of texts into states [problem, token, size].

        Shorter texts are padded at the end, where `text.mask` is false. The states there may have
        any finite value, but padding must not change the state of a real token.
        """

    def states_at(self, text: TextBatch, tokens: Tensor) -> Tensor:
        """Encode a batch, and return only the states of some tokens [problem, chosen, size].

        Override this if it can be done faster than encoding every token.

        Args:
            text: The batch to encode.
            tokens: The index of each chosen token in its own text [problem, chosen].
        """
        return at_tokens(self(text), tokens)
