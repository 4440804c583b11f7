"""Contextual embeddings from a frozen Hugging Face encoder."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn

from mwpsolver.nn.embeddings import hub
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.nn.embeddings.int8 import SAMPLE_TEXT, quantize
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError, ProblemError

log = logging.getLogger(__name__)

_SURVEYED_PROBLEMS = 200
_PIECES_AT_ONCE = 512
_PIECES_PER_CALL = 24  # what one more batch costs, in the time of so many word pieces
_Arithmetic = Literal["cached", "plain", "int8"]


class TransformerEmbeddings(ContextualEmbeddings):
    """A token's vector is the mean of its word pieces. Layer 0 is the encoder's own embeddings.

    With `average` the layers are mixed equally before they are cached, which takes the memory of
    one layer.
    """

    def __init__(
        self, name: str, revision: str, layers: Sequence[int], size: int, average: bool = False
    ) -> None:
        super().__init__(size)
        self.name, self.revision, self.layers, self.average = name, revision, list(layers), average
        self.tables: Tables = {}

    def check(self, problem: Problem) -> None:
        check_length(self.name, self.tables.get("revision", self.revision), problem)

    def survey(self, train: Sequence[Problem]) -> Tables:
        revision = hub.pin(self.name, self.revision)
        tokenizer, encoder = _frozen_encoder(
            self.name, revision, tuple(self.layers), None, "cached"
        )
        words = [
            word
            for problem in train[:_SURVEYED_PROBLEMS]
            for word in problem.words()
            if word.isalpha()
        ]
        # A character that the vocabulary lacks comes back as unknown, or split into its bytes.
        pieces = tokenizer(words or [""], add_special_tokens=False)["input_ids"]
        lost = sum(
            tokenizer.unk_token_id in ids or len(ids) > len(word)
            for word, ids in zip(words, pieces, strict=False)
        )
        if lost > len(words) / 2:
            log.warning(
                "%s covers only %.0f%% of the words in the training text. Is it for another "
                "language? Set embeddings.name to an encoder for this one.",
                self.name,
                100 * (1 - lost / len(words)),
            )
        tables = {
            "source": f"{self.name}@{revision[:12]}",
            "revision": revision,
            "layers": [self.layers] if self.average else self.layers,
            "width": encoder.config.hidden_size,
        }
        depth = _tokenizer_and_config(self.name, revision)[1].num_hidden_layers
        if max(self.layers) < depth and (norm := _final_norm(tokenizer, encoder)):
            tables["skipped_norm"] = norm  # it was trained for the last layer alone
        return tables

    def use_int8(self) -> bool:
        self.is_for_new_text = self.is_int8 = True
        self._encoder()  # now, so that a refusal comes before any output
        return True

    def _encoder(self) -> tuple[Any, Any]:
        arithmetic = "int8" if self.is_int8 else "plain" if self.is_for_new_text else "cached"
        pinned = self.name, self.tables["revision"], tuple(self.layers)
        return _frozen_encoder(*pinned, self.tables.get("skipped_norm"), arithmetic)

    def batches_of(self, problems: Sequence[Problem]) -> list[list[int]]:
        """For new text by word pieces, and cut wherever padding would cost more than a call."""
        if not self.is_for_new_text:
            return super().batches_of(problems)
        tokenizer, encoder = self._encoder()
        lengths = list(map(len, tokenizer(list(map(_statement, problems)))["input_ids"]))
        _check_pieces(max(lengths), tokenizer, encoder.config, self.name)
        batches: list[list[int]] = [[]]
        for at in sorted(range(len(problems)), key=lengths.__getitem__):
            padded = lengths[at] * len(batches[-1])
            padding = padded - sum(lengths[other] for other in batches[-1])
            if padding > _PIECES_PER_CALL or padded > _PIECES_AT_ONCE:
                batches.append([])
            batches[-1].append(at)
        return batches

    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        tokenizer, encoder = self._encoder()
        batch, offsets = word_pieces(tokenizer, encoder, problems, self.name)
        with torch.no_grad():
            hidden = encoder(**batch, output_hidden_states=True).hidden_states
        pieces = torch.stack([hidden[layer] for layer in self.layers], dim=2)
        if self.average:
            pieces = nn.functional.layer_norm(pieces, pieces.shape[3:]).mean(dim=2, keepdim=True)
        return list(map(_pool, problems, pieces, offsets))


def word_pieces(
    tokenizer: Any, encoder: Any, problems: Sequence[Problem], name: str
) -> tuple[Any, Tensor]:
    """The encoder's inputs, and each piece's range of characters [problem, piece, 2]."""
    texts = list(map(_statement, problems))
    batch = tokenizer(texts, padding=True, return_offsets_mapping=True, return_tensors="pt")
    offsets = batch.pop("offset_mapping")
    _check_pieces(offsets.shape[1], tokenizer, encoder.config, name)
    return batch, offsets


def check_length(name: str, revision: str, problem: Problem) -> None:
    tokenizer, config = _tokenizer_and_config(name, revision)
    _check_pieces(len(tokenizer(_statement(problem))["input_ids"]), tokenizer, config, name)


def _statement(problem: Problem) -> str:
    """The text without a label such as "1.", which is no token."""
    return problem.quote(range(len(problem.tokens)))


def _most_pieces(tokenizer: Any, config: Any) -> int:
    positions = getattr(config, "max_position_embeddings", 0)  # T5's are relative
    return (
        min(tokenizer.model_max_length, positions) if positions > 0 else tokenizer.model_max_length
    )


def _check_pieces(count: int, tokenizer: Any, config: Any, name: str) -> None:
    if count > (most := _most_pieces(tokenizer, config)):
        raise ProblemError(f"the text is too long for {name}: over {most} word pieces")


def overlaps(problem: Problem, offsets: Tensor) -> Tensor:
    """Character ranges [piece, 2] -> [token, piece]"""
    spans = torch.tensor(problem.spans())
    starts, ends = (spans - spans[0, 0]).T[..., None]
    return (offsets[:, 0] < ends) & (offsets[:, 1] > starts)


def _pool(problem: Problem, pieces: Tensor, offsets: Tensor) -> Tensor:
    """[piece, layer, width] -> [token, layer, width]"""
    inside = overlaps(problem, offsets).float()
    return torch.tensordot(inside / inside.sum(dim=1, keepdim=True).clamp(min=1), pieces, 1)


@cache
def _frozen_encoder(
    name: str,
    revision: str,
    layers: tuple[int, ...],
    skipped_norm: str | None,
    arithmetic: _Arithmetic,
) -> tuple[Any, Any]:
    tokenizer, encoder = load_encoder(name, revision, layers, skipped_norm)
    if arithmetic == "int8":
        to_int8(tokenizer, encoder)
    elif arithmetic == "cached" or torch.backends.cpu.get_cpu_capability() == "AVX512":
        _multiply_with_onednn(encoder)
    return tokenizer, encoder


def to_int8(tokenizer: Any, encoder: Any) -> None:
    most = _most_pieces(tokenizer, encoder.config)
    sample = tokenizer(SAMPLE_TEXT, truncation=True, max_length=min(most, 512), return_tensors="pt")
    quantize(encoder, lambda: encoder(**sample))


def _multiply_with_onednn(encoder: Any) -> None:
    """On AMD with AVX-512 it is twice as fast as the default, and with AVX2 alone slower."""
    for layer in encoder.modules() if torch.backends.mkldnn.is_available() else ():
        if type(layer) is torch.nn.Linear and layer.bias is not None:
            layer.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous().to_mkldnn())
            layer.register_forward_hook(lambda _, __, output: output.to_dense())


def load_encoder(
    name: str, revision: str, layers: tuple[int, ...], skipped_norm: str | None
) -> tuple[Any, Any]:
    """The tokenizer, and the encoder as far as its last layer in use."""
    if Path(name).is_dir() and hub.pin(name, revision) != revision:
        raise DataError(f"the encoder in {name} has changed since this model was trained")
    tokenizer, config = _tokenizer_and_config.__wrapped__(name, revision)  # its own, to cut short
    depth = config.num_hidden_layers
    if not layers or not all(0 <= layer <= depth for layer in layers):
        raise ConfigError(f"embeddings.layers must be from 0 to {depth} for {name}")
    config.num_hidden_layers = max(1, *layers)
    config.use_cache = False
    with torch.random.fork_rng(devices=[]):
        encoder = hub.load("AutoModel", name, revision, config=config, use_safetensors=True)
    if hasattr(encoder, "encoder") and hasattr(encoder, "decoder"):  # as in T5
        encoder = encoder.encoder
    if skipped_norm:
        encoder.set_submodule(skipped_norm, nn.Identity())
    return tokenizer, encoder.float().eval()


def _final_norm(tokenizer: Any, encoder: Any) -> str | None:
    """The name of a norm that follows the last layer, as in ModernBERT, GPT-2 and T5.

    Each architecture has its own name for it, so it is known by giving the encoder's output.
    """
    outputs: dict[nn.Module, Tensor] = {}
    norms = {
        name: module
        for name, module in encoder.named_modules()
        if "Norm" in type(module).__name__ and _stands_beside_layers(encoder, name)
    }
    if not norms:
        return None
    with ExitStack() as hooks, torch.no_grad():
        for norm in norms.values():
            hooks.enter_context(
                norm.register_forward_hook(lambda norm, _, output: outputs.update({norm: output}))
            )
        last = encoder(**tokenizer("1 + 2", return_tensors="pt")).last_hidden_state
    return next(
        (name for name, norm in norms.items() if norm in outputs and outputs[norm].equal(last)),
        None,
    )


def _stands_beside_layers(encoder: Any, name: str) -> bool:
    around = encoder.get_submodule(name.rpartition(".")[0]).modules()
    is_in_layer = any(map(str.isdigit, name.split(".")))
    return not is_in_layer and any(isinstance(module, nn.ModuleList) for module in around)


@cache
def _tokenizer_and_config(name: str, revision: str) -> tuple[Any, Any]:
    tokenizer = hub.load("AutoTokenizer", name, revision, padding_side="right")
    if tokenizer.pad_token is None:  # as in GPT-2; padding is masked, so any piece will do
        tokenizer.pad_token = tokenizer.convert_ids_to_tokens(0)
    return tokenizer, hub.load("AutoConfig", name, revision)
