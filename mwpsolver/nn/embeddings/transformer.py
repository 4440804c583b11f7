"""Contextual embeddings from a frozen Hugging Face encoder, such as RoBERTa."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import torch
from torch import Tensor, nn

from mwpsolver.nn.embeddings import hub, hub_checks, hub_files, int8
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.nn.embeddings.final_norm import find_final_norm
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import Size
from mwpsolver.support.storage import digest

log = logging.getLogger(__name__)

_SURVEYED_PROBLEMS = 200
_MAX_BATCH_PIECES = 512
_MAX_PADDING = 24  # one more call of the encoder takes as long as so many word pieces
_Mode = Literal["cached", "new text", "int8"]


class TransformerEmbeddings(ContextualEmbeddings):
    """A learned mix of some layers of a frozen Hugging Face encoder.

    In each layer, a token's vector is the mean over its word pieces.

    Args:
        name: A model of the Hugging Face Hub, or a local folder.
        revision: A branch, tag or commit of that model. The checkpoint records the commit.
        layers: The layers to mix. Layer 0 is the encoder's own embeddings.
        size: The length of the vector that the mix is projected to.
        average: Whether to mix the layers equally before they are cached, which takes the memory
            of one layer.
    """

    def __init__(
        self, name: str, revision: str, layers: list[int], size: Size, average: bool = False
    ) -> None:
        super().__init__(size)
        self.name, self.revision, self.layers, self.average = name, revision, list(layers), average

    def check(self, problem: Problem) -> None:
        """Raise `ProblemError` if the text has more word pieces than the encoder takes."""
        self._tokenizer().checked_lengths([problem])

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Pin and check the encoder, and warn if its vocabulary does not fit the training text."""
        revision, cpu = hub_files.pin(self.name, self.revision), torch.device("cpu")
        tokenizer = hub.shared_tokenizer(self.name, revision)
        hub_checks.check_vocabulary(self.name, tokenizer.backend, tokenizer.rows)
        encoder = _shared_encoder(self.name, revision, tuple(self.layers), None, "cached", cpu)
        hub_checks.check_is_finite(self.name, encoder)
        _warn_of_low_coverage(tokenizer, train[:_SURVEYED_PROBLEMS])
        tables = {
            "source": f"{self.name}@{revision[:12]}",
            "revision": revision,
            "layers": [self.layers] if self.average else self.layers,
            "width": encoder.config.hidden_size,
        }
        is_cut_short = max(self.layers) < tokenizer.config.num_hidden_layers
        if is_cut_short and (norm := find_final_norm(encoder, tokenizer.sample())):
            tables["skipped_norm"] = norm  # it was trained for the last layer alone
        return tables

    def cache_key(self) -> str:
        """Identify the features by the tables and, for a local folder, by its present files.

        The checksum in the tables ignores the files' names, so renaming one may not change it.
        """
        files = hub_files.folder_checksums(self.name)
        return digest(self.tables, files) if files else super().cache_key()

    def use_int8(self) -> bool:
        """Switch to a copy of the encoder in 8-bit integers, bypass the cache, and return True."""
        int8.require_cpu(self.device)
        self.is_for_new_text = self.is_int8 = True
        self._encoder()  # convert it at once, so that a refusal comes before any output
        return True

    def _tokenizer(self) -> hub.PieceTokenizer:
        """Return the tokenizer of the pinned revision, or before `build` of the configured one."""
        return hub.shared_tokenizer(self.name, self.tables.get("revision", self.revision))

    def _encoder(self) -> Any:
        """Return the frozen encoder for this module's present device and mode."""
        mode = "int8" if self.is_int8 else "new text" if self.is_for_new_text else "cached"
        revision, norm = self.tables["revision"], self.tables.get("skipped_norm")
        return _shared_encoder(self.name, revision, tuple(self.layers), norm, mode, self.device)

    def batches_of(self, problems: Sequence[Problem]) -> list[list[int]]:
        """Group the problems into the encoder's batches by length, and return their indices.

        With `is_for_new_text`, length counts word pieces, and a batch ends when it is full or when
        more padding would take longer than another call of the encoder.
        """
        if not self.is_for_new_text:
            return super().batches_of(problems)
        lengths = self._tokenizer().checked_lengths(problems)
        batches: list[list[int]] = [[]]
        for index in sorted(range(len(problems)), key=lengths.__getitem__):
            padded = lengths[index] * len(batches[-1])
            padding = padded - sum(lengths[member] for member in batches[-1])
            if padding > _MAX_PADDING or padded > _MAX_BATCH_PIECES:
                batches.append([])
            batches[-1].append(index)
        return batches

    @torch.no_grad()
    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        """Run the encoder, and return each problem's chosen layers [token, layer, width]."""
        encoder = self._encoder()
        inputs, overlaps = self._tokenizer().encode(problems)
        hidden = encoder(**inputs.to(self.device), output_hidden_states=True).hidden_states
        pieces = torch.stack([hidden[layer] for layer in self.layers], dim=2)
        if self.average:
            pieces = nn.functional.layer_norm(pieces, pieces.shape[3:]).mean(dim=2, keepdim=True)
        return list(map(_mean_over_pieces, pieces, overlaps))


def _mean_over_pieces(pieces: Tensor, overlaps: Tensor) -> Tensor:
    """Pool [piece, layer, width] into [token, layer, width], by a mask [token, piece]."""
    weights = overlaps.to(pieces.device, torch.float32)
    return torch.tensordot(weights / weights.sum(dim=1, keepdim=True).clamp(min=1), pieces, 1)


@cache
def _shared_encoder(
    name: str,
    revision: str,
    layers: tuple[int, ...],
    skipped_norm: str | None,
    mode: _Mode,
    device: torch.device,
) -> Any:
    """Load a frozen encoder once for each mode and device, for all the embeddings that use it.

    It is never moved afterwards, so models on different devices do not disturb each other.
    """
    encoder = hub.load_encoder(name, revision, layers, skipped_norm)
    has_avx512 = torch.backends.cpu.get_cpu_capability() == "AVX512"
    if mode == "int8":
        int8.require_cpu(device)
        int8.quantize_transformer(encoder, hub.shared_tokenizer(name, revision))
    elif device.type == "cpu" and (mode == "cached" or has_avx512):
        _multiply_with_onednn(encoder)
    return encoder.to(device)


def _multiply_with_onednn(encoder: nn.Module) -> None:
    """Make the linear layers use oneDNN, if torch has it.

    On AMD with AVX-512 that is twice as fast as the default, and with AVX2 alone slower. Features
    for the cache always use it, so that they round like those that are there already.
    """
    for layer in encoder.modules() if torch.backends.mkldnn.is_available() else ():
        if type(layer) is nn.Linear and layer.bias is not None:
            layer.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous().to_mkldnn())
            layer.register_forward_hook(lambda _, __, output: output.to_dense())


def _warn_of_low_coverage(tokenizer: hub.PieceTokenizer, problems: Sequence[Problem]) -> None:
    """Log a warning if the tokenizer's vocabulary cannot spell over half of the words."""
    words = [word for problem in problems for word in problem.words() if word.isalpha()]
    pieces = tokenizer.backend(words or [""], add_special_tokens=False)["input_ids"]
    # A character that the vocabulary lacks comes back as unknown, or split into its bytes.
    unknown = sum(
        tokenizer.backend.unk_token_id in ids or len(ids) > len(word)
        for word, ids in zip(words, pieces, strict=False)
    )
    if unknown > len(words) / 2:
        log.warning(
            "%s covers only %.0f%% of the words in the training text. Is it for another "
            "language? Set embeddings.name to an encoder for this one.",
            tokenizer.name,
            100 * (1 - unknown / len(words)),
        )
