"""Retrievers, which take the template of the nearest training problem (Robaidek et al., 3.1).

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.

The nearest-neighbour search is exact. It takes one problem at a time, so that the problem's
similarities stay in the processor's cache.
"""

import random
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import scipy  # it loads its submodules when they are first used
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.candidates.assignments import Contexts, contexts_of, reassigned
from mwpsolver.data.batching import INFERENCE_BATCH, chunks
from mwpsolver.evaluation.solutions import Guess, RankedAnswer
from mwpsolver.models import vocab
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.padding import pad
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.ranges import PositiveCount
from mwpsolver.support.registry import Spec

Similarities = NDArray[np.floating]
"""[training problem]: one problem's similarity to each of them, which is at most 1."""

_COMMON_SHARE = 1 / 64
"""For a term in more than this share of the problems, adding a dense row beats scattering."""
_LANES = 512
"""Into how many groups `_lower_bound` splits the values."""
_PREFERENCE = 2
"""A bonus on a preferred problem's similarity, which puts it before all others."""
_TIE_BREAK = 1e-12
"""A penalty for each training problem that comes before, so that the earliest wins a tie."""


class Retriever(Solver[Problem, Sequence[Problem]]):
    """Answers with the templates of the most similar training problems. It takes no gradient steps.

    What it knows of those problems is in `memory`, which is saved with the weights and stays on the
    CPU. Similarities are computed for one batch at a time, so space is linear in the training set.

    Args:
        canonical: Whether templates with the same meaning are one class.
        neighbours: How many training problems to offer the templates of.
        same_count: Whether training problems with as many numbers as the problem rank first.
    """

    def __init__(self, canonical: bool, neighbours: PositiveCount, same_count: bool) -> None:
        super().__init__()
        self.canonical, self.neighbours, self.same_count = canonical, neighbours, same_count
        self.memory: dict[str, Any] = {}

    @abstractmethod
    def index(self, problems: Sequence[Problem]) -> dict[str, Any]:
        """Compute what `similarities` needs of the training problems, to be kept in `memory`."""

    @abstractmethod
    def similarities(self, problems: Sequence[Problem]) -> Iterable[Similarities]:
        """Compute, for each of the problems, its similarity to every training problem."""

    def survey(self, train: Sequence[Problem]) -> Tables:
        """List the distinct templates of the training problems."""
        return {"templates": vocab.survey_templates(train, self.canonical)}

    def build(self, tables: Tables) -> None:
        """Parse the templates that `survey` listed."""
        self.templates = vocab.build_templates(tables["templates"], self.canonical)

    def before_training(self, train: Sequence[Problem]) -> None:
        """Fill `memory` with the index, texts and templates of the problems with an equation."""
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
        """Restore `memory`, and move its tensors to the CPU, because retrieval runs in NumPy."""
        self.memory = {
            name: value.cpu() if torch.is_tensor(value) else value for name, value in state.items()
        }

    def plan(self, examples: Sequence[Problem], rng: random.Random) -> list[Sequence[Problem]]:
        """Return one batch of one problem, as a stand-in for training."""
        return [examples[:1]]  # nothing is left to learn, but a trainer wants a batch

    def rank(self, batch: Sequence[Problem]) -> list[list[Guess]]:
        """Return the templates of each problem's nearest neighbours, scored by their similarity."""
        return list(map(self._guesses_for, batch, self.similarities(batch)))

    def _guesses_for(self, problem: Problem, similarities: Similarities) -> list[Guess]:
        preferred = None
        if self.same_count:
            preferred = self.memory["counts"].numpy() == len(problem.quantities)
        chosen = nearest(similarities, self.neighbours, preferred)
        scored = zip(chosen.tolist(), similarities[chosen].clip(0, 1).tolist(), strict=True)
        classes, texts = self.memory["templates"], self.memory["texts"]
        return [Guess(self.templates[classes[at]], score, texts[at]) for at, score in scored]

    def can_reach(self, problem: Problem, ranking: Sequence[RankedAnswer]) -> bool:
        """Tell whether the gold template is among the training templates. `ranking` is ignored."""
        return self.templates.index(problem.template) is not None


class Jaccard(Retriever):
    """Retrieves by the Jaccard similarity `|A ∩ B| / |A ∪ B|` of two problems' sets of terms.

    It takes the arguments of `Retriever`, and one more.

    Args:
        bigrams: Whether pairs of adjacent words are terms too, beside the words.
    """

    def __init__(
        self, canonical: bool, neighbours: PositiveCount, same_count: bool, bigrams: bool
    ) -> None:
        super().__init__(canonical, neighbours, same_count)
        self.bigrams = bigrams

    def _terms(self, problem: Problem) -> list[str]:
        """List a problem's distinct words and bigrams. A number counts as the name of its slot."""
        words = problem.words(name_slots=True)
        bigrams = [" ".join(pair) for pair in pairwise(words)] if self.bigrams else []
        return list(dict.fromkeys(words + bigrams))

    def index(self, problems: Sequence[Problem]) -> dict[str, Any]:
        """Build an inverted index: for each term, the training problems that have it."""
        terms = list(map(self._terms, problems))
        distinct = dict.fromkeys(term for row in terms for term in row)
        numbers = {term: number for number, term in enumerate(distinct)}
        columns = np.array([numbers[term] for row in terms for term in row], np.int32)
        starts = np.cumsum([0, *map(len, terms)], dtype=np.int32)
        ones, shape = np.ones(len(columns), np.float32), (len(terms), len(numbers))
        postings = scipy.sparse.csr_array((ones, columns, starts), shape).T.tocsr()
        return {
            "terms": numbers,
            "starts": torch.from_numpy(postings.indptr),
            "problems": torch.from_numpy(postings.indices),
            "sizes": torch.tensor(list(map(len, terms))),
        }

    def set_extra_state(self, state: dict[str, Any]) -> None:
        """Restore `memory`, and rebuild the inverted index from it."""
        super().set_extra_state(state)
        if state:  # a model that is built has no memory until it is trained
            problems, starts = self.memory["problems"].numpy(), self.memory["starts"].numpy()
            shape = len(state["terms"]), len(state["sizes"])
            ones = np.ones(len(problems), np.uint8)
            self._sets = TermSets(scipy.sparse.csr_array((ones, problems, starts), shape))

    def similarities(self, problems: Sequence[Problem]) -> Iterable[Similarities]:
        """Yield each problem's Jaccard similarities to all the training problems."""
        numbers = self.memory["terms"]
        for terms in map(self._terms, problems):
            known = [numbers[term] for term in terms if term in numbers]
            yield self._sets.jaccard(known, len(terms))


class Cosine(Retriever):
    """Retrieves by the cosine between two problems' mean word vectors.

    It takes the arguments of `Retriever`, and one more.

    Args:
        embeddings: The settings of the word embeddings. `learned` ones come from word2vec on the
            training text.
    """

    def __init__(
        self, embeddings: Spec, canonical: bool, neighbours: PositiveCount, same_count: bool
    ) -> None:
        super().__init__(canonical, neighbours, same_count)

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather the training templates, and what the embeddings need, such as a vocabulary."""
        embeddings = vocab.survey_embeddings(self.hparams.embeddings, train)
        return super().survey(train) | {"embeddings": embeddings}

    def build(self, tables: Tables) -> None:
        """Parse the templates, and create the embeddings."""
        super().build(tables)
        self.embeddings = vocab.build_embeddings(self.hparams.embeddings, tables["embeddings"])

    def index(self, problems: Sequence[Problem]) -> dict[str, Any]:
        """Fit `learned` embeddings to the problems, and compute each one's unit mean vector."""
        self.embeddings.pretrain(problems)
        directions = map(self._directions, chunks(problems, INFERENCE_BATCH))
        return {"directions": torch.cat(list(directions))}

    def similarities(self, problems: Sequence[Problem]) -> Iterable[Similarities]:
        """Compute the cosines [problem, training problem] between the mean word vectors."""
        return (self._directions(problems) @ self.memory["directions"].T).double().numpy()

    @torch.no_grad()
    def _directions(self, problems: Sequence[Problem]) -> Tensor:
        """Compute each problem's mean word vector, scaled to length 1: [problem, size]."""
        tokens = self.embeddings.eval().featurize(problems)  # with no word dropout
        vectors = self.embeddings(torch.from_numpy(pad(tokens)).to(self.device)).cpu()
        self.embeddings.train(self.training)
        present = pad([np.ones(len(text), np.float32) for text in tokens])
        total = (vectors * torch.from_numpy(present)[..., None]).sum(dim=1)
        return torch.nn.functional.normalize(total)


class TermSets:
    """The training problems' sets of terms, as an inverted index.

    Args:
        postings: [term, problem], nonzero where a problem has a term.
    """

    def __init__(self, postings: "scipy.sparse.csr_array") -> None:
        postings.check_format(full_check=True)  # the indices come from a file
        count = postings.shape[1]
        self.problems, self.starts = postings.indices.astype(np.intp), postings.indptr.tolist()
        self.sizes = np.bincount(self.problems, minlength=count).astype(np.float32)
        common = np.flatnonzero(np.diff(postings.indptr) > _COMMON_SHARE * count)
        rows = postings[common].astype(np.uint8).toarray()
        self.dense_rows = dict(zip(common.tolist(), rows, strict=True))

    def jaccard(self, known_terms: Sequence[int], size: int) -> Similarities:
        """Compute the Jaccard similarity of one set of terms to each training problem's.

        Args:
            known_terms: The set's terms as rows of `postings`, without those that the index lacks.
            size: How many terms the set has, including those that the index lacks.
        """
        shared = np.zeros(len(self.sizes), np.min_scalar_type(size))
        rare = []
        for term in known_terms:
            if (row := self.dense_rows.get(term)) is None:
                rare.append(self.problems[self.starts[term] : self.starts[term + 1]])
            else:
                shared += row
        if rare:
            np.add.at(shared, np.concatenate(rare), shared.dtype.type(1))
        intersection = shared.astype(np.float32)
        union = self.sizes - intersection
        union += size
        return np.divide(intersection, union, out=intersection)


def nearest(
    similarities: Similarities, count: int, preferred: NDArray[np.bool_] | None = None
) -> NDArray[np.intp]:
    """Return the indices of the highest similarities, best first. The earliest wins a tie.

    Args:
        similarities: [training problem], each at most 1.
        count: How many indices to return.
        preferred: [training problem], true for the problems that rank before all others.
    """
    # A rough pass in single precision makes a shortlist, and only that is sorted.
    rough = similarities
    if preferred is not None:
        rough = similarities + np.float32(_PREFERENCE) * preferred
    # The margin covers the rounding of that sum, and the most that the tie-break can subtract.
    margin = 1e-6 + _TIE_BREAK * len(rough)
    shortlist = np.flatnonzero(rough >= _lower_bound(rough, count) - margin)
    priorities = similarities[shortlist].astype(np.float64)
    if preferred is not None:
        priorities += _PREFERENCE * preferred[shortlist]
    return shortlist[np.argsort(_TIE_BREAK * shortlist - priorities)[:count]]


def _lower_bound(values: Similarities, count: int) -> float:
    """Find, in one vectorised pass, a bound that at least `count` values reach, and few more.

    It splits the values into groups, and takes the `count`-th highest of the groups' maxima.
    """
    if len(values) <= count:
        return -np.inf
    lanes = min(max(_LANES, count), len(values))
    peaks = values[: len(values) // lanes * lanes].reshape(-1, lanes).max(axis=0)
    return float(np.partition(peaks, -count)[-count])


class Neighbours(nn.Module):
    """Proposes the templates of a problem's nearest training problems, by Jaccard similarity.

    A neighbour may mention its numbers in another order, so each template is proposed under several
    assignments of the problem's numbers to its slots.

    Args:
        tables: What the model's `survey` gathered, with the training set's `templates`.
        canonical: Whether templates with the same meaning are one class.
        neighbours: How many training problems to take templates from.
        assignments: The most ways of filling each template's slots.
    """

    def __init__(self, tables: Tables, canonical: bool, neighbours: int, assignments: int) -> None:
        super().__init__()
        self.retriever = Jaccard(canonical, neighbours, same_count=False, bigrams=True)
        self.retriever.build_once(tables)
        self.assignments = assignments
        self.contexts: dict[str, Contexts] = {}

    def remember(self, train: Sequence[Problem]) -> None:
        """Index the training problems, and keep the words around each of their numbers."""
        self.retriever.before_training(train)
        # Kept, because the text alone does not tell which numbers a `NumberIdentifier` hid.
        self.contexts = {problem.text: contexts_of(problem) for problem in train}

    def get_extra_state(self) -> dict[str, Contexts]:
        return self.contexts

    def set_extra_state(self, state: dict[str, Contexts]) -> None:
        self.contexts = state

    @collector_paused()
    def forward(self, problems: Sequence[Problem]) -> list[list[Guess]]:
        """Propose templates for each of the problems.

        Returns:
            Each problem's guesses. A template's likeliest assignment has the neighbour's similarity
            as its score, and the others have 0.
        """
        return list(map(self._reassign, problems, self.retriever.rank(problems)))

    def _reassign(self, problem: Problem, nearest: list[Guess]) -> list[Guess]:
        """Refill each retrieved template's slots, by matching the words around the numbers."""
        ours, guesses = contexts_of(problem), []
        for template, similarity, text in nearest:
            assigned = reassigned(template, self.contexts[str(text)], ours, self.assignments)
            for place, tree in enumerate(assigned):
                guesses.append(Guess(tree, similarity if place == 0 else 0.0))
        return guesses
