"""Loading a Hugging Face tokenizer and encoder, and matching word pieces to tokens.

Throughout, `name` is a model of the Hugging Face Hub or a local folder.
"""

import copy
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.nn.embeddings import hub_checks, hub_files
from mwpsolver.nn.embeddings.final_norm import find_final_norm
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, ProblemError


class PieceTokenizer:
    """A Hugging Face tokenizer, which splits problems into word pieces that match their tokens.

    Args:
        name: A model of the Hub, or a local folder.
        revision: A branch, tag or commit of that model.

    Attributes:
        backend: The tokenizer of the transformers library.
        config: The configuration of the whole encoder.
        rows: How many word pieces the encoder has vectors for.
        max_pieces: The most word pieces that the encoder takes in one text.
    """

    def __init__(self, name: str, revision: str) -> None:
        self.name = name
        self.config = hub_files.load("AutoConfig", name, revision)
        self.backend = hub_files.load("AutoTokenizer", name, revision, padding_side="right")
        self.rows = getattr(self.config, "vocab_size", len(self.backend))
        # GPT-2 has no piece for padding, or one without a vector. Padding is masked, so any does.
        if self.backend.pad_token is None or self.backend.pad_token_id >= self.rows:
            self.backend.pad_token = self.backend.convert_ids_to_tokens(0)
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

    def sample(self) -> Any:
        """Return the encoder's keyword arguments for a short text, to see how it computes."""
        return self.backend("1 + 2", return_tensors="pt")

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


def load_encoder(
    name: str,
    revision: str,
    layers: Sequence[int],
    skipped_norm: str | None,
    check_weights: bool = True,
) -> Any:
    """Load a new copy of an encoder, on the CPU, in float32 and in evaluation mode.

    Only safetensors weights are read, so that no pickle of the repository is ever run.

    Args:
        name: A model of the Hub, or a local folder.
        revision: What `hub_files.pin` returned for it.
        layers: The layers that will be read. Those above the highest are left out.
        skipped_norm: The name of a normalisation layer to take out, if any.
        check_weights: Whether to raise `DataError` if those layers need a weight that the file
            lacks, or has in another shape.
    """
    if Path(name).is_dir():
        hub_files.pin(name, revision)  # refuses a folder that has changed
    tokenizer = shared_tokenizer(name, revision)
    config = copy.deepcopy(tokenizer.config)
    depth = config.num_hidden_layers
    if not layers or not all(0 <= layer <= depth for layer in layers):
        raise ConfigError(f"embeddings.layers must be from 0 to {depth} for {name}")
    config.num_hidden_layers = max(1, *layers)
    config.use_cache = False
    # Weights that the file lacks are drawn at random, and checking them takes gradients.
    with torch.random.fork_rng(devices=[]), torch.inference_mode(False):
        model, report = hub_files.load(
            "AutoModel",
            name,
            revision,
            config=config,
            use_safetensors=True,
            output_loading_info=True,
            ignore_mismatched_sizes=True,  # so that they are in the report
        )
        model.float().eval()
        has_decoder = hasattr(model, "encoder") and hasattr(model, "decoder")  # as T5 has
        encoder = model.encoder if has_decoder else model
        if check_weights and (unloaded := hub_checks.unloaded_weights(model, report)):
            states = _sample_states(encoder, tokenizer, layers)
            hub_checks.check_are_unused(name, unloaded, states, report)
    if skipped_norm:
        encoder.set_submodule(skipped_norm, nn.Identity())
    return encoder


def _sample_states(encoder: Any, tokenizer: PieceTokenizer, layers: Sequence[int]) -> list[Tensor]:
    """Compute some layers on a short text, without a final norm that is meant for a higher one."""
    sample = tokenizer.sample()
    with ExitStack() as hooks:
        is_cut_short = max(layers) < tokenizer.config.num_hidden_layers
        if is_cut_short and (norm := find_final_norm(encoder, sample)):
            skip = encoder.get_submodule(norm).register_forward_hook(lambda _, given, __: given[0])
            hooks.enter_context(skip)
        states = encoder(**sample, output_hidden_states=True).hidden_states
    return [states[layer] for layer in layers]
