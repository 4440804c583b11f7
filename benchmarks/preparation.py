"""Time what a run does before its first step: `python -m benchmarks.preparation --against DIR`.

`DIR` is another checkout, such as that of `git worktree add DIR 22b5a4a`. Each measurement is the
processor time of a new process, and the two checkouts take turns.
"""

import argparse
import compileall
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.timing import hardware, processor_seconds
from mwpsolver.corpora.gsm8k import Gsm8k
from mwpsolver.corpora.practice import Practice
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem

_HERE = Path(__file__).resolve().parent
_TRIAL = "model=nt_lstm", "data=singleeq", "trainer.max_epochs=1", "trainer.accelerator=cpu"
Result = dict[str, Any]


class Checkout(NamedTuple):
    """A version of the package, and a folder for its cache and its runs."""

    root: Path
    folder: Path

    @property
    def options(self) -> dict[str, Any]:
        """The arguments of `subprocess.run` with which Python imports this version."""
        own = {"PYTHONPATH": str(self.root), "MWPSOLVER_CACHE_DIR": str(self.folder / "cache")}
        own["NUMBA_CACHE_DIR"] = str(self.folder / "numba")
        return {"env": os.environ | own, "cwd": self.root}

    def prepare(self, what: str, file: Path) -> Result:
        """Run `prepare_once.py`."""
        command = [sys.executable, str(_HERE / "prepare_once.py"), what, str(file)]
        return json.loads(subprocess.check_output(command, **self.options).splitlines()[-1])

    def train(self, *overrides: str) -> float:
        """Time a whole run, with its imports."""
        with tempfile.TemporaryDirectory() as folder:
            command = (
                "-m",
                "mwpsolver.train",
                *overrides,
                f"output_dir={folder}/run",
                "progress=false",
            )
            return processor_seconds(*command, **self.options)


def _compare(time: Callable[[Checkout], float], both: Sequence[Checkout], rounds: int) -> Result:
    """Give the median seconds of the other checkout and of this one, and their ratio."""
    times = [list(map(time, both)) for _ in range(rounds)]
    before, now = map(statistics.median, zip(*times, strict=True))
    return {"seconds_before": before, "seconds": now, "speedup": before / now}


def candidates(problems: Sequence[Problem], both: Sequence[Checkout], rounds: int) -> Result:
    """Time the search, and all of a ranker's preparation. Count the lists that have changed."""
    rows = [
        (one.id, one.text, to_text(one.equation), one.answer.to_text())
        for one in problems
        if one.equation and one.answer
    ]
    (file := both[0].folder / "problems.json").write_text(json.dumps(rows))
    found: dict[Checkout, Result] = {}

    def search(checkout: Checkout) -> float:
        found[checkout] = checkout.prepare("search", file)
        return found[checkout]["seconds"]

    def whole(checkout: Checkout, is_first: bool) -> float:
        if is_first:
            for entry in checkout.folder.glob("cache/*/candidates-*"):
                entry.unlink()
        return checkout.prepare("whole", file)["seconds"]

    return {
        "problems": len(rows),
        "search": _compare(search, both, rounds),
        "whole, in a first run": _compare(partial(whole, is_first=True), both, rounds),
        "whole, in a later run": _compare(partial(whole, is_first=False), both, rounds),
        **_changes(*found.values()),
    }


def _changes(before: Result, now: Result) -> Result:
    """Count the texts in which other numbers are read, and of the rest those with other lists."""
    other_numbers, other_lists = (
        np.array(before[key]) != np.array(now[key]) for key in ("numbers", "candidates")
    )
    return {
        "other_numbers": int(other_numbers.sum()),
        "other_candidates": int((other_lists & ~other_numbers).sum()),
    }


def second_trial(both: Sequence[Checkout], rounds: int) -> Result:
    """Time a one-epoch trial on SingleEQ with an empty cache, and then the trials after it."""
    return {
        "first": _compare(lambda checkout: checkout.train(*_TRIAL), both, 1),
        "second": _compare(lambda checkout: checkout.train(*_TRIAL), both, rounds),
    }


def main() -> None:
    """Run the chosen measurements, and print the results as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, required=True, help="another checkout")
    parser.add_argument("--only", choices=("practice", "gsm8k", "trial"))
    parser.add_argument("--problems", type=int, default=5000, help="of each data set")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not (arguments.against / "mwpsolver").is_dir():
        parser.error(f"{arguments.against} is not a checkout of mwpsolver")
    results: Result = {"hardware": hardware()}
    with tempfile.TemporaryDirectory() as before, tempfile.TemporaryDirectory() as now:
        other = Checkout(arguments.against.resolve(), Path(before))
        both = other, Checkout(_HERE.parent, Path(now))
        for checkout in both:  # as an install does
            compileall.compile_dir(checkout.root / "mwpsolver", quiet=1)
        for corpus in (Practice(), Gsm8k()):
            if arguments.only in (None, corpus.name):
                known = corpus.split(0).train
                problems = random.Random(0).sample(known, min(arguments.problems, len(known)))
                results[corpus.name] = candidates(problems, both, arguments.rounds)
        if arguments.only in (None, "trial"):
            results["trial"] = second_trial(both, arguments.rounds)
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
