"""One fold's trained model, and `model.ckpt`, the self-contained file that holds it."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from mwpsolver.candidates.facts import Facts
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.errors import MwpError, RunError
from mwpsolver.evaluation.scoring import Circumstances
from mwpsolver.evaluation.solutions import Option, options_of
from mwpsolver.formats import FORMAT_VERSION, check_version
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.models.solver import Solver
from mwpsolver.problems.problem import Problem
from mwpsolver.runs.blueprint import Blueprint
from mwpsolver.storage import replace_atomically


@dataclass
class Origin:
    """What a model was trained on."""

    settings: dict[str, Any]
    data: dict[str, Any]
    fold: int
    languages: list[str]
    training_digest: str
    twin_keys: list[int]
    """Hashes of the training wordings, to count twins in any later test data."""


@dataclass
class TrainedModel:
    blueprint: Blueprint
    model: Solver[Any, Any]
    origin: Origin
    identifier_blueprint: Blueprint | None = None
    identifier: NumberIdentifier | None = None

    def as_seen(self, problems: Sequence[Problem]) -> Sequence[Problem]:
        """The problems with just the numbers that the identifier, if there is one, lets through."""
        if self.identifier is None:
            return problems
        return list(map(Problem.keeping, problems, self.identifier.significant(problems)))

    def rank(self, problems: Sequence[Problem]) -> list[list[Option]]:
        seen = self.as_seen([problem.without_labels() for problem in problems])
        facts = self.model.candidates.facts if self.model.candidates else Facts()
        return [options_of(*it, facts) for it in zip(seen, self.model.guess(seen), strict=True)]

    def circumstances(self, problems: Sequence[Problem]) -> list[Circumstances]:
        known, seen = set(self.origin.twin_keys), self.as_seen(problems)
        twins = (twin_key(problem) in known for problem in problems)
        counts = map(self.model.count_candidates, seen)
        return list(map(Circumstances, self.model.reachable(seen), twins, counts))

    def save(self, path: Path) -> None:
        content = {
            "format_version": FORMAT_VERSION,
            "origin": vars(self.origin),
            "blueprint": vars(self.blueprint),
            "state_dict": self.model.state_dict(),
        }
        if self.identifier and self.identifier_blueprint:
            content["identifier"] = {
                "blueprint": vars(self.identifier_blueprint),
                "state_dict": self.identifier.state_dict(),
            }
        write_tensors(content, path)

    @classmethod
    def load(cls, path: Path) -> "TrainedModel":
        content = read_tensors(path)
        if "pytorch-lightning_version" in content:
            raise RunError(f"{path} is training in progress; finish it with resume=true")
        check_version(content, path)
        try:
            trained = cls(*_restore(content), Origin(**content["origin"]))
            if "identifier" in content:
                trained.identifier_blueprint, trained.identifier = _restore(content["identifier"])
        except MwpError as error:
            raise RunError(f"{path}: {error}") from error
        except (KeyError, TypeError, ValueError, AttributeError, RuntimeError) as error:
            raise RunError(f"{path} is damaged: its parts do not fit together") from error
        return trained


def _restore(content: dict[str, Any]) -> tuple[Blueprint, Any]:
    blueprint = Blueprint(**content["blueprint"])
    if "kernels" in blueprint.model:  # the machine that trained it does not decide for this one
        blueprint.model["kernels"] = "auto"
    with torch.random.fork_rng(devices=[]):
        model = blueprint.build()
    model.load_state_dict(content["state_dict"])
    return blueprint, model.eval()


def write_tensors(content: dict[str, Any], path: Path) -> None:
    with replace_atomically(path) as file:
        torch.save(content, file)


def read_tensors(path: Path) -> dict[str, Any]:
    """Read plain values and tensors. No code in the file is run."""
    try:
        with zipfile.ZipFile(path) as archive:  # torch.load does not verify the checksums
            intact = archive.testzip() is None
        content = torch.load(path, map_location="cpu", weights_only=True) if intact else None
    except PermissionError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from error
    except Exception as error:  # the unpickler has no single class for bad input
        raise RunError(f"{path} is damaged, or is not a checkpoint of mwpsolver") from error
    if not isinstance(content, dict):
        raise RunError(f"{path} is damaged, or is not a checkpoint of mwpsolver")
    return content
