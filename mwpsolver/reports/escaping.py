"""Escaping users' text, so that Markdown, LaTeX and HTML show it as it was written."""

import html
import re

# Control characters other than the tab and the line break, and the halves of surrogate pairs.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

_MARKDOWN_SPECIALS = re.compile(
    r"""
    [\\|*`$\[\]~^\#@]
    | <(?![ ])                      # of "<b>", but not of "p < 0.1"
    | &(?=\#?\w+;)                  # of "&amp;"
    | (?<![^\W_])_ | _(?![^\W_])    # of "_word_", but not of "nt_lstm"
    | :(?=[^\s\d]) | (?<=www)\.     # of a link or of ":smile:", but not of "3:45"
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The place before the character that would make a line a list, a quotation or a rule.
_MARKDOWN_BLOCK_START = re.compile(r"^(?=[-+>])|^\d+(?=[.)](?: |$))")

_LATEX_ESCAPES = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "±": r"$\pm$",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
        "§": r"\S{}",
        "¶": r"\P{}",
        "<": "$<$",
        ">": "$>$",
        "|": "$|$",
        # At the start of a row, these two would be read as a part of the \\ before them.
        "[": "{[}",
        "*": "{*}",
    }
    | {special: "\\" + special for special in "&%$#_{}"}
)
# The first of two characters that TeX would join, as it makes one dash of "5--3".
_LATEX_LIGATURE = re.compile(r"([-',])(?=\1)")


def visible_controls(text: str) -> str:
    """Write the control characters of `text` as Python does, but keep tabs and line breaks.

    Invisible characters that belong to writing, such as the joiners of Persian, stay as they are.
    """
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"\r\n?", "\n", text))


def one_line(text: str) -> str:
    """Put `text` on one line, with single spaces and with visible control characters."""
    return visible_controls(" ".join(text.split()))


def markdown_text(text: str) -> str:
    """Escape `text` for a cell or a heading in GitHub's Markdown."""
    return _MARKDOWN_SPECIALS.sub(r"\\\g<0>", one_line(text))


def markdown_paragraph(text: str) -> str:
    """Escape `text` for a paragraph in GitHub's Markdown, whose first characters can be markup."""
    return _MARKDOWN_BLOCK_START.sub(r"\g<0>\\", markdown_text(text))


def latex_text(text: str) -> str:
    """Escape `text` for a cell or a caption in LaTeX."""
    return _LATEX_LIGATURE.sub(r"\1{}", one_line(text).translate(_LATEX_ESCAPES))


def html_text(text: str) -> str:
    """Escape `text` for an element of an HTML page."""
    return html.escape(one_line(text))
