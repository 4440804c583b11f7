"""ELMo's bidirectional language model (Peters et al. 2018), frozen, from its official files."""

import json
from collections.abc import Sequence
from pathlib import Path

import h5py
import torch
from torch import Tensor, nn

from mwpsolver.support.errors import DataError

_SENTENCE_START, _SENTENCE_END, _WORD_START, _WORD_END, _PADDING = range(256, 261)


class BiLm:
    """A character CNN under two stacks of projected LSTMs. Each text starts from a zero state."""

    def __init__(self, options: Path, weights: Path) -> None:
        self.weights: dict[str, Tensor] = {}
        try:
            settings = json.loads(options.read_bytes())
            self.cnn, self.lstm = settings["char_cnn"], settings["lstm"]
            with h5py.File(weights, "r") as file:
                file.visititems(self._keep)
            self.layers, _, self.width = self([["try"]])[0].transpose(0, 1).shape
        except (OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
            raise DataError(f"{options} and {weights} are not an ELMo model: {error!r}") from error

    def _keep(self, name: str, item: h5py.Dataset | h5py.Group) -> None:
        if isinstance(item, h5py.Dataset):
            self.weights[name] = torch.tensor(item[...])

    def __call__(self, texts: Sequence[Sequence[str]]) -> list[Tensor]:
        """For each text [token, layer, 2 * projection]. Layer 0 is the CNN's output, twice."""
        tokens = [self._read_characters(self._characters(text)) for text in texts]
        forwards = self._stack(0, tokens)
        backwards = self._stack(1, [text.flip(0) for text in tokens])
        return [
            torch.cat([ahead[: len(text)], behind[: len(text)].flip(0)], dim=2)[1:-1]
            for text, ahead, behind in zip(tokens, forwards, backwards, strict=True)
        ]

    def _characters(self, text: Sequence[str]) -> Tensor:
        """-> [token + 2, character]"""
        room = self.cnn["max_characters_per_token"] - 2
        words = [
            [_SENTENCE_START],
            *(word.encode(errors="ignore")[:room] for word in text),
            [_SENTENCE_END],
        ]
        return torch.tensor(
            [[_WORD_START, *word, _WORD_END, *[_PADDING] * (room - len(word))] for word in words]
        )

    def _read_characters(self, characters: Tensor) -> Tensor:
        """[token, character] -> [token, projection]"""
        embedded = self.weights["char_embed"][characters].mT
        features = []
        for at in range(len(self.cnn["filters"])):
            filters = self.weights[f"CNN/W_cnn_{at}"][0].permute(2, 1, 0)
            responses = nn.functional.conv1d(embedded, filters, self.weights[f"CNN/b_cnn_{at}"])
            features.append(responses.amax(dim=2))
        activation = {"relu": torch.relu, "tanh": torch.tanh}[self.cnn["activation"]]
        state = activation(torch.cat(features, dim=1))
        for at in range(self.cnn["n_highway"]):
            gate = self._affine(state, f"CNN_high_{at}", "carry").sigmoid()
            state = torch.lerp(
                state, self._affine(state, f"CNN_high_{at}", "transform").relu(), gate
            )
        return self._affine(state, "CNN_proj", "proj")

    def _affine(self, inputs: Tensor, group: str, name: str) -> Tensor:
        return inputs @ self.weights[f"{group}/W_{name}"] + self.weights[f"{group}/b_{name}"]

    def _stack(self, direction: int, texts: list[Tensor]) -> Tensor:
        """-> [text, token, layer, projection]"""
        layers = [nn.utils.rnn.pad_sequence(texts, batch_first=True)]
        for at in range(self.lstm["n_layers"]):
            outputs = self._lstm(f"RNN_{direction}/RNN/MultiRNNCell/Cell{at}/LSTMCell", layers[-1])
            layers.append(
                outputs + layers[-1] if at and self.lstm["use_skip_connections"] else outputs
            )
        return torch.stack(layers, dim=2)

    def _lstm(self, cell_name: str, inputs: Tensor) -> Tensor:
        """[text, token, projection] -> the same"""
        weight, bias, projection = (
            self.weights[f"{cell_name}/{name}"] for name in ("W_0", "B", "W_P_0")
        )
        from_input, from_state = weight.chunk(2)
        cell_clip, state_clip = self.lstm["cell_clip"], self.lstm["proj_clip"]
        state, cell = torch.zeros_like(inputs[:, 0]), torch.zeros(())
        states = []
        for gates in (inputs @ from_input + bias).unbind(1):
            admit, update, forget, output = torch.addmm(gates, state, from_state).chunk(4, dim=1)
            cell = (forget + 1).sigmoid() * cell + admit.sigmoid() * update.tanh()
            cell = cell.clamp(-cell_clip, cell_clip)
            state = ((output.sigmoid() * cell.tanh()) @ projection).clamp(-state_clip, state_clip)
            states.append(state)
        return torch.stack(states, dim=1)
