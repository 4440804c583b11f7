"""The LightningModule of `model=propose_rank`. docs/propose-and-rank.md describes the method.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`. A variant is
a training problem that a rule has reworded or given a new question.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.candidates.near_misses import with_near_misses
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.candidates.spelling import as_proposed
from mwpsolver.data.batching import bucketed, in_batches, to_device
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.tree import Node, Number, Operation, walk
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models import vocab
from mwpsolver.models.candidate_model import CandidateModel
from mwpsolver.models.evidence import TextDoubts, collect_evidence, prior_weights
from mwpsolver.models.generators import decode, decoder_name
from mwpsolver.models.learner import Learner
from mwpsolver.models.optimization import checked_finite
from mwpsolver.models.retrievers import Neighbours
from mwpsolver.nn.calibration import Calibration
from mwpsolver.nn.decoders.base import Decoder, collate_targets
from mwpsolver.nn.decoders.kinds import DECODERS
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.encoders import Encoder, LstmEncoder
from mwpsolver.nn.links import LinkingEncoder
from mwpsolver.nn.novelty import Novelty
from mwpsolver.nn.padding import at_tokens, max_over_tokens, mean_over_tokens
from mwpsolver.nn.scorers import candidate_pool
from mwpsolver.nn.scorers.candidate_pool import Candidate, CandidateBatch, CandidatePool
from mwpsolver.nn.scorers.equation_encoders import symbols_of
from mwpsolver.nn.scorers.tree_scorer import TreeScorer, listwise_loss
from mwpsolver.nn.text_input import Text, TextBatch, TextInput, collate_texts
from mwpsolver.problems.languages.english.counts import is_impossible_count
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import Count, NonNegative, PositiveCount, Share, Size
from mwpsolver.support.registry import Spec, build_part

_LONGEST_DECODED = 41
"""The most symbols in a template that decoders learn. The longest sets the beam search's length."""


class Example(NamedTuple):
    """One problem, prepared for `ProposeRank`."""

    text: Text
    pool: CandidatePool
    fixed: candidate_pool.CandidateGroup
    """The candidates that do not change in training, which are all but the decoders'."""
    retrieved: list[Guess]
    """The templates of similar training problems."""
    gold: Node | None
    targets: list[list[int]]
    """For each decoder, the outputs that give the gold template; empty if none do."""
    is_unanswerable: bool
    """Whether the problem is labelled as having no answer."""
    variants: Sequence["Example"] = ()
    """Copies of a training problem that a rule has reworded or given a new question."""


class Batch(NamedTuple):
    """Several examples. Their candidates are collated later, once the decoders have proposed."""

    text: TextBatch
    targets: list[Tensor]
    """For each decoder [problem, step]."""
    examples: tuple[Example, ...]


class ProposeRank(CandidateModel):
    """A solver that collects candidate equations from several proposers, and ranks them as trees.

    There are three kinds of proposer. The search enumerates expressions over the text's numbers.
    The neighbours, which are the most similar training problems, offer their templates. Neural
    decoders write equations.

    Decoders and scorer share one encoder and train together. The scorer is never told where a
    candidate came from, because proposers are too often right on their own training problems, and
    with `one_spelling` it cannot tell from the spelling either. How far to trust each proposer is
    learned afterwards, on the validation set, by `Calibration`.

    Override `build_encoder`, `build_tree_cell` or `build_decoder` to replace that part.

    Args:
        embeddings: The settings of the word embeddings.
        candidates: The settings of the `CandidateSource` that does the search.
        canonical: Whether templates with the same meaning are one class.
        optimization: The settings of `Optimization`.
        search: Whether the search proposes.
        neighbours: How many similar training problems propose their templates.
        assignments: The most ways of filling the slots of each such template.
        beam: How many equations each decoder proposes.
        size: The width of the encoder and the decoders.
        layers: The depth of the encoder.
        encoder_size: The width of the tree cell.
        dropout: The rate throughout the model.
        attend_to_question: Whether every token attends to the question.
        value_features: Whether the score also sees facts about the value, such as being whole.
        abstain: Whether to learn to give no answer, from problems that are labelled so.
        rarest_constant: In how many training equations a constant must occur for the templates
            that have it to be kept.
        kernels: How the Tree-LSTM is computed: `auto`, `triton` or `torch`.
        decoders: The kinds of decoder that propose, from `decoder_kinds`.
        training_beam: How many equations each decoder proposes in training, at most `beam`.
        near_misses: The most perturbed copies of a gold equation that training adds as candidates.
        augment: How many variants an epoch adds per training problem, on average.
        scorer_share: The scorer's weight against the decoders', before calibration.
        one_spelling: Whether `a+b`, `b+a` and `x-a=b` are one candidate.
        link_rounds: How many times the quantities exchange messages in a `LinkingEncoder`. With 0
            the encoder is a plain BiLSTM.
        scorer_batches: The share of training batches in which the scorer learns too. The others
            need no beam search, and take half the time.
        rarest_template: In how many training equations a template must occur to be kept, unless it
            is needed for a symbol or for its length. A short table makes the model quick to load.
        doubts: Whether the calibration also weighs what a person would check, such as numbers
            that are left unused.
    """

    decoder_kinds: ClassVar[Sequence[str]] = tuple(DECODERS)
    """The names that `decoders` may list. A subclass adds those that its `build_decoder` knows."""

    def __init__(
        self,
        embeddings: Spec,
        candidates: Spec,
        canonical: bool,
        optimization: Spec,
        search: bool,
        neighbours: Count,
        assignments: PositiveCount,
        beam: Count,
        size: Size,
        layers: PositiveCount,
        encoder_size: Size,
        dropout: Share,
        attend_to_question: bool,
        value_features: bool,
        abstain: bool = False,
        rarest_constant: PositiveCount = 1,
        kernels: str = "auto",
        decoders: Sequence[str] = ("sequence",),
        training_beam: Count = 4,
        near_misses: Count = 0,
        augment: NonNegative = 0.0,
        scorer_share: Share = 0.6,
        one_spelling: bool = False,
        link_rounds: Count = 0,
        scorer_batches: Share = 1.0,
        rarest_template: PositiveCount = 1,
        doubts: bool = False,
    ) -> None:
        super().__init__(optimization)
        if size % 2:
            raise ConfigError(f"model.size must be even, not {size}")
        is_list = isinstance(decoders, list | tuple)
        if not is_list or sum(kind in decoders for kind in self.decoder_kinds) != len(decoders):
            kinds = ", ".join(self.decoder_kinds)
            raise ConfigError(f"model.decoders must list any of {kinds}, each once: not {decoders}")
        if not (search or neighbours or near_misses or training_beam):
            raise ConfigError(
                "the scorer would see no wrong candidate in training: raise model.training_beam"
            )
        self.candidates = build_part("candidates", candidates)

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather what the embeddings need, and the training templates.

        A template is left out if it has a constant that occurs in fewer than `rarest_constant`
        training equations, or if it is rarer than `rarest_template` and adds no symbol.
        """
        hparams = self.hparams
        uses = Counter(constant for problem in train for constant in _constants(problem))
        rare = {constant for constant in uses if uses[constant] < hparams.rarest_constant}
        common = [problem for problem in train if rare.isdisjoint(_constants(problem))]
        common = _without_rare_templates(common, hparams.rarest_template)
        return {
            "embeddings": vocab.survey_embeddings(hparams.embeddings, train),
            "templates": vocab.survey_templates(common, hparams.canonical, needed=False),
        }

    def build(self, tables: Tables) -> None:
        """Create the encoder, the scorer, the calibration, and any neighbour index and decoders."""
        hparams = self.hparams
        self.templates = templates = vocab.build_templates(tables["templates"], hparams.canonical)
        short = [tree for tree in templates.templates if len([*walk(tree)]) <= _LONGEST_DECODED]
        kinds = hparams.decoders if hparams.beam and short else []
        if not (hparams.search or (hparams.neighbours and templates) or kinds):
            raise ConfigError(
                "nothing proposes candidates. Set model.search=true, or train on equations with "
                "model.neighbours above 0, or with model.decoders and model.beam."
            )
        embeddings = vocab.build_embeddings(hparams.embeddings, tables["embeddings"])
        self.encoder = self.build_encoder(TextInput(embeddings, hparams.dropout))
        self.scorer = TreeScorer(
            symbols_of(templates.templates),
            self.encoder.size,
            hparams.encoder_size,
            hparams.dropout,
            self.build_tree_cell,
            value_features=hparams.value_features,
            one_spelling=hparams.one_spelling,
        )
        self.neighbours = None
        if hparams.neighbours and templates:
            self.neighbours = Neighbours(
                tables, hparams.canonical, hparams.neighbours, hparams.assignments
            )
        self.decoders = [self.build_decoder(kind, short, self.encoder.size) for kind in kinds]
        for kind, decoder in zip(kinds, self.decoders, strict=True):
            self.add_module(decoder_name(kind), decoder)
        self.no_answer = nn.Linear(self.encoder.size, 1) if hparams.abstain else None
        self.novelty = Novelty(self.encoder.size) if hparams.doubts else None
        prior = prior_weights(hparams.scorer_share, len(kinds), hparams.doubts)
        self.calibration = Calibration(prior)

    def build_encoder(self, input: TextInput) -> Encoder:
        """Create a BiLSTM encoder with `layers` layers, which links quantities if asked to."""
        size, layers, dropout = self.hparams.size, self.hparams.layers, self.hparams.dropout
        attend = self.hparams.attend_to_question
        if rounds := self.hparams.link_rounds:
            return LinkingEncoder(input, size, layers, dropout, attend, rounds)
        return LstmEncoder(input, size, layers, dropout, forget_bias=1.0, attend_to_question=attend)

    def build_decoder(self, kind: str, templates: Sequence[Node], size: int) -> Decoder:
        """Create one of the decoders that propose.

        Args:
            kind: A name from the setting `decoders`.
            templates: The training templates, whose symbols it must be able to write.
            size: The width of the encoder's states.
        """
        return DECODERS[kind](templates, size, self.hparams.dropout)

    @property
    def is_calibrated(self) -> bool:
        """Whether the calibration has been fitted to a validation set."""
        return self.calibration.is_fitted

    def inherit_from(self, parent: Learner[Any, Any]) -> None:
        """Start the calibration from the parent's, if that weighs the same evidence.

        A small validation set could not teach it what the parent's has.
        """
        if isinstance(parent, ProposeRank) and parent._basis_of_scores() == self._basis_of_scores():
            self.calibration = Calibration(parent.calibration.weights.tolist())
            if self.novelty and parent.novelty:
                self.novelty.load_state_dict(parent.novelty.state_dict())

    def _basis_of_scores(self) -> tuple[object, ...]:
        settings = self.hparams.doubts, self.hparams.scorer_share, self.encoder.size
        return *map(type, self.decoders), *settings

    def before_training(self, train: Sequence[Problem]) -> None:
        """Index the training problems, if neighbours are to propose their templates."""
        if self.neighbours:
            self.neighbours.remember(train)

    def make_examples(self, problems: Sequence[Problem], source: CandidateSource) -> list[Example]:
        """Prepare each problem's text, its decoder targets, and the candidates that are fixed.

        Those come from `source`, the neighbours and `near_misses`. The decoders add theirs in each
        batch.
        """
        retrieved = self.neighbours(problems) if self.neighbours else [[] for _ in problems]
        rows = zip(problems, self.encoder.featurize(problems), retrieved, strict=True)
        return [self._example(source, problem, text, guesses) for problem, text, guesses in rows]

    def _example(
        self, source: CandidateSource, problem: Problem, text: Text, retrieved: list[Guess]
    ) -> Example:
        searched = source(problem) if self.hparams.search else []
        proposed = [*searched, *(guess.template for guess in retrieved)]
        pool = self.scorer.candidate_pool(problem, self.candidates.facts.implied_by(problem))
        gold = vocab.gold_template(problem, self.templates)
        targets: list[list[int]] = [[] for _ in self.decoders]
        if gold is not None:
            targets = [decoder.target(gold) or [] for decoder in self.decoders]
            gold = as_proposed(gold, proposed)
            if self.hparams.near_misses:
                proposed += with_near_misses(gold, problem, self.hparams.near_misses)
        is_unanswerable = problem.answer is not None and not problem.answer.labels
        return Example(text, pool, pool.group(proposed), retrieved, gold, targets, is_unanswerable)

    def plan(self, examples: Sequence[Example], rng: random.Random) -> list[Sequence[Example]]:
        """Batch the examples that the model can learn from, and this epoch's variants."""
        # A decoder that has been trained before can find an equation for an answer by itself.
        has_parent = self.origin is not None and self.origin.lineage
        can_explore = has_parent and self.decoders and self.hparams.training_beam
        usable = [
            example
            for example in examples
            if example.gold
            or can_explore
            or any(candidate.right for candidate in example.fixed.candidates)
            or (example.is_unanswerable and self.no_answer)
        ]
        usable += self.draw_variants([example.variants for example in examples], rng)
        return bucketed(usable, self.batch_size, lambda example: len(example.text.marks), rng)

    def collate(self, examples: Sequence[Example]) -> Batch:
        """Pad the texts and each decoder's targets, and keep the examples for their candidates."""
        text = collate_texts([example.text for example in examples])
        by_decoder = zip(*(example.targets for example in examples), strict=True)
        return Batch(text, list(map(collate_targets, by_decoder)), tuple(examples))

    def loss(self, batch: Batch) -> Tensor:
        """Sum the scorer's loss, `-log P(a right candidate)`, and each decoder's loss."""
        states = self.encoder(batch.text)
        if self.novelty and self.training:
            self.novelty.observe(mean_over_tokens(states, batch.text.mask))
        if self._trains_scorer(batch):
            total = self._scorer_loss(states, batch)
        else:
            total = self._answerability_loss(states, batch)
        for decoder, targets in zip(self.decoders, batch.targets, strict=True):
            total = total + decoder.steps_per_equation * decoder.loss(states, batch.text, targets)
        return total

    def _trains_scorer(self, batch: Batch) -> bool:
        """Draw whether the scorer learns from a batch. It must where the decoders cannot."""
        share = self.hparams.scorer_batches
        if share == 1 or not (self.training and self.decoders):
            return True
        has_only_answer = (not (one.gold or one.is_unanswerable) for one in batch.examples)
        return any(has_only_answer) or float(torch.rand(())) < share

    def _answerability_loss(self, states: Tensor, batch: Batch) -> Tensor:
        """Train "the text has no answer" alone, against a logit of 0 in place of the candidates."""
        if not self.no_answer:
            return states.new_zeros(())
        logits = self.no_answer(max_over_tokens(states, batch.text.mask)).float()[:, 0]
        labels = logits.new_tensor([example.is_unanswerable for example in batch.examples])
        return nn.functional.binary_cross_entropy_with_logits(logits, labels)

    def _scorer_loss(self, states: Tensor, batch: Batch) -> Tensor:
        beams = self._beams(states, batch, min(self.hparams.beam, self.hparams.training_beam))
        added = list(map(_templates_in, beams))
        for trees, example in zip(added, batch.examples, strict=True):
            if example.gold is not None:
                trees.append(example.gold)
        candidates, logits = self._score(states, batch, added)
        right = candidates.by_problem(candidates.right, False)
        if self.no_answer:
            unanswerable = [[example.is_unanswerable] for example in batch.examples]
            right = torch.cat([right, right.new_tensor(unanswerable)], dim=1)
        return listwise_loss(logits, right)

    def rank(self, batch: Batch) -> list[list[Guess]]:
        """Give one equation for each distinct answer, scored by that answer's probability.

        With `doubts`, a problem gets none if its best answer is an impossible count. Either the
        story is impossible or it was misread, and the next best answer would be a guess.
        """
        rankings: list[list[Guess]] = []
        for example, (candidates, evidence) in zip(
            batch.examples, self._evidence(batch), strict=True
        ):
            # `map_location` may have put the calibration's weights on any device.
            scores = self.calibration(evidence.to(self.calibration.weights.device)).tolist()
            ranked = sorted(zip(candidates, scores, strict=True), key=lambda pair: -pair[1])
            problem = example.pool.problem
            if self.hparams.doubts and ranked and is_impossible_count(problem, ranked[0][0].answer):
                ranked = []
            rankings.append([Guess(candidate.template, score) for candidate, score in ranked])
        return rankings

    def after_training(self, valid: Sequence[Problem]) -> None:
        """Fit the calibration to the validation set, if there is one."""
        with torch.no_grad():
            found = in_batches(lambda batch: self._evidence(self.infer_batch(batch)), valid)
        right = [
            torch.tensor([problem.is_solved_by(one.template) for one in candidates]).bool()
            for problem, (candidates, _) in zip(valid, found, strict=True)
        ]
        if valid:
            self.calibration.fit([evidence for _, evidence in found], right)

    def _evidence(self, batch: Batch) -> list[tuple[list[Candidate], Tensor]]:
        """Propose and score, and return what `collect_evidence` makes of each problem."""
        states = self.encoder(batch.text)
        beams = self._beams(states, batch, self.hparams.beam)
        candidates, logits = self._score(states, batch, list(map(_templates_in, beams)))
        probabilities = checked_finite(logits).cpu().double().softmax(dim=1).tolist()
        doubts: Sequence[TextDoubts | None] = [None] * len(probabilities)
        no_answer = [row[-1] if self.no_answer else 0.0 for row in probabilities]
        if self.novelty:
            novelty = self.novelty(mean_over_tokens(states, batch.text.mask)).tolist()
            doubts = list(map(TextDoubts, novelty, no_answer))
        found = []
        for at, example in enumerate(batch.examples):
            kept = [] if no_answer[at] > 0.5 else candidates.candidates[at]
            scored = zip(kept, probabilities[at], strict=False)
            found.append(
                collect_evidence(example.pool, scored, beams[at], example.retrieved, doubts[at])
            )
        return found

    def _beams(self, states: Tensor, batch: Batch, width: int) -> list[list[list[Guess]]]:
        """Run the decoders, and return their guesses as lists [problem][decoder][guess]."""
        decoders = self.decoders if width else []
        by_decoder = [decode(decoder, states, batch.text, width) for decoder in decoders]
        return [[beams[at] for beams in by_decoder] for at in range(len(batch.examples))]

    def _score(
        self, states: Tensor, batch: Batch, added: list[list[Node]]
    ) -> tuple[CandidateBatch, Tensor]:
        """Score each problem's fixed candidates together with its `added` templates.

        Returns:
            The candidates, and their logits [problem, most candidates]. With `abstain`, one more
            column holds the logit of "the text has no answer".
        """
        groups = [
            (example.fixed, example.pool.group(trees, beside=example.fixed))
            for example, trees in zip(batch.examples, added, strict=True)
        ]
        pools = [example.pool for example in batch.examples]
        candidates = to_device(candidate_pool.collate_candidates(pools, groups), self.device)
        operands = at_tokens(states, candidates.operand_tokens)
        summary = max_over_tokens(states, batch.text.mask)
        logits = candidates.by_problem(self.scorer(operands, summary, candidates))
        if self.no_answer:
            logits = torch.cat([logits, self.no_answer(summary).float()], dim=1)
        return candidates, logits


def _templates_in(beams: list[list[Guess]]) -> list[Node]:
    return [guess.template for beam in beams for guess in beam]


def _constants(problem: Problem) -> set[Node]:
    """Collect the numbers of the gold equation that do not come from the text."""
    nodes = walk(problem.template) if problem.template else ()
    return {node for node in nodes if isinstance(node, Number)}


def _without_rare_templates(problems: Sequence[Problem], rarest: int) -> list[Problem]:
    """Keep the problems whose template occurs `rarest` times, or adds to what decoders can write.

    A template adds to that if no earlier one has all its operators and leaves, or its length.
    Systems are counted apart from other equations, since some decoders learn nothing from them.
    """
    if rarest <= 1:
        return list(problems)
    uses = Counter(problem.template for problem in problems if problem.template)
    known: dict[bool, set[Node | str | int]] = {True: set(), False: set()}
    kept = set()
    for template, count in uses.most_common():
        nodes = list(walk(template))
        symbols = {node.operator if isinstance(node, Operation) else node for node in nodes}
        known_to_its_decoders = known[isolate(template) is None]
        if count >= rarest or not known_to_its_decoders >= {*symbols, len(nodes)}:
            known_to_its_decoders |= {*symbols, len(nodes)}
            kept.add(template)
    return [problem for problem in problems if problem.template in kept]
