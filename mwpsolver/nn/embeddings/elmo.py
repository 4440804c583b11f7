"""Contextual embeddings from ELMo (Peters et al. 2018), read from its official files."""

import json
import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import h5py
import torch
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.languages.chinese import is_chinese
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.ranges import Size
from mwpsolver.support.storage import digest, file_digest

log = logging.getLogger(__name__)

# A character's id is a byte of UTF-8, or one of these.
_SENTENCE_START, _SENTENCE_END, _WORD_START, _WORD_END, _PADDING = range(256, 261)


class ElmoEmbeddings(ContextualEmbeddings):
    """A learned mix of the layers of ELMo's frozen language model.

    A checkpoint names the two files by absolute path and checksum, and does not hold them.

    Args:
        options: The path of an official options.json.
        weights: The path of the .hdf5 file that belongs to it.
        size: The length of the vector that the mix is projected to.
    """

    def __init__(self, options: str, weights: str, size: Size) -> None:
        super().__init__(size)
        self.files = [str(Path(name).expanduser().resolve()) for name in (options, weights)]

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Record the files' paths and checksum and the model's shape, and warn of Chinese text."""
        options, weights = map(Path, self.files)
        checksum, model = _checksum(options, weights), BiLm(options, weights)
        if 2 * sum(is_chinese(problem.text) for problem in train) > len(train):
            log.warning("The text is Chinese; the official ELMo models cover only English words.")
        return {
            "source": f"{weights.name}@{checksum[:12]}",
            "files": self.files,
            "checksum": checksum,
            "layers": list(range(model.layers)),
            "width": model.width,
        }

    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        """Run the language model, and return each problem's states [token, layer, width]."""
        options, weights = map(Path, self.tables["files"])
        model = _shared_model(options, weights, self.tables["checksum"], self.device)
        return model([problem.tokens for problem in problems])


@cache
def _shared_model(options: Path, weights: Path, checksum: str, device: torch.device) -> "BiLm":
    """Load the language model once for each device, for all the embeddings that use it there."""
    if _checksum(options, weights) != checksum:
        raise DataError(f"{options} or {weights} has changed since this model was trained")
    return BiLm(options, weights).to(device)


def _checksum(*files: Path) -> str:
    for file in files:
        if not file.is_file():
            raise DataError(f"no such ELMo file: {file}")
    return digest(*map(file_digest, files))


class BiLm:
    """ELMo's bidirectional language model: a character CNN under two stacks of projected LSTMs.

    Each text starts from a zero state, so its result does not depend on earlier texts.

    Args:
        options: An official options.json.
        weights: The .hdf5 file that belongs to it.

    Attributes:
        layers: How many layers it gives for each token.
        width: The length of a layer's vector, which is twice the size of an LSTM's projection.
    """

    def __init__(self, options: Path, weights: Path) -> None:
        self.weights: dict[str, Tensor] = {}
        try:
            settings = json.loads(options.read_bytes())
            self.cnn, self.lstm = settings["char_cnn"], settings["lstm"]
            with h5py.File(weights, "r") as file:
                file.visititems(self._read_weight)
            _, self.layers, self.width = self([["try"]])[0].shape
        except (OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
            raise DataError(f"{options} and {weights} are not an ELMo model: {error!r}") from error

    def _read_weight(self, name: str, item: h5py.Dataset | h5py.Group) -> None:
        if isinstance(item, h5py.Dataset):
            self.weights[name] = torch.tensor(item[...])

    def to(self, device: torch.device) -> "BiLm":
        """Move the weights to the device, and return this model."""
        self.weights = {name: weight.to(device) for name, weight in self.weights.items()}
        return self

    def __call__(self, texts: Sequence[Sequence[str]]) -> list[Tensor]:
        """Compute the states [token, layer, width] of each tokenized text.

        A layer is its forward and its backward state side by side. Layer 0 is the CNN's output,
        twice.
        """
        inputs = [self._character_cnn(self._character_ids(text)) for text in texts]
        forwards = self._lstm_stack(inputs, direction=0)
        backwards = self._lstm_stack([text.flip(0) for text in inputs], direction=1)
        return [  # less the padding, and the two tokens that start and end a sentence
            torch.cat([forward[: len(text)], backward[: len(text)].flip(0)], dim=2)[1:-1]
            for text, forward, backward in zip(inputs, forwards, backwards, strict=True)
        ]

    def _character_ids(self, text: Sequence[str]) -> Tensor:
        """Spell a text as ids [token + 2, character], between a start and an end token."""
        room = self.cnn["max_characters_per_token"] - 2
        spelled = [list(word.encode(errors="ignore")[:room]) for word in text]
        words = [[_SENTENCE_START], *spelled, [_SENTENCE_END]]
        ids = [[_WORD_START, *word, _WORD_END] + [_PADDING] * (room - len(word)) for word in words]
        return torch.tensor(ids, device=self.weights["char_embed"].device)

    def _character_cnn(self, characters: Tensor) -> Tensor:
        """Turn ids [token, character] into a vector for each token [token, projection]."""
        embedded = self.weights["char_embed"][characters].mT
        features = []
        for index in range(len(self.cnn["filters"])):
            filters = self.weights[f"CNN/W_cnn_{index}"][0].permute(2, 1, 0)
            responses = nn.functional.conv1d(embedded, filters, self.weights[f"CNN/b_cnn_{index}"])
            features.append(responses.amax(dim=2))
        activation = {"relu": torch.relu, "tanh": torch.tanh}[self.cnn["activation"]]
        state = activation(torch.cat(features, dim=1))
        for index in range(self.cnn["n_highway"]):
            gate = self._linear(state, f"CNN_high_{index}", "carry").sigmoid()
            transformed = self._linear(state, f"CNN_high_{index}", "transform").relu()
            state = torch.lerp(state, transformed, gate)
        return self._linear(state, "CNN_proj", "proj")

    def _linear(self, inputs: Tensor, group: str, name: str) -> Tensor:
        return inputs @ self.weights[f"{group}/W_{name}"] + self.weights[f"{group}/b_{name}"]

    def _lstm_stack(self, texts: list[Tensor], direction: int) -> Tensor:
        """Run one direction's LSTMs, and return all layers [text, token, layer, projection]."""
        layers = [nn.utils.rnn.pad_sequence(texts, batch_first=True)]
        for index in range(self.lstm["n_layers"]):
            group = f"RNN_{direction}/RNN/MultiRNNCell/Cell{index}/LSTMCell"
            outputs = self._lstm(layers[-1], group)
            is_residual = index > 0 and self.lstm["use_skip_connections"]
            layers.append(outputs + layers[-1] if is_residual else outputs)
        return torch.stack(layers, dim=2)

    def _lstm(self, inputs: Tensor, group: str) -> Tensor:
        """Run one LSTM over [text, token, projection]. Unlike `nn.LSTM`, it clips its states."""
        from_input, from_state = self.weights[f"{group}/W_0"].chunk(2)
        bias, projection = self.weights[f"{group}/B"], self.weights[f"{group}/W_P_0"]
        cell_clip, state_clip = self.lstm["cell_clip"], self.lstm["proj_clip"]
        state, cell = torch.zeros_like(inputs[:, 0]), inputs.new_zeros(())
        states = []
        for gates in (inputs @ from_input + bias).unbind(1):
            admit, update, forget, output = torch.addmm(gates, state, from_state).chunk(4, dim=1)
            # The files leave out TensorFlow's forget bias of 1.
            cell = (forget + 1).sigmoid() * cell + admit.sigmoid() * update.tanh()
            cell = cell.clamp(-cell_clip, cell_clip)
            state = ((output.sigmoid() * cell.tanh()) @ projection).clamp(-state_clip, state_clip)
            states.append(state)
        return torch.stack(states, dim=1)
