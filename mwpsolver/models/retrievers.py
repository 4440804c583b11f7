"""Retrievers, which take the template of the nearest training problem (Robaidek et al., 3.1)."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor

from mwpsolver.data.batching import INFERENCE_BATCH, chunks
from mwpsolver.evaluation.solutions import Guess, Option
from mwpsolver.models.nearest import Similarities, TermSets, nearest
from mwpsolver.models.solver import Solver
from mwpsolver.models.tables import (
    build_embeddings,
    build_templates,
    survey_embeddings,
    survey_templates,
)
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.padding import pad
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec


class Retriever(Solver[Problem, Sequence[Problem]]):
    """Offers the templates of the nearest `neighbours`.

    With `same_count`, those with as many numbers as the problem go before all others.
    Similarities are computed for one batch at a time, so memory is linear in the training set.
    """

    def __init__(self, canonical: bool, neighbours: int, same_count: bool) -> None:
        super().__init__()
        if neighbours < 1:
            raise ConfigError(f"model.neighbours must be at least 1, not {neighbours}")
        self.canonical, self.neighbours, self.same_count = canonical, neighbours, same_count
        self.memory: dict[str, Any] = {}

    @abstractmethod
    def index(self, problems: Sequence[Problem]) -> dict[str, Any]:
        """What to keep of the training problems for `similarities`, as plain values."""

    @abstractmethod
    def similarities(self, problems: Sequence[Problem]) -> Iterable[Similarities]:
        """A row for each problem."""

    def survey(self, train: Sequence[Problem]) -> Tables:
        return {"templates": survey_templates(train, self.canonical)}

    def build(self, tables: Tables) -> None:
        self.templates = build_templates(tables["templates"], self.canonical)

    def before_training(self, train: Sequence[Problem]) -> None:
        known = [problem for problem in train if self.templates.index(problem.template) is not None]
        memory = self.index(known) | {
            "texts": [problem.text for problem in known],
            "templates": [self.templates.index(problem.template) for problem in known],
            "counts": torch.tensor([len(problem.quantities) for problem in known]),
        }
        self.set_extra_state(memory)

    def get_extra_state(self) -> dict[str, Any]:
        return self.memory

    def set_extra_state(self, state: dict[str, Any]) -> None:
        self.memory = state

    def plan(self, examples: Sequence[Problem], rng: random.Random) -> list[Sequence[Problem]]:
        return [examples[:1]]  # nothing is left to learn, but a trainer wants a batch

    def rank(self, batch: Sequence[Problem]) -> list[list[Guess]]:
        return list(map(self._nearest, batch, self.similarities(batch)))

    def _nearest(self, problem: Problem, similarities: Similarities) -> list[Guess]:
        preferred = None
        if self.same_count:
            preferred = self.memory["counts"].numpy() == len(problem.quantities)
        chosen = nearest(similarities, self.neighbours, preferred)
        return list(map(self._guess, chosen.tolist(), similarities[chosen].clip(0, 1).tolist()))

    def _guess(self, neighbour: int, score: float) -> Guess:
        template = self.templates[self.memory["templates"][neighbour]]
        return Guess(template, score, self.memory["texts"][neighbour])

    def can_reach(self, problem: Problem, options: Sequence[Option]) -> bool:
        return self.templates.index(problem.template) is not None


class Jaccard(Retriever):
    """Shared words over all words, of word sets that may also hold `bigrams`."""

    def __init__(self, canonical: bool, neighbours: int, same_count: bool, bigrams: bool) -> None:
        super().__init__(canonical, neighbours, same_count)
        self.bigrams = bigrams

    def _terms(self, problem: Problem) -> list[str]:
        words = problem.words(name_slots=True)
        return list(
            dict.fromkeys([*words, *map(" ".join, pairwise(words) if self.bigrams else ())])
        )

    def index(self, problems: Sequence[Problem]) -> dict[str, Any]:
        terms = list(map(self._terms, problems))
        distinct = dict.fromkeys(term for row in terms for term in row)
        numbers = {term: number for number, term in enumerate(distinct)}
        postings = _incidence(terms, numbers).T.tocsr()
        return {
            "terms": numbers,
            "starts": torch.from_numpy(postings.indptr),
            "problems": torch.from_numpy(postings.indices),
            "sizes": torch.tensor(list(map(len, terms))),
        }

    def set_extra_state(self, state: dict[str, Any]) -> None:
        super().set_extra_state(state)
        if state:  # a model that is built has no memory until it is trained
            holders, starts = state["problems"].numpy(), state["starts"].numpy()
            shape = len(state["terms"]), len(state["sizes"])
            ones = np.ones(len(holders), np.uint8)
            self._sets = TermSets(sparse.csr_array((ones, holders, starts), shape))

    def similarities(self, problems: Sequence[Problem]) -> Iterable[Similarities]:
        numbers = self.memory["terms"]
        for terms in map(self._terms, problems):
            known = [numbers[term] for term in terms if term in numbers]
            yield self._sets.jaccard(known, len(terms))


def _incidence(terms: list[list[str]], numbers: dict[str, int]) -> sparse.csr_array:
    """[problem, term]"""
    rows = [[numbers[term] for term in row if term in numbers] for row in terms]
    columns = np.array([number for row in rows for number in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), (len(rows), len(numbers)))


class Cosine(Retriever):
    """The cosine of mean word vectors. `learned` ones come from word2vec on the training text."""

    def __init__(
        self, embeddings: Spec, canonical: bool, neighbours: int, same_count: bool
    ) -> None:
        super().__init__(canonical, neighbours, same_count)

    def survey(self, train: Sequence[Problem]) -> Tables:
        embeddings = survey_embeddings(self.hparams.embeddings, train)
        return super().survey(train) | {"embeddings": embeddings}

    def build(self, tables: Tables) -> None:
        super().build(tables)
        self.embeddings = build_embeddings(self.hparams.embeddings, tables["embeddings"])

    def index(self, problems: Sequence[Problem]) -> dict[str, Any]:
        self.embeddings.pretrain(problems)
        directions = map(self._directions, chunks(problems, INFERENCE_BATCH))
        return {"directions": torch.cat(list(directions))}

    def similarities(self, problems: Sequence[Problem]) -> Iterable[Similarities]:
        return (self._directions(problems) @ self.memory["directions"].T).double().numpy()

    @torch.no_grad()
    def _directions(self, problems: Sequence[Problem]) -> Tensor:
        """-> unit vectors [problem, size]"""
        tokens = self.embeddings.eval().featurize(problems)  # with no word dropout
        vectors = self.embeddings(torch.from_numpy(pad(tokens)).to(self.device)).cpu()
        self.embeddings.train(self.training)
        present: NDArray[np.generic] = pad([np.ones(len(text), np.float32) for text in tokens])
        total = (vectors * torch.from_numpy(present)[..., None]).sum(dim=1)
        return torch.nn.functional.normalize(total)
