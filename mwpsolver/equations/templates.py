"""The templates of a training set, as classes that a model can choose among."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.tree import Node, Operation, X, slots, walk


class TemplateTable:
    """The templates of a training set, numbered so that a classifier can predict one.

    Args:
        templates: One template for each class, in the order of the classes.
        canonical: Whether equivalent templates, such as `x+#0=#1` and `x=#1-#0`, share a class.
            Otherwise only identical ones do.

    Attributes:
        numbers_needed: For each class, how many quantities a problem needs to fill its slots.
    """

    def __init__(self, templates: Sequence[Node], canonical: bool) -> None:
        self.templates = list(templates)
        self.canonical = canonical
        self.numbers_needed = [max(slots(template), default=-1) + 1 for template in templates]
        self._indices = {
            _class_key(template, canonical): index for index, template in enumerate(templates)
        }

    @classmethod
    def fit(cls, templates: Iterable[Node], canonical: bool) -> "TemplateTable":
        """Build the table from gold templates, with the most frequent class first.

        A class is represented by its shortest member, and among those by the most frequent.

        Args:
            templates: The template of each training problem, with repeats.
            canonical: Whether equivalent templates share a class.
        """
        classes: dict[Hashable, Counter[Node]] = defaultdict(Counter)
        for template, count in Counter(templates).items():
            spelling = _with_unknown_isolated(template) if canonical else template
            classes[_class_key(template, canonical)][spelling] += count
        ordered = sorted(classes.values(), key=lambda members: -members.total())
        return cls([_representative(members) for members in ordered], canonical)

    def index(self, template: Node | None) -> int | None:
        """Return the class of a template, or None if there is no template or it is not listed."""
        return None if template is None else self._indices.get(_class_key(template, self.canonical))

    def __len__(self) -> int:
        return len(self.templates)

    def __getitem__(self, index: int) -> Node:
        return self.templates[index]


def _class_key(template: Node, canonical: bool) -> Hashable:
    return meaning(template) if canonical else template


def _with_unknown_isolated(template: Node) -> Node:
    """Rewrite a template as `x=…`, where that is possible and keeps its meaning."""
    expression = isolate(template)
    if expression is None:
        return template
    isolated = Operation("=", X, expression)
    return isolated if meaning(isolated) == meaning(template) else template


def _representative(members: Counter[Node]) -> Node:
    return min(members, key=lambda template: (len(list(walk(template))), -members[template]))
