"""What is common to everything that is trained: building, batches, loss and checkpoints."""

import math
import random
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import pytorch_lightning
import torch
from pytorch_lightning import LightningModule
from torch import Tensor
from torchmetrics import MeanMetric

from mwpsolver.corpora.splits import Split
from mwpsolver.data.batching import chunks, to_device
from mwpsolver.data.module import ValidationBatch
from mwpsolver.data.origin import Origin
from mwpsolver.models.optimization import Optimization, RateSchedule
from mwpsolver.models.vocab import pinned_revision
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.runs.formats import FORMAT_VERSION
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec

Example = TypeVar("Example")
Batch = TypeVar("Batch")


class Learner(LightningModule, Generic[Example, Batch]):
    """The base of everything that is trained: the solvers, and `NumberIdentifier`.

    A model is made in two steps. Its constructor takes plain values, which are saved as `hparams`.
    Later, `build` makes the layers from tables, such as a vocabulary. These come from `survey`,
    which reads the training problems, or from a checkpoint. A model's `origin` is the record of
    the data and the settings that it was trained with.

    Args:
        optimization: The arguments of `Optimization`: the learning rate, batch size and so on.
    """

    if TYPE_CHECKING:
        hparams: Any

    def __init__(self, optimization: Spec | None = None) -> None:
        super().__init__()
        own = registry.parameters(type(self))
        self.save_hyperparameters(ignore=[] if "optimization" in own else ["optimization"])
        try:
            self.optimization = Optimization(**optimization or {})
        except TypeError as error:
            raise ConfigError(f"model.optimization: {error}") from error
        self.valid_loss = MeanMetric(sync_on_compute=False)  # every process sees every problem
        self.tables: Tables | None = None
        self.origin: Origin | None = None

    # What a subclass provides

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather what the layers depend on, such as a vocabulary, as plain values and tensors."""
        return {}

    def build(self, tables: Tables) -> None:
        """Create the layers, from the tables that `survey` has returned."""

    def inherit_from(self, parent: "Learner[Any, Any]") -> None:
        """Take over what `init_from` should pass on beside the weights, which it has copied."""

    def before_training(self, train: Sequence[Problem]) -> None:
        """Learn whatever needs no gradient steps, such as a retriever's index of `train`."""

    def featurize(self, problems: Sequence[Problem]) -> Sequence[Example]:
        """Turn each problem into an example, once for all epochs. Labels become its targets."""
        return problems  # type: ignore[return-value]

    def featurize_for_training(self, train: Sequence[Problem]) -> Sequence[Example]:
        """Featurize the training problems, with any extras for `plan`, such as augmented copies."""
        return self.featurize(train)

    def plan(self, examples: Sequence[Example], rng: random.Random) -> Sequence[Sequence[Example]]:
        """Group the examples into the batches of one epoch. All randomness must come from `rng`."""
        return chunks(rng.sample(list(examples), len(examples)), self.batch_size)

    def collate(self, examples: Sequence[Example]) -> Batch:
        """Join examples into a batch for `loss` and `rank`. The caller moves it to the device."""
        return tuple(examples)  # type: ignore[return-value]

    def loss(self, batch: Batch) -> Tensor:
        """Compute a batch's loss, as a scalar. A model that takes no gradient steps has none."""
        return torch.zeros((), device=self.device, requires_grad=True)

    # Building

    @property
    def batch_size(self) -> int:
        """The size of a training batch."""
        return self.optimization.batch_size

    @classmethod
    def has_loss(cls) -> bool:
        """Tell whether this class overrides `loss`."""
        return cls.loss is not Learner.loss

    @classmethod
    def takes_steps(cls) -> bool:
        """Tell whether this class learns by gradient steps, which a retriever does not."""
        return cls.has_loss() or cls.training_step is not Learner.training_step

    def build_once(self, tables: Tables) -> None:
        """Call `build` and keep the `tables`. A model that is built already stays as it is."""
        if self.tables is None:
            self.build(tables)
            self.tables = tables

    def build_for(self, split: Split, origin: Origin) -> None:
        """Build the model for training on `split`, unless it is built, and record its origin.

        Args:
            split: The training and validation problems.
            origin: The record of this training. If the model was trained on other texts before,
                its earlier origin is kept as an ancestor of this one.
        """
        if self.tables is None:
            self.build_once(self.survey(split.train))
            self.before_training(split.train)
        if "model" not in origin.settings:  # a data module knows only its own settings
            origin = replace(origin, settings=self._settings(origin.settings["data"]))
        if self.origin is None:
            self.origin = origin
        elif self.origin.training_digest != origin.training_digest:
            self.origin = origin.after(self.origin)

    def _settings(self, data: Spec) -> dict[str, Any]:
        """Describe this model and its data in the form in which the command saves settings."""
        model = {"kind": registry.name_of("model", type(self)), **self.hparams}
        parts = {
            group: model.pop(group) for group in ("embeddings", "candidates") if group in model
        }
        parts |= {"model": model, "data": data}
        return {"seed": 0, **parts, "names": {group: spec["kind"] for group, spec in parts.items()}}

    def as_seen(self, problems: Sequence[Problem]) -> Sequence[Problem]:
        """Return the problems as this model reads them, which by default is unchanged.

        A solver may hide the numbers that it judges irrelevant.
        """
        return problems

    def infer_batch(self, problems: Sequence[Problem]) -> Batch:
        """Make one batch of the problems without their labels, on this model's device."""
        examples = self.featurize([problem.without_labels() for problem in problems])
        return to_device(self.collate(examples), self.device, cast(torch.dtype, self.dtype))

    # Lightning's hooks

    def training_step(self, batch: Batch) -> Tensor:
        if not self.takes_steps():
            self.trainer.should_stop = True
        loss = self.loss(batch)
        if self.trainer.world_size > 1:  # DDP waits for every gradient, and a batch may lack some
            loss = loss + 0 * sum(weight.flatten()[:1].sum() for weight in self.parameters())
        per_epoch: dict[str, Any] = {"on_step": False, "on_epoch": True, "batch_size": 1}
        self.log("train/loss", loss, prog_bar=True, sync_dist=True, **per_epoch)
        return loss

    def validation_step(self, batch: ValidationBatch) -> None:
        if self.has_loss():
            self.valid_loss.update(self.loss(batch.labelled), len(batch.problems))

    def on_validation_epoch_end(self) -> None:
        """Log the validation loss, and pass it to the schedule, which may halve the rate."""
        if not self.has_loss():
            return
        self.log("valid/loss", self.valid_loss)
        if self.trainer.state.fn == "fit" and not self.trainer.sanity_checking:
            for config in self.trainer.lr_scheduler_configs:
                if isinstance(config.scheduler, RateSchedule):
                    config.scheduler.observe(float(self.valid_loss.compute()))

    def configure_optimizers(self) -> Any:
        """Return the optimizer and the schedule that `optimization` describes."""
        trainer, settings = self.trainer, self.optimization
        if not self.takes_steps() or trainer.max_epochs == 0:
            # A stand-in, because Lightning saves no checkpoint until an optimizer has stepped.
            return torch.optim.SGD([torch.zeros(0, requires_grad=True)])
        # Lightning cannot clip the gradients of a fused optimizer under mixed precision.
        fused = not (trainer.gradient_clip_val and "mixed" in str(trainer.precision))
        optimizer = settings.optimizer(self, fused)
        steps = trainer.estimated_stepping_batches
        if not 0 < steps < math.inf:
            if settings.schedule == "linear" or settings.warmup:
                raise ConfigError("a linear schedule and a warm-up need max_epochs or max_steps")
            steps = 1
        # The rate falls with each epoch or, where `max_steps` alone ends training, with each step.
        epochs = int(steps) if trainer.max_steps > 0 else max(trainer.max_epochs or 1, 1)
        schedule = RateSchedule(optimizer, settings, int(steps), epochs)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        """Add what rebuilds the model without its data: its kind, its tables and its origin."""
        checkpoint["format_version"] = FORMAT_VERSION
        checkpoint["kind"] = registry.name_of("model", type(self))
        checkpoint["tables"] = self.tables
        checkpoint["origin"] = self.origin and asdict(self.origin)

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        """Make the layers from the saved tables, so that the weights can be loaded into them.

        The settings of the embeddings then name the exact revision of their encoder, if they have
        one, so that whatever is built from them opens the encoder that the model was trained with.
        """
        with torch.random.fork_rng(devices=[]):
            self.build_once(checkpoint["tables"])
        if saved := pinned_revision(checkpoint["tables"]):
            self._keep_revision(saved)
        if checkpoint.get("origin"):
            self.origin = Origin(**checkpoint["origin"])

    def _keep_revision(self, saved: str) -> None:
        """Put a checkpoint's revision in `hparams`, and refuse a model built on another one."""
        if (built := pinned_revision(self.tables)) != saved:
            raise ConfigError(
                f"the checkpoint was trained with revision {saved} of its encoder, but this model "
                f"has {built}; give its embeddings the checkpoint's revision"
            )
        if "revision" in (self.hparams.get("embeddings") or {}):
            self.hparams.embeddings = self.hparams.embeddings | {"revision": saved}

    # Without a trainer

    def to_checkpoint(self) -> dict[str, Any]:
        """Return what `Trainer.save_checkpoint` would write, less the state of training."""
        checkpoint = {
            "pytorch-lightning_version": pytorch_lightning.__version__,
            "hyper_parameters": dict(self.hparams),
            "state_dict": self.state_dict(),
        }
        self.on_save_checkpoint(checkpoint)
        return checkpoint


def from_checkpoint(checkpoint: dict[str, Any]) -> Any:
    """Rebuild the model, of whichever kind, that a checkpoint holds, in evaluation mode."""
    spec, saved = {"kind": checkpoint["kind"]}, checkpoint.get("hyper_parameters", {})
    if "kernels" in saved:  # the machine that trained it does not decide for this one
        saved = saved | {"kernels": "auto"}
    with torch.random.fork_rng(devices=[]):
        model = registry.build_part("model", spec, **saved)
    model.on_load_checkpoint(checkpoint)
    model.load_state_dict(checkpoint["state_dict"])
    return model.eval()
