"""The hyperparameter search of Zaporojets et al. (Appendix A), as a series of Hydra sweeps.

A stage trains every point of a small grid, with the winners of the earlier stages. A repeat runs
all the stages on one shuffle of the data, and the winners of the repeats are averaged.
"""

import json
import logging
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path
from typing import Any

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser

from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.composing import compose_training
from mwpsolver.config.overrides import key_of, quoted
from mwpsolver.runs.formats import FORMAT_VERSION, METRICS, TRIALS, read_json, read_metrics
from mwpsolver.support.dotted_keys import flatten, nest
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.support.ranges import Count, Share
from mwpsolver.support.storage import write_text
from mwpsolver.training.sweeps import as_job

log = logging.getLogger(__name__)

Settings = dict[str, Any]
Grid = dict[str, list[Any]]

_PLAN = "plan.json"
_SET_BY_THE_SEARCH = {
    "trainer.max_epochs": "search.epochs",
    "keep": "search.keep",
    "seed": "search.repeats",
    "data.reshuffle": "search.reshuffle",
    "data.valid_fraction": "search.valid_fraction",
}


@dataclass(frozen=True)
class StagedSearch:
    """A staged search of hyperparameters, as a file in `conf/search` describes it.

    Args:
        overrides: What every job gets on its command line.
        stages: For each stage a grid: a part of the training config, with lists for values.
        repeats: How often the whole search runs, each time with another seed and shuffle.
        epochs: The number of epochs of each job. None keeps that of the training config.
        reshuffle: Where the validation part is cut from, as in `data.reshuffle`.
        valid_fraction: The share of the problems that is cut off as that part.
        keep: Whether a job's score is that of its `best` epoch or its `last`.
        even: The names of the sizes that must stay even when the winners are averaged.
    """

    overrides: Sequence[str]
    stages: Sequence[Settings]
    repeats: Count
    epochs: Count | None
    reshuffle: str
    valid_fraction: Share
    keep: str
    even: Sequence[str]

    def __post_init__(self) -> None:
        if self.repeats < 1 or self.epochs == 0 or not self.stages:
            raise ConfigError("a search needs at least one repeat, one epoch and one stage")
        for stage in self.stages:
            is_grid = isinstance(stage, dict) and stage
            if not is_grid or not all(isinstance(it, list) and it for _, it in flatten(stage)):
                raise ConfigError(
                    f"a stage must give each key a list of values, as in "
                    f"{{model.dropout: [0.1, 0.3]}}, and not {stage}"
                )

    @property
    def grids(self) -> list[Grid]:
        """Each stage's grid, with dotted keys."""
        return [dict(flatten(stage)) for stage in self.stages]

    def check(self) -> None:
        """Refuse, before anything trains, a value that a job would refuse, and warn of pitfalls."""
        for grid in self.grids:
            # Enough points to hold every value once.
            for at in range(max(map(len, grid.values()))):
                point = {key: values[at % len(values)] for key, values in grid.items()}
                try:
                    compose_training([*self.overrides, *_as_overrides(point)])
                except ConfigError as error:
                    raise ConfigError(f"these grids do not fit this run: {error}") from error
        for override in self.overrides:
            if override.startswith("~"):
                raise ConfigError(f"{override}: the tuned experiment cannot delete a key; set it")
            instead = _SET_BY_THE_SEARCH.get(key_of(override))
            if instead and key_of(override) in self._job_settings(0):
                log.warning("warning: %s has no effect on the jobs; set %s", override, instead)
        if self.reshuffle == "whole":
            log.warning(
                "As in the paper, the shuffles cover the whole data set, test folds included, so "
                "test results with these values are optimistic. search.reshuffle=fold avoids that."
            )
        elif compose_training(self.overrides).data["fold"] == "all":
            log.warning(
                "With data.fold=all, one fold's test problems validate the others, so test results "
                "with these values are optimistic. Choosing one, as in data.fold=0, avoids that."
            )

    def jobs(self) -> Iterator[str]:
        """Describe each job in words, for a dry run."""
        for repeat, (stage, grid) in product(range(self.repeats), enumerate(self.grids, 1)):
            earlier = " and the winners so far" * (stage > 1)
            for point in _points(grid):
                yield f"repeat {repeat}, stage {stage}: {' '.join(_as_overrides(point))}{earlier}"

    def run(self, folder: Path) -> Settings:
        """Run or resume the search in `folder`, and return the averaged winners by dotted key.

        They are also written there, as `experiment/tuned.yaml`.
        """
        self._claim(folder)
        trials: list[Settings] = []
        winners = []
        for repeat in range(self.repeats):
            best: Settings = {}
            for stage, grid in enumerate(self.grids, 1):
                kept = {key: value for key, value in best.items() if key not in grid}
                scored = self._sweep(grid, kept, repeat, folder / f"repeat{repeat}")
                trials += ({"repeat": repeat, "stage": stage, **trial} for trial in scored)
                winner = max(scored, key=lambda trial: trial["accuracy"])  # of equals, the first
                best = kept | winner["values"]
                accuracy, values = 100 * winner["accuracy"], " ".join(_as_overrides(best))
                log.info("Repeat %d, stage %d: %.1f%% with %s", repeat, stage, accuracy, values)
            winners.append(best)
        tuned = {key: self._average(key, [winner[key] for winner in winners]) for key in winners[0]}
        record = {
            "format_version": FORMAT_VERSION,
            "command": self._deciding_overrides,
            "epochs": self._epochs,
            "tuned": tuned,
            "winners": winners,
            "trials": trials,
        }
        write_text(folder / TRIALS, json.dumps(record, indent=1) + "\n")
        overrides = [*self._deciding_overrides, *_as_overrides(self._training_settings | tuned)]
        _save_experiment(folder / "experiment" / "tuned.yaml", experiment_file(overrides))
        return tuned

    @property
    def _deciding_overrides(self) -> list[str]:
        """The overrides, less those that only say how jobs are launched."""
        launching = ("hydra", "threads=")
        return [word for word in self.overrides if not word.lstrip("+").startswith(launching)]

    @property
    def _epochs(self) -> int:
        return self.epochs or compose_training(self.overrides).trainer["max_epochs"]

    @property
    def _training_settings(self) -> Settings:
        """The settings for how long to train and which epoch to keep.

        The tuned experiment has them too, since a learning rate suits only one length of training.
        """
        settings: Settings = {"keep": self.keep}
        if self.epochs:
            settings["trainer.max_epochs"] = self.epochs
        if self.keep == "best":
            settings["trainer.check_val_every_n_epoch"] = 1
        return settings

    def _job_settings(self, repeat: int) -> Settings:
        """Return what the search sets for every job of a repeat: its seed, shuffle and length."""
        settings = self._training_settings | {
            "test": False,
            "seed": repeat,
            "data.reshuffle": self.reshuffle,
            "data.valid_fraction": self.valid_fraction,
            "data.split_seed": 0 if self.reshuffle == "no" else repeat,
        }
        if self.reshuffle == "whole":  # then all folds are the same, and one will do
            settings["data.fold"] = 0
        return settings

    def _claim(self, folder: Path) -> None:
        """Record the search in its folder, and refuse a folder that holds anything else.

        A search that goes on may have another launcher, and another number of repeats.
        """
        plan = vars(self) | {
            "overrides": sorted(self._deciding_overrides),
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

    def _sweep(self, grid: Grid, kept: Settings, repeat: int, folder: Path) -> list[Settings]:
        """Train each point of `grid` with the earlier winners `kept`, and list their accuracies.

        The stages of a repeat share one folder, in which a job is named by its settings. So a
        point that an earlier stage has trained is found there, and is not trained again.
        """
        shared = [*self.overrides, *_as_overrides(self._job_settings(repeat) | kept)]
        points = _points(grid)
        configs = (compose_training([*shared, *_as_overrides(point)]) for point in points)
        jobs = [Path(str(as_job(config, folder).output_dir)) for config in configs]
        if not all((job / METRICS).is_file() for job in jobs):
            swept = [f"{key}={','.join(map(_written, values))}" for key, values in grid.items()]
            shared = [word for word in shared if key_of(word) not in grid]
            if _launch([*shared, *swept, quoted("output_dir", folder)]):
                raise RunError(
                    "a sweep failed. Its finished jobs are kept; the same command goes on."
                )
        return [
            {"values": point, "accuracy": _validation_accuracy(job)}
            for point, job in zip(points, jobs, strict=True)
        ]

    def _average(self, key: str, values: list[Any]) -> Any:
        """Average one key's winners: the rounded mean of numbers, and the commonest of others."""
        commonest = max(values, key=values.count)
        if values.count(commonest) == len(values):
            return commonest
        if all(type(value) is int for value in values):
            step = 2 if key.split(".")[-1] in self.even else 1
            return step * round(statistics.fmean(values) / step)
        if all(type(value) in (int, float) for value in values):
            return float(f"{statistics.fmean(values):.2g}")
        return commonest


def _launch(arguments: list[str]) -> int:
    """Run a sweep in a new process, and return its exit code."""
    return subprocess.run([sys.executable, "-m", "mwpsolver.train", "-m", *arguments]).returncode


def _points(grid: Grid) -> list[Settings]:
    """List every combination of a grid's values."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def _save_experiment(path: Path, content: str) -> None:
    """Write the tuned experiment. A different one there, which may be edited, gets a new name."""
    path.parent.mkdir(exist_ok=True)
    if path.exists() and path.read_bytes() != content.encode():
        names = (path.with_stem(f"{path.stem}_earlier{number}") for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        log.warning("The earlier %s differs, and is kept as %s", path.name, kept)
    write_text(path, content)


def _as_overrides(values: Settings) -> list[str]:
    return [f"{key}={_written(value)}" for key, value in values.items()]


def _written(value: Any) -> str:
    """Write a value for Hydra's command line, which reads JSON's numbers, text, lists and null."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _validation_accuracy(job: Path) -> float:
    valid = read_metrics(job)["valid"]
    if not valid["n"]:
        raise RunError(f"{job} had no validation part; raise search.valid_fraction")
    return valid["answer_accuracy"]


def experiment_file(overrides: Sequence[str]) -> str:
    """Return the YAML of a Hydra experiment that has the effect of these overrides on `train`."""
    parsed = OverridesParser.create().parse_overrides(list(overrides))
    choices: dict[str, Any] = {}
    values: dict[str, Any] = {}
    for override in parsed:
        key, value = override.key_or_group, override.value()
        # `model={size:8}` sets values, and is no choice.
        if (CONFIG_DIR / key).is_dir() and not isinstance(value, dict):
            choices[key] = value
        else:
            values |= dict(flatten({key: value}))
    # Hydra wants the experiment that this one extends before the groups that it overrides.
    defaults = [choices.pop("experiment")] if "experiment" in choices else []
    defaults += [{f"override /{group}": choice} for group, choice in choices.items()]
    body = nest(values | _inherited_values(overrides))
    text = yaml.safe_dump({"defaults": defaults} | body, sort_keys=False, allow_unicode=True)
    return f"# @package _global_\n{text}"


def _inherited_values(overrides: Sequence[str]) -> dict[str, Any]:
    """Return the values that `init_from` brings. An experiment inherits none, so it lists them."""
    own = dict(flatten(compose_training(overrides, inherit=False).to_dict()))
    inherited = flatten(compose_training(overrides).to_dict())
    return {key: value for key, value in inherited if value != own[key]}
