"""Measure the speed and the memory of the implementations that a benchmark compares."""

import os
import platform
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import torch


class Work(NamedTuple):
    """A function to be timed."""

    run: Callable[[], object]
    items: int
    """How many candidates one call handles."""


def clock() -> float:
    """Read the clock. On one CPU thread that is processor time, which other jobs disturb least."""
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    elif torch.get_num_threads() == 1:
        return time.process_time()
    return time.perf_counter()


def seconds(run: Callable[[], object]) -> float:
    """Time one call of `run`."""
    started = clock()
    run()
    return clock() - started


def processor_seconds(*arguments: object, **options: Any) -> float:
    """Give the processor time of Python with these arguments and `subprocess.run`'s options."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(contenders: Mapping[str, Work], rounds: int) -> dict[str, dict[str, float]]:
    """Time the contenders in turns, so that a change in the machine's load hits them all alike.

    Args:
        contenders: By name. Measuring their memory comes first, and warms them up.
        rounds: How often each is timed.

    Returns:
        For each name the median rate, `per_second`, and the peak memory, `peak_mb`.
    """
    peaks = {name: peak_megabytes(work.run) for name, work in contenders.items()}
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            times[name].append(seconds(work.run))
    return {
        name: {"per_second": work.items / statistics.median(times[name]), "peak_mb": peaks[name]}
        for name, work in contenders.items()
    }


def peak_megabytes(run: Callable[[], object]) -> float:
    """Measure the most tensor memory that `run` holds at once, beyond what was there before it."""
    with torch.profiler.profile(profile_memory=True) as profile:
        run()
    events = profile.profiler.kineto_results.events()
    changes = sorted(
        (event.start_ns(), event.nbytes()) for event in events if event.name() == "[memory]"
    )
    return max(accumulate(size for _, size in changes), default=0) / 2**20


def matmul_gflops(device: str = "cpu") -> float:
    """Measure the device's GFLOP/s on a large fp32 matrix product."""
    size = 1536 if device == "cpu" else 8192
    matrix = torch.randn(size, size, device=device)
    return 2 * size**3 / min(seconds(lambda: matrix @ matrix) for _ in range(5)) / 1e9


def hardware() -> dict[str, Any]:
    """Describe this machine, to be printed beside the results."""
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return {
        "cpu": name[1] if name else platform.processor(),
        "cores": os.cpu_count(),
        "threads": torch.get_num_threads(),
        "gpu": torch.cuda.get_device_name() if torch.cuda.is_available() else None,
        "torch": torch.__version__,
    }
