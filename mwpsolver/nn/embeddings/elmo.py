"""Contextual embeddings from ELMo."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from torch import Tensor

from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.embeddings.bilm import BiLm
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import language_of
from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import digest, file_digest

log = logging.getLogger(__name__)


class ElmoEmbeddings(ContextualEmbeddings):
    """A checkpoint names the two files, by absolute path and checksum, and does not hold them."""

    def __init__(self, options: str, weights: str, size: int) -> None:
        super().__init__(size)
        self.files = [str(Path(name).expanduser().resolve()) for name in (options, weights)]

    def survey(self, train: Sequence[Problem]) -> Tables:
        checksum, model = _checksum(self.files), BiLm(*map(Path, self.files))
        if 2 * sum(language_of(problem.text) == "Chinese" for problem in train) > len(train):
            log.warning("The text is Chinese; the official ELMo models cover only English words.")
        return {
            "source": f"{Path(self.files[1]).name}@{checksum[:12]}",
            "files": self.files,
            "checksum": checksum,
            "layers": list(range(model.layers)),
            "width": model.width,
        }

    @cached_property
    def _model(self) -> BiLm:
        files = self.tables["files"]
        if _checksum(files) != self.tables["checksum"]:
            raise DataError(f"{' or '.join(files)} has changed since this model was trained")
        return BiLm(*map(Path, files))

    def layers_of(self, problems: Sequence[Problem]) -> list[Tensor]:
        return self._model([problem.tokens for problem in problems])


def _checksum(files: Sequence[str]) -> str:
    for name in files:
        if not Path(name).is_file():
            raise DataError(f"no such ELMo file: {name}")
    return digest(*(file_digest(Path(name)) for name in files))
