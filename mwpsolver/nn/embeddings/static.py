"""Frozen vectors from a GloVe, word2vec or fastText file, read with gensim."""

import logging
import os
import socket
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.embeddings.words import WordEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import cache_folder

log = logging.getLogger(__name__)

_LOW_COVERAGE = 0.5
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_BINARY_DOWNLOADS = ("word2vec-google-news-300.gz", "word2vec-ruscorpora-300.gz")
_NETWORK_SECONDS = 5
_RANDOM_VECTORS = 2048


class StaticEmbeddings(WordEmbeddings):
    """Keeps the file's first `common_words` and the training words.

    Any other word is zeros or, with `random_unknowns`, a fixed random vector chosen by its hash.
    """

    def __init__(
        self,
        name: str,
        path: str | None,
        common_words: int,
        word_dropout: float,
        whiten: bool = False,
        mask_numbers: bool = True,
        random_unknowns: bool = False,
    ) -> None:
        super().__init__(word_dropout)
        self.name, self.path, self.common_words = name, path, common_words
        self.whiten, self.mask_numbers, self.random_unknowns = whiten, mask_numbers, random_unknowns

    def words_of(self, problem: Problem) -> list[str]:
        return problem.words() if self.mask_numbers else list(map(str.lower, problem.tokens))

    def row_of(self, word: str) -> int:
        if word in self.numbers or not self.random_unknowns:
            return super().row_of(word)
        return 1 + len(self.numbers) + zlib.crc32(word.encode()) % _RANDOM_VECTORS

    def survey(self, train: Sequence[Problem]) -> Tables:
        file = Path(self.path).expanduser() if self.path else _named_vectors(self.name)
        vectors = read_vectors(file)
        log.info("Word vectors: %s, %d dimensions", file.name, vectors.vector_size)
        seen = [word for problem in train for word in problem.words() if word.isalpha()]
        coverage = sum(word in vectors for word in seen) / max(len(seen), 1)
        if coverage < _LOW_COVERAGE:
            log.warning(
                "%s covers only %.0f%% of the words in the training text. Is it for another "
                "language? Use embeddings=learned, or set embeddings.path.",
                file.name,
                100 * coverage,
            )
        tokens = [word for problem in train for word in self.words_of(problem) if word in vectors]
        wanted = [*vectors.index_to_key[: self.common_words], *seen, *tokens]
        words = [word for word in dict.fromkeys(wanted) if word and word in vectors]
        table = torch.tensor(vectors[words])
        if self.whiten:
            table = _whitened(table, torch.tensor(vectors[tokens or words]))
        if self.random_unknowns:
            generator = torch.Generator().manual_seed(0)
            noise = torch.randn(_RANDOM_VECTORS, table.shape[1], generator=generator)
            table = torch.cat([table, noise * table.std()])
        return {"words": words, "vectors": table, "source": file.name}

    def build(self, tables: Tables) -> None:
        self.number_words(tables["words"])
        self.size = tables["vectors"].shape[1]
        self.register_buffer("table", nn.functional.pad(tables["vectors"], (0, 0, 1, 0)), False)

    def look_up(self, tokens: torch.Tensor) -> torch.Tensor:
        return nn.functional.embedding(tokens, self.get_buffer("table"))


def _whitened(vectors: torch.Tensor, sample: torch.Tensor) -> torch.Tensor:
    """[word, size] in coordinates where the sample has zero mean and unit covariance.

    Raw vectors of frequent words are nearly parallel, and those words ("each", "left", "more")
    are the ones that tell the operation.
    """
    variances, directions = torch.linalg.eigh(torch.atleast_2d(sample.T.cov(correction=0)))
    floor = 1e-3 * float(variances.max()) or 1.0
    return (vectors - sample.mean(dim=0)) @ directions / variances.clamp(min=floor).sqrt()


def read_vectors(path: Path) -> Any:
    """A gensim `KeyedVectors`. No format that gensim would unpickle is read."""
    from gensim.models import KeyedVectors, fasttext
    from gensim.utils import open as open_compressed

    try:
        with open_compressed(str(path), "rb") as file:
            if file.read(4) == _FASTTEXT_MAGIC:
                return fasttext.load_facebook_vectors(str(path))
        if ".bin" in path.suffixes or path.name in _BINARY_DOWNLOADS:
            return KeyedVectors.load_word2vec_format(str(path), binary=True)
        with open_compressed(str(path), "rb") as file:
            # gensim fails on a blank line, and needs telling when there is no header.
            lines = [line.strip() + b"\n" for line in file if line.strip()]
        lines[0] = lines[0].removeprefix(b"\xef\xbb\xbf")
        first = lines[0].split()
        if not (len(first) == 2 and all(map(bytes.isdigit, first))):
            lines.insert(0, b"%d %d\n" % (len(lines), len(first) - 1))
        with tempfile.TemporaryDirectory() as folder:
            (tidy := Path(folder, "vectors.txt")).write_bytes(b"".join(lines))
            return KeyedVectors.load_word2vec_format(str(tidy))
    except OSError as error:
        raise DataError(f"cannot read the vectors {path}: {error.strerror or error}") from error
    except (ValueError, EOFError, IndexError) as error:
        raise DataError(f"{path} is no GloVe, word2vec or fastText file: {error}") from error


def _named_vectors(name: str) -> Path:
    """The GloVe file in the data folder, else gensim's copy of `name`, else its download."""
    if folder := os.environ.get("MWPSOLVER_DATA_DIR"):
        given = sorted(Path(folder, "vectors").glob("glove*"))
        if len(given) > 1:
            raise DataError(f"{given[0].parent} has several GloVe files; set embeddings.path")
        if given and name.startswith("glove"):
            log.warning(
                "Using %s from MWPSOLVER_DATA_DIR, and not downloading %s", given[0].name, name
            )
            return given[0]
    return _gensim_vectors(name)


def _gensim_vectors(name: str) -> Path:
    from filelock import FileLock
    from gensim import downloader

    # gensim asks the network even for a file that it has, and with no timeout.
    cached = Path(downloader.BASE_DIR, name, f"{name}.gz")
    with FileLock(cache_folder("locks") / "gensim.lock"):
        if cached.is_file():
            return cached
        timeout = socket.getdefaulttimeout()
        socket.setdefaulttimeout(_NETWORK_SECONDS)
        try:
            return Path(downloader.load(name, return_path=True))
        except Exception as error:  # gensim raises a bare Exception for a wrong checksum
            raise DataError(
                f"cannot download the vectors {name} with gensim. Save them as {cached}, "
                "or set embeddings.path to any GloVe, word2vec or fastText file."
            ) from error
        finally:
            socket.setdefaulttimeout(timeout)
