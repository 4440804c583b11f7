"""The LightningDataModule, which serves every data set to every model."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from pytorch_lightning import LightningDataModule

from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import Loader, chunks, share
from mwpsolver.errors import DataError
from mwpsolver.problems.problem import Problem

INFERENCE_BATCH = 64


class Featurizer(Protocol):
    """The model's side of batching."""

    def encode(self, problems: Sequence[Problem]) -> Sequence[Any]: ...

    def plan(self, examples: Sequence[Any], rng: random.Random) -> Sequence[Sequence[Any]]: ...

    def collate(self, examples: Sequence[Any]) -> Any: ...


class ValidationBatch(NamedTuple):
    inputs: Any
    problems: Sequence[Problem]


class ProblemDataModule(LightningDataModule):
    """The training and validation parts of one fold. The test part never gets here."""

    def __init__(self, split: Split, featurizer: Featurizer, seed: int) -> None:
        super().__init__()
        self.featurizer, self.seed = featurizer, seed
        self.train = featurizer.encode(split.train)
        if not featurizer.plan(self.train, random.Random(seed)):
            raise DataError(
                "no training problem can teach this model: none has a usable equation, "
                "or a candidate that reaches its answer"
            )
        valid = sorted(split.valid, key=lambda problem: len(problem.tokens))
        self.valid = [
            ValidationBatch(featurizer.collate(examples), problems)
            for examples, problems in zip(
                chunks(featurizer.encode(valid), INFERENCE_BATCH),
                chunks(valid, INFERENCE_BATCH),
                strict=True,
            )
        ]

    def train_dataloader(self) -> Loader[Sequence[Any]]:
        """This epoch's batches. They depend on seed and epoch alone, so a run can resume."""
        assert self.trainer is not None
        rng = random.Random(f"{self.seed} {self.trainer.current_epoch}")
        batches = self.featurizer.plan(self.train, rng)
        mine = share(batches, self.trainer.global_rank, self.trainer.world_size)
        return Loader(mine, self.featurizer.collate)

    def val_dataloader(self) -> Loader[ValidationBatch]:
        """Every process validates on every problem, so none is padded in or counted twice."""
        return Loader(self.valid, _unchanged)


def _unchanged(batch: ValidationBatch) -> ValidationBatch:
    return batch
