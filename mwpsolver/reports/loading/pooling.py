"""Joining the seeds and folds of each system, from whichever sources they come.

A setup is a model with one choice of settings on one benchmark (a data set with one way of
splitting it). It is a system if it was tested, and a trial if it was only validated.
"""

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mwpsolver.probes.results import Probe
from mwpsolver.reports.systems import Benchmark, Setup, System, Trial, by_benchmark

# Runs that differ only in these settings belong to the same system.
_IGNORED_SETTINGS = (
    "seed",
    "test",
    "data.fold",
    "data.path",
    "candidates.path",  # a file of candidates is known by its checksum
    "test_candidates.path",
    "data.keep_twins",  # where it changes the test part, the protocol differs
    "init_from",
    "trainer.accelerator",
    "trainer.check_val_every_n_epoch",
    "model.kernels",
)


def system_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Drop from a run's dotted settings those that make no new system, such as seed and fold."""
    return {key: value for key, value in settings.items() if key not in _IGNORED_SETTINGS}


@dataclass
class Pool:
    """The results that a report has read so far, joined by benchmark and settings.

    Of two results for the same seed and problem, the first counts.

    Attributes:
        notes: Sentences on what was left out, and why.
        percent_labels: The gold answers that are percentages, such as `25%`, by benchmark and id.
        probes: The results in files of probes, which are not pooled.
    """

    notes: list[str] = field(default_factory=list)
    percent_labels: dict[tuple[Benchmark, str], str] = field(default_factory=dict)
    probes: list[Probe] = field(default_factory=list)
    _systems: dict[Hashable, System] = field(default_factory=dict)
    _trials: dict[Hashable, Trial] = field(default_factory=dict)

    @property
    def systems(self) -> list[System]:
        """The setups that were tested."""
        return list(self._systems.values())

    @property
    def trials(self) -> list[Trial]:
        """The setups that were only validated."""
        return list(self._trials.values())

    def add_systems(self, parts: Iterable[System], source: Path) -> None:
        """Add test results, and note if they repeat predictions that were read before.

        Args:
            parts: Systems, each of which may have only some of its seeds and folds.
            source: The folder or file that they come from, for the note.
        """
        agreements = [agrees for part in parts for agrees in self._add_system(part, source)]
        if agreements:
            differing = agreements.count(False)
            self.notes.append(
                f"{source} repeats {len(agreements)} predictions that were read before"
                + (f", {differing} of them with another outcome" if differing else "")
                + "; the first count."
            )

    def _add_system(self, part: System, source: Path) -> list[bool]:
        """Merge one part, and return whether each repeated prediction agrees with the first."""
        empty = System(part.benchmark, part.settings, part.sizes)
        system = self._systems.setdefault(_identity(part), empty)
        system.sources.add(source.resolve())
        system.file_name = system.file_name or part.file_name
        system.cases = part.cases | system.cases
        system.references = part.references | system.references
        system.curves = part.curves | system.curves
        agreements = []
        for seed, letters in part.outcomes.items():
            outcomes = system.outcomes.setdefault(seed, {})
            confidences, mistakes = part.confidences.get(seed, {}), part.mistakes.get(seed, {})
            for id, letter in letters.items():
                if id in outcomes:
                    agreements.append(outcomes[id] == letter)
                if outcomes.setdefault(id, letter) != letter:
                    continue  # its score and prediction belong to an outcome that does not count
                if id in confidences:
                    system.confidences.setdefault(seed, {}).setdefault(id, confidences[id])
                if id in mistakes:
                    system.mistakes.setdefault(seed, {}).setdefault(id, mistakes[id])
        return agreements

    def add_trial(self, part: Trial, source: Path) -> None:
        """Add validation results, unless the pool has their seed and fold already.

        Args:
            part: A trial, which may have only some of its seeds and folds.
            source: The folder that it comes from, for the note on a repeat.
        """
        trial = self._trials.setdefault(_identity(part), Trial(part.benchmark, part.settings))
        trial.file_name = trial.file_name or part.file_name
        trial.curves = part.curves | trial.curves
        for validation in part.validations:
            if trial.folds_of(validation.seed) & set(validation.folds):
                note = f"{source} repeats a seed and fold of another run; it is left out."
                self.notes.append(note)
            else:
                trial.validations.append(validation)

    def share_tags(self) -> None:
        """Give each test problem the tags that any system of its benchmark has saved for it."""
        for systems in by_benchmark(self.systems).values():
            tags: dict[str, Mapping[str, str]] = {}
            for system in systems:
                tags |= {id: case.tags for id, case in system.cases.items() if case.tags}
            for system in systems:
                for id in system.cases.keys() & tags.keys():
                    system.cases[id] = system.cases[id]._replace(tags=tags[id])


def _identity(setup: Setup) -> Hashable:
    return setup.benchmark.plain, json.dumps(setup.settings, sort_keys=True)
