"""The LightningModule of `model=propose_rank`."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from mwpsolver.candidates.near_misses import with_near_misses
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.candidates.spelling import as_proposed
from mwpsolver.data.batching import bucketed, to_device, within_budget
from mwpsolver.equations.tree import Node, Number, walk
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.augmentation import draw_variants, featurized_variants
from mwpsolver.models.propose_rank import evidence
from mwpsolver.models.propose_rank.examples import Batch, Example, collate_examples
from mwpsolver.models.propose_rank.neighbours import Neighbours
from mwpsolver.models.solver import Solver
from mwpsolver.models.tables import (
    build_embeddings,
    build_templates,
    spelling_of,
    survey_embeddings,
    survey_templates,
)
from mwpsolver.nn.calibration import Calibration
from mwpsolver.nn.decoders.base import Decoder
from mwpsolver.nn.decoders.kinds import DECODERS
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.encoders.lstm import LstmEncoder
from mwpsolver.nn.encoders.text import Text, TextInput
from mwpsolver.nn.padding import at_tokens, max_over_tokens
from mwpsolver.nn.scorers.candidates import CandidateBatch, collate_candidates
from mwpsolver.nn.scorers.losses import listwise_loss
from mwpsolver.nn.scorers.symbols import symbols_of
from mwpsolver.nn.scorers.tree_scorer import TreeScorer
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec, build_part

_LONGEST_WRITTEN = 41  # symbols; a batch's beam runs as long as its longest equation


class ProposeRank(Solver[Example, Batch]):
    """The search, the neighbours and decoders propose, and a tree scorer ranks what they propose.

    Decoders and scorer share one encoder and train together. The scorer is never told where a
    candidate came from, because proposers are too often right on their own training problems, and
    with `one_spelling` it cannot tell from the spelling either. How far to trust each proposer is
    learned afterwards, on validation.
    """

    candidates: CandidateSource

    def __init__(
        self,
        embeddings: Spec,
        candidates: Spec,
        canonical: bool,
        optimization: Spec,
        search: bool,
        neighbours: int,
        assignments: int,
        beam: int,
        size: int,
        layers: int,
        encoder_size: int,
        dropout: float,
        attend_to_question: bool,
        value_features: bool,
        abstain: bool = False,
        rarest_constant: int = 1,
        kernels: str = "auto",
        decoders: Sequence[str] = ("sequence",),
        training_beam: int = 4,
        near_misses: int = 0,
        augment: float = 0.0,
        scorer_share: float = 0.6,
        one_spelling: bool = False,
    ) -> None:
        super().__init__(optimization)
        if not isinstance(search, bool):
            raise ConfigError(f"model.search must be true or false, not {search!r}")
        if size % 2:
            raise ConfigError(f"model.size must be even, not {size}")
        names = list(map(str, decoders)) if isinstance(decoders, list | tuple) else [""]
        if len(DECODERS.keys() & names) != len(names):
            raise ConfigError(
                f"model.decoders must list any of {', '.join(DECODERS)}, each once: not {decoders}"
            )
        if not (search or neighbours or near_misses or training_beam):
            raise ConfigError(
                "the scorer would see no wrong candidate in training: raise model.training_beam"
            )
        self.candidates = build_part("candidates", candidates)

    def survey(self, train: Sequence[Problem]) -> Tables:
        uses = Counter(constant for problem in train for constant in _constants(problem))
        rare = {constant for constant in uses if uses[constant] < self.hparams.rarest_constant}
        common = [problem for problem in train if rare.isdisjoint(_constants(problem))]
        return {
            "embeddings": survey_embeddings(self.hparams.embeddings, train),
            "templates": survey_templates(common, self.hparams.canonical, needed=False),
        }

    def build(self, tables: Tables) -> None:
        hparams, size, dropout = self.hparams, self.hparams.size, self.hparams.dropout
        self.templates = templates = build_templates(tables["templates"], hparams.canonical)
        writable = [tree for tree in templates.templates if len([*walk(tree)]) <= _LONGEST_WRITTEN]
        kinds = hparams.decoders if hparams.beam and writable else []
        if not (hparams.search or (hparams.neighbours and templates) or kinds):
            raise ConfigError(
                "nothing proposes candidates. Set model.search=true, or train on equations with "
                "model.neighbours above 0, or with model.decoders and model.beam."
            )
        input = TextInput(build_embeddings(hparams.embeddings, tables["embeddings"]), dropout)
        self.encoder = LstmEncoder(
            input, size, hparams.layers, dropout, 1.0, hparams.attend_to_question
        )
        self.scorer = TreeScorer(
            symbols_of(templates.templates),
            size,
            hparams.encoder_size,
            dropout,
            value_features=hparams.value_features,
            one_spelling=hparams.one_spelling,
            kernels=hparams.kernels,
        )
        self.neighbours = None
        if hparams.neighbours and templates:
            self.neighbours = Neighbours(
                tables, hparams.canonical, hparams.neighbours, hparams.assignments
            )
        self.decoders: list[Decoder] = [DECODERS[kind](writable, size, dropout) for kind in kinds]
        for kind, decoder in zip(kinds, self.decoders, strict=True):
            self.add_module("decoder" if kind == "sequence" else kind, decoder)  # as it is saved
        self.no_answer = nn.Linear(size, 1) if hparams.abstain else None
        self.calibration = Calibration(evidence.prior(hparams.scorer_share, len(kinds)))

    @property
    def is_calibrated(self) -> bool:
        return self.calibration.is_fitted

    def before_training(self, train: Sequence[Problem]) -> None:
        if self.neighbours:
            self.neighbours.remember(train)

    def featurize(self, problems: Sequence[Problem]) -> list[Example]:
        return self._featurize(problems, self.candidates)

    def featurize_for_training(self, train: Sequence[Problem]) -> list[Example]:
        examples = self.featurize(train)
        featurize = partial(self._featurize, source=self.candidates.for_any_text())
        variants = featurized_variants(train, self.hparams.augment, featurize)
        return [one._replace(variants=own) for one, own in zip(examples, variants, strict=True)]

    def _featurize(self, problems: Sequence[Problem], source: CandidateSource) -> list[Example]:
        recalled = self.neighbours(problems) if self.neighbours else [[] for _ in problems]
        texts = self.encoder.featurize(problems)
        return list(map(partial(self._example, source), problems, texts, recalled))

    def _example(
        self, source: CandidateSource, problem: Problem, text: Text, recalled: list[Guess]
    ) -> Example:
        searched = source(problem) if self.hparams.search else []
        pool = self.scorer.candidate_pool(problem, self.candidates.facts.implied_by(problem))
        gold = spelling_of(problem, self.templates)
        targets = [(gold and decoder.target(gold)) or [] for decoder in self.decoders]
        proposed = [*searched, *(guess.template for guess in recalled)]
        gold = gold and as_proposed(gold, proposed)
        if gold and self.hparams.near_misses:
            proposed += with_near_misses(gold, problem, self.hparams.near_misses)
        fixed = pool.group(proposed)
        is_unanswerable = problem.answer is not None and not problem.answer.labels
        return Example(text, pool, fixed, recalled, gold, targets, is_unanswerable)

    def plan(self, examples: Sequence[Example], rng: random.Random) -> list[Sequence[Example]]:
        # A decoder that has been trained before can find an equation for an answer by itself.
        can_explore = (
            self.decoders and self.hparams.training_beam and self.origin and self.origin.lineage
        )
        usable = [
            example
            for example in examples
            if example.gold
            or can_explore
            or any(candidate.right for candidate in example.fixed.candidates)
            or (example.is_unanswerable and self.no_answer)
        ]
        usable += draw_variants([one.variants for one in examples], self.hparams.augment, rng)
        return bucketed(usable, self.batch_size, lambda example: len(example.text.marks), rng)

    def collate(self, examples: Sequence[Example]) -> Batch:
        return collate_examples(examples)

    def loss(self, batch: Batch) -> Tensor:
        """Listwise over all right candidates, plus the decoders' own."""
        states = self.encoder(batch.text)
        beams = self._write(states, batch, min(self.hparams.beam, self.hparams.training_beam))
        added = [
            [*_templates(own), *filter(None, [example.gold])]
            for example, own in zip(batch.examples, beams, strict=True)
        ]
        candidates, logits = self._score(states, batch, added)
        right = candidates.by_problem(candidates.right, False)
        if self.no_answer:
            unanswerable = [[example.is_unanswerable] for example in batch.examples]
            right = torch.cat([right, right.new_tensor(unanswerable)], dim=1)
        total = listwise_loss(logits, right)
        for decoder, targets in zip(self.decoders, batch.targets, strict=True):
            total = total + decoder.steps_per_equation * decoder.loss(states, batch.text, targets)
        return total

    def rank(self, batch: Batch) -> list[list[Guess]]:
        rankings = []
        for answers in self._weigh(batch):
            chances = self.calibration(evidence.as_tensor(answers, len(self.decoders))).tolist()
            guesses = map(Guess, (answer.best.template for answer in answers), chances)
            rankings.append(sorted(guesses, key=lambda guess: -guess.score))
        return rankings

    def after_training(self, valid: Sequence[Problem]) -> None:
        """Calibrate on the validation part, if there is one."""
        with torch.no_grad():
            groups = within_budget(valid, lambda problem: len(problem.tokens))
            weighed = [each for group in groups for each in self._weigh(self.infer_batch(group))]
        right = [
            torch.tensor([problem.is_solved_by(answer.best.template) for answer in answers]).bool()
            for problem, answers in zip(valid, weighed, strict=True)
        ]
        if weighed:
            tensors = [evidence.as_tensor(answers, len(self.decoders)) for answers in weighed]
            self.calibration.fit(tensors, right)

    def _weigh(self, batch: Batch) -> list[list[evidence.Evidence]]:
        states = self.encoder(batch.text)
        beams = self._write(states, batch, self.hparams.beam)
        candidates, logits = self._score(states, batch, list(map(_templates, beams)))
        chances = logits.cpu().double().softmax(dim=1).tolist()
        by_problem = zip(batch.examples, candidates.candidates, chances, beams, strict=True)
        return [
            []
            if self.no_answer and row[-1] > 0.5
            else evidence.weigh(example.pool, zip(own, row, strict=False), beam, example.recalled)
            for example, own, row, beam in by_problem
        ]

    def _write(self, states: Tensor, batch: Batch, width: int) -> list[list[list[Guess]]]:
        """For each problem, each decoder's beam."""
        written = [decoder.beams(states, batch.text, width) for decoder in self.decoders if width]
        return [
            [[Guess(*pair) for pair in beams[problem]] for beams in written]
            for problem in range(len(batch.examples))
        ]

    def _score(
        self, states: Tensor, batch: Batch, added: list[list[Node]]
    ) -> tuple[CandidateBatch, Tensor]:
        """The fixed and the `added` candidates, and their logits [problem, most candidates].

        With `abstain`, one more column holds the logit of "the text has no answer".
        """
        groups = [
            (example.fixed, example.pool.group(trees, beside=example.fixed))
            for example, trees in zip(batch.examples, added, strict=True)
        ]
        pools = [example.pool for example in batch.examples]
        candidates = to_device(collate_candidates(pools, groups), self.device)
        operands = at_tokens(states, candidates.operand_tokens)
        summary = max_over_tokens(states, batch.text.mask)
        logits = candidates.by_problem(self.scorer(operands, summary, candidates))
        if self.no_answer:
            logits = torch.cat([logits, self.no_answer(summary).float()], dim=1)
        return candidates, logits


def _templates(beams: list[list[Guess]]) -> list[Node]:
    return [guess.template for beam in beams for guess in beam]


def _constants(problem: Problem) -> set[Node]:
    nodes = walk(problem.template) if problem.template else ()
    return {node for node in nodes if isinstance(node, Number)}
