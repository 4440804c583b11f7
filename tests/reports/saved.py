"""Small run folders, written without training."""

from pathlib import Path

from mwpsolver import Report
from mwpsolver.runs.formats import write_results
from mwpsolver.support.dotted_keys import nest
from tests.helpers import mwpsolver

DATA = {"name": "toy", "numbers": "extracted", "protocol": "two folds", "checksum": "c"}
DATA |= {"deduplicate": False, "folds": 2, "problems": 6, "sentences": 6}
DATA |= {"templates": {"literal": 1, "canonical": 1}}
TO_OUTCOMES = "--format", "outcomes", "--output", "outcomes.json"


def save(
    folder,
    letters,
    seed=0,
    fold=0,
    model="a",
    *,
    settings=None,
    valid=(0, None),
    text="Problem",
    tags=None,
    scores=None,
    gold=None,
    **data,
):
    """Save a run with a problem for each letter: + is right, and q, c and r are causes of error.

    A tag has a value for each problem, or one for all. The gold answers count up from 1.
    """
    rows = []
    for at, letter in enumerate(letters):
        row = {"id": f"{fold}.{at}", "fold": fold, "text": f"{text} {at}", "twin": at == 0}
        row |= {"subset": "single_sym", "candidates": None, "score": scores[at] if scores else 0.5}
        row |= {"equation": "x=0", "answer": [0], "gold_equation": f"x={at + 1}", "tags": {}}
        row |= {"correct": letter == "+", "reachable": letter in "+r"}
        row |= {"quantities_usable": letter != "q", "gold_answer": gold[at] if gold else [at + 1]}
        for tag, values in (tags or {}).items():
            row["tags"][tag] = values[at] if isinstance(values, list) else values
        rows.append(row)
    flat = {"seed": seed, "data.fold": fold, "names.model": model, "model.size": 1}
    metrics = {
        "data": DATA | data,
        "folds": [fold],
        "settings": nest(flat | (settings or {})),
        "pretrained": None,
        "valid": {"n": valid[0], "answer_accuracy": valid[1], "oracle_accuracy": 1.0},
    }
    if rows:
        metrics["test"] = {"n": len(rows)}
    Path("runs", folder).mkdir(parents=True)
    write_results(Path("runs", folder), metrics, rows)


def full(*sources, **options):
    """Report the accuracies on all test problems, without the rows of subsets and tags."""
    return Report(sources or ["runs"], **options).accuracies().query("subset == 'full'")


def table_of(title, *sources):
    """Find the report's first table whose title starts with `title`."""
    (report,) = mwpsolver("report", *(sources or ["runs"]), "--json").ok().records
    return next(table for table in report["tables"] if table["title"].startswith(title))
