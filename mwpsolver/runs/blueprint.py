"""Building models from plain values, which a config or a checkpoint holds."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.templates import TemplateTable
from mwpsolver.errors import ConfigError, DataError
from mwpsolver.models.learner import Learner, Optimization
from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.runs.targets import find_class

Spec = dict[str, Any]
"""A class under `_target_`, and its arguments."""


@dataclass
class Blueprint:
    """All but the weights of a model. Its constructor gets, by name, the parts that it asks for."""

    model: Spec
    embeddings: Spec | None = None
    candidates: Spec | None = None
    tables: Tables = field(default_factory=dict)
    templates: list[str] = field(default_factory=list)
    canonical: bool = True

    @classmethod
    def fit(
        cls,
        train: Sequence[Problem],
        model: Spec,
        embeddings: Spec,
        candidates: Spec,
        canonical: bool,
    ) -> "Blueprint":
        """Fit the vocabulary and the templates, on the training part alone."""
        blueprint, wanted = cls(model, canonical=canonical), parts_wanted(model)
        if "embeddings" in wanted:
            blueprint.embeddings = embeddings
            blueprint.tables = _construct(embeddings, {}).survey(train)
        if "candidates" in wanted:
            blueprint.candidates = candidates
        if "templates" in wanted:
            gold = [problem.template for problem in train if problem.template is not None]
            if not gold and class_of(model).needs_equations:
                raise DataError(
                    "this model learns from equations, and the training part has none. "
                    "model=propose_rank and model=nt_lstm can learn from answers alone."
                )
            blueprint.templates = list(map(to_text, TemplateTable.fit(gold, canonical).templates))
        return blueprint

    def build(self) -> Any:
        templates = [parse(template, template=True) for template in self.templates]
        parts: dict[str, Any] = {"templates": TemplateTable(templates, self.canonical)}
        if self.embeddings:
            parts["embeddings"] = _construct(self.embeddings, {})
            parts["embeddings"].build(self.tables)
        if self.candidates:
            parts["candidates"] = build_candidates(self.candidates)
        return _construct(self.model, parts)


def build_candidates(spec: Spec) -> CandidateSource:
    return _construct(spec, {})


def parts_wanted(spec: Spec) -> set[str]:
    """The arguments that a model, or a model inside it, takes and its spec does not give."""
    own = set(inspect.signature(class_of(spec)).parameters) - set(spec)
    return own.union(*(parts_wanted(value) for value in spec.values() if _is_spec(value)))


def class_of(spec: Spec) -> Any:
    return find_class(spec["_target_"], Learner, Embeddings, CandidateSource, Optimization)


def _is_spec(value: object) -> bool:
    return isinstance(value, dict) and "_target_" in value


def _construct(spec: Spec, parts: dict[str, Any]) -> Any:
    target = class_of(spec)
    signature = inspect.signature(target)
    arguments = {name: part for name, part in parts.items() if name in signature.parameters}
    for name, value in spec.items():
        if name != "_target_":
            arguments[name] = _construct(value, parts) if _is_spec(value) else value
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise ConfigError(f"{target.__name__}: {error}") from error
    return target(**arguments)
