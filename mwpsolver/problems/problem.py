"""A word problem, with or without its labels."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.solver import Values, try_solve
from mwpsolver.equations.tree import Node, fill, is_equation, slots
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.binding import bind
from mwpsolver.problems.labels import statement_of
from mwpsolver.problems.tokens import Quantity, tokenize
from mwpsolver.support.errors import EquationError, ProblemError


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    text: str
    tokens: tuple[str, ...]
    quantities: tuple[Quantity, ...]
    """What fills the slots of a template, in slot order."""
    answer: Answer | None = None
    equation: Node | None = None
    template: Node | None = None
    """The gold equation over this problem's slots."""
    equation_error: str | None = None
    """Why a gold equation that was given could not be read."""
    tags: tuple[tuple[str, str], ...] = ()
    """What its data set says of it, such as `("grade", "3")`. Accuracy is broken down by these."""
    data_set: str = ""
    """In a mixture, the name of the member that it comes from. Elsewhere it is empty."""

    @classmethod
    def from_text(
        cls, text: str, id: str = "", answer: Answer | None = None, equation: Node | None = None
    ) -> "Problem":
        tokens, quantities = tokenize(text)
        if not tokens:
            raise ProblemError("the text is empty")
        template = None if equation is None else bind(equation, quantities)
        return cls(id, text, tokens, quantities, answer, equation, template)

    @property
    def values(self) -> list[Fraction]:
        return [quantity.value for quantity in self.quantities]

    @property
    def significant(self) -> set[int]:
        """The slots that the gold equation uses."""
        return set() if self.template is None else slots(self.template)

    def without_labels(self) -> "Problem":
        return Problem(self.id, self.text, self.tokens, self.quantities)

    def keeping(self, indices: Collection[int]) -> "Problem":
        """The problem as if only these quantities were numbers."""
        kept = tuple(quantity for slot, quantity in enumerate(self.quantities) if slot in indices)
        if len(kept) == len(self.quantities):
            return self
        template = None if self.equation is None else bind(self.equation, kept)
        return replace(self, quantities=kept, template=template)

    def solution_of(self, template: Node) -> Values:
        """What a template gives with this problem's numbers; nothing when it has no solution."""
        if not is_equation(template):  # most candidates are expressions, which need no solver
            try:
                return (evaluate(template, {}, self.values),)
            except EquationError:
                return ()
        if max(slots(template), default=-1) >= len(self.quantities):
            return ()
        return try_solve(fill(template, self.values))

    def is_solved_by(self, template: Node) -> bool:
        return self.answer is not None and self.answer.matches(self.solution_of(template))

    def spans(self) -> list[tuple[int, int]]:
        """Where each token starts and ends in the text."""
        spans, end = [], statement_of(self.text).start
        if not self.text[end:].lstrip().startswith(self.tokens[:1]):
            end = 0  # a data set's own tokens may include the label
        for token in self.tokens:
            start = self.text.index(token, end)
            end = start + len(token)
            spans.append((start, end))
        return spans

    def quote(self, tokens: range) -> str:
        spans = self.spans()
        return self.text[spans[tokens[0]][0] : spans[tokens[-1]][1]]

    def words(self, name_slots: bool = False) -> list[str]:
        """Lower-case tokens, with each quantity masked by its form and, if asked, its slot."""
        words = [token.lower() for token in self.tokens]
        for index, quantity in enumerate(self.quantities):
            kind = quantity.form if quantity.form in ("percent", "fraction") else "number"
            words[quantity.position] = f"<{kind}{index if name_slots else ''}>"
        return words
