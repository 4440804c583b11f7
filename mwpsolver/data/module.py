"""The LightningDataModule that serves one fold of any data set to any model.

A mixture (`data=mix`) joins several data sets, which are its members.
"""

import copy
import os
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

import torch
from pytorch_lightning import LightningDataModule

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds, description_with_locations, files_in, ids_in_file
from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import Loader, OpaqueBatch, chunks, inference_batches, to_device
from mwpsolver.data.checks import refuse_unused_split_settings
from mwpsolver.data.origin import Origin, held_out_ids
from mwpsolver.problems.problem import Problem
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError, DataError

if TYPE_CHECKING:
    from mwpsolver.models.learner import Learner

_TESTED_AT_ONCE = 2048


class ValidationBatch(NamedTuple):
    """Validation problems, collated once for all epochs."""

    problems: tuple[Problem, ...]
    """The problems with their labels, for the accuracy."""
    seen: tuple[Problem, ...]
    """The problems without labels, less any numbers that the model has judged irrelevant."""
    inputs: Any
    """The model's batch of `seen`, for ranking."""
    labelled: Any
    """The same batch with targets, for the loss."""


class TestBatch(NamedTuple):
    """Test problems in their own order. The model batches them by length, as it does in `solve`."""

    problems: Sequence[Problem]
    fold: int


class ProblemDataModule(LightningDataModule):
    """Serves one fold of a data set. The model that is being trained makes the batches.

    An epoch's batches depend on the seed and the epoch's number alone, so a run can resume.

    Args:
        data: A data set's name, or a subclass of `Corpus`.
        fold: The fold's number, counting from 0.
        shuffle_seed: The seed of the batches; by default that of Lightning's `seed_everything`.
        options: The data set's config keys: its own, and `valid_fraction`, `split_seed`,
            `deduplicate` and `reshuffle`.
    """

    def __init__(
        self,
        data: str | type[Corpus],
        fold: int = 0,
        shuffle_seed: int | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        kind = data if isinstance(data, str) else registry.name_of("data", data)
        self.spec = {"kind": kind, "fold": fold, **options}
        self.folds = Folds.from_spec(self.spec)
        if self.spec["kind"] in ("file", "mix"):  # a saved run without this key parted its twins
            self.spec["keep_twins"] = options.get("keep_twins") is not False
        self.fold, self.shuffle_seed = self._checked_fold(fold), shuffle_seed
        self.weights = self.folds.weights
        """For each member of a mixture, how often an epoch has each of its problems."""

    @cached_property
    def split(self) -> Split:
        """The fold's training, validation and test problems."""
        return self.folds.split(self.fold)

    @cached_property
    def origin(self) -> Origin:
        """What a model records about this data when it is trained on it."""
        description = description_with_locations(self.folds)
        origin = Origin.of(self.split, {"data": self.spec}, description, self.fold)
        corpus, learned = self.folds.corpus, [*self.split.train, *self.split.valid]
        if not files_in(corpus):
            return origin
        files = [
            {"checksum": file.checksum, "keep_twins": file.keep_twins, "ids": ids}
            for name, file in files_in(corpus).items()
            if (ids := ids_in_file(corpus, name, learned))
        ]
        return replace(origin, held_out=held_out_ids(self.split), files=files)

    def copy_with(self, **changes: Any) -> Self:
        """Return a copy with another `fold` or `valid_fraction`. It shares the read data."""
        other = copy.copy(self)
        other.spec, other.trainer = self.spec | changes, None
        other.fold = self._checked_fold(changes.pop("fold", self.fold))
        if changes:  # all folds share one `Folds`, and so its description, which is slow to make
            other.folds = replace(self.folds, **changes)
        for cached in ("split", "origin"):
            vars(other).pop(cached, None)
        return other

    def validation_as_test(self) -> Self:
        """Return a copy whose test part is this one's validation part, for a test to score."""
        other = self.copy_with()
        other.split = Split([], [], self.split.valid)
        return other

    def build(self, model: "Learner[Any, Any]") -> None:
        """Have a model make its layers, if it has none, from all but the test part."""
        refuse_unused_split_settings(self.folds.corpus)
        model.build_for(replace(self.split, test=[]), self.origin)

    @property
    def _model(self) -> "Learner[Any, Any]":
        if self.trainer is None:
            raise DataError("batches depend on the model: pass this data module to a Trainer")
        return cast("Learner[Any, Any]", self.trainer.lightning_module)

    # Lightning's hooks. There is no `prepare_data`, as files are downloaded under a lock when they
    # are first read. Lightning would wait there for every process, even when only one tests.

    def setup(self, stage: str) -> None:
        """Build the model here, before the callbacks' setup, where some of them copy its layers."""
        if stage == "fit" and self.trainer is not None:
            self.build(self._model)

    def train_dataloader(self) -> Loader[Sequence[Any]]:
        """Serve this process's share of each epoch's batches.

        Lightning counts the batches once, so every epoch has as many as the first.
        """
        model, trainer = self._model, self.trainer
        assert trainer is not None
        examples = model.featurize_for_training(self.split.train)
        first = self._plan_epoch(examples, 0)
        if not first:
            raise DataError(
                "no training problem can teach this model: none has a usable equation, "
                "or a candidate that reaches its answer"
            )
        processes = trainer.world_size
        length = -(-len(first) // processes)  # rounded up

        def own_batches() -> list[Sequence[Any]]:
            batches = self._plan_epoch(examples, trainer.current_epoch) or first
            return list(islice(cycle(batches), trainer.global_rank, length * processes, processes))

        return Loader(own_batches, length, model.collate)

    def val_dataloader(self) -> list[Loader[ValidationBatch]]:
        """Serve all validation problems to every process, so that none is counted twice."""
        valid = self.split.valid
        batches = [
            self._validation_batch([valid[index] for index in batch])
            for batch in inference_batches(valid)
        ]
        return [Loader.of(batches)] if batches else []

    def test_dataloader(self) -> Loader[TestBatch]:
        """Serve the test part, in its own order."""
        pieces = chunks(self.split.test, _TESTED_AT_ONCE)
        return Loader.of([TestBatch(problems, self.fold) for problems in pieces])

    predict_dataloader = test_dataloader

    def transfer_batch_to_device(
        self, batch: OpaqueBatch, device: torch.device, dataloader_idx: int
    ) -> Any:
        """Unwrap a batch, and give its tensors the model's device and precision."""
        return to_device(batch.batch, device, cast(torch.dtype, self._model.dtype))

    def _checked_fold(self, fold: Any) -> int:
        if fold == "all":
            raise ConfigError("a data module serves one fold, so fold cannot be 'all'")
        name, count = self.folds.corpus.name, self.folds.corpus.folds
        if type(fold) is not int or not 0 <= fold < count:
            choices = f"0 to {count - 1}" if count > 1 else "0"
            raise ConfigError(f"{name} has no fold {fold}: data.fold is {choices}, or all")
        return fold

    def _plan_epoch(self, examples: Sequence[Any], epoch: int) -> Sequence[Sequence[Any]]:
        """Have the model group the examples into the batches of this epoch."""
        seed = self.shuffle_seed
        if seed is None:
            seed = int(os.environ.get("PL_GLOBAL_SEED", 0))
        rng = random.Random(f"{seed} {epoch}")
        if self.weights:
            examples = self._draw_by_weight(examples, rng)
        return self._model.plan(examples, rng)

    def _draw_by_weight(self, examples: Sequence[Any], rng: random.Random) -> list[Any]:
        """Repeat or sample the examples of each member of a mixture, as its weight says."""
        by_member = defaultdict(list)
        for problem, example in zip(self.split.train, examples, strict=True):
            by_member[problem.data_set].append(example)
        drawn = []
        for member, own in by_member.items():
            times, rest = divmod(round(self.weights.get(member, 1) * len(own)), len(own))
            drawn += own * times + rng.sample(own, rest)
        return drawn

    def _validation_batch(self, problems: Sequence[Problem]) -> ValidationBatch:
        model = self._model
        labelled = model.as_seen(problems)
        seen = tuple(problem.without_labels() for problem in labelled)
        targets = model.collate(model.featurize(labelled))
        return ValidationBatch(tuple(problems), seen, model.collate(model.featurize(seen)), targets)
