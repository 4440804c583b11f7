"""Keeping the garbage collector out of work that makes many objects and no cycles."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def collector_paused() -> Iterator[None]:
    """It would scan the whole heap again and again, and can triple the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def starting_up() -> Iterator[None]:
    """For a command's imports and models, which last, and which the collector then leaves alone."""
    with collector_paused():
        yield
        _freeze_once()


@cache
def _freeze_once() -> None:
    """A later command in the same process would freeze the garbage of the first."""
    gc.freeze()
    atexit.register(gc.unfreeze)  # Triton's bindings would report frozen objects as leaks
