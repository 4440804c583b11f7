"""A learned mix of the layers of a frozen encoder, whose outputs are computed once and cached."""

import sqlite3
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import closing

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.errors import DataError
from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.storage import cache_folder, digest

_ENCODER_BATCH = 16
_LOCK_SECONDS = 600
_latest: dict[str, list[NDArray[np.generic]]] = {}


class ContextualEmbeddings(Embeddings):
    """`survey` gives `source`, which must pin the encoder's weights, `layers` and `width`.

    The frozen encoder is no submodule: it stays out of checkpoints, and loads only when needed.
    """

    stores_features = True

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    @abstractmethod
    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        """For each problem [token, layer, width]."""

    def build(self, tables: Tables) -> None:
        self.tables = tables
        self.shape = len(tables["layers"]), tables["width"]
        self.mix = nn.Parameter(torch.zeros(self.shape[0]))
        self.scale = nn.Parameter(torch.ones(()))
        self.project = nn.Linear(self.shape[1], self.size)

    def forward(self, tokens: Tensor) -> Tensor:
        weights = self.scale * self.mix.softmax(dim=0)
        mixed = sum(
            weight * layer.to(weight.dtype)
            for weight, layer in zip(weights, tokens.unbind(2), strict=True)
        )
        return self.project(mixed)

    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        if not self.stores_features:
            return self._without_cache(problems)
        path = cache_folder("features") / f"{digest(self.tables)[:24]}.db"
        try:
            with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as cache:
                return self._through(cache, problems)
        except sqlite3.DatabaseError as error:
            raise DataError(f"cannot use the feature cache {path} ({error}); delete it") from error

    def _without_cache(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        """The models of an ensemble ask for the same problems in turn, so the latest are kept."""
        key = digest(self.tables, [(problem.text, problem.tokens) for problem in problems])
        if (features := _latest.get(key)) is None:
            with closing(sqlite3.connect(":memory:")) as scratch:
                features = self._through(scratch, problems)
            _latest.clear()
            _latest[key] = features
        return features

    def _through(
        self, cache: sqlite3.Connection, problems: Sequence[Problem]
    ) -> list[NDArray[np.generic]]:
        cache.execute("CREATE TABLE IF NOT EXISTS features (key TEXT PRIMARY KEY, value BLOB)")
        keys = [digest(problem.text, problem.tokens) for problem in problems]

        def stored(key: str) -> bytes | None:
            rows = cache.execute("SELECT value FROM features WHERE key = ?", (key,)).fetchall()
            return rows[0][0] if rows else None

        found = {key: stored(key) for key in keys}
        missing = {key: it for key, it in zip(keys, problems, strict=True) if found[key] is None}
        order = sorted(missing, key=lambda key: len(missing[key].tokens))
        for start in range(0, len(order), _ENCODER_BATCH):
            batch = order[start : start + _ENCODER_BATCH]
            computed = self._compute([missing[key] for key in batch])
            with cache:
                cache.executemany(
                    "INSERT OR IGNORE INTO features VALUES (?, ?)",
                    zip(batch, computed, strict=True),
                )
            found.update(zip(batch, map(stored, batch), strict=True))  # a parallel job may have won
        return [
            np.frombuffer(found[key] or b"", np.float16).reshape(-1, *self.shape) for key in keys
        ]

    @torch.inference_mode()
    def _compute(self, problems: Sequence[Problem]) -> list[bytes]:
        """Normalised, so that the layers mix on one scale and half precision is enough."""
        normalised = (
            nn.functional.layer_norm(text, text.shape[2:]) for text in self.layers_of(problems)
        )
        return [layers.half().numpy().tobytes() for layers in normalised]
