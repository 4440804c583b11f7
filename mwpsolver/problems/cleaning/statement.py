"""The one cleaning of a text, which comes before its numbers are read."""

import re

from mwpsolver.problems.cleaning.characters import on_one_line, with_plain_characters
from mwpsolver.problems.cleaning.edits import EditedText
from mwpsolver.problems.cleaning.endings import end_of_problem
from mwpsolver.problems.cleaning.lists import without_bullets
from mwpsolver.problems.cleaning.markup import without_markup
from mwpsolver.problems.cleaning.numbering import start_of_problem
from mwpsolver.support import limits
from mwpsolver.support.errors import ProblemError

_LONG_BLANK = re.compile("_{4,}")


def statement_of(text: str) -> EditedText:
    """Clean a text down to its statement: the story and the question, in plain characters.

    Markup, bullets, a worksheet's numbering and marks, answer blanks, lettered choices and closing
    instructions are left out. A text that has none of these stays as it is.

    Raises:
        ProblemError: If the text is too long.
    """
    if len(text) > limits.TEXT_CHARACTERS:
        raise ProblemError(f"the text is too long: over {limits.TEXT_CHARACTERS} characters")
    statement = with_plain_characters(without_markup(EditedText.of(text)))
    statement = statement.keep(slice(start_of_problem(statement.text), None))
    statement = statement.keep(slice(end_of_problem(statement.text)))
    return on_one_line(without_bullets(statement)).replace(_LONG_BLANK, "___")
