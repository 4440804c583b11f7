"""Small run folders, written without training."""

from pathlib import Path

from mwpsolver import Report
from mwpsolver.runs.formats import write_results
from mwpsolver.support.dotted_keys import nest
from tests.helpers import mwpsolver

DATA = {"name": "toy", "numbers": "extracted", "protocol": "two folds", "checksum": "c"}
DATA |= {"deduplicate": False, "folds": 2, "problems": 6, "sentences": 6}
DATA |= {"templates": {"literal": 1, "canonical": 1}}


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
    """A run with a problem for each letter: + is right, and q, c and r are the kinds of error.

    A tag has a value for each problem, or one for all. The gold answers count up from 1.
    """
    rows = [
        {"id": f"{fold}.{at}", "fold": fold, "text": f"{text} {at}", "twin": at == 0}
        | {"subset": "single_sym", "candidates": None, "score": scores[at] if scores else 0.5}
        | {"equation": "x=0", "answer": [0], "gold_equation": f"x={at + 1}"}
        | {"gold_answer": gold[at] if gold else [at + 1]}
        | {
            "correct": letter == "+",
            "reachable": letter in "+r",
            "quantities_usable": letter != "q",
        }
        | {
            "tags": {
                tag: values[at] if isinstance(values, list) else values
                for tag, values in (tags or {}).items()
            }
        }
        for at, letter in enumerate(letters)
    ]
    flat = {"seed": seed, "data.fold": fold, "names.model": model, "model.size": 1}
    metrics = {
        "data": DATA | data,
        "folds": [fold],
        "settings": nest(flat | (settings or {})),
        "pretrained": None,
        "valid": {"n": valid[0], "answer_accuracy": valid[1], "oracle_accuracy": 1.0},
    }
    Path("runs", folder).mkdir(parents=True)
    write_results(
        Path("runs", folder), metrics | ({"test": {"n": len(rows)}} if rows else {}), rows
    )


def full(*sources, **options):
    return Report(sources or ["runs"], **options).accuracies().query("subset == 'full'")


def table_of(title, *sources):
    (report,) = mwpsolver("report", *(sources or ["runs"]), "--json").ok().records
    return next(table for table in report["tables"] if table["title"].startswith(title))
