"""The staged search of Zaporojets et al. (Appendix A), as a series of Hydra sweeps."""

import json
import logging
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser

from mwpsolver.config.resolving import CONFIG_DIR, quoted
from mwpsolver.errors import ConfigError, RunError
from mwpsolver.formats import FORMAT_VERSION, METRICS, TRIALS, read_json, read_metrics
from mwpsolver.settings import flatten, nest
from mwpsolver.storage import write_text

log = logging.getLogger(__name__)

Settings = dict[str, Any]
_PLAN = "plan.json"


@dataclass(frozen=True)
class StagedSearch:
    overrides: Sequence[str]
    """What every job gets on its command line."""
    stages: Sequence[Settings]
    """For each stage a grid, as a part of the training config with lists for values."""
    repeats: int
    epochs: int
    reshuffle: str
    valid_fraction: float
    keep: str
    even: Sequence[str]
    """The names of the sizes that must stay even when the winners are averaged."""

    def __post_init__(self) -> None:
        if self.repeats < 1 or self.epochs < 1 or not self.stages:
            raise ConfigError("a search needs at least one repeat, one epoch and one stage")

    @property
    def grids(self) -> list[dict[str, list[Any]]]:
        return [dict(flatten(stage)) for stage in self.stages]

    def jobs(self) -> Iterator[str]:
        """Each job in words, for a dry run."""
        for repeat, (stage, grid) in product(range(self.repeats), enumerate(self.grids, 1)):
            earlier = " and the winners so far" * (stage > 1)
            for point in _points(grid):
                yield f"repeat {repeat}, stage {stage}: {' '.join(_assignments(point))}{earlier}"

    def run(self, folder: Path) -> Settings:
        """Search, or go on searching, and write the averaged winners as `experiment/tuned.yaml`."""
        self._claim(folder)
        trials: list[Settings] = []
        winners = []
        for repeat in range(self.repeats):
            best: Settings = {}
            for stage, grid in enumerate(self.grids, 1):
                kept = {key: value for key, value in best.items() if key not in grid}
                scored = self._sweep(
                    grid, kept, repeat, folder / f"repeat{repeat}" / f"stage{stage}"
                )
                trials += ({"repeat": repeat, "stage": stage, **trial} for trial in scored)
                winner = max(scored, key=lambda trial: trial["accuracy"])  # of equals, the first
                best = kept | winner["values"]
                log.info(
                    "Repeat %d, stage %d: %.1f%% with %s",
                    repeat,
                    stage,
                    100 * winner["accuracy"],
                    best,
                )
            winners.append(best)
        tuned = {key: self._average(key, [winner[key] for winner in winners]) for key in winners[0]}
        record = {
            "format_version": FORMAT_VERSION,
            "tuned": tuned,
            "winners": winners,
            "trials": trials,
        }
        write_text(folder / TRIALS, json.dumps(record, indent=1) + "\n")
        (folder / "experiment").mkdir(exist_ok=True)
        write_text(folder / "experiment" / "tuned.yaml", self._experiment(tuned))
        return tuned

    def _claim(self, folder: Path) -> None:
        """The launcher and the number of repeats may change between sittings; nothing else may."""
        deciding = sorted(
            override for override in self.overrides if not _is_about_launching(override)
        )
        plan = vars(self) | {
            "overrides": deciding,
            "repeats": None,
            "format_version": FORMAT_VERSION,
        }
        if (folder / _PLAN).is_file():
            if read_json(folder / _PLAN) | {"format_version": FORMAT_VERSION} != plan:
                raise RunError(
                    f"{folder} holds a search with other settings; choose another output_dir"
                )
        elif folder.is_dir() and any(folder.iterdir()):
            raise RunError(f"{folder} holds files that are not a search; choose another output_dir")
        folder.mkdir(parents=True, exist_ok=True)
        write_text(folder / _PLAN, json.dumps(plan))

    def _sweep(
        self, grid: dict[str, list[Any]], kept: Settings, repeat: int, folder: Path
    ) -> list[Settings]:
        fixed = {
            "test": False,
            "seed": repeat,
            "keep": self.keep,
            "trainer.max_epochs": self.epochs,
            "trainer.check_val_every_n_epoch": self.epochs if self.keep == "last" else 1,
            "data.reshuffle": self.reshuffle,
            "data.valid_fraction": self.valid_fraction,
            "data.split_seed": 0 if self.reshuffle == "no" else repeat,
        }
        swept = [f"{key}={','.join(map(str, values))}" for key, values in grid.items()]
        arguments = [
            *self.overrides,
            *_assignments(fixed | kept),
            *swept,
            quoted("output_dir", folder),
        ]
        if _launch(arguments):
            raise RunError("a sweep failed. Its finished jobs are kept; the same command goes on.")
        results = [read_metrics(path.parent) for path in sorted(folder.glob(f"*/{METRICS}"))]
        return [
            {"values": point, "accuracy": _accuracy(results, kept | point)}
            for point in _points(grid)
        ]

    def _average(self, key: str, values: list[Any]) -> Any:
        if all(type(value) is int for value in values):
            step = 2 if key.split(".")[-1] in self.even else 1
            return step * round(statistics.fmean(values) / step)
        if all(type(value) in (int, float) for value in values):
            return float(f"{statistics.fmean(values):.2g}")
        return statistics.mode(values)

    def _experiment(self, tuned: Settings) -> str:
        given = [override for override in self.overrides if not _is_about_launching(override)]
        values = {
            override.key_or_group: override.value()
            for override in OverridesParser.create().parse_overrides(given)
        }
        groups = {key: values.pop(key) for key in list(values) if (CONFIG_DIR / key).is_dir()}
        config = {"defaults": [{f"override /{key}": name} for key, name in groups.items()]}
        config |= nest(values | {"trainer.max_epochs": self.epochs, "keep": self.keep} | tuned)
        return "# @package _global_\n" + yaml.safe_dump(config, sort_keys=False, allow_unicode=True)


def _launch(arguments: list[str]) -> int:
    return subprocess.run([sys.executable, "-m", "mwpsolver.train", "-m", *arguments]).returncode


def _is_about_launching(override: str) -> bool:
    return override.lstrip("+").startswith(("hydra", "threads="))


def _points(grid: dict[str, list[Any]]) -> list[Settings]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def _assignments(values: Settings) -> list[str]:
    return [f"{key}={value}" for key, value in values.items()]


def _accuracy(results: list[Settings], wanted: Settings) -> float:
    """The validation accuracy of the jobs with these values; several when folds are swept."""
    jobs = [
        job
        for job in results
        if all(dict(flatten(job["settings"])).get(key) == wanted[key] for key in wanted)
    ]
    if not jobs or not all(job["valid"]["n"] for job in jobs):
        raise RunError(f"no validation result for {wanted}")
    # Where defaults have changed since a search began, its jobs were run again beside the old.
    newest = max(job["format_version"] for job in jobs)
    return statistics.fmean(
        job["valid"]["answer_accuracy"] for job in jobs if job["format_version"] == newest
    )
