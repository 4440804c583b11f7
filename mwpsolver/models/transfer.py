"""Starting a model from another one, which may have been trained on other data."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from mwpsolver.corpora.splits import Split
from mwpsolver.data.origin import Origin
from mwpsolver.models.learner import Learner
from mwpsolver.models.tables import build_templates
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.support.errors import ConfigError

log = logging.getLogger(__name__)

_Weight = tuple[Tensor, list[str] | None]
"""A parameter, and the names of its rows if it is a table."""


def start_from(
    model: Learner[Any, Any], parent: Learner[Any, Any], split: Split, origin: Origin
) -> None:
    """Build `model` with the parent's words and templates too, and copy the weights that fit."""
    assert parent.tables is not None and parent.origin is not None
    canonical = model.hparams.get("canonical", True)
    tables = _inherited(model.survey(split.train), parent.tables, canonical)
    if model.hparams.get("embeddings", {}).get("whiten") and _reading(model) == _reading(parent):
        # Whitened over other text, the vectors would not suit the parent's weights.
        tables["embeddings"] = parent.tables["embeddings"]
    model.build_once(tables)
    theirs, kept, sizes = dict(_weights(parent)), Counter[str](), Counter[str]()
    for name, (weight, rows) in _weights(model):
        part = "embeddings" if ".embeddings." in name else name.partition(".")[0]
        sizes[part] += weight.numel()
        kept[part] += _copy((weight, rows), theirs[name]) if name in theirs else 0
    if not kept.total():
        raise ConfigError("no weight of init_from fits: its model has another kind or size")
    shares = (f"{kept[part] / size:.0%} of {part}" for part, size in sizes.items())
    log.info("Weights kept from init_from: %s", ", ".join(shares))
    model.origin = origin.after(parent.origin)
    model.before_training(split.train)


def _reading(model: Learner[Any, Any]) -> dict[str, Any]:
    return model.hparams.get("embeddings", {}) | {"word_dropout": None}


def _inherited(own: Tables, parent: Tables, canonical: bool) -> Tables:
    tables = dict(own)
    if "symbols" in own:
        tables["symbols"] = list(dict.fromkeys(own["symbols"] + parent.get("symbols", [])))
    if "templates" in own:
        known, texts = build_templates(own["templates"], canonical), parent.get("templates", [])
        pairs = zip(texts, build_templates(texts, False).templates, strict=True)
        new = [text for text, template in pairs if known.index(template) is None]
        tables["templates"] = own["templates"] + new
    ours, theirs = own.get("embeddings", {}), parent.get("embeddings", {})
    if ours.keys() == theirs.keys() == {"words"}:
        tables["embeddings"] = {"words": list(dict.fromkeys(ours["words"] + theirs["words"]))}
    return tables


def _weights(model: Learner[Any, Any]) -> Iterator[tuple[str, _Weight]]:
    rows = {
        f"{prefix}.{name}".lstrip("."): names
        for prefix, module in model.named_modules()
        for name, names in getattr(module, "named_rows", dict)().items()
    }
    # A decoder is known by its kind, as in propose_rank, and a hybrid's weights are a generator's.
    decoder = getattr(model, "decoder_kind", "decoder")
    for name, weight in model.named_parameters():
        shared_name = re.sub(r"^decoder\b", decoder, name.removeprefix("generator."))
        yield shared_name, (weight, rows.get(name))


@torch.no_grad()
def _copy(ours: _Weight, theirs: _Weight) -> int:
    """Returns how many numbers were copied."""
    (weight, rows), (source, source_rows) = ours, theirs
    if rows is None or source_rows is None:
        return weight.copy_(source).numel() if weight.shape == source.shape else 0
    if weight.shape[1:] != source.shape[1:]:
        return 0
    place = {name: row for row, name in enumerate(source_rows)}
    shared = [row for row, name in enumerate(rows) if name in place]
    weight[shared] = source[[place[rows[row]] for row in shared]]
    return weight[shared].numel()
