"""`Problem`, the tokenized word problem that every data set gives and every model reads.

A quantity is a number in the text. A template is an equation with slots (`#0`, `#1`, …) in place of
the quantities, and binding an equation turns it into a template.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from fractions import Fraction

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.solver import Values, try_solve
from mwpsolver.equations.tree import Node, fill, is_equation, slots
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.binding import bind
from mwpsolver.problems.cleaning.edits import EditedText
from mwpsolver.problems.cleaning.statement import statement_of
from mwpsolver.problems.tokens import Quantity, tokenize
from mwpsolver.support.errors import EquationError, ProblemError


@dataclass(frozen=True, slots=True)
class Problem:
    """A word problem. Its labels are the gold answer, equation and template, and may be absent."""

    id: str
    text: str
    """The text as it was given, which is what users are shown."""
    tokens: tuple[str, ...]
    """The words, numbers and punctuation of the `statement`."""
    quantities: tuple[Quantity, ...]
    """The numbers of the text. The one at index i fills slot `#i` of a template."""
    answer: Answer | None = None
    equation: Node | None = None
    """The gold equation, with numbers: `x=9-2`."""
    template: Node | None = None
    """The gold equation, with this problem's slots: `x=#0-#1`."""
    equation_error: str | None = None
    """Why a gold equation that was given could not be read."""
    tags: tuple[tuple[str, str], ...] = ()
    """Pairs from the data set, such as `("grade", "3")`. Accuracy is broken down by these."""
    data_set: str = ""
    """In a mixture of data sets, the name of the one that it comes from. Elsewhere it is empty."""
    cleaned: EditedText | None = field(default=None, repr=False, compare=False)
    """The `statement`, where cleaning has changed the text."""

    @classmethod
    def from_text(
        cls, text: str, id: str = "", answer: Answer | None = None, equation: Node | None = None
    ) -> "Problem":
        """Make a problem by tokenizing a text and binding its equation, if it has one.

        Args:
            text: The statement and its question.
            id: A name that is unique within the data set.
            answer: The gold answer, as `parse_answer` gives it.
            equation: The gold equation, as `parse` gives it.

        Raises:
            ProblemError: If the text is empty or too long, or has too many numbers.
        """
        statement = statement_of(text)
        tokens, quantities = tokenize(statement)
        if not tokens:
            raise ProblemError("the text is empty")
        template = None if equation is None else bind(equation, quantities)
        cleaned = None if statement.text == text else statement
        return cls(id, text, tokens, quantities, answer, equation, template, cleaned=cleaned)

    @property
    def statement(self) -> EditedText:
        """The text as models read it: without markup, numbering, choices and the like."""
        return self.cleaned or EditedText.of(self.text)

    @property
    def values(self) -> list[Fraction]:
        """The value of each quantity, in slot order."""
        return [quantity.value for quantity in self.quantities]

    @property
    def significant(self) -> set[int]:
        """The slots that the gold equation uses, or an empty set if there is no gold equation."""
        return set() if self.template is None else slots(self.template)

    def without_labels(self) -> "Problem":
        """Copy only the id, text, tokens and quantities, so that a model cannot see a label."""
        return Problem(self.id, self.text, self.tokens, self.quantities, cleaned=self.cleaned)

    def keeping(self, indices: Collection[int]) -> "Problem":
        """Copy the problem with only the quantities at `indices`, and bind its equation again.

        The other numbers stay in the text as ordinary tokens.
        """
        kept = tuple(quantity for slot, quantity in enumerate(self.quantities) if slot in indices)
        if len(kept) == len(self.quantities):
            return self
        template = None if self.equation is None else bind(self.equation, kept)
        return replace(self, quantities=kept, template=template)

    def solution_of(self, template: Node) -> Values:
        """Solve a template with this problem's numbers. Without a solution, the tuple is empty."""
        if not is_equation(template):  # most candidates are expressions, which need no solver
            try:
                return (evaluate(template, {}, self.values),)
            except EquationError:
                return ()
        if max(slots(template), default=-1) >= len(self.quantities):
            return ()
        return try_solve(fill(template, self.values))

    def is_solved_by(self, template: Node) -> bool:
        """Tell whether a template gives the gold answer with this problem's numbers."""
        return self.answer is not None and self.answer.matches(self.solution_of(template))

    def spans(self) -> list[tuple[int, int]]:
        """List the start and end of each token, as offsets into the statement."""
        spans, end, statement = [], 0, self.statement.text
        for token in self.tokens:
            start = statement.index(token, end)
            end = start + len(token)
            spans.append((start, end))
        return spans

    def quote(self, tokens: range) -> str:
        """Return the part of the text that a range of tokens covers, as the user wrote it."""
        spans = self.spans()
        start, end = self.statement.source_of(spans[tokens[0]][0], spans[tokens[-1]][1])
        return self.text[start:end]

    def words(self, name_slots: bool = False) -> list[str]:
        """List the tokens in lower case, with a mask in the place of each quantity.

        The masks are `<percent>`, `<fraction>` and, for any other form, `<number>`.

        Args:
            name_slots: Whether each mask also gives its slot, as in `<number0>`.
        """
        words = [token.lower() for token in self.tokens]
        for index, quantity in enumerate(self.quantities):
            kind = quantity.form if quantity.form in ("percent", "fraction") else "number"
            words[quantity.position] = f"<{kind}{index if name_slots else ''}>"
        return words
