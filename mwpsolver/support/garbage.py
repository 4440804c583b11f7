"""Keeping the garbage collector out of work that makes many objects and no cycles."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def collector_paused() -> Iterator[None]:
    """Switch the garbage collector off for a block or, as a decorator, for a function.

    While many small objects are made, the collector scans the whole heap again and again, which can
    triple the running time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def starting_up() -> Iterator[None]:
    """Pause the collector while a command imports and loads, and never scan those objects again."""
    with collector_paused():
        yield
        _freeze_once()


@cache
def _freeze_once() -> None:
    """Exempt all present objects from collection, once: a second time would keep garbage too."""
    gc.freeze()
    atexit.register(gc.unfreeze)  # Triton's bindings would report frozen objects as leaks
