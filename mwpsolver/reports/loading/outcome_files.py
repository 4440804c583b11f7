"""Writing and reading files of outcomes, which keep test results without any problem text.

An outcome says whether a test problem was answered right, and otherwise why not. A system is a
model with one choice of settings, pooled over its seeds and folds.
"""

import base64
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mwpsolver.reports.loading.pooling import system_settings
from mwpsolver.reports.systems import RIGHT, Benchmark, Case, System
from mwpsolver.runs.formats import FORMAT_VERSION, check_version
from mwpsolver.runs.migrations import upgrade_flat_settings
from mwpsolver.support.errors import RunError

_NOT_RUN = "."
_NO_SCORE = 255


def dump_outcomes(systems: Sequence[System]) -> str:
    """Write the systems as the text of a file of outcomes.

    The file is JSON, with a line for each of its `systems` and for each list of test problems in
    `cases`. Systems with the same test problems share a list, and name it by its index. For each
    seed a system has a character for each problem's outcome, and a byte, in base64, for its score.
    """
    case_lists: dict[str, int] = {}
    entries = []
    for system in systems:
        cases = dict(sorted(system.cases.items()))
        # The tags are the last field, and are left out where there are none.
        rows = [[id, *(case if case.tags else case[:-1])] for id, case in cases.items()]
        benchmark = system.benchmark.plain._asdict()
        del benchmark["file_name"]  # the file is for publishing
        entry = {
            "benchmark": benchmark,
            "settings": system.settings,
            "sizes": system.sizes,
            "cases": case_lists.setdefault(_compact_json(rows), len(case_lists)),
            "outcomes": {
                seed: "".join(letters.get(id, _NOT_RUN) for id in cases)
                for seed, letters in sorted(system.outcomes.items())
            },
            "confidences": {
                seed: base64.b64encode(bytes(scores.get(id, _NO_SCORE) for id in cases)).decode()
                for seed, scores in sorted(system.confidences.items())
            },
        }
        entries.append(_compact_json(entry))
    systems_text, cases_text = ",\n".join(entries), ",\n".join(case_lists)
    lists = f'"systems":[\n{systems_text}\n],"cases":[\n{cases_text}\n]'
    return f'{{"format_version":{FORMAT_VERSION},{lists}}}\n'


def _compact_json(content: object) -> str:
    return json.dumps(content, separators=(",", ":"))


def read_outcomes(path: Path) -> list[System]:
    """Read the systems of a file of outcomes, or raise `RunError` if it is no such file."""
    try:
        content = json.loads(path.read_bytes())
        if "format_version" in content:
            check_version(content, path)
        return [
            _parse_system(entry, content["cases"][entry["cases"]]) for entry in content["systems"]
        ]
    except RunError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RunError(
            f"{path} is not a run folder, a file of outcomes, or a .csv or .jsonl file of answers"
        ) from error


def _parse_system(entry: dict[str, Any], case_rows: list[list[Any]]) -> System:
    cases = {id: Case(*fields) for id, *fields in case_rows}
    settings = system_settings(upgrade_flat_settings(entry["settings"]))
    system = System(Benchmark(**entry["benchmark"]), settings, entry["sizes"], cases)
    for seed, letters in entry["outcomes"].items():
        if set(letters) - {RIGHT, _NOT_RUN, *system.error_causes}:
            raise ValueError("an outcome is unknown")
        outcomes = zip(cases, letters, strict=True)
        system.outcomes[int(seed)] = {id: letter for id, letter in outcomes if letter != _NOT_RUN}
    for seed, packed in entry.get("confidences", {}).items():  # format 1 has none
        scores = zip(cases, base64.b64decode(packed), strict=True)
        system.confidences[int(seed)] = {id: score for id, score in scores if score != _NO_SCORE}
    return system
