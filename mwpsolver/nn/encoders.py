"""Encoders, which give each token of a text a state: their base class, a BiLSTM and a CNN."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from mwpsolver.nn.layers import Dropout, GatedConvolution, LuongAttention, Positions
from mwpsolver.nn.padding import at_tokens
from mwpsolver.nn.text_input import IN_QUESTION, Text, TextBatch, TextInput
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


class BiLstm(nn.Module):
    """A bidirectional LSTM that padding does not affect.

    Packed sequences do the same, but on a CPU they miss the fused oneDNN kernel.

    Args:
        input_size: The length of an input vector.
        size: The length of a state, half from each direction. An odd one is rounded down.
        forget_bias: What is added to the initial bias of the forget gates.
    """

    def __init__(self, input_size: int, size: int, forget_bias: float = 0.0) -> None:
        super().__init__()
        self.forwards = nn.LSTM(input_size, size // 2, batch_first=True)
        self.backwards = nn.LSTM(input_size, size // 2, batch_first=True)
        self.size = size // 2 * 2
        for lstm in (self.forwards, self.backwards):
            _, forget_gate, _, _ = lstm.get_parameter("bias_hh_l0").data.chunk(4)
            forget_gate.add_(forget_bias)

    def forward(self, inputs: Tensor, text: TextBatch) -> Tensor:
        """Turn a text's inputs [problem, token, input_size] into states [problem, token, size]."""
        backwards = self.backwards(_reverse(inputs, text))[0]
        return torch.cat([self.forwards(inputs)[0], _reverse(backwards, text)], dim=2)

    def states_at(self, inputs: Tensor, text: TextBatch, tokens: Tensor) -> Tensor:
        """Compute only the states of some tokens [problem, chosen, size].

        Each direction stops at the last of them that it meets, which saves a third of the steps.

        Args:
            inputs: A vector for each token [problem, token, input_size].
            text: The batch that they are for, which tells where each text ends.
            tokens: The index of each chosen token in its own text [problem, chosen].
        """
        from_end = text.mask.sum(dim=1, keepdim=True) - 1 - tokens
        forwards = self.forwards(inputs[:, : int(tokens.max()) + 1])[0]
        backwards = self.backwards(_reverse(inputs, text)[:, : int(from_end.max()) + 1])[0]
        return torch.cat([at_tokens(forwards, tokens), at_tokens(backwards, from_end)], dim=2)


class LstmEncoder(Encoder):
    """An encoder of bidirectional LSTMs, with a residual connection around all but the first.

    Args:
        input: The module that turns a batch into input vectors.
        size: The length of a token's state, half from each direction. An odd one is rounded down.
        layers: The number of bidirectional LSTMs.
        dropout: The dropout probability between the layers, and before the attention.
        forget_bias: What is added to the initial bias of the first layer's forget gates.
        attend_to_question: Whether to add an embedding of `TextBatch.cues` to the inputs, and to
            let every token attend to the question after the last layer.
    """

    def __init__(
        self,
        input: TextInput,
        size: int,
        layers: int = 1,
        dropout: float = 0.0,
        forget_bias: float = 0.0,
        attend_to_question: bool = False,
    ) -> None:
        super().__init__(input)
        self.first = BiLstm(input.size, size, forget_bias)
        self.size = self.first.size
        self.further = nn.ModuleList(BiLstm(self.size, size) for _ in range(layers - 1))
        self.dropout = Dropout(dropout)
        self.attention = LuongAttention(self.size) if attend_to_question else None
        if attend_to_question:
            self.cues = nn.Embedding(4, input.size)
            nn.init.normal_(self.cues.weight, std=0.2)

    def forward(self, text: TextBatch) -> Tensor:
        inputs = self.input(text)
        if self.attention:
            inputs = inputs + self.cues(text.cues)
        states = self.first(inputs, text)
        for layer in self.further:
            states = states + layer(self.dropout(states), text)
        if self.attention:
            dropped = self.dropout(states)
            states = states + self.attention(dropped, dropped, text.cues >= IN_QUESTION)
        return states

    def states_at(self, text: TextBatch, tokens: Tensor) -> Tensor:
        """Return some tokens' states. A single layer without attention skips needless steps."""
        if self.further or self.attention:
            return super().states_at(text, tokens)
        return self.first.states_at(self.input(text), text, tokens)


def _reverse(states: Tensor, text: TextBatch) -> Tensor:
    """Reverse each text's states [problem, token, size], and leave its padding at the end."""
    return states.flatten(0, 1).index_select(0, text.reversal).view(states.shape)


class ConvEncoder(Encoder):
    """The encoder of Gehring et al. (2017): position embeddings under gated convolutions.

    Args:
        input: The module that turns a batch into input vectors.
        size: The length of a token's state.
        layers: The number of convolutions.
        width: How many neighbouring tokens a filter sees.
        dropout: The dropout probability before each convolution.
    """

    def __init__(
        self, input: TextInput, size: int, layers: int, width: int, dropout: float
    ) -> None:
        super().__init__(input)
        self.size = size
        self.project = nn.Linear(input.size, size)
        self.positions = Positions(size)
        self.layers = nn.ModuleList(GatedConvolution(size, width, dropout) for _ in range(layers))
        self.padding = (0, 0, (width - 1) // 2, width // 2)  # tokens before and after a text

    def forward(self, text: TextBatch) -> Tensor:
        states = self.positions.add_to(self.project(self.input(text)))
        for layer in self.layers:
            states = layer(nn.functional.pad(states * text.mask[..., None], self.padding), states)
        return states
