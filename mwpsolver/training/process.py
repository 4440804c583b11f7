"""Process-wide settings that make training on a CPU faster, and change no result's meaning."""

import ctypes
import logging
import os
import platform
import warnings
from contextlib import AbstractContextManager, nullcontext

import torch
from pytorch_lightning import Callback, LightningModule, Trainer

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # the options of glibc's mallopt


def tune_process(threads: int | None = None) -> None:
    if threads:
        torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # Adam's moments of unused weights decay into slow denormals
    if platform.libc_ver()[0] == "glibc":
        # glibc would hand each step's large tensors back to the kernel, and fault them in again.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 32 << 20)
        mallopt(_TRIM_THRESHOLD, 512 << 20)


def quieten_lightning() -> None:
    for library in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(library).setLevel(logging.WARNING)  # its banners; warnings stay
    # Lightning's own use of torch, which neither we nor the user can change.
    warnings.filterwarnings("ignore", "`isinstance.treespec, LeafSpec.` is deprecated")


class TrainingThreads(Callback):
    """Unless their number is given, training steps leave one core to other jobs.

    A step is many small operations, and each waits for the thread that shares its core.
    """

    def __init__(self, threads: int | None) -> None:
        self.threads, self.before = threads, torch.get_num_threads()

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        tune_process(self.threads)  # again, for the processes that DDP starts

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if not (self.threads or "OMP_NUM_THREADS" in os.environ):
            torch.set_num_threads(max(1, self.before - 1))

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if not (self.threads or "OMP_NUM_THREADS" in os.environ):
            torch.set_num_threads(self.before)

    def on_exception(self, trainer: Trainer, pl_module: LightningModule, _: BaseException) -> None:
        self.on_train_end(trainer, pl_module)  # a sweep goes on to its next job


def lstms_for(precision: str) -> AbstractContextManager[object]:
    """Under autocast torch hands an LSTM to oneDNN even where the processor has no bf16."""
    mkldnn = torch.backends.mkldnn
    is_at_risk = "mixed" in precision and mkldnn.is_available()
    if is_at_risk and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        return mkldnn.flags(enabled=False, allow_tf32=None)
    return nullcontext()
