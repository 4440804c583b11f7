"""Gather a model's vocabularies, of words and of templates, and build objects from them.

Each `survey_` function returns plain values, which a checkpoint can hold. The matching `build_`
function needs only those, so that a model can be loaded without its training data.

A `spec` is a dictionary of settings: the `kind` of embeddings, and their arguments. A template is
an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from collections.abc import Sequence

from mwpsolver.equations.canonical import TemplateTable
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node
from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.registry import Spec, build_part


def survey_embeddings(spec: Spec, train: Sequence[Problem]) -> Tables:
    """Gather from `train` what the embeddings of `spec` need, such as a vocabulary."""
    return build_part("embeddings", spec).survey(train)


def build_embeddings(spec: Spec, tables: Tables) -> Embeddings:
    """Create the embeddings of `spec`, from the `tables` that `survey_embeddings` gathered."""
    embeddings = build_part("embeddings", spec)
    embeddings.build(tables)
    return embeddings


def pinned_revision(tables: Tables | None) -> str | None:
    """Return the commit or checksum of the encoder in a model's `tables`, if they name one."""
    embeddings = (tables or {}).get("embeddings")
    return embeddings.get("revision") if isinstance(embeddings, dict) else None


def survey_templates(train: Sequence[Problem], canonical: bool, needed: bool = True) -> list[str]:
    """List the distinct gold templates as text, such as `x=#0-#1`, the most frequent first.

    Args:
        train: The training problems. Those without an equation are skipped.
        canonical: Whether templates with the same meaning count as one.
        needed: Whether it is an error that no problem has an equation.
    """
    gold = [problem.template for problem in train if problem.template is not None]
    if needed and not gold:
        raise DataError(
            "this model learns from equations, and the training part has none. "
            "model=propose_rank and model=nt_lstm can learn from answers alone."
        )
    return list(map(to_text, TemplateTable.fit(gold, canonical).templates))


def build_templates(texts: Sequence[str], canonical: bool) -> TemplateTable:
    """Parse the `texts` that `survey_templates` listed, with the same value of `canonical`."""
    return TemplateTable([parse(text, template=True) for text in texts], canonical)


def gold_template(problem: Problem, templates: TemplateTable) -> Node | None:
    """Return the problem's gold template, in the spelling that `templates` has for its meaning.

    For the gold `x-#1=#0` that may be `x=#0+#1`. A template that the table lacks is returned as it
    is. The result is None if the problem has no equation, or too few numbers for that spelling.
    """
    index = templates.index(problem.template)
    if index is None:
        return problem.template
    # A class's spelling may name a slot that cancels out, and that this problem lacks.
    return templates[index] if templates.numbers_needed[index] <= len(problem.quantities) else None
