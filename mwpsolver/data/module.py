"""Serving a split to whichever model the trainer has."""

import os
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, cast

import torch
from pytorch_lightning import LightningDataModule

from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import Loader, Sealed, map_tensors, share, to_device, within_budget
from mwpsolver.data.origin import Origin
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError


class Featurizer(Protocol):
    """The model's side of batching."""

    def build_for(self, split: Split, origin: Origin) -> None: ...

    def as_seen(self, problems: Sequence[Problem]) -> Sequence[Problem]: ...

    def featurize(self, problems: Sequence[Problem]) -> Sequence[Any]: ...

    def featurize_for_training(self, train: Sequence[Problem]) -> Sequence[Any]: ...

    def plan(self, examples: Sequence[Any], rng: random.Random) -> Sequence[Sequence[Any]]: ...

    def collate(self, examples: Sequence[Any]) -> Any: ...


class EvaluationBatch(NamedTuple):
    problems: tuple[Problem, ...]
    """With their labels, for the metrics."""
    seen: tuple[Problem, ...]
    """Without labels, and with just the numbers that the model lets through."""
    inputs: Any
    """Made from `seen`, for ranking."""
    labelled: Any = None
    """The same with targets, for the validation loss."""


class SplitDataModule(LightningDataModule):
    """An epoch's batches depend on `seed` and the epoch's number alone, so a run can resume.

    Without a seed, that of Lightning's `seed_everything` is used. `weights` says how often, on
    average, an epoch has each problem of a mixture's source.
    """

    split: Split
    origin: Origin

    def __init__(self, seed: int | None = None, weights: Mapping[str, float] | None = None) -> None:
        super().__init__()
        self.seed, self.weights = seed, weights or {}

    @classmethod
    def of(cls, split: Split, origin: Origin, **options: Any) -> "SplitDataModule":
        module = cls(**options)
        module.split, module.origin = split, origin
        return module

    @property
    def _model(self) -> Featurizer:
        if self.trainer is None:
            raise DataError("batches depend on the model: pass this data module to a Trainer")
        return cast(Featurizer, self.trainer.lightning_module)

    def setup(self, stage: str) -> None:
        # Before the callbacks' setup, where some of them copy the model's layers.
        if stage == "fit" and self.trainer is not None:
            self._model.build_for(Split(self.split.train, self.split.valid, []), self.origin)

    def train_dataloader(self) -> Loader[Sequence[Any]]:
        """Every epoch has as many batches as the first, as Lightning counts them once."""
        model, trainer = self._model, self.trainer
        assert trainer is not None
        examples = model.featurize_for_training(self.split.train)
        if not (first := self._plan(examples, 0)):
            raise DataError(
                "no training problem can teach this model: none has a usable equation, "
                "or a candidate that reaches its answer"
            )
        length = -(-len(first) // trainer.world_size)

        def mine() -> list[Sequence[Any]]:
            batches = self._plan(examples, trainer.current_epoch) or first
            return share(batches, trainer.global_rank, trainer.world_size, length)

        return Loader(mine, length, model.collate)

    def _plan(self, examples: Sequence[Any], epoch: int) -> Sequence[Sequence[Any]]:
        seed = os.environ.get("PL_GLOBAL_SEED", 0) if self.seed is None else self.seed
        rng = random.Random(f"{seed} {epoch}")
        return self._model.plan(self._drawn(examples, rng) if self.weights else examples, rng)

    def _drawn(self, examples: Sequence[Any], rng: random.Random) -> list[Any]:
        by_source = defaultdict(list)
        for problem, example in zip(self.split.train, examples, strict=True):
            by_source[problem.data_set].append(example)
        drawn = []
        for source, own in by_source.items():
            times, rest = divmod(round(self.weights.get(source, 1) * len(own)), len(own))
            drawn += own * times + rng.sample(own, rest)
        return drawn

    def val_dataloader(self) -> list[Loader[EvaluationBatch]]:
        """Every process validates on every problem, so none is padded in or counted twice."""
        groups = _groups(sorted(self.split.valid, key=_length))
        batches = [self._evaluation_batch(group, with_targets=True) for group in groups]
        return [Loader(lambda: batches, len(batches), lambda batch: batch)] if batches else []

    def test_dataloader(self) -> Loader[Sequence[Problem]]:
        return self._lazily(sorted(self.split.test, key=_length))

    def predict_dataloader(self) -> Loader[Sequence[Problem]]:
        """The test part, in its own order."""
        return self._lazily(self.split.test)

    def transfer_batch_to_device(
        self, batch: Sealed, device: torch.device, dataloader_idx: int
    ) -> Any:
        assert self.trainer is not None
        inputs, precision = batch.batch, self.trainer.precision_plugin
        if precision.precision not in ("32-true", "16-mixed", "bf16-mixed"):
            inputs = map_tensors(inputs, precision.convert_input)
        return to_device(inputs, device)

    def _lazily(self, problems: Sequence[Problem]) -> Loader[Sequence[Problem]]:
        groups = _groups(problems)
        return Loader(
            lambda: groups, len(groups), partial(self._evaluation_batch, with_targets=False)
        )

    def _evaluation_batch(self, problems: Sequence[Problem], with_targets: bool) -> EvaluationBatch:
        model = self._model
        labelled = model.as_seen(problems)
        seen = tuple(problem.without_labels() for problem in labelled)
        targets = model.collate(model.featurize(labelled)) if with_targets else None
        return EvaluationBatch(tuple(problems), seen, model.collate(model.featurize(seen)), targets)


def _length(problem: Problem) -> int:
    return len(problem.tokens)


def _groups(problems: Sequence[Problem]) -> Sequence[Sequence[Problem]]:
    return within_budget(problems, _length)
