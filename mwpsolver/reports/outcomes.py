"""A compact file of outcomes: problem ids and right or wrong, with no text and no equations."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mwpsolver.errors import RunError
from mwpsolver.formats import FORMAT_VERSION, check_version
from mwpsolver.migrations import upgrade_flat_settings
from mwpsolver.reports.systems import Benchmark, Case, System

_NOT_RUN = "."


def dump_outcomes(systems: Sequence[System]) -> str:
    """Systems with the same test problems share one list of them; an outcome is one character."""
    case_lists: dict[str, int] = {}
    entries = []
    for system in systems:
        ids = sorted(system.cases)
        cases = json.dumps([[id, *system.cases[id]] for id in ids], separators=(",", ":"))
        entry = {
            "benchmark": system.benchmark._replace(tag="")._asdict(),
            "settings": system.settings,
            "sizes": system.sizes,
            "cases": case_lists.setdefault(cases, len(case_lists)),
            "outcomes": {
                seed: "".join(outcomes.get(id, _NOT_RUN) for id in ids)
                for seed, outcomes in sorted(system.outcomes.items())
            },
        }
        entries.append(json.dumps(entry, separators=(",", ":")))
    systems_text, cases_text = ",\n".join(entries), ",\n".join(case_lists)
    lists = f'"systems":[\n{systems_text}\n],"cases":[\n{cases_text}\n]'
    return f'{{"format_version":{FORMAT_VERSION},{lists}}}\n'


def read_outcomes(path: Path) -> list[System]:
    try:
        content = json.loads(path.read_bytes())
        check_version(content, path)
        return [_system(entry, content["cases"][entry["cases"]]) for entry in content["systems"]]
    except RunError:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise RunError(f"{path} is neither a run folder nor a file of outcomes") from error


def _system(entry: dict[str, Any], listed: list[list[Any]]) -> System:
    cases = {id: Case(*rest) for id, *rest in listed}
    outcomes = {
        int(seed): {id: it for id, it in zip(cases, letters, strict=True) if it != _NOT_RUN}
        for seed, letters in entry["outcomes"].items()
    }
    settings = upgrade_flat_settings(entry["settings"])
    return System(Benchmark(**entry["benchmark"]), settings, entry["sizes"], cases, outcomes)
