"""Measure what ten times as many problems cost: `python -m benchmarks.scaling`.

The problems come from Math23K's training set.

The model is `propose_rank` with Math23K's proposers and very small layers, so that the steps, whose
cost is linear, do not hide what is not. Memory is read from Linux's /proc.
"""

import argparse
import json
import random
import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.timing import hardware, seconds
from mwpsolver.config.composing import compose_training
from mwpsolver.corpora.duplicates import find_duplicates
from mwpsolver.corpora.math23k import Math23K
from mwpsolver.equations.printer import to_text
from mwpsolver.models.retrievers import Neighbours
from mwpsolver.models.vocab import survey_templates
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import starting_up
from mwpsolver.train import train

_NEIGHBOURS, _ASSIGNMENTS = 5, 2
_WARM_UP = 50
_SETTINGS = (
    *("model=propose_rank", "model.search=false", "model.size=32", "model.encoder_size=32"),
    *(f"model.neighbours={_NEIGHBOURS}", f"model.assignments={_ASSIGNMENTS}"),
    *("embeddings=learned", "embeddings.size=32", "model.optimization.batch_size=64"),
    *("data=file", "data.skip_bad_rows=true", "data.test_fraction=0", "data.valid_fraction=0.02"),
    *("trainer.max_epochs=1", "trainer.accelerator=cpu", "test=false", "progress=false"),
)


def search(problems: Sequence[Problem]) -> dict[str, float]:
    """Time the search for every problem's neighbours, without and with proposing from them."""
    tables = {"templates": survey_templates(problems, True)}
    neighbours = Neighbours(tables, True, _NEIGHBOURS, _ASSIGNMENTS)
    indexing = seconds(lambda: neighbours.remember(problems))
    return {
        "search seconds": indexing + seconds(lambda: neighbours.retriever.rank(problems)),
        "search and proposals seconds": indexing + seconds(lambda: neighbours(problems)),
    }


def duplicates(problems: Sequence[Problem]) -> dict[str, float]:
    """Time `mwpsolver data overlap`'s search for duplicates, as the best of nine."""
    times = [seconds(lambda: find_duplicates(problems)) for _ in range(9)]
    return {"duplicates seconds": min(times)}


def _megabytes(field: str) -> float:
    """Read a figure of this process's memory, from a line such as `VmRSS:  1234 kB`."""
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) / 1024


def _train_on(rows: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "rows.jsonl")).write_text("\n".join(rows))
        train(compose_training([*_SETTINGS, f"data.path={file}", f"output_dir={folder}/run"]))


def whole_run(rows: Sequence[str]) -> dict[str, float]:
    """Measure the time and memory of a one-epoch run on these JSON rows, after a tiny warm-up."""
    with starting_up():
        _train_on(rows[:_WARM_UP])
    before = _megabytes("VmRSS")
    taken = seconds(lambda: _train_on(rows))
    return {"whole run seconds": taken, "whole run MB": _megabytes("VmHWM") - before}


def _whole_run_in_new_process(problems: Sequence[Problem]) -> dict[str, float]:
    rows = [
        json.dumps({"text": problem.text, "equation": to_text(problem.equation)})
        for problem in problems
        if problem.equation
    ]
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(whole_run, rows).result()


def main() -> None:
    """Run the benchmark at both sizes, and print the costs and their ratios as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=2000, help="in the smaller set")
    parser.add_argument("--only", choices=("search", "duplicates", "whole"))
    arguments = parser.parse_args()
    with starting_up():
        known = list(Math23K().split(0).train)
    if not 0 < 10 * arguments.problems <= len(known):
        parser.error(f"--problems must be from 1 to {len(known) // 10}")
    many = random.Random(0).sample(known, 10 * arguments.problems)
    results: dict[str, Any] = {"hardware": hardware(), "problems": [arguments.problems, len(many)]}
    costs = {"search": search, "duplicates": duplicates, "whole": _whole_run_in_new_process}
    for name, cost in costs.items():
        if arguments.only in (None, name):
            one, ten = cost(many[: arguments.problems]), cost(many)
            for key in one:
                results[key] = {"one": one[key], "ten": ten[key], "ratio": ten[key] / one[key]}
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
