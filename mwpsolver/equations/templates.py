"""The templates of a training set, as classes that a model can choose among."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.tree import Node, Operation, X, slots, walk


class TemplateTable:
    """Numbered templates. When `canonical`, those with one meaning share a number."""

    def __init__(self, templates: Sequence[Node], canonical: bool) -> None:
        self.templates = list(templates)
        self.canonical = canonical
        self.numbers_needed = [max(slots(template), default=-1) + 1 for template in templates]
        self._indices = {
            _key(template, canonical): index for index, template in enumerate(templates)
        }

    @classmethod
    def fit(cls, templates: Iterable[Node], canonical: bool) -> "TemplateTable":
        """Order classes by frequency; each is written as its shortest, commonest member."""
        classes: dict[Hashable, Counter[Node]] = defaultdict(Counter)
        for template, count in Counter(templates).items():
            spelling = _unknown_first(template) if canonical else template
            classes[_key(template, canonical)][spelling] += count
        ordered = sorted(classes.values(), key=lambda members: -members.total())
        return cls([_representative(members) for members in ordered], canonical)

    def index(self, template: Node | None) -> int | None:
        return None if template is None else self._indices.get(_key(template, self.canonical))

    def __len__(self) -> int:
        return len(self.templates)

    def __getitem__(self, index: int) -> Node:
        return self.templates[index]


def _key(template: Node, canonical: bool) -> Hashable:
    return meaning(template) if canonical else template


def _unknown_first(template: Node) -> Node:
    expression = isolate(template)
    if expression is None:
        return template
    isolated = Operation("=", X, expression)
    return isolated if meaning(isolated) == meaning(template) else template


def _representative(members: Counter[Node]) -> Node:
    return min(members, key=lambda template: (len(list(walk(template))), -members[template]))
