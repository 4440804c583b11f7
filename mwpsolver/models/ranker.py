"""The rankers of Zaporojets et al.: a BiLSTM reads the text, and a tree scorer its candidates.

The candidates are equations that a `CandidateSource` proposes, such as the search, which enumerates
expressions over the text's numbers. A variant is a training problem that a rule has reworded or
given a new question.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor

from mwpsolver.candidates.gathering import Gathering
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import chunks, with_long_texts_apart
from mwpsolver.data.origin import Origin
from mwpsolver.equations.tree import FUNCTIONS, Number
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models import vocab
from mwpsolver.models.candidate_model import CandidateModel
from mwpsolver.models.optimization import checked_finite
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.encoders import Encoder, LstmEncoder
from mwpsolver.nn.padding import at_tokens, max_over_tokens
from mwpsolver.nn.scorers import candidate_pool, tree_scorer
from mwpsolver.nn.scorers.candidate_pool import CandidateBatch, CandidateGroup, CandidatePool
from mwpsolver.nn.scorers.equation_encoders import symbols_of
from mwpsolver.nn.scorers.group_cache import candidate_groups
from mwpsolver.nn.scorers.tree_scorer import TreeScorer
from mwpsolver.nn.text_input import Text, TextBatch, TextInput, collate_texts
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.ranges import Finite, NonNegative, PositiveCount, Share, Size
from mwpsolver.support.registry import Spec, build_part

_Group = tuple[int, Sequence[int]]
"""Some candidates that go into one batch: their example's index, and their indices within it."""


class RankerExample(NamedTuple):
    """One problem, prepared for a ranker: its text and its candidates."""

    text: Text
    pool: CandidatePool
    group: CandidateGroup
    variants: Sequence["RankerExample"] = ()
    """Copies of a training problem that a rule has reworded or given a new question."""


class RankerBatch(NamedTuple):
    """Several `RankerExample`s as padded tensors."""

    text: TextBatch
    candidates: CandidateBatch


class Ranker(CandidateModel):
    """Ranks a problem's candidate equations by encoding their trees (Zaporojets et al.).

    An encoder reads the text once, and `TreeScorer`, which has the formula, gives each candidate a
    logit. A candidate is right if it gives the labelled answer, so training needs no equations.
    Override `build_encoder` or `build_tree_cell` to replace that part.

    The defaults of the last four arguments are for checkpoints that were saved without them.

    Args:
        embeddings: The settings of the word embeddings.
        candidates: The settings of the `CandidateSource`.
        optimization: The settings of `Optimization`. Its batch size counts candidates.
        encoder: How an equation is read: `n_ary` (NT-LSTM), `child_sum` (T-LSTM) or `sequence`.
        text_size: The width of the text's states, both directions together.
        encoder_size: The width of an equation's encoding.
        dropout: The rate everywhere but on the word vectors.
        input_dropout: The rate on the word vectors.
        forget_bias: What is added to the initial bias of the forget gates in the text's BiLSTM.
        loss: `listwise`, a softmax over each problem's candidates; or a sigmoid for each candidate,
            averaged over candidates (`pointwise`) or over problems (`balanced`).
        candidates_per_problem: The most candidates of one problem that an epoch trains on. Each
            epoch draws them afresh.
        group_size: With the pointwise loss, spreads a problem's candidates over the epoch in groups
            of this size. With None they go into one batch.
        marks: Whether a number's token is marked with its place, its rank by size and its kind.
        constants: Where the vector of an implied constant, such as 12 for "dozen", comes from: the
            `words` that imply it, learned `symbols`, or `both`.
        attend_to_question: Whether every token attends to the question.
        context: Whether the score also sees the whole text, the numbers in use and the value.
        train_on_gold: Whether training adds the gold equation to the candidates.
        train_on_search: Whether training adds the search's candidates to another source's.
        kernels: How the Tree-LSTM is computed: `auto`, `triton` or `torch`.
        one_spelling: Whether `a+b`, `b+a` and `x-a=b` are one candidate.
        roles: With `context`, whether the score also sees how well each number fits its role, such
            as being subtracted.
        augment: How many variants an epoch adds per training problem, on average.
        word2vec: Whether learned word vectors start from word2vec on the training text.
    """

    ranks_systems = False

    def __init__(
        self,
        embeddings: Spec,
        candidates: Spec,
        optimization: Spec,
        encoder: str,
        text_size: Size,
        encoder_size: Size,
        dropout: Share,
        input_dropout: Share,
        forget_bias: Finite,
        loss: str,
        candidates_per_problem: Size,
        group_size: PositiveCount | None,
        marks: bool,
        constants: str,
        attend_to_question: bool,
        context: bool,
        train_on_gold: bool,
        train_on_search: bool,
        kernels: str = "auto",
        one_spelling: bool = False,
        roles: bool = False,
        augment: NonNegative = 0.0,
        word2vec: bool = False,
    ) -> None:
        super().__init__(optimization)
        if loss not in ("pointwise", "balanced", "listwise"):
            raise ConfigError(f"model.loss must be pointwise, balanced or listwise, not {loss!r}")
        if constants not in ("words", "symbols", "both"):
            raise ConfigError(f"model.constants must be words, symbols or both, not {constants!r}")
        if group_size and loss != "pointwise":
            raise ConfigError(f"the {loss} loss needs whole problems: set model.group_size=null")
        self.candidates = build_part("candidates", candidates)

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather what the embeddings need, and the symbols that the scorer learns vectors for.

        Those are the operators, functions and brackets, and the constants that the training texts
        imply.
        """
        implied = map(self.candidates.facts.implied_by, train)
        constants = [Number(constant.value) for found in implied for constant in found]
        symbols = symbols_of(constants, more=("(", ")", *FUNCTIONS))
        embeddings = vocab.survey_embeddings(self.hparams.embeddings, train)
        return {"embeddings": embeddings, "symbols": symbols}

    def build(self, tables: Tables) -> None:
        """Create the embeddings, the text's encoder and the tree scorer."""
        hparams = self.hparams
        embeddings = vocab.build_embeddings(hparams.embeddings, tables["embeddings"])
        input = TextInput(embeddings, hparams.input_dropout, hparams.marks)
        self.encoder = self.build_encoder(input)
        self.scorer = TreeScorer(
            tables["symbols"],
            self.encoder.size,
            hparams.encoder_size,
            hparams.dropout,
            self.build_tree_cell,
            encoder=hparams.encoder,
            operand_symbols=hparams.constants == "both",
            context=hparams.context,
            roles=hparams.roles,
            one_spelling=hparams.one_spelling,
        )

    def build_encoder(self, input: TextInput) -> Encoder:
        """Create a BiLSTM encoder with one layer."""
        size, dropout, bias = self.hparams.text_size, self.hparams.dropout, self.hparams.forget_bias
        attend = self.hparams.attend_to_question
        return LstmEncoder(input, size, 1, dropout, forget_bias=bias, attend_to_question=attend)

    def build_for(self, split: Split, origin: Origin) -> None:
        """Get ready to train. With `word2vec`, also give new word vectors their first values."""
        is_new = self.tables is None  # otherwise its vectors are trained, or copied from a parent
        super().build_for(split, origin)
        if is_new and self.hparams.word2vec:
            self.encoder.input.embeddings.warm_start(split.train)

    @collector_paused()
    def make_examples(
        self, problems: Sequence[Problem], source: CandidateSource
    ) -> list[RankerExample]:
        """Prepare each problem's text, and solve its candidates."""
        hparams = self.hparams
        gathering = Gathering(
            source, hparams.train_on_search, hparams.train_on_gold, hparams.one_spelling
        )
        at_words = hparams.constants != "symbols"
        pools = [
            self.scorer.candidate_pool(one, source.facts.implied_by(one) if at_words else [])
            for one in problems
        ]
        texts = self.encoder.featurize(problems)
        return list(map(RankerExample, texts, pools, candidate_groups(pools, gathering)))

    def plan(
        self, examples: Sequence[RankerExample], rng: random.Random
    ) -> list[list[RankerExample]]:
        """Draw an epoch's variants and candidates, in batches of about `batch_size` candidates.

        A problem without a right candidate is left out.
        """
        # Every epoch has as many variants, so those that cannot teach are left out of the draw.
        variants = [list(filter(_has_a_right_candidate, one.variants)) for one in examples]
        examples = [*examples, *self.draw_variants(variants, rng)]
        group_size = self.hparams.group_size or self.hparams.candidates_per_problem
        groups: list[_Group] = []
        for at, example in enumerate(examples):
            drawn = _draw_candidates(example.group, self.hparams.candidates_per_problem, rng)
            groups += [(at, chosen) for chosen in chunks(drawn, group_size)]

        def length(group: _Group) -> int:
            return len(examples[group[0]].text.marks)

        def batch_evenly(usual: Sequence[_Group]) -> list[list[_Group]]:
            """Split groups into batches of about `batch_size` candidates each."""
            # Texts of about one length go together, for less padding. Noise varies the batches.
            ordered = sorted(usual, key=lambda group: length(group) * rng.uniform(1, 1.3))
            total = sum(len(chosen) for _, chosen in ordered)
            count, placed = max(1, round(total / self.batch_size)), 0
            batches = defaultdict(list)
            for at, chosen in ordered:
                batches[placed * count // total].append((at, chosen))
                placed += len(chosen)
            return rng.sample(list(batches.values()), len(batches))

        groups_per_batch = self.batch_size // group_size
        batches = with_long_texts_apart(batch_evenly, groups, groups_per_batch, length, rng)
        return [_restrict(examples, batch) for batch in batches]

    def collate(self, examples: Sequence[RankerExample]) -> RankerBatch:
        """Pad the examples' texts, and join their candidates in one batch."""
        pools, groups = [one.pool for one in examples], [[one.group] for one in examples]
        text = collate_texts([one.text for one in examples])
        return RankerBatch(text, candidate_pool.collate_candidates(pools, groups))

    def forward(self, batch: RankerBatch) -> Tensor:
        """Compute a logit for every candidate of the batch: [candidate]."""
        text, candidates = batch
        if not self.hparams.context:
            operands = self.encoder.states_at(text, candidates.operand_tokens)
            return self.scorer(operands, None, candidates)
        states = self.encoder(text)
        operands = at_tokens(states, candidates.operand_tokens)
        return self.scorer(operands, max_over_tokens(states, text.mask), candidates)

    def loss(self, batch: RankerBatch) -> Tensor:
        """Compute the pointwise, balanced or listwise loss, as the setting `loss` says."""
        logits, candidates = self(batch), batch.candidates
        if self.hparams.loss == "pointwise":
            return tree_scorer.pointwise_loss(logits, candidates)
        if self.hparams.loss == "balanced":
            return tree_scorer.balanced_loss(logits, candidates)
        right = candidates.by_problem(candidates.right, False)
        return tree_scorer.listwise_loss(candidates.by_problem(logits), right)

    def rank(self, batch: RankerBatch) -> list[list[Guess]]:
        """Sort each problem's candidates, scored by a softmax if listwise and else by a sigmoid."""
        logits = batch.candidates.by_problem(checked_finite(self(batch))).cpu().double()
        scores = logits.softmax(dim=1) if self.hparams.loss == "listwise" else logits.sigmoid()
        # Stable, so that ties (T-LSTM has many) keep the source's order on every device.
        order = logits.argsort(dim=1, descending=True, stable=True)
        by_problem = zip(batch.candidates.candidates, scores.tolist(), order.tolist(), strict=True)
        return [
            [Guess(candidates[at].template, row[at]) for at in best[: len(candidates)]]
            for candidates, row, best in by_problem
        ]

    def count_candidates(self, problem: Problem) -> tuple[int, int]:
        """Count the right and the wrong candidates that the source gives a labelled problem."""
        verdicts = list(map(problem.is_solved_by, self.candidates(problem)))
        return verdicts.count(True), verdicts.count(False)


def _has_a_right_candidate(example: RankerExample) -> bool:
    return any(candidate.right for candidate in example.group.candidates)


def _restrict(examples: Sequence[RankerExample], groups: Sequence[_Group]) -> list[RankerExample]:
    """Return each example that the groups name, once, with just the groups' candidates."""
    kept: dict[int, list[int]] = defaultdict(list)
    for at, chosen in groups:
        kept[at] += chosen
    return [examples[at]._replace(group=examples[at].group.only(kept[at])) for at in kept]


def _draw_candidates(group: CandidateGroup, most: int, rng: random.Random) -> list[int]:
    """Sample the indices of up to `most` candidates, of which at least one is right.

    The list is empty if the group has no right candidate.
    """
    candidates = group.candidates
    if not any(candidate.right for candidate in candidates):
        return []
    chosen = rng.sample(range(len(candidates)), min(most, len(candidates)))
    if not any(candidates[at].right for at in chosen):
        chosen[0] = rng.choice([at for at, candidate in enumerate(candidates) if candidate.right])
    return chosen
