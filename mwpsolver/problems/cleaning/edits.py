"""`EditedText`, a text that remembers where in the original each of its characters comes from."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

Edit = tuple[int, int, str]
"""A start, an end, and the text that replaces what lies between them."""


class EditedText(NamedTuple):
    """A text after some edits, whose parts can still be quoted from the original.

    Attributes:
        text: The text as it is now.
        starts: For each character, the offset in the original at which its source starts.
        ends: For each character, the offset at which its source ends.
    """

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, original: str) -> "EditedText":
        """Start from a text that has no edits yet."""
        return cls(original, range(len(original)), range(1, len(original) + 1))

    def source_of(self, start: int, end: int) -> tuple[int, int]:
        """Return the start and end, in the original, of the source of `text[start:end]`."""
        return self.starts[start], self.ends[end - 1]

    def edit(self, edits: Iterable[Edit]) -> "EditedText":
        """Apply edits that are in order and do not overlap. Each replaces a character or more."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        position = 0
        for start, end, replacement in edits:
            if replacement == self.text[start:end]:
                continue
            pieces += self.text[position:start], replacement
            starts += [*self.starts[position:start], *[self.starts[start]] * len(replacement)]
            ends += [*self.ends[position:start], *[self.ends[end - 1]] * len(replacement)]
            position = end
        if not pieces:
            return self
        text = "".join(pieces) + self.text[position:]
        return EditedText(text, [*starts, *self.starts[position:]], [*ends, *self.ends[position:]])

    def replace(
        self, pattern: re.Pattern[str], by: str | Callable[[re.Match[str]], str]
    ) -> "EditedText":
        """Replace each match of a pattern, as `pattern.sub(by, text)` does."""
        return self.edit(
            (*match.span(), by(match) if callable(by) else match.expand(by))
            for match in pattern.finditer(self.text)
        )

    def keep(self, part: slice) -> "EditedText":
        """Cut the text down to a slice of it."""
        return EditedText(self.text[part], self.starts[part], self.ends[part])
