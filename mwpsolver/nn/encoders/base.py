"""What every encoder provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn

from mwpsolver.nn.encoders.text import Text, TextBatch, TextInput
from mwpsolver.nn.padding import at_tokens
from mwpsolver.problems.problem import Problem


class Encoder(nn.Module, ABC):
    size: int

    def __init__(self, input: TextInput) -> None:
        super().__init__()
        self.input = input

    def featurize(self, problems: Sequence[Problem]) -> list[Text]:
        """The arrays that `collate_texts` makes a batch of."""
        return self.input.featurize(problems)

    @abstractmethod
    def forward(self, text: TextBatch) -> Tensor:
        """-> [problem, token, size]"""

    def states_at(self, text: TextBatch, tokens: Tensor) -> Tensor:
        """Only those at the tokens [problem, place], which may be cheaper than all."""
        return at_tokens(self(text), tokens)
