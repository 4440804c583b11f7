"""The LightningModule of `model=propose_rank`."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from mwpsolver.candidates.source import CandidateSource
from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import bucketed, chunks, to_device
from mwpsolver.data.module import INFERENCE_BATCH
from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Node, walk
from mwpsolver.errors import ConfigError
from mwpsolver.models.learner import Optimization
from mwpsolver.models.propose_rank import evidence
from mwpsolver.models.propose_rank.neighbours import Neighbours
from mwpsolver.models.propose_rank.pool import Candidate, Pool, docket_of
from mwpsolver.models.solver import Guess, Solver
from mwpsolver.models.template_model import collate_targets, cross_entropy, spelling_of
from mwpsolver.nn.beam import PrefixGrammar
from mwpsolver.nn.calibration import Calibration
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.judge import Judge
from mwpsolver.nn.reader import Reader, question_cues
from mwpsolver.nn.seq2seq import LstmDecoder
from mwpsolver.nn.text import Text, TextBatch, TextInput, collate_texts, pad
from mwpsolver.nn.writer import Writer
from mwpsolver.problems.problem import Problem

_LONGEST_WRITTEN = 41  # symbols; a batch's beam runs as long as its longest equation
_TRAINING_BEAM = 4
_WRITER_WEIGHT = 4  # its loss is a mean over symbols, and the judge's over whole equations
_NEVER = -1e9


class _Example(NamedTuple):
    text: Text
    cues: NDArray[np.int64]
    pool: Pool
    recalled: list[Guess]
    gold: Node | None
    target: NDArray[np.int64]


class _Batch(NamedTuple):
    text: TextBatch
    cues: Tensor
    """[problem, token]"""
    targets: Tensor
    """[problem, step]"""
    examples: tuple[_Example, ...]


class ProposeRank(Solver[_Example, _Batch]):
    """The search, the neighbours and a generator propose, and a judge scores what they propose.

    Generator and judge share one reader and train together, on the generator's current beam. The
    judge is never told where a candidate came from, because proposers are too often right on their
    own training problems. How far to trust each is learned afterwards, on validation.
    """

    needs_equations = False
    candidates: CandidateSource

    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        candidates: CandidateSource,
        optimization: Optimization,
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
        kernels: str = "auto",
    ) -> None:
        super().__init__()
        writable = [it for it in templates.templates if len(list(walk(it))) <= _LONGEST_WRITTEN]
        if not isinstance(search, bool):
            raise ConfigError(f"model.search must be true or false, not {search!r}")
        if size % 2:
            raise ConfigError(f"model.size must be even, not {size}")
        if not (search or (neighbours and templates) or (beam and writable)):
            raise ConfigError(
                "nothing proposes candidates. Set model.search=true, or train on equations with "
                "model.neighbours or model.beam above 0."
            )
        self.templates, self.candidates, self.optimization = templates, candidates, optimization
        self.search, self.beam = search, beam
        self.input = TextInput(embeddings, dropout)
        self.reader = Reader(self.input.size, size, layers, dropout, attend_to_question)
        self.judge = Judge(
            templates.templates, size, encoder_size, dropout, value_features, kernels
        )
        self.neighbours, self.writer = None, None
        if neighbours and templates:
            self.neighbours = Neighbours(templates, neighbours, assignments)
        if beam and writable:
            self.writer = Writer(PrefixGrammar(writable), LstmDecoder(size), size, dropout, True)
        self.calibration = Calibration(evidence.PRIOR)

    @property
    def is_calibrated(self) -> bool:
        return self.calibration.is_fitted

    def before_training(self, train: Sequence[Problem]) -> None:
        if self.neighbours:
            self.neighbours.remember(train)

    def encode(self, problems: Sequence[Problem]) -> list[_Example]:
        recalled = self.neighbours(problems) if self.neighbours else [[] for _ in problems]
        return list(map(self._example, problems, self.input.encode(problems), recalled))

    def _example(self, problem: Problem, text: Text, recalled: list[Guess]) -> _Example:
        fixed = [*(self.candidates(problem) if self.search else ()), *(it[0] for it in recalled)]
        pool = Pool(problem, self.candidates.facts.implied_by(problem), fixed, self.judge)
        gold = spelling_of(problem, self.templates)
        target = np.array(
            (gold and self.writer and self.writer.grammar.write(gold)) or [], np.int64
        )
        return _Example(text, question_cues(problem), pool, recalled, gold, target)

    def plan(self, examples: Sequence[_Example], rng: random.Random) -> list[Sequence[_Example]]:
        assert self.optimization is not None
        usable = [
            it for it in examples if it.gold or any(one.right for one in it.pool.fixed.candidates)
        ]
        return bucketed(usable, self.optimization.batch_size, lambda it: len(it.cues), rng)

    def collate(self, examples: Sequence[_Example]) -> _Batch:
        return _Batch(
            collate_texts([it.text for it in examples]),
            torch.from_numpy(pad([it.cues for it in examples])),
            collate_targets([it.target for it in examples]),
            tuple(examples),
        )

    def loss(self, batch: _Batch) -> Tensor:
        """Listwise over all right candidates, plus the generator's own."""
        states = self.reader(self.input(batch.text), batch.text, batch.cues)
        beams = self._write(states, batch, min(self.beam, _TRAINING_BEAM))
        added = [
            [*(guess.template for guess in beam), *filter(None, [it.gold])]
            for it, beam in zip(batch.examples, beams, strict=True)
        ]
        lists, logits = self._judge(states, batch, added)
        marks = pad([np.array([it.right for it in candidates], bool) for candidates in lists])
        is_right = torch.from_numpy(marks[:, : logits.shape[1]]).to(self.device)
        surprise = logits.logsumexp(dim=1) - logits.masked_fill(~is_right, _NEVER).logsumexp(dim=1)
        total = torch.where(is_right.any(dim=1), surprise, 0).mean()
        if self.writer:
            written = self.writer(states, batch.text, batch.targets)
            total = total + _WRITER_WEIGHT * cross_entropy(written, batch.targets)
        return total

    def rank(self, batch: _Batch) -> list[list[Guess]]:
        rankings = []
        for answers in self._weigh(batch):
            chances = self.calibration(evidence.as_tensor(answers, bool(self.writer))).tolist()
            guesses = map(Guess, (it.best.template for it in answers), chances)
            rankings.append(sorted(guesses, key=lambda guess: -guess.score))
        return rankings

    def after_training(self, split: Split) -> None:
        """Calibrate on the validation part, if there is one."""
        self.eval()
        with torch.no_grad():
            groups = chunks(split.valid, INFERENCE_BATCH)
            weighed = [answers for it in groups for answers in self._weigh(self.infer_batch(it))]
        right = [
            torch.tensor([problem.is_solved_by(it.best.template) for it in answers]).bool()
            for problem, answers in zip(split.valid, weighed, strict=True)
        ]
        if weighed:
            self.calibration.fit(
                [evidence.as_tensor(it, bool(self.writer)) for it in weighed], right
            )

    def can_reach(self, problem: Problem) -> bool:
        return self.reachable([problem])[0]

    def reachable(self, problems: Sequence[Problem]) -> list[bool]:
        return [
            any(problem.is_solved_by(it.template) for it in guesses)
            for problem, guesses in zip(problems, self.guess(problems), strict=True)
        ]

    def _weigh(self, batch: _Batch) -> list[list[evidence.Evidence]]:
        states = self.reader(self.input(batch.text), batch.text, batch.cues)
        beams = self._write(states, batch, self.beam)
        lists, logits = self._judge(states, batch, [[it.template for it in beam] for beam in beams])
        chances = logits.double().softmax(dim=1).tolist()
        return [
            evidence.weigh(it.pool, zip(candidates, row, strict=False), beam, it.recalled)
            for it, candidates, row, beam in zip(batch.examples, lists, chances, beams, strict=True)
        ]

    def _write(self, states: Tensor, batch: _Batch, width: int) -> list[list[Guess]]:
        if not self.writer:
            return [[] for _ in batch.examples]
        beams = self.writer.beams(states, batch.text, width)
        return [[Guess(*pair) for pair in beam] for beam in beams]

    def _judge(
        self, states: Tensor, batch: _Batch, added: list[list[Node]]
    ) -> tuple[list[list[Candidate]], Tensor]:
        """Each problem's fixed and `added` candidates, and logits [problem, most candidates]."""
        pools = [it.pool for it in batch.examples]
        lists, docket = docket_of(pools, list(map(Pool.group, pools, added)), self.judge)
        logits = self.judge(states, batch.text, to_device(docket, self.device))
        by_problem = list(logits.split(list(map(len, lists))))
        return lists, pad_sequence(by_problem, batch_first=True, padding_value=_NEVER)
