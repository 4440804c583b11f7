"""What models gather from their training part, in the plain form that a checkpoint holds."""

from collections.abc import Sequence

from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Node
from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.registry import Spec, build_part


def survey_embeddings(spec: Spec, train: Sequence[Problem]) -> Tables:
    return build_part("embeddings", spec).survey(train)


def build_embeddings(spec: Spec, tables: Tables) -> Embeddings:
    embeddings = build_part("embeddings", spec)
    embeddings.build(tables)
    return embeddings


def survey_templates(train: Sequence[Problem], canonical: bool, needed: bool = True) -> list[str]:
    gold = [problem.template for problem in train if problem.template is not None]
    if needed and not gold:
        raise DataError(
            "this model learns from equations, and the training part has none. "
            "model=propose_rank and model=nt_lstm can learn from answers alone."
        )
    return list(map(to_text, TemplateTable.fit(gold, canonical).templates))


def build_templates(texts: Sequence[str], canonical: bool) -> TemplateTable:
    return TemplateTable([parse(text, template=True) for text in texts], canonical)


def spelling_of(problem: Problem, templates: TemplateTable) -> Node | None:
    """The gold template as its class is written."""
    index = templates.index(problem.template)
    if index is None:
        return problem.template
    # A class's spelling may name a slot that cancels out, and that this problem lacks.
    return templates[index] if templates.numbers_needed[index] <= len(problem.quantities) else None
