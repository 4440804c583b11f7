"""The rankers of Zaporojets et al.: a BiLSTM reads the text, and a tree scorer its candidates."""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from torch import Tensor

from mwpsolver.candidates.near_misses import with_near_misses
from mwpsolver.candidates.normal_form import normal_form, with_commuted_forms
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.data.batching import chunks, with_long_texts_apart
from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.tree import FUNCTIONS, Node, Number
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.augmentation import draw_variants, featurized_variants
from mwpsolver.models.solver import Solver
from mwpsolver.models.tables import build_embeddings, survey_embeddings
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.encoders.lstm import LstmEncoder
from mwpsolver.nn.encoders.text import Text, TextBatch, TextInput, collate_texts
from mwpsolver.nn.padding import at_tokens, max_over_tokens
from mwpsolver.nn.scorers.candidates import (
    CandidateBatch,
    CandidateGroup,
    CandidatePool,
    collate_candidates,
)
from mwpsolver.nn.scorers.losses import balanced_loss, listwise_loss, pointwise_loss
from mwpsolver.nn.scorers.symbols import symbols_of
from mwpsolver.nn.scorers.tree_scorer import TreeScorer
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.registry import Spec, build_part

_NEAR_MISSES = 8

_Group = tuple[int, Sequence[int]]
"""An example's index, and those of some of its candidates."""


class RankerExample(NamedTuple):
    text: Text
    pool: CandidatePool
    group: CandidateGroup
    variants: Sequence["RankerExample"] = ()


class RankerBatch(NamedTuple):
    text: TextBatch
    candidates: CandidateBatch


class Ranker(Solver[RankerExample, RankerBatch]):
    """Scores each candidate with a sigmoid, or under the `listwise` loss with a softmax.

    The batch size counts candidates. In each epoch a problem contributes at most
    `candidates_per_problem` of them, drawn afresh. They all go into the same batch, unless a
    `group_size` spreads them over the epoch. `conf/model/nt_lstm.yaml` explains each argument. The
    defaults of the last four are for checkpoints that were saved without them.
    """

    ranks_systems = False
    candidates: CandidateSource

    def __init__(
        self,
        embeddings: Spec,
        candidates: Spec,
        optimization: Spec,
        encoder: str,
        text_size: int,
        encoder_size: int,
        dropout: float,
        input_dropout: float,
        forget_bias: float,
        loss: str,
        candidates_per_problem: int,
        group_size: int | None,
        marks: bool,
        constants: str,
        attend_to_question: bool,
        context: bool,
        train_on_gold: bool,
        train_on_search: bool,
        kernels: str = "auto",
        one_spelling: bool = False,
        roles: bool = False,
        augment: float = 0.0,
        word2vec: bool = False,
    ) -> None:
        super().__init__(optimization)
        if loss not in ("pointwise", "balanced", "listwise"):
            raise ConfigError(f"model.loss must be pointwise, balanced or listwise, not {loss!r}")
        if constants not in ("words", "symbols", "both"):
            raise ConfigError(f"model.constants must be words, symbols or both, not {constants!r}")
        if candidates_per_problem < 2:
            raise ConfigError("model.candidates_per_problem must be at least 2")
        if group_size and loss != "pointwise":
            raise ConfigError(f"the {loss} loss needs whole problems: set model.group_size=null")
        self.candidates = build_part("candidates", candidates)

    def survey(self, train: Sequence[Problem]) -> Tables:
        implied = map(self.candidates.facts.implied_by, train)
        constants = [Number(constant.value) for found in implied for constant in found]
        symbols = symbols_of(constants, more=("(", ")", *FUNCTIONS))
        return {"embeddings": survey_embeddings(self.hparams.embeddings, train), "symbols": symbols}

    def build(self, tables: Tables) -> None:
        hparams = self.hparams
        embeddings = build_embeddings(hparams.embeddings, tables["embeddings"])
        self.encoder = LstmEncoder(
            TextInput(embeddings, hparams.input_dropout, hparams.marks),
            hparams.text_size,
            dropout=hparams.dropout,
            forget_bias=hparams.forget_bias,
            attend_to_question=hparams.attend_to_question,
        )
        self.scorer = TreeScorer(
            tables["symbols"],
            self.encoder.size,
            hparams.encoder_size,
            hparams.dropout,
            cell=hparams.encoder,
            operand_symbols=hparams.constants == "both",
            context=hparams.context,
            roles=hparams.roles,
            one_spelling=hparams.one_spelling,
            kernels=hparams.kernels,
        )

    def before_training(self, train: Sequence[Problem]) -> None:
        has_a_parent = self.origin is not None  # whose word vectors it has been given
        if self.hparams.word2vec and not has_a_parent:
            self.encoder.input.embeddings.warm_start(train)

    def featurize(self, problems: Sequence[Problem]) -> list[RankerExample]:
        return self._featurize(problems, self.candidates)

    def featurize_for_training(self, train: Sequence[Problem]) -> list[RankerExample]:
        examples = self.featurize(train)
        featurize = partial(self._featurize, source=self.candidates.for_any_text())
        variants = featurized_variants(train, self.hparams.augment, featurize)
        return [one._replace(variants=own) for one, own in zip(examples, variants, strict=True)]

    @collector_paused()
    def _featurize(
        self, problems: Sequence[Problem], source: CandidateSource
    ) -> list[RankerExample]:
        texts = self.encoder.featurize(problems)
        return list(map(partial(self._example, source), problems, texts))

    def _example(self, source: CandidateSource, problem: Problem, text: Text) -> RankerExample:
        """A problem that is to be ranked has no labels, and so only the source's candidates."""
        at_words = self.hparams.constants != "symbols"
        implied = source.facts.implied_by(problem) if at_words else []
        pool = self.scorer.candidate_pool(problem, implied)
        trees = source(problem)
        search = source.for_any_text()
        if self.hparams.train_on_search and problem.answer and search is not source:
            trees += search(problem)
        if self.hparams.train_on_gold:
            trees += self._gold_candidates(problem, trees, source)
        return RankerExample(text, pool, pool.group(trees))

    def _gold_candidates(
        self, problem: Problem, proposed: Sequence[Node], source: CandidateSource
    ) -> list[Node]:
        """The gold equation, added so that nothing but its meaning marks it as the right one."""
        gold = problem.template and isolate(problem.template)
        if gold is None or not problem.is_solved_by(gold):
            return []
        gold = normal_form(gold)
        if source.lists_commuted_forms and not self.hparams.one_spelling:  # the paper's recipe
            return list(islice(with_commuted_forms([gold]), source.limit))
        if meaning(gold) in map(meaning, proposed):
            return []
        # The source cannot write it. Alone, what is new in it would only ever be seen to be right.
        return with_near_misses(gold, problem, _NEAR_MISSES)

    def plan(
        self, examples: Sequence[RankerExample], rng: random.Random
    ) -> list[list[RankerExample]]:
        # Every epoch has as many variants, so those that cannot teach are left out of the draw.
        variants = [list(filter(_has_a_right_candidate, one.variants)) for one in examples]
        examples = [*examples, *draw_variants(variants, self.hparams.augment, rng)]
        groups = [
            (at, group)
            for at, example in enumerate(examples)
            if (drawn := _draw(example.group, self.hparams.candidates_per_problem, rng))
            for group in chunks(drawn, self.hparams.group_size or len(drawn))
        ]

        def length(group: _Group) -> int:
            return len(examples[group[0]].text.marks)

        def by_candidates(usual: Sequence[_Group]) -> list[list[_Group]]:
            # Texts of about one length go together, for less padding; jitter varies the company.
            ordered = sorted(usual, key=lambda group: length(group) * rng.uniform(1, 1.3))
            total = sum(len(chosen) for _, chosen in ordered)
            count, placed = max(1, round(total / self.batch_size)), 0
            batches = defaultdict(list)
            for at, chosen in ordered:
                batches[placed * count // total].append((at, chosen))
                placed += len(chosen)
            return rng.sample(list(batches.values()), len(batches))

        size = self.batch_size // (self.hparams.group_size or self.hparams.candidates_per_problem)
        batches = with_long_texts_apart(by_candidates, groups, size, length, rng)
        return [_narrowed(examples, batch) for batch in batches]

    def collate(self, examples: Sequence[RankerExample]) -> RankerBatch:
        pools, groups = [one.pool for one in examples], [[one.group] for one in examples]
        text = collate_texts([one.text for one in examples])
        return RankerBatch(text, collate_candidates(pools, groups))

    def forward(self, batch: RankerBatch) -> Tensor:
        """-> logits [candidate]"""
        text, candidates = batch
        if not self.hparams.context:
            operands = self.encoder.states_at(text, candidates.operand_tokens)
            return self.scorer(operands, None, candidates)
        states = self.encoder(text)
        operands = at_tokens(states, candidates.operand_tokens)
        return self.scorer(operands, max_over_tokens(states, text.mask), candidates)

    def loss(self, batch: RankerBatch) -> Tensor:
        logits, candidates = self(batch), batch.candidates
        if self.hparams.loss == "pointwise":
            return pointwise_loss(logits, candidates.right)
        if self.hparams.loss == "balanced":
            problems = len(candidates.members)
            return balanced_loss(logits, candidates.right, candidates.owners, problems)
        right = candidates.by_problem(candidates.right, False)
        return listwise_loss(candidates.by_problem(logits), right)

    def rank(self, batch: RankerBatch) -> list[list[Guess]]:
        logits = batch.candidates.by_problem(self(batch)).cpu().double()
        scores = logits.softmax(dim=1) if self.hparams.loss == "listwise" else logits.sigmoid()
        # Stable, so that ties (T-LSTM has many) keep the source's order on every device.
        order = logits.argsort(dim=1, descending=True, stable=True)
        by_problem = zip(batch.candidates.candidates, scores.tolist(), order.tolist(), strict=True)
        return [
            [Guess(candidates[at].template, row[at]) for at in best[: len(candidates)]]
            for candidates, row, best in by_problem
        ]

    def count_candidates(self, problem: Problem) -> tuple[int, int]:
        verdicts = list(map(problem.is_solved_by, self.candidates(problem)))
        return verdicts.count(True), verdicts.count(False)


def _has_a_right_candidate(example: RankerExample) -> bool:
    return any(candidate.right for candidate in example.group.candidates)


def _narrowed(examples: Sequence[RankerExample], groups: Sequence[_Group]) -> list[RankerExample]:
    """Each example that the groups name, once, with just their candidates."""
    kept: dict[int, list[int]] = defaultdict(list)
    for at, chosen in groups:
        kept[at] += chosen
    return [examples[at]._replace(group=examples[at].group.only(kept[at])) for at in kept]


def _draw(group: CandidateGroup, most: int, rng: random.Random) -> list[int]:
    """A random sample of the candidates that has a right one; empty if there is none."""
    right = [at for at, candidate in enumerate(group.candidates) if candidate.right]
    if not right:
        return []
    chosen = rng.sample(range(len(group.candidates)), min(most, len(group.candidates)))
    if set(chosen).isdisjoint(right):
        chosen[0] = rng.choice(right)
    return chosen
