"""Joining the seeds and folds of each system, from whichever sources they come."""

import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mwpsolver.reports.systems import Setup, System, by_benchmark
from mwpsolver.reports.tuning import Trial

# Where and on what a run was carried out does not make it another system.
_NOT_THE_SYSTEM = (
    "seed",
    "test",
    "data.fold",
    "data.path",
    "init_from",
    "trainer.accelerator",
    "trainer.check_val_every_n_epoch",
    "model.kernels",
)


def system_settings(flat: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in flat if key not in _NOT_THE_SYSTEM}


@dataclass
class Pool:
    """All that a report has read. Of two results for one seed and problem, the first counts."""

    notes: list[str] = field(default_factory=list)
    """What was left out, and why."""
    _systems: dict[Hashable, System] = field(default_factory=dict)
    _trials: dict[Hashable, Trial] = field(default_factory=dict)

    @property
    def systems(self) -> list[System]:
        return list(self._systems.values())

    @property
    def trials(self) -> list[Trial]:
        return list(self._trials.values())

    def add_systems(self, parts: Iterable[System], source: Path) -> None:
        agreements = [same for part in parts for same in self._add_system(part)]
        if agreements:
            differing = agreements.count(False)
            self.notes.append(
                f"{source} repeats {len(agreements)} predictions that were read before"
                + (f", {differing} of them with another outcome" if differing else "")
                + "; the first count."
            )

    def _add_system(self, part: System) -> list[bool]:
        """Returns, for each repeated prediction, whether it agrees with the first."""
        empty = System(part.benchmark, part.settings, part.sizes)
        system = self._systems.setdefault(_identity(part), empty)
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
                    continue
                if id in confidences:
                    system.confidences.setdefault(seed, {}).setdefault(id, confidences[id])
                if id in mistakes:
                    system.mistakes.setdefault(seed, {}).setdefault(id, mistakes[id])
        return agreements

    def add_trial(self, part: Trial, source: Path) -> None:
        trial = self._trials.setdefault(_identity(part), Trial(part.benchmark, part.settings))
        trial.curves = part.curves | trial.curves
        for validation in part.validations:
            if trial.folds_of(validation.seed) & set(validation.folds):
                self.notes.append(
                    f"{source} repeats a seed and fold of another run; it is left out."
                )
            else:
                trial.validations.append(validation)

    def share_tags(self) -> None:
        """Tags belong to the data, so results that were saved without them get those of others."""
        for systems in by_benchmark(self.systems).values():
            tags = {
                id: case.tags
                for system in systems
                for id, case in system.cases.items()
                if case.tags
            }
            for system in systems:
                for id in system.cases.keys() & tags.keys():
                    system.cases[id] = system.cases[id]._replace(tags=tags[id])


def _identity(setup: Setup) -> Hashable:
    return setup.benchmark, json.dumps(setup.settings, sort_keys=True)
