"""Contextual embeddings from a frozen Hugging Face encoder."""

import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.errors import ConfigError, DataError, ProblemError
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.storage import digest, file_digest

log = logging.getLogger(__name__)

_SURVEYED_PROBLEMS = 200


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

    def check(self, problem: Problem) -> None:
        check_length(self.name, self.revision, problem)

    def survey(self, train: Sequence[Problem]) -> Tables:
        revision = _pin(self.name, self.revision)
        tokenizer, encoder = _frozen_encoder(self.name, revision, tuple(self.layers))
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
        return {
            "source": f"{self.name}@{revision[:12]}",
            "revision": revision,
            "layers": [self.layers] if self.average else self.layers,
            "width": encoder.config.hidden_size,
        }

    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        tokenizer, encoder = _frozen_encoder(self.name, self.tables["revision"], tuple(self.layers))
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


def _check_pieces(count: int, tokenizer: Any, config: Any, name: str) -> None:
    if count > (most := min(tokenizer.model_max_length, config.max_position_embeddings)):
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


def _transformers() -> Any:
    import transformers  # takes seconds, which only these embeddings should cost

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _pin(name: str, revision: str) -> str:
    """A hub model's commit, or a checksum of a local folder."""
    if Path(name).is_dir():
        return digest(
            *(file_digest(file) for file in sorted(Path(name).iterdir()) if file.is_file())
        )
    try:
        return Path(
            _transformers().utils.cached_file(name, "config.json", revision=revision)
        ).parent.name
    except OSError as error:
        raise _unavailable(name) from error


@cache
def _frozen_encoder(name: str, revision: str, layers: tuple[int, ...]) -> tuple[Any, Any]:
    tokenizer, encoder = load_encoder(name, revision, layers)
    # Given such a tensor, a layer multiplies with oneDNN: on AMD, twice as fast as the default.
    for layer in encoder.modules() if torch.backends.mkldnn.is_available() else ():
        if type(layer) is torch.nn.Linear and layer.bias is not None:
            layer.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous().to_mkldnn())
            layer.register_forward_hook(lambda _, __, output: output.to_dense())
    return tokenizer, encoder


def load_encoder(name: str, revision: str, layers: tuple[int, ...]) -> tuple[Any, Any]:
    """The tokenizer, and the encoder as far as its last layer in use."""
    if Path(name).is_dir() and _pin(name, revision) != revision:
        raise DataError(f"the encoder in {name} has changed since this model was trained")
    tokenizer, config = _tokenizer_and_config.__wrapped__(name, revision)  # its own, to cut short
    depth = config.num_hidden_layers
    if not layers or not all(0 <= layer <= depth for layer in layers):
        raise ConfigError(f"embeddings.layers must be from 0 to {depth} for {name}")
    config.num_hidden_layers = max(1, *layers)
    with torch.random.fork_rng(devices=[]):
        encoder = _load("AutoModel", name, revision, config=config, use_safetensors=True)
    return tokenizer, encoder.float().eval()


@cache
def _tokenizer_and_config(name: str, revision: str) -> tuple[Any, Any]:
    return _load("AutoTokenizer", name, revision), _load("AutoConfig", name, revision)


def _load(loader: str, name: str, revision: str, **options: Any) -> Any:
    """Neither the repository's code nor its pickles are ever run."""
    transformers = _transformers()
    if not Path(name).is_dir():
        from huggingface_hub import try_to_load_from_cache

        # A commit never changes, so one whose weights are here needs no network.
        weights = try_to_load_from_cache(name, "model.safetensors", revision=revision)
        is_here = isinstance(weights, str) and Path(weights).parent.name == revision
        options |= {"revision": revision, "local_files_only": is_here}
        if loader == "AutoModel" and not weights:
            log.info("Downloading %s, once", name)
            transformers.logging.enable_progress_bar()
    try:
        return getattr(transformers, loader).from_pretrained(
            name, trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        raise _unavailable(name) from error


def _unavailable(name: str) -> DataError:
    return DataError(
        f"cannot load the encoder {name}. embeddings.name must be a Hugging Face model with "
        "safetensors weights that can be reached, or a local folder."
    )
