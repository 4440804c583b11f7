"""Taking HTML and Markdown out of a text, so that what is left is what a reader would see.

Patterns do this, and not an HTML parser, because most texts are not HTML: "a<b and c>2" must stay.
"""

import html
import re
from collections.abc import Iterator

from mwpsolver.problems.cleaning.edits import Edit, EditedText
from mwpsolver.support.errors import ProblemError

_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"""
_FLAG = r"\s+(?:hidden|checked|disabled|selected|required|readonly|controls|nowrap|reversed)"
_ATTRIBUTES = rf"(?:{_ATTRIBUTE}|{_FLAG})*+\s*/?"
_TAG = re.compile(rf"</?(?P<name>[a-z][\w:-]*+){_ATTRIBUTES}>", re.IGNORECASE)
_UNSEEN = re.compile(
    r"""<!--.*?--> | <[!?][a-z\[][^<>]*>
    | <(?P<name> (?:script|style|head|title|annotation|svg|del|s|strike)\b
         | \w++(?=[^<>]*(?:display:\s*none|\shidden[\s>=]))
      )[^<>]*>.*?</(?P=name)>""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
"""Matches a comment, a declaration, or an element that is not shown or is struck out."""
_STACKED_FRACTION = re.compile(
    r"""<sup>\s*(?P<top>\d+)\s*</sup>\s*(?:[/⁄]|&frasl;|&\#8260;)\s*<sub>\s*(?P<bottom>\d+)\s*</sub>
    | <mfrac\b[^<>]*>(?:\s|<mrow>)*<mn>(?P<math_top>\d+)</mn>(?:\s|</?mrow>)*
      <mn>(?P<math_bottom>\d+)</mn>(?:\s|</mrow>)*</mfrac>""",
    re.VERBOSE | re.IGNORECASE,
)
_SUPERSCRIPT = re.compile(r"<sup\b[^<>]*>(?P<content>(?:(?!<sup).){0,100}?)</sup>", re.IGNORECASE)
_BASE_OF_NUMBER = re.compile(r"(?<=\d)<sub\b[^<>]*>(?P<base>\d+)</sub>", re.IGNORECASE)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MATHML_POWER = re.compile(
    r"<msup>\s*(?P<base><m[ni]>[^<>]+</m[ni]>)\s*(?P<power><m[ni]>[^<>]+</m[ni]>)\s*</msup>"
)
_MATHML_LAYOUT = re.compile(r"<m(?:frac|sup|sub|subsup|sqrt|root|over|under|fenced|table)\b")
_ENDS_A_LINE = re.compile("p|div|br|hr|tr|table|[uod]l|d[dt]|h[1-6]|blockquote|section|label|pre")
_CHARACTER_CODE = re.compile(r"&(?:amp;)?(?P<code>#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")

_IMAGE_OR_ADDRESS = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\bhttps?://[^\s()]*[^\s().,?!]")
_LINK = re.compile(r"(?P<opening>\[)[^\[\]]+(?P<closing>\]\(\))")  # after its address has gone
_EMPHASIS = re.compile(
    r"(?<![\w*)])(?<!\d (?=\*\d))(?P<opening>\*{1,3}|`)(?=[^\s*])[^*`\n]{1,300}(?<=\S)"
    r"(?P<closing>(?P=opening))(?![\w*(])"
)
"""Matches "**12 figs**", "*each*" and "`12`", but not the products of "2*3*4" and "2 * 3 * 4"."""
_OVER = re.compile(r"\{\s*\{?(?P<top>\d+)\}?\s*\\over\s*\{?(?P<bottom>\d+)\}?\s*\}")


def without_markup(text: EditedText) -> EditedText:
    """Remove tags, links and emphasis, and write out character codes, fractions and exponents.

    Raises:
        ProblemError: For MathML beyond plain fractions and powers, whose layout has a meaning.
    """
    if "<" in text.text:
        text = text.replace(_UNSEEN, "").replace(_STACKED_FRACTION, _plain_fraction)
        while _SUPERSCRIPT.search(text.text):  # the innermost first
            text = text.replace(_SUPERSCRIPT, _plain_superscript)
        text = text.replace(_BASE_OF_NUMBER, lambda base: base["base"].translate(_SUBSCRIPTS))
        text = text.replace(_MATHML_POWER, r"\g<base>^\g<power>")
        if layout := _MATHML_LAYOUT.search(text.text):
            raise ProblemError(f"MathML's {layout[0]}> cannot be read here; write it in LaTeX")
        text = text.replace(_TAG, _space_for)
    text = text.replace(_CHARACTER_CODE, _character_of).replace(_IMAGE_OR_ADDRESS, "")
    for pattern in _LINK, _EMPHASIS:
        text = text.edit(_delimiters_of(pattern, text.text))
    return text.replace(_OVER, r"\\frac{\g<top>}{\g<bottom>}")


def _plain_fraction(match: re.Match[str]) -> str:
    """Write a fraction with a slash, and a space that parts it from any whole number before it."""
    fraction = match.expand(r"\g<top>\g<math_top>/\g<bottom>\g<math_bottom>")
    follows_space = match.start() == 0 or match.string[match.start() - 1].isspace()
    return fraction if follows_space else f" {fraction}"


def _plain_superscript(match: re.Match[str]) -> str:
    """Write a superscript as an exponent, unless it is a degree sign, a footnote or a "th"."""
    content = html.unescape(_TAG.sub("", match["content"])).strip()
    if content in ("o", "°"):
        return "°"
    if content in ("st", "nd", "rd", "th"):
        return content
    if not re.search(r"\w", content) or content.startswith("["):
        return ""
    return f"^{content}" if re.fullmatch(r"[-−]?\d+", content) else f"^({content})"


def _space_for(tag: re.Match[str]) -> str:
    """Return what a reader sees of a tag: a bullet, a line break, a gap, or nothing."""
    name, closes = tag["name"].lower(), tag[0].startswith("</")
    if name == "li":
        return "" if closes else "\n• "
    if name in ("td", "th"):  # a tab, lest the cells 12 and 500 be read as "12 500"
        return "\t" if closes else ""
    if name in ("img", "input"):
        return " "
    return "\n" if _ENDS_A_LINE.fullmatch(name) else ""


def _character_of(match: re.Match[str]) -> str:
    return html.unescape(f"&{match['code']};")


def _delimiters_of(pattern: re.Pattern[str], text: str) -> Iterator[Edit]:
    """Yield the edits that delete the groups `opening` and `closing` of each match."""
    for match in pattern.finditer(text):
        yield *match.span("opening"), ""
        yield *match.span("closing"), ""
