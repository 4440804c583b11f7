"""The command `mwpsolver data export`, which writes a data set as a file for `data=file`."""

import csv
import json
from pathlib import Path
from typing import Any

from mwpsolver.commands.terminal import new_file
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.files.tags import TAG_PREFIX
from mwpsolver.problems.answers import Label
from mwpsolver.problems.problem import Problem
from mwpsolver.reports.tables.cells import spreadsheet_safe
from mwpsolver.support.errors import ConfigError


def export(corpus: Corpus, fold: int, output: Path) -> int:
    """Write every problem of a data set, with its part: train, valid or test.

    Args:
        corpus: The data set to write.
        fold: The fold whose split is written, counting from 0.
        output: A `.jsonl` or `.csv` file that does not exist yet.

    Returns:
        The number of problems written.
    """
    suffix = output.suffix.lower()
    if suffix not in (".jsonl", ".csv"):
        raise ConfigError(f"--output must end in .jsonl or .csv, unlike {output}")
    if not 0 <= fold < corpus.folds:
        raise ConfigError(f"{corpus.name} has no fold {fold}; the last is {corpus.folds - 1}")
    parts = corpus.split(fold)
    named = {"train": parts.train, "valid": parts.valid, "test": parts.test}
    rows = [_row(problem, name) for name, problems in named.items() for problem in problems]
    with new_file(output, for_spreadsheet=suffix == ".csv") as file:
        if suffix == ".jsonl":
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            csv_rows = list(map(_as_csv_row, rows))
            headings = dict.fromkeys(heading for row in csv_rows for heading in row)
            table = csv.DictWriter(file, list(headings))
            table.writeheader()
            table.writerows(csv_rows)
    return len(rows)


def _row(problem: Problem, part: str) -> dict[str, Any]:
    return {
        "id": problem.id,
        "text": problem.text,
        "equation": to_text(problem.equation) if problem.equation else None,
        "answer": "; ".join(map(_with_zeros, problem.answer.labels)) if problem.answer else None,
        "split": part,
        "tags": dict(problem.tags),
    }


def _as_csv_row(row: dict[str, Any]) -> dict[str, str]:
    """Give each tag a column of its own, and keep a spreadsheet from running any cell."""
    cells = {heading: cell or "" for heading, cell in row.items() if heading != "tags"}
    cells |= {TAG_PREFIX + name: value for name, value in row["tags"].items()}
    return {heading: spreadsheet_safe(cell) for heading, cell in cells.items()}


def _with_zeros(label: Label) -> str:
    """Write an answer with its trailing zeros, as in `3.30`, which say how far it was rounded."""
    whole, point, decimals = format_number(label.value).partition(".")
    return whole + point + decimals.ljust(label.places if point else 0, "0")
