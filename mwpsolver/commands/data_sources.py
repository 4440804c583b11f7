"""Naming a data set on a command line, and writing problems in a file that can be named so."""

import csv
import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mwpsolver.commands.output_files import new_file
from mwpsolver.equations.printer import to_text
from mwpsolver.files.rows import TAG_PREFIX
from mwpsolver.problems.problem import Problem
from mwpsolver.reports.tables.cells import spreadsheet_safe
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError, DataError
from mwpsolver.support.registry import Spec

_FILE_OPTIONS = ("skip_bad_rows", "encoding", "decimal", "sheet", "columns")
_OPTIONS = ("numbers", "split", "count", "seed", *_FILE_OPTIONS)


def spec_of(source: str, arguments: Namespace, is_alone: bool = True) -> Spec:
    """Return the spec of the data set that a name or a path stands for.

    Args:
        source: The name or the path.
        arguments: The command line. The spec gets those of its flags that apply to the data set.
        is_alone: Whether there is no other source, so that a flag that does not apply is refused.
    """
    known = registry.names("data")
    if source not in known and not Path(source).expanduser().exists():
        raise DataError(f"{source} is no file, and no data set: {', '.join(known)}")
    spec: Spec = {"kind": source} if source in known else {"kind": "file", "path": source}
    given = {name: getattr(arguments, name, None) for name in _OPTIONS}
    options = {name: value for name, value in given.items() if value is not None}
    accepted = registry.parameters(registry.find("data", spec["kind"]))
    if is_alone and (unused := options.keys() - accepted.keys()):
        flag = min(unused).replace("_", "-").replace("columns", "column")
        raise ConfigError(f"--{flag} has no meaning for {source}")
    return spec | {name: value for name, value in options.items() if name in accepted}


def write_problems(parts: Mapping[str, Sequence[Problem]], output: Path, overwrite: bool) -> None:
    """Write problems as JSON Lines or CSV, which `data=file` reads back.

    Args:
        parts: The problems by the name of their part, which is empty if they have none.
        output: A `.jsonl` or `.csv` file.
        overwrite: Whether to replace a file of that name.
    """
    suffix = output.suffix.lower()
    if suffix not in (".jsonl", ".csv"):
        raise ConfigError(f"the file to write must end in .jsonl or .csv, unlike {output}")
    rows = [_row(problem, name) for name, problems in parts.items() for problem in problems]
    with new_file(output, for_spreadsheet=suffix == ".csv", overwrite=overwrite) as file:
        if suffix == ".jsonl":
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            csv_rows = list(map(_as_csv_row, rows))
            headings = dict.fromkeys(heading for row in csv_rows for heading in row)
            table = csv.DictWriter(file, list(headings))
            table.writeheader()
            table.writerows(csv_rows)


def _row(problem: Problem, part: str) -> dict[str, Any]:
    return {
        "id": problem.id,
        "text": problem.text,
        "equation": to_text(problem.equation) if problem.equation else None,
        "answer": problem.answer.to_text() if problem.answer else None,
        **({"split": part} if part else {}),
        "tags": dict(problem.tags),
    }


def _as_csv_row(row: dict[str, Any]) -> dict[str, str]:
    """Give each tag a column of its own, and keep a spreadsheet from running any cell."""
    cells = {heading: cell or "" for heading, cell in row.items() if heading != "tags"}
    cells |= {TAG_PREFIX + name: value for name, value in row["tags"].items()}
    return {heading: spreadsheet_safe(cell) for heading, cell in cells.items()}
