"""The types of all settings, and the check of a config against them.

The dataclasses here describe the keys of a run. A part is a model, embeddings, a candidate source
or a data set, and the annotations of its constructor describe its keys. A part's spec is a
dictionary of its registered name, under `kind`, and its constructor's arguments.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin

from hydra.utils import get_class
from omegaconf import OmegaConf
from omegaconf.errors import ValidationError

from mwpsolver.candidates.facts import checked_facts
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import Count, NonNegative, PositiveCount, Range
from mwpsolver.support.registry import Spec
from mwpsolver.support.storage import file_digest

Config = dict[str, Any]
"""A config, or a part of one, as plain values."""

SHARED = ("embeddings", "candidates", "canonical")
"""The top-level keys that a model gets if its constructor has a parameter of that name."""
FOR_STEPS = ("trainer", "callbacks", "keep")
"""The keys that only a model that takes gradient steps uses."""
NOT_KEYS = frozenset({"extra", "pinned_revision"})
"""The fields of `TrainConfig` that are no keys of `conf/train.yaml`."""

_NOT_DECIDING = {"output_dir", "resume", "overwrite", "progress", "threads", "logger", "imports"}
_NOT_DECIDING |= {"save_every", "search_grids", "benchmark_command"}
_TYPE_NAMES = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


@dataclass(frozen=True)
class TrainConfig:
    """The config of `train`. `conf/train.yaml` explains each key, and gives its default."""

    model: Spec
    data: Spec
    embeddings: Spec
    candidates: Spec
    identifier: Config
    trainer: Config
    callbacks: Config
    logger: Config
    seed: Count
    output_dir: str | None
    resume: bool
    overwrite: bool
    init_from: str | None
    imports: Sequence[str]
    keep: str
    test: bool
    canonical: bool
    threads: PositiveCount | None
    progress: bool
    save_every: NonNegative
    search_grids: str | None
    benchmark_command: str | None
    names: dict[str, str]
    """What was chosen in each config group, such as `{"model": "nt_lstm", ...}`."""
    extra: Config = field(default_factory=dict)
    """Top-level keys that the user has added. Nothing reads them, but they are saved."""
    pinned_revision: str | None = None
    """The encoder's commit or checksum in the run that this one starts from or resumes.

    It is no setting. The model gets it in place of `embeddings.revision`, which stays as asked.
    """

    def __post_init__(self) -> None:
        if self.keep not in ("best", "last"):
            raise ConfigError(f"keep must be best or last, not {self.keep!r}")

    @property
    def model_class(self) -> Any:
        """The class of the model. Reading this property imports torch."""
        return registry.find("model", self.model["kind"])

    @property
    def shared(self) -> Config:
        """The values of the `SHARED` keys that this model takes."""
        accepted = registry.parameters(self.model_class)
        values = {key: getattr(self, key) for key in SHARED if key in accepted}
        if self.pinned_revision and "embeddings" in values:
            values["embeddings"] = self.embeddings | {"revision": self.pinned_revision}
        return values

    def to_dict(self) -> Config:
        """Return the whole config, as a run folder saves it."""
        return {key: value for key, value in vars(self).items() if key not in NOT_KEYS} | self.extra

    @property
    def settings(self) -> Config:
        """The part of the config that decides the result, so that equal runs look equal."""
        unused = _NOT_DECIDING | {"embeddings", "candidates"} - self.shared.keys()
        if not self.model_class.takes_steps():
            unused |= set(FOR_STEPS)
        used = {key: value for key, value in self.to_dict().items() if key not in unused}
        return used | {"names": {key: name for key, name in self.names.items() if key in used}}


@dataclass(frozen=True)
class EvaluateConfig:
    """The config of `evaluate`. `conf/evaluate.yaml` explains each key, and gives its default."""

    run: Any
    data: Config
    """The `fold`, and a data set's spec if the command line names one."""
    candidates: Config | None
    """Only what the command line changes."""
    output_dir: str | None
    overwrite: bool
    calibrate: bool
    device: str
    threads: PositiveCount | None
    imports: Sequence[str]


@dataclass
class TrainingLength:
    """The keys of `trainer` and `identifier` that count epochs. Lightning checks all others."""

    max_epochs: Annotated[int, Range(-1, 2**63, "a whole number, or -1 for no limit")] | None
    check_val_every_n_epoch: PositiveCount | None
    epochs: Count


def check_types(values: Config, schema: type, prefix: str = "") -> Config:
    """Check settings against the annotations of a class's constructor, and return them.

    Text that spells a value of the right type, such as `"yes"` for a flag, becomes that value.

    Args:
        values: The settings. Those that `schema` does not annotate as a number, a flag, text or
            a list of numbers pass unchecked, and so does a constructor's own default.
        schema: A dataclass, or the class of a part.
        prefix: The start of each key in an error message, such as `model.`.
    """
    checked = dict(values)
    for key, parameter in registry.parameters(schema).items():
        plain_type, allowed, wanted = _read_annotation(parameter.annotation)
        if key not in values or not wanted or repr(values[key]) == repr(parameter.default):
            continue
        refusal = ConfigError(f"{prefix}{key} must be {wanted}, not {values[key]!r}")
        typed = OmegaConf.structured(make_dataclass("Setting", [("value", plain_type)]))
        try:
            typed.value = values[key]
        except ValidationError as error:
            raise refusal from error
        value = cast(Config, OmegaConf.to_container(typed))["value"]
        if allowed and value is not None and not allowed.lowest <= value < allowed.limit:
            raise refusal
        if value != values[key]:  # an equal one stays, so that 0 is not saved as 0.0
            checked[key] = value
    return checked


def _read_annotation(annotation: Any) -> tuple[Any, Range | None, str | None]:
    """Return an annotation's type for OmegaConf, its range, and its name in an error message.

    The name is None for an annotation that is not checked.
    """
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        plain_type, allowed, wanted = _read_annotation(arguments[0])
        return plain_type | None, allowed, wanted and f"{wanted}, or null"
    if origin is Annotated and isinstance(arguments[1], Range):
        return arguments[0], arguments[1], arguments[1].description
    if origin in (list, Sequence) and arguments and _read_annotation(arguments[0])[0] is int:
        return list[int], None, "a list of whole numbers"
    wanted = _TYPE_NAMES.get(annotation)
    return annotation if wanted else Any, None, wanted


def as_spec(group: str, values: Config, prefix: str) -> Spec:
    """Turn a part's config into its spec: checked, with a `kind` and with every default.

    Args:
        group: `model`, `embeddings`, `candidates` or `data`.
        values: The part's `_target_` and keys. They must be the user's own, never a saved run's,
            since the target is imported.
        prefix: The start of each key in an error message, such as `model.`.
    """
    try:
        part = get_class(values["_target_"])
    except (ImportError, ValueError) as error:
        raise ConfigError(f"cannot import {values['_target_']}") from error
    spec: Spec = {"kind": registry.name_of(group, part)}
    accepted = registry.parameters(part)
    for key, value in check_types(values, part, prefix).items():
        if isinstance(value, dict) and "_target_" in value:
            spec[key] = as_spec(group, value, f"{prefix}{key}.")
        elif key != "_target_" and (value is not None or key in accepted):  # null unsets a key
            spec[key] = value
    if group == "model" and isinstance(spec.get("optimization"), dict):
        from mwpsolver.models.optimization import Optimization

        given = check_types(spec["optimization"], Optimization, f"{prefix}optimization.")
        spec["optimization"] = registry.defaults(Optimization) | given
    if group == "candidates":
        spec["facts"] = read_facts(spec["facts"])
        if spec["kind"] == "file" and (path := Path(spec["path"]).expanduser()).is_file():
            spec |= {"path": str(path.resolve()), "checksum": file_digest(path)}
    defaults = registry.defaults(part).items()
    return spec | {key: value for key, value in defaults if key not in (*spec, *SHARED)}


def read_facts(facts: object) -> list[str]:
    """Return the rows that `candidates.facts` lists, or read them from the file that it names.

    A fact says which words imply a constant, as "a dozen" implies 12. The rows take the place of
    the path, so that a checkpoint holds them.
    """
    if facts is None or isinstance(facts, list):
        return facts or []
    try:
        rows = Path(str(facts)).expanduser().read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
        raise ConfigError(f"cannot read the facts {facts}: {cause}") from error
    checked_facts(rows, str(facts))
    return rows
