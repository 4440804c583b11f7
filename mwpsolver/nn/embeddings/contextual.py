"""A learned mix of the layers of a frozen encoder, whose outputs are computed once and cached."""

import sqlite3
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import cache_folder, digest

_ENCODER_BATCH = 16
_LOCK_SECONDS = 600
_latest: dict[str, tuple[str, list[NDArray[np.generic]]]] = {}
"""For each encoder, a digest of the problems that it was last asked for, and their features."""


class ContextualEmbeddings(Embeddings):
    """`survey` gives `source`, which must pin the encoder's weights, `layers` and `width`.

    The frozen encoder is no submodule: it stays out of checkpoints, and loads only when needed.
    """

    stores_features = True
    is_for_new_text = False
    """New text is rarely seen twice, so it bypasses the cache, and need not round as that did."""
    is_int8 = False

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
        path = None if self.is_for_new_text else self._cache_path()
        if path and self.stores_features:
            return self._features(problems, path)
        # The models of an ensemble ask for the same problems in turn.
        encoder = digest(self.tables, self.is_for_new_text, self.is_int8)
        asked = digest([(problem.text, problem.tokens) for problem in problems])
        if (latest := _latest.get(encoder)) is None or latest[0] != asked:
            features = self._features(problems, path if path and path.exists() else None)
            latest = _latest[encoder] = asked, features
        return latest[1]

    def batches_of(self, problems: Sequence[Problem]) -> list[list[int]]:
        """Which of the problems go through the encoder together."""
        order = sorted(range(len(problems)), key=lambda at: len(problems[at].tokens))
        return [order[at : at + _ENCODER_BATCH] for at in range(0, len(order), _ENCODER_BATCH)]

    def _cache_path(self) -> Path:
        return cache_folder("features") / f"{digest(self.tables)[:24]}.db"

    def _features(
        self, problems: Sequence[Problem], path: Path | None
    ) -> list[NDArray[np.generic]]:
        try:
            with closing(sqlite3.connect(path or ":memory:", timeout=_LOCK_SECONDS)) as cache:
                return self._through(cache, problems, bool(path) and self.stores_features)
        except sqlite3.DatabaseError as error:
            raise DataError(f"cannot use the feature cache {path} ({error}); delete it") from error

    def _through(
        self, cache: sqlite3.Connection, problems: Sequence[Problem], stores: bool
    ) -> list[NDArray[np.generic]]:
        cache.execute("CREATE TABLE IF NOT EXISTS features (key TEXT PRIMARY KEY, value BLOB)")
        keys = [digest(problem.text, problem.tokens) for problem in problems]

        def stored(key: str) -> bytes | None:
            rows = cache.execute("SELECT value FROM features WHERE key = ?", (key,)).fetchall()
            return rows[0][0] if rows else None

        found = {key: stored(key) for key in keys}
        by_key = dict(zip(keys, problems, strict=True))
        missing = [key for key in by_key if found[key] is None]
        for places in self.batches_of([by_key[key] for key in missing]) if missing else ():
            batch = [missing[at] for at in places]
            computed = dict(zip(batch, self._compute([by_key[key] for key in batch]), strict=True))
            found.update(computed)
            if stores:
                with cache:
                    insert = "INSERT OR IGNORE INTO features VALUES (?, ?)"
                    cache.executemany(insert, computed.items())
                found.update({key: stored(key) for key in batch})  # a parallel job may have won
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
