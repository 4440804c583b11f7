"""Loading a Hugging Face tokenizer and encoder. A model in the cache never touches the network.

Throughout, `name` is a model of the Hugging Face Hub or a local folder.
"""

import copy
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError, ProblemError
from mwpsolver.support.storage import digest, file_digest

log = logging.getLogger(__name__)


class PieceTokenizer:
    """A Hugging Face tokenizer, which splits problems into word pieces that match their tokens.

    Args:
        name: A model of the Hub, or a local folder.
        revision: A branch, tag or commit of that model.

    Attributes:
        backend: The tokenizer of the transformers library.
        config: The configuration of the whole encoder.
        max_pieces: The most word pieces that the encoder takes in one text.
    """

    def __init__(self, name: str, revision: str) -> None:
        self.name = name
        self.backend = _load("AutoTokenizer", name, revision, padding_side="right")
        if self.backend.pad_token is None:  # as in GPT-2; padding is masked, so any piece will do
            self.backend.pad_token = self.backend.convert_ids_to_tokens(0)
        self.config = _load("AutoConfig", name, revision)
        self.max_pieces = self.backend.model_max_length
        if getattr(self.config, "max_position_embeddings", 0) > 0:  # T5's positions are relative
            self.max_pieces = min(self.max_pieces, self.config.max_position_embeddings)

    def checked_lengths(self, problems: Sequence[Problem]) -> list[int]:
        """Count each problem's word pieces, and raise `ProblemError` if one has too many."""
        lengths = list(map(len, self.backend(_texts_of(problems))["input_ids"]))
        self._check_length(max(lengths))
        return lengths

    def encode(self, problems: Sequence[Problem]) -> tuple[Any, list[Tensor]]:
        """Split the problems into a padded batch of word pieces.

        Returns:
            The encoder's keyword arguments, each [problem, piece], and for each problem a mask
            [token, piece] that is true where a piece and a token have a character in common.
        """
        inputs = self.backend(
            _texts_of(problems), padding=True, return_offsets_mapping=True, return_tensors="pt"
        )
        offsets = inputs.pop("offset_mapping")
        self._check_length(offsets.shape[1])
        return inputs, list(map(overlaps, problems, offsets))

    def _check_length(self, pieces: int) -> None:
        if pieces > (most := self.max_pieces):
            raise ProblemError(f"the text is too long for {self.name}: over {most} word pieces")


shared_tokenizer = cache(PieceTokenizer)
"""Return the `PieceTokenizer` of a name and a revision, which is loaded once in a process."""


def _texts_of(problems: Sequence[Problem]) -> list[str]:
    """Return each problem's statement, which is its cleaned text, from its first token on."""
    return [problem.statement.text.strip() for problem in problems]


def overlaps(problem: Problem, offsets: Tensor) -> Tensor:
    """Find which word pieces have a character in common with each of the problem's tokens.

    Args:
        problem: The problem whose text was split.
        offsets: Where each piece starts and ends [piece, 2], in characters from the first token.

    Returns:
        A mask [token, piece].
    """
    spans = torch.tensor(problem.spans())
    starts, ends = (spans - spans[0, 0]).split(1, dim=1)
    return (offsets[:, 0] < ends) & (offsets[:, 1] > starts)


def load_encoder(name: str, revision: str, layers: Sequence[int], skipped_norm: str | None) -> Any:
    """Load a new copy of an encoder, on the CPU, in float32 and in evaluation mode.

    Only safetensors weights are read, so that no pickle of the repository is ever run.

    Args:
        name: A model of the Hub, or a local folder.
        revision: What `pin` returned for it.
        layers: The layers that will be read. Those above the highest are left out.
        skipped_norm: The name of a normalisation layer to take out, if any.
    """
    if Path(name).is_dir() and pin(name, revision) != revision:
        raise DataError(f"the encoder in {name} has changed since this model was trained")
    config = copy.deepcopy(shared_tokenizer(name, revision).config)
    depth = config.num_hidden_layers
    if not layers or not all(0 <= layer <= depth for layer in layers):
        raise ConfigError(f"embeddings.layers must be from 0 to {depth} for {name}")
    config.num_hidden_layers = max(1, *layers)
    config.use_cache = False
    with torch.random.fork_rng(devices=[]):  # weights that the file lacks are drawn at random
        encoder = _load("AutoModel", name, revision, config=config, use_safetensors=True)
    if hasattr(encoder, "encoder") and hasattr(encoder, "decoder"):  # as in T5
        encoder = encoder.encoder
    if skipped_norm:
        encoder.set_submodule(skipped_norm, nn.Identity())
    return encoder.float().eval()


def pin(name: str, revision: str) -> str:
    """Identify a model's files exactly, so that a checkpoint always finds the same weights.

    Args:
        name: A model of the Hub, or a local folder.
        revision: A branch, tag or commit. A branch that is in the cache stays at the cached commit.

    Returns:
        The hash of the commit, or for a local folder a checksum of its files.
    """
    if Path(name).is_dir():
        files = [file for file in sorted(Path(name).iterdir()) if file.is_file()]
        return digest(*map(file_digest, files))
    _load("AutoConfig", name, revision)  # downloads config.json, unless it is in the cache
    try:
        return Path(_cached_folder(name, revision)).name
    except (OSError, ValueError) as error:  # as when `name` is the path of a config.json
        raise _cannot_load(name) from error


def _cached_folder(name: str, revision: str) -> str:
    """Find a revision's folder in the cache. It is named after the commit, and may lack files."""
    from huggingface_hub import snapshot_download

    return snapshot_download(name, revision=revision, allow_patterns=[], local_files_only=True)


def _load(auto_class: str, name: str, revision: str, **options: Any) -> Any:
    """Call `from_pretrained` of a class such as "AutoModel": on the cache, and else on the Hub.

    The repository's own code is never run.
    """
    import transformers  # takes seconds, which only these embeddings should cost

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options |= {"revision": revision, "trust_remote_code": False}

    def load(source: str, **flags: bool) -> Any:
        loaded = getattr(transformers, auto_class).from_pretrained(source, **flags, **options)
        # Lacking a vocabulary file, transformers silently makes a tokenizer of special tokens.
        if auto_class == "AutoTokenizer" and len(loaded) - len(loaded.get_added_vocab()) < 10:
            raise FileNotFoundError(f"{name} has no vocabulary")
        return loaded

    if not Path(name).is_dir():
        with suppress(Exception):  # which error a missing file gives depends on the model's class
            # Given the model's name in place of the folder, huggingface_hub would still send a
            # request for its telemetry.
            return load(_cached_folder(name, revision), local_files_only=True)
        if auto_class == "AutoModel":
            log.info("Downloading %s, once", name)
            transformers.logging.enable_progress_bar()
    try:
        return load(name)
    except (OSError, ValueError) as error:
        raise _cannot_load(name) from error


def _cannot_load(name: str) -> DataError:
    return DataError(
        f"cannot load the encoder {name}. embeddings.name must be a Hugging Face model with "
        "safetensors weights that can be reached, or a local folder."
    )
