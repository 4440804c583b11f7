"""The base class of embeddings from a frozen encoder, and the cache of that encoder's outputs."""

import sqlite3
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import cache_folder, digest

_BATCH_SIZE = 16
_MOST_IN_MEMORY = 2048  # problems
_LOCK_SECONDS = 600
# An entry of zeros is from a tokenizer that lacked its vocabulary, and counts as missing.
_IS_BLANK = "value = zeroblob(length(value))"
_READ = f"SELECT key, value FROM features WHERE key = ? AND NOT {_IS_BLANK}"
_STORE = (
    "INSERT INTO features VALUES (?, ?) "
    f"ON CONFLICT (key) DO UPDATE SET value = excluded.value WHERE {_IS_BLANK}"
)
_last_request: dict[str, tuple[str, list[NDArray[np.generic]]]] = {}
"""For each encoder, a digest of the problems that it was last asked for, and their features."""


class ContextualEmbeddings(Embeddings):
    """A learned mix of the layers of a frozen encoder, as in ELMo (Peters et al. 2018).

        vector = Linear(scale * sum over k of softmax(mix)[k] * LayerNorm(layer[k]))

    `featurize` runs the encoder on this module's device and caches the normalised layers on disk,
    so `forward` only mixes them. The encoder is not an attribute of this module: it is loaded when
    needed, and stays out of checkpoints and pickles.

    A subclass implements `layers_of`, and a `survey` whose tables have `layers` (a list with an
    entry for each layer), `width` (the length of a layer's vector) and `source`. The tables make
    the `cache_key`, so `source` must identify the encoder's weights.

    Args:
        size: The length of the vector that the mix is projected to.

    Attributes:
        stores_features: Whether new features are written to the cache. It is read either way.
        is_for_new_text: Whether to bypass the cache, since new text is rarely seen twice. The
            encoder may then use faster arithmetic, which rounds differently from cached features.
        is_int8: Whether the encoder computes in 8-bit integers.
    """

    stores_features = True
    is_for_new_text = False
    is_int8 = False

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size
        self.tables: Tables = {}

    @property
    def device(self) -> torch.device:
        """The device of this module's weights, on which the frozen encoder computes too."""
        return self.mix.device

    @abstractmethod
    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        """Run the encoder on `device`, and return each problem's states [token, layer, width]."""

    def build(self, tables: Tables) -> None:
        """Keep the `tables`, and create the weights of the mix and the projection."""
        self.tables = tables
        self.mix = nn.Parameter(torch.zeros(len(tables["layers"])))
        self.scale = nn.Parameter(torch.ones(()))
        self.project = nn.Linear(tables["width"], self.size)

    def forward(self, tokens: Tensor) -> Tensor:
        """Mix the layers [problem, token, layer, width] into vectors [problem, token, size]."""
        weights = self.scale * self.mix.softmax(dim=0)
        mixed = sum(
            weight * layer.to(weight.dtype)
            for weight, layer in zip(weights, tokens.unbind(2), strict=True)
        )
        return self.project(mixed)

    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        """Return each problem's normalised layers [token, layer, width], as float16 on the CPU."""
        path = None
        if not self.is_for_new_text:
            path = cache_folder("features") / f"{self.cache_key()[:24]}.db"
            if self.stores_features and len(problems) > _MOST_IN_MEMORY:
                return self._mapped_from_disk(problems, path)
            if self.stores_features:
                return self._read_or_compute(problems, path, store=True)
        # The models of an ensemble ask for the same problems in turn, so the last answer is kept.
        encoder = digest(self.tables, path, self.is_int8, str(self.device))
        request = digest([(problem.statement.text, problem.tokens) for problem in problems])
        last_request, features = _last_request.get(encoder, ("", []))
        if request != last_request:
            features = self._read_or_compute(problems, path if path and path.exists() else None)
            _last_request[encoder] = request, features
        return features

    def cache_key(self) -> str:
        """Return a checksum that differs whenever the encoder would give other features."""
        return digest(self.tables)

    def batches_of(self, problems: Sequence[Problem]) -> list[list[int]]:
        """Group the problems into the encoder's batches by length, and return their indices."""
        order = sorted(range(len(problems)), key=lambda index: len(problems[index].tokens))
        return [order[start : start + _BATCH_SIZE] for start in range(0, len(order), _BATCH_SIZE)]

    def _mapped_from_disk(
        self, problems: Sequence[Problem], path: Path
    ) -> list[NDArray[np.generic]]:
        """Copy the features from the cache at `path` into a temporary file, and map that file.

        The system then keeps as much of them in memory as there is room for. The file has no name,
        and disappears with the last array, also when the process is killed.
        """
        with TemporaryFile(dir=path.parent) as file:
            for start in range(0, len(problems), _MOST_IN_MEMORY):
                piece = problems[start : start + _MOST_IN_MEMORY]
                file.writelines(one.data for one in self._read_or_compute(piece, path, store=True))
            file.flush()
            mapped = np.asarray(np.memmap(file, np.float16, mode="r"))
        tokens = mapped.reshape(-1, len(self.tables["layers"]), self.tables["width"])
        return np.split(tokens, np.cumsum([len(problem.tokens) for problem in problems[:-1]]))

    def _read_or_compute(
        self, problems: Sequence[Problem], path: Path | None, store: bool = False
    ) -> list[NDArray[np.generic]]:
        """Read features from the SQLite cache at `path`, if any, and compute those it lacks."""
        keys = [digest(problem.statement.text, problem.tokens) for problem in problems]
        by_key = dict(zip(keys, problems, strict=True))
        try:
            with closing(sqlite3.connect(path or ":memory:", timeout=_LOCK_SECONDS)) as db:
                db.execute("CREATE TABLE IF NOT EXISTS features (key TEXT PRIMARY KEY, value BLOB)")
                found = _read_cached(db, keys)
                missing = [key for key in by_key if key not in found]
                for indices in self.batches_of([by_key[key] for key in missing]) if missing else ():
                    batch = {missing[index]: by_key[missing[index]] for index in indices}
                    rows = list(zip(batch, self._compute(list(batch.values())), strict=True))
                    found.update(rows)
                    if store:
                        with db:
                            db.executemany(_STORE, rows)
                        # A parallel job may have stored its own first, and all must use the same.
                        found.update(_read_cached(db, list(batch)))
        except sqlite3.DatabaseError as error:
            raise DataError(f"cannot use the feature cache {path} ({error}); delete it") from error
        shape = -1, len(self.tables["layers"]), self.tables["width"]
        return [np.frombuffer(found[key], np.float16).reshape(shape) for key in keys]

    @torch.inference_mode()
    def _compute(self, problems: Sequence[Problem]) -> list[bytes]:
        """Run the encoder, and return each problem's features as the bytes that the cache holds.

        Each layer is normalised, so that all mix on one scale and half precision is enough.
        """
        states = self.layers_of(problems)
        normalised = (nn.functional.layer_norm(layers, layers.shape[2:]) for layers in states)
        return [layers.half().cpu().numpy().tobytes() for layers in normalised]


def _read_cached(db: sqlite3.Connection, keys: Sequence[str]) -> dict[str, bytes]:
    return dict(row for key in keys for row in db.execute(_READ, (key,)))
