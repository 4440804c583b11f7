"""Process-wide settings that make training on a CPU faster, and change no result's meaning."""

import ctypes
import logging
import os
import platform
import warnings

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from torch.backends import mkldnn

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # the options of glibc's mallopt


def tune_process(threads: int | None = None) -> None:
    """Set this process up for fast work on a CPU, and silence Lightning's needless messages.

    Denormal floats become zero, and glibc keeps freed memory for reuse. `threads`, if it is given,
    becomes torch's number of threads.
    """
    if threads:
        torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # Adam's moments of unused weights decay into slow denormals
    if platform.libc_ver()[0] == "glibc":
        # glibc would hand each step's large tensors back to the kernel, and fault them in again.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 32 << 20)
        mallopt(_TRIM_THRESHOLD, 512 << 20)
    for library in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(library).setLevel(logging.WARNING)  # its banners; warnings stay
    # Lightning's own use of torch, which neither we nor the user can change.
    warnings.filterwarnings("ignore", "`isinstance.treespec, LeafSpec.` is deprecated")
    # Testing and the identifier use the CPU on purpose.
    warnings.filterwarnings("ignore", "GPU available but not used")


class TuneProcess(Callback):
    """Calls `tune_process` in each process that trains, and adjusts threads and oneDNN meanwhile.

    Args:
        threads: The number of torch's threads. With None, and no `OMP_NUM_THREADS`, training leaves
            one core to other jobs: a step is many small operations, and each would wait for a
            thread that shares its core.
    """

    def __init__(self, threads: int | None) -> None:
        self.threads = threads
        self.leaves_a_core = not (threads or "OMP_NUM_THREADS" in os.environ)
        self.usual_threads, self.usual_onednn = torch.get_num_threads(), mkldnn.enabled

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        tune_process(self.threads)  # again, for the processes that DDP starts
        # Under autocast torch hands an LSTM to oneDNN even where the processor has no bf16.
        if "mixed" in str(trainer.precision) and mkldnn.is_available():
            mkldnn.enabled = mkldnn.enabled and torch.ops.mkldnn._is_mkldnn_bf16_supported()

    def teardown(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        self.on_train_end(trainer, pl_module)  # which Lightning skips if there are no epochs

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.leaves_a_core:
            torch.set_num_threads(max(1, self.usual_threads - 1))

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        mkldnn.enabled = self.usual_onednn
        if self.leaves_a_core:
            torch.set_num_threads(self.usual_threads)

    def on_exception(self, trainer: Trainer, pl_module: LightningModule, _: BaseException) -> None:
        self.on_train_end(trainer, pl_module)  # a sweep goes on to its next job
