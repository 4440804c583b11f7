"""Time how fast `school` solves a file, and starts up: `python -m benchmarks.solving`.

The baseline is the same model with its encoder run plainly: 64 texts at a time in the
file's order, in fp32 through oneDNN, in batches of 16 by their number of tokens, and with the
allocator's defaults. The others are `mwpsolver solve --file`, without and with `--int8`.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.timing import clock, hardware, processor_seconds
from mwpsolver.corpora.model_written import Written
from mwpsolver.data.batching import chunks
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.inference.run import Run
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import starting_up
from mwpsolver.training.process import tune_process

_BASELINE_WINDOW = 64
_TEXT = "Ana has 9 figs and eats 2. How many remain?"
_COMMAND = "-c", "from mwpsolver.cli import script; script()"


@cache
@starting_up()
def _contender(name: str) -> Run:
    """Load `school` as `baseline`, `default` or `int8`, and warm it up."""
    run = Run("school", int8=name == "int8")
    if name != "baseline":
        tune_process()
    for part in run._ensemble.models[0].solver.modules() if name == "baseline" else ():
        if isinstance(part, ContextualEmbeddings):
            part.is_for_new_text = part.stores_features = False
    run.solve(_TEXT)
    return run


def _timed(name: str, files: Sequence[Sequence[str]]) -> tuple[float, list[Solution]]:
    """Solve each file of texts with a contender, and return the seconds and the solutions."""
    run, started = _contender(name), clock()
    solutions = [solution for texts in files for solution in run.solve_many(texts)]
    return clock() - started, solutions


def _is_right(problem: Problem, solution: Solution) -> bool:
    assert problem.answer is not None
    return problem.answer.matches(solution.answer) if problem.answer.labels else not solution.answer


def solving_rates(problems: Sequence[Problem]) -> dict[str, dict[str, float]]:
    """Measure each contender's speed on the problems, and count the answers that it changes.

    The baseline runs in its own process, a third before, between and after the others.
    """
    texts = [problem.text for problem in problems]
    windows = chunks(texts, _BASELINE_WINDOW)
    taken = dict.fromkeys(("baseline", "default", "int8"), 0.0)
    solutions: dict[str, list[Solution]] = {name: [] for name in taken}
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        for turn, name in enumerate(("default", "int8", None)):
            third = windows[len(windows) * turn // 3 : len(windows) * (turn + 1) // 3]
            spent, found = process.submit(_timed, "baseline", third).result()
            taken["baseline"] += spent
            solutions["baseline"] += found
            if name:
                taken[name], solutions[name] = _timed(name, [texts])
    results = {}
    for name, found in solutions.items():
        pairs = zip(solutions["baseline"], found, strict=True)
        changed = [before.score or 0 for before, now in pairs if before.answer != now.answer]
        results[name] = {
            "per_second": len(texts) / taken[name],
            "speedup": taken["baseline"] / taken[name],
            "right": sum(map(_is_right, problems, found)),
            "changed_answers": len(changed),
            "highest_score_of_a_changed_answer": max(changed, default=0),
        }
    return results


def start_up_times(rounds: int = 7) -> dict[str, float]:
    """Time how long the command takes to start, as the median of so many `rounds`."""
    contenders = {
        "import torch": ("-c", "import torch"),
        "--help": (*_COMMAND, "--help"),
        "solve one": (*_COMMAND, "solve", "school", _TEXT),
    }
    times = [
        [processor_seconds(*command) for command in contenders.values()] for _ in range(rounds)
    ]
    taken = dict(zip(contenders, map(statistics.median, zip(*times, strict=True)), strict=True))
    return taken | {"solve one, against import torch": taken["solve one"] / taken["import torch"]}


def command_times(problems: Sequence[Problem], folder: Path) -> dict[str, float]:
    """Time `solve --file` and `evaluate` on a file of the problems, written in `folder`."""
    rows = [
        {"text": problem.text, "answer": str(problem.answer.labels[0].value)}
        for problem in problems
        if problem.answer and problem.answer.labels
    ]
    (file := folder / "problems.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    evaluate = "run=school", "data=file", f"data.path={file}", f"output_dir={folder / 'results'}"
    taken = {
        "solve --file": processor_seconds(*_COMMAND, "solve", "school", "--file", file),
        "evaluate": processor_seconds("-m", "mwpsolver.evaluate", *evaluate),
    }
    return taken | {
        "rows": len(rows),
        "evaluate, against solve --file": taken["evaluate"] / taken["solve --file"],
        "feature cache MB": sum(file.stat().st_size for file in folder.rglob("*.db")) / 2**20,
    }


def main() -> None:
    """Run the chosen measurements, and print the results as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=500, help="of written's validation part")
    parser.add_argument("--only", choices=("rates", "start", "commands"))
    arguments = parser.parse_args()
    valid = list(Written().split(0).valid)
    problems = random.Random(0).sample(valid, min(arguments.problems, len(valid)))
    results: dict[str, Any] = {"hardware": hardware(), "problems": len(problems)}
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, MWPSOLVER_CACHE_DIR=folder),  # with no features in it
    ):
        if arguments.only in (None, "rates"):
            results["rates"] = solving_rates(problems)
        if arguments.only in (None, "start"):
            results["start"] = start_up_times()
        if arguments.only in (None, "commands"):
            results["commands"] = command_times(problems, Path(folder))
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
