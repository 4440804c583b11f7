"""Process-wide settings that make training on a CPU faster, and change no result's meaning."""

import ctypes
import platform
from contextlib import AbstractContextManager, nullcontext

import torch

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


def lstms_for(precision: str) -> AbstractContextManager[object]:
    """Under autocast torch hands an LSTM to oneDNN even where the processor has no bf16."""
    mkldnn = torch.backends.mkldnn
    is_at_risk = "mixed" in precision and mkldnn.is_available()
    if is_at_risk and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        return mkldnn.flags(enabled=False, allow_tf32=None)
    return nullcontext()
