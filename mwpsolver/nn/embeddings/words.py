"""Embeddings with a vector for each word: learned, or frozen from a GloVe or word2vec file."""

import logging
import os
import socket
import zlib
from abc import abstractmethod
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.ranges import Count, PositiveCount, Share, Size
from mwpsolver.support.storage import cache_folder

UNKNOWN = 0
"""The id of a word that is not in the vocabulary, and of padding."""
_INITIAL_STD = 0.2

log = logging.getLogger(__name__)

_LOW_COVERAGE = 0.5
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")  # how fastText's .bin files start
_BINARY_DOWNLOADS = ("word2vec-google-news-300.gz", "word2vec-ruscorpora-300.gz")
_NETWORK_SECONDS = 5
_RANDOM_VECTORS = 2048


class WordEmbeddings(Embeddings):
    """The base class of embeddings that are a table with a row for each word.

    Args:
        word_dropout: The probability that a word is read as unknown in training.

    Attributes:
        numbers: The id of each word of the vocabulary, which is its row in the table.
    """

    def __init__(self, word_dropout: float) -> None:
        super().__init__()
        self.word_dropout = word_dropout
        self.numbers: dict[str, int] = {}

    def set_vocabulary(self, words: Sequence[str]) -> None:
        """Give the words the ids from 1 on, in their order."""
        self.numbers = {word: number for number, word in enumerate(words, start=UNKNOWN + 1)}

    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        """Return each problem's word ids [token], which are rows of the table."""
        return [np.array(list(map(self.row_of, self.words_of(problem)))) for problem in problems]

    def words_of(self, problem: Problem) -> list[str]:
        """Return the word to look up for each token: in lower case, and with numbers masked."""
        return problem.words()

    def row_of(self, word: str) -> int:
        """Return the row of the table that holds the word's vector."""
        return self.numbers.get(word, UNKNOWN)

    def forward(self, tokens: Tensor) -> Tensor:
        """Look up word ids [problem, token], after applying word dropout in training."""
        if self.training and self.word_dropout:
            dropped = torch.rand(tokens.shape, device=tokens.device) < self.word_dropout
            tokens = tokens.masked_fill(dropped, UNKNOWN)
        return self.look_up(tokens)

    @abstractmethod
    def look_up(self, tokens: Tensor) -> Tensor:
        """Turn word ids [problem, token] into their vectors [problem, token, size]."""


class LearnedEmbeddings(WordEmbeddings):
    """Word vectors that are trained with the model.

    Args:
        size: The length of a word's vector.
        min_count: How often a word must occur in the training text to get a vector of its own.
        word_dropout: The probability that a word is read as unknown in training.
    """

    def __init__(self, size: Size, min_count: Count, word_dropout: Share) -> None:
        super().__init__(word_dropout)
        self.size, self.min_count = size, min_count

    def survey(self, train: Sequence[Problem]) -> Tables:
        """List the words that occur at least `min_count` times, the most frequent first."""
        counts = Counter(word for problem in train for word in problem.words())
        return {"words": [word for word, count in counts.most_common() if count >= self.min_count]}

    def build(self, tables: Tables) -> None:
        """Create a random vector for each word, and one for all unknown words."""
        self.set_vocabulary(tables["words"])
        self.vectors = nn.Embedding(len(self.numbers) + 1, self.size)
        nn.init.normal_(self.vectors.weight, std=_INITIAL_STD)

    def look_up(self, tokens: Tensor) -> Tensor:
        """Return the trainable vectors of the word ids."""
        return self.vectors(tokens)

    def named_rows(self) -> dict[str, list[str]]:
        """Name each row of the table by its word, so that `init_from` can copy matching rows."""
        return {"vectors.weight": ["", *self.numbers]}

    @torch.no_grad()
    def pretrain(self, train: Sequence[Problem]) -> None:
        """Replace the vectors with those of skip-gram word2vec, trained on the problems' text."""
        from gensim.models import Word2Vec

        trained = Word2Vec(
            [problem.words() for problem in train],
            vector_size=self.size,
            min_count=1,
            sg=1,
            workers=1,  # more would make the result depend on timing
            seed=int(torch.randint(2**31, ())),
            hashfxn=lambda word: zlib.crc32(word.encode()),
        ).wv
        self.vectors.weight[UNKNOWN] = 0
        for word, number in self.numbers.items():
            if word in trained:
                self.vectors.weight[number] = torch.tensor(trained[word])

    @torch.no_grad()
    def warm_start(self, train: Sequence[Problem]) -> None:
        """Mix word2vec's vectors into the random ones, which still keep rare words apart."""
        vectors = self.vectors.weight
        noise = vectors.clone()
        self.pretrain(train)
        centred = vectors - vectors.mean(dim=0)
        # An empty vocabulary leaves a single row, and so no deviation to divide by.
        scaled = centred * _INITIAL_STD / centred.std().clamp(min=1e-6)
        vectors.copy_(0.9 * scaled + 0.4 * noise)  # about the same deviation as before


class StaticEmbeddings(WordEmbeddings):
    """Pretrained word vectors that stay frozen. The checkpoint holds those that are kept.

    Args:
        name: One of gensim's downloads, such as "glove-wiki-gigaword-100".
        path: A GloVe, word2vec or fastText file to read in place of the download.
        common_words: How many of the file's first words to keep, besides the training words.
        word_dropout: The probability that a word is read as unknown in training.
        whiten: Whether to decorrelate the vectors over the training text.
        mask_numbers: Whether numbers are masked. If not, "7" is looked up like any other word.
        random_unknowns: Whether an unknown word gets a fixed random vector, chosen by its hash,
            in place of zeros.
    """

    def __init__(
        self,
        name: str,
        path: str | None,
        common_words: PositiveCount,
        word_dropout: Share,
        whiten: bool = False,
        mask_numbers: bool = True,
        random_unknowns: bool = False,
    ) -> None:
        super().__init__(word_dropout)
        self.name, self.path, self.common_words = name, path, common_words
        self.whiten, self.mask_numbers, self.random_unknowns = whiten, mask_numbers, random_unknowns

    def words_of(self, problem: Problem) -> list[str]:
        """Return the tokens in lower case, with numbers masked only if `mask_numbers` is set."""
        return problem.words() if self.mask_numbers else list(map(str.lower, problem.tokens))

    def row_of(self, word: str) -> int:
        """Return the word's row. With `random_unknowns`, an unknown word's hash picks its row."""
        if word in self.numbers or not self.random_unknowns:
            return super().row_of(word)
        first_random_row = 1 + len(self.numbers)
        return first_random_row + zlib.crc32(word.encode()) % _RANDOM_VECTORS

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Read the file, and keep the vectors of its common words and of the training words."""
        file = Path(self.path).expanduser() if self.path else _find_vectors(self.name)
        vectors = read_vectors(file)
        log.info("Word vectors: %s, %d dimensions", file.name, vectors.vector_size)
        alphabetic = [word for problem in train for word in problem.words() if word.isalpha()]
        coverage = sum(word in vectors for word in alphabetic) / max(len(alphabetic), 1)
        if coverage < _LOW_COVERAGE:
            log.warning(
                "%s covers only %.0f%% of the words in the training text. Is it for another "
                "language? Use embeddings=learned, or set embeddings.path.",
                file.name,
                100 * coverage,
            )
        tokens = [word for problem in train for word in self.words_of(problem) if word in vectors]
        wanted = [*vectors.index_to_key[: self.common_words], *alphabetic, *tokens]
        words = [word for word in dict.fromkeys(wanted) if word and word in vectors]
        table = torch.tensor(vectors[words])
        if self.whiten:
            table = _whiten(table, sample=torch.tensor(vectors[tokens or words]))
        if self.random_unknowns:
            generator = torch.Generator().manual_seed(0)
            noise = torch.randn(_RANDOM_VECTORS, table.shape[1], generator=generator)
            table = torch.cat([table, noise * table.std()])
        return {"words": words, "vectors": table, "source": file.name}

    def build(self, tables: Tables) -> None:
        """Put the vectors that `survey` kept in a frozen table, with zeros for unknown words."""
        self.set_vocabulary(tables["words"])
        self.size = tables["vectors"].shape[1]
        table = nn.functional.pad(tables["vectors"], (0, 0, 1, 0))  # row 0 is the unknown word
        self.register_buffer("table", table, persistent=False)

    def look_up(self, tokens: Tensor) -> Tensor:
        """Return the frozen vectors of the word ids."""
        return nn.functional.embedding(tokens, self.get_buffer("table"))


def _whiten(vectors: Tensor, sample: Tensor) -> Tensor:
    """Map vectors [word, size] to coordinates where the sample has zero mean and unit covariance.

    Raw vectors of frequent words are nearly parallel, and those words ("each", "left", "more")
    are the ones that tell the operation.
    """
    variances, directions = torch.linalg.eigh(torch.atleast_2d(sample.T.cov(correction=0)))
    floor = 1e-3 * float(variances.max()) or 1.0  # 1 where the sample does not vary at all
    return (vectors - sample.mean(dim=0)) @ directions / variances.clamp(min=floor).sqrt()


def read_vectors(path: Path) -> Any:
    """Read a GloVe, word2vec or fastText file, compressed or not, into gensim's `KeyedVectors`.

    No format that gensim would unpickle is read.
    """
    from gensim.models import KeyedVectors, fasttext
    from gensim.utils import open as open_compressed

    try:
        with open_compressed(str(path), "rb") as file:
            first_line = file.readline()
            if first_line.startswith(_FASTTEXT_MAGIC):
                return fasttext.load_facebook_vectors(str(path))
            if ".bin" in path.suffixes or path.name in _BINARY_DOWNLOADS:
                return KeyedVectors.load_word2vec_format(str(path), binary=True)
            line_count = 1 + sum(not line.isspace() for line in file)
        fields = first_line.removeprefix(BOM_UTF8).split()
        if b" " not in first_line.strip():  # gensim would read vectors without any dimension
            raise ValueError("its first line must be a word and numbers, with spaces between them")
        has_header = len(fields) == 2 and all(map(bytes.isdigit, fields))  # such as "400000 100"
        return KeyedVectors.load_word2vec_format(
            str(path),
            no_header=not has_header,
            limit=None if has_header else line_count,  # gensim fails on blank lines at the end
            encoding="utf-8-sig" if first_line.startswith(BOM_UTF8) else "utf-8",
        )
    except OSError as error:
        raise DataError(f"cannot read the vectors {path}: {error.strerror or error}") from error
    except (ValueError, EOFError, IndexError) as error:
        raise DataError(
            f"{path} is no GloVe, word2vec or fastText file ({error}). In a text file each line "
            "must be a word and equally many numbers, with no indent and no blank line between."
        ) from error


def _find_vectors(name: str) -> Path:
    """Return the path of the vectors `name`, which gensim downloads if need be.

    For a GloVe name, a GloVe file in `$MWPSOLVER_DATA_DIR/vectors` is used in its place.
    """
    if folder := os.environ.get("MWPSOLVER_DATA_DIR"):
        given = sorted(Path(folder, "vectors").glob("glove*"))
        if len(given) > 1:
            raise DataError(f"{given[0].parent} has several GloVe files; set embeddings.path")
        if given and name.startswith("glove"):
            log.warning(
                "Using %s from MWPSOLVER_DATA_DIR, and not downloading %s", given[0].name, name
            )
            return given[0]
    return _download_once(name)


def _download_once(name: str) -> Path:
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
