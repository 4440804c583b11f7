"""Start a model from the weights of a trained one, its parent, as the setting `init_from` does.

The parent may have been trained on other data. A model's `tables` are what it has gathered from its
training data: its words, its equation symbols and its templates (such as `x=#0-#1`).
"""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from mwpsolver.corpora.splits import Split
from mwpsolver.data.origin import Origin
from mwpsolver.equations.parser import parse
from mwpsolver.models import vocab
from mwpsolver.models.generators import decoder_name
from mwpsolver.models.learner import Learner
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.support.errors import ConfigError

log = logging.getLogger(__name__)

_Weight = tuple[Tensor, list[str] | None]
"""A parameter, and the names of its rows if they have any."""


def start_from(
    model: Learner[Any, Any], parent: Learner[Any, Any], split: Split, origin: Origin
) -> None:
    """Build a model for a split, and copy into it those of the parent's weights that fit.

    The model gets the parent's words, symbols and templates beside its own. A weight fits if its
    name and shape match. Where a module's `named_rows` names a weight's rows, as for word vectors,
    the rows are matched by those names. If no weight fits, `ConfigError` is raised.

    Args:
        model: The model to start, which must not have been built yet.
        parent: A trained model, which may be of another kind.
        split: The data that `model` will be trained on.
        origin: The record of that data and of the run's settings. The parent's is added to it.
    """
    assert parent.tables is not None and parent.origin is not None
    canonical = model.hparams.get("canonical", True)
    tables = _merged_tables(model.survey(split.train), parent.tables, canonical)
    embeddings = _embedding_settings(model)
    if embeddings.get("whiten") and embeddings == _embedding_settings(parent):
        # Whitened over other text, the vectors would not suit the parent's weights.
        tables["embeddings"] = parent.tables["embeddings"]
    model.build_once(tables)
    theirs, kept, sizes = dict(_named_weights(parent)), Counter[str](), Counter[str]()
    for name, (weight, rows) in _named_weights(model):
        part = "embeddings" if ".embeddings." in name else name.partition(".")[0]
        sizes[part] += weight.numel()
        if name in theirs:
            kept[part] += _copy((weight, rows), theirs[name])
    if not kept.total():
        raise ConfigError("no weight of init_from fits: its model has another kind or size")
    shares = (f"{kept[part] / size:.0%} of {part}" for part, size in sizes.items())
    log.info("Weights kept from init_from: %s", ", ".join(shares))
    model.inherit_from(parent)
    model.origin = origin.after(parent.origin)
    model.before_training(split.train)


def _embedding_settings(model: Learner[Any, Any]) -> dict[str, Any]:
    """Return the model's embedding settings, for a comparison with another model's.

    `word_dropout` is set to None, because it has no effect on the vectors themselves.
    """
    return model.hparams.get("embeddings", {}) | {"word_dropout": None}


def _merged_tables(own: Tables, parent: Tables, canonical: bool) -> Tables:
    """Append to a model's own symbols, templates and words those that only the parent has."""
    tables = dict(own)
    if "symbols" in own:
        tables["symbols"] = list(dict.fromkeys(own["symbols"] + parent.get("symbols", [])))
    if "templates" in own:
        known = vocab.build_templates(own["templates"], canonical)
        texts = parent.get("templates", [])
        new = [text for text in texts if known.index(parse(text, template=True)) is None]
        tables["templates"] = own["templates"] + new
    ours, theirs = own.get("embeddings", {}), parent.get("embeddings", {})
    if ours.keys() == theirs.keys() == {"words"}:
        tables["embeddings"] = {"words": list(dict.fromkeys(ours["words"] + theirs["words"]))}
    return tables


def _named_weights(model: Learner[Any, Any]) -> Iterator[tuple[str, _Weight]]:
    """Yield each weight with its rows' names, under a name that is the same in every model."""
    rows = {
        f"{prefix}.{name}".lstrip("."): names
        for prefix, module in model.named_modules()
        for name, names in getattr(module, "named_rows", dict)().items()
    }
    # Decoders are named as in propose_rank, so that `decoder.output.bias` of a `Gts` becomes
    # `gts.output.bias`. A hybrid's weights are named as its generator's.
    decoder = decoder_name(getattr(model, "decoder_kind", "sequence"))
    for name, weight in model.named_parameters():
        shared_name = re.sub(r"^decoder\b", decoder, name.removeprefix("generator."))
        yield shared_name, (weight, rows.get(name))


@torch.no_grad()
def _copy(ours: _Weight, theirs: _Weight) -> int:
    """Copy what fits of the parent's weight into ours, and return how many numbers that was."""
    (weight, rows), (source, source_rows) = ours, theirs
    if rows is None or source_rows is None:
        return weight.copy_(source).numel() if weight.shape == source.shape else 0
    if weight.shape[1:] != source.shape[1:]:
        return 0
    place = {name: row for row, name in enumerate(source_rows)}
    shared = [row for row, name in enumerate(rows) if name in place]
    weight[shared] = source[[place[rows[row]] for row in shared]]
    return weight[shared].numel()
