"""The files of a run folder, and the version of their format."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mwpsolver.runs.migrations import upgrade_metrics
from mwpsolver.support.errors import RunError
from mwpsolver.support.storage import write_text

FORMAT_VERSION = 2

CONFIG = "config.yaml"
CHECKPOINT = "model.ckpt"
PROGRESS = "last.ckpt"
PREDICTIONS = "predictions.jsonl"
METRICS = "metrics.json"
"""Written last: a folder that has it is finished."""
ENSEMBLE = "ensemble"
TRIALS = "trials.json"


def check_version(content: object, path: Path) -> None:
    """Refuse the `content` read from `path` if it is not ours, or has a newer format than ours."""
    version = content.get("format_version") if isinstance(content, dict) else None
    if not isinstance(version, int):
        raise RunError(f"{path} was not written by mwpsolver: it has no format version")
    if version > FORMAT_VERSION:
        raise RunError(
            f"{path} has the newer format {version}, and this mwpsolver reads up to "
            f"{FORMAT_VERSION}. Upgrade mwpsolver."
        )


def write_results(folder: Path, metrics: dict[str, Any], rows: Sequence[dict[str, Any]]) -> None:
    """Write `rows` as the predictions of a run, and then `metrics`, which marks it as finished."""
    stamp = {"format_version": FORMAT_VERSION}
    lines = [json.dumps(row | stamp, ensure_ascii=False) + "\n" for row in rows]
    write_text(folder / PREDICTIONS, "".join(lines))
    write_text(
        folder / METRICS, json.dumps(stamp | metrics | stamp, indent=2, ensure_ascii=False) + "\n"
    )


def read_metrics(folder: Path) -> dict[str, Any]:
    """Read the `metrics.json` of a run folder, upgraded to the present format."""
    return upgrade_metrics(read_json(folder / METRICS))


def read_json(path: Path) -> dict[str, Any]:
    """Read a JSON file that this package wrote, and check its format version."""
    return _read_records(path, is_lines=False)[0]


def read_predictions(folder: Path) -> list[dict[str, Any]]:
    """Read the `predictions.jsonl` of a run folder, and refuse one that lacks lines."""
    rows = _read_records(folder / PREDICTIONS, is_lines=True)
    expected = read_metrics(folder).get("test", {}).get("n", 0)
    if len(rows) != expected:
        raise RunError(
            f"{folder / PREDICTIONS} has {len(rows)} of the run's {expected} predictions"
        )
    return rows


def _read_records(path: Path, is_lines: bool) -> list[dict[str, Any]]:
    try:
        content = path.read_bytes()
        records = list(map(json.loads, content.splitlines() if is_lines else [content]))
    except OSError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise RunError(f"{path} is damaged: {error}") from error
    for record in records:
        check_version(record, path)
    return records
