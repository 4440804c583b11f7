"""Reading a text with gated convolutions."""

from torch import Tensor, nn

from mwpsolver.nn.encoders.base import Encoder
from mwpsolver.nn.encoders.text import TextBatch, TextInput
from mwpsolver.nn.layers import GatedConvolution, Positions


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
