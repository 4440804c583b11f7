"""How torch's threads wait for work. It is read once, as torch is imported."""

import os

# libgomp, on Linux, can spin for some microseconds first, which bridges the gaps within a step.
_WAITING = {"OMP_WAIT_POLICY": "PASSIVE", "GOMP_SPINCOUNT": "1000"}


def let_idle_threads_sleep() -> None:
    """Beside another busy job, a thread that spins keeps the one that it waits for off the core."""
    if not _WAITING.keys() & os.environ.keys():
        os.environ.update(_WAITING)
