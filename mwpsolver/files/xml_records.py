"""Read records from XML, where a problem is an element with fields as children or attributes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from mwpsolver.files.columns import Columns, missing_column_error
from mwpsolver.files.records import BrokenFile, Record

_DECLARATION_BYTES = 1024


def xml_records(lines: Iterable[str], path: Path, columns: Columns) -> Iterator[Record]:
    """Return a record for each problem of an XML file, which is parsed whole.

    Args:
        lines: The file's lines.
        path: Its name, for messages.
        columns: Which tags and attributes hold which fields.
    """
    root, line_of = _parse(lines)
    tag = _problem_tag(root, columns)
    if tag is None:
        tags = dict.fromkeys(element.tag for element in root.iter() if _has_text(element))
        raise missing_column_error(f"{path} has no element for the text", "text", list(tags))
    return (Record(line_of[element], _cells(element)) for element in root.iter(tag))


def declared_encoding(file: Path) -> str | None:
    """Return the encoding that a file's XML declaration names, or None if it has no such thing."""
    parser, declared = expat.ParserCreate(), []
    parser.XmlDeclHandler = lambda version, encoding, standalone: declared.append(encoding)
    # The parser reports the name before it finds that it cannot decode one, such as GBK, itself.
    with file.open("rb") as stream, suppress(expat.ExpatError, LookupError, ValueError):
        parser.Parse(stream.read(_DECLARATION_BYTES).partition(b">")[0].lstrip() + b">")
    return declared[0] if declared else None


def _parse(lines: Iterable[str]) -> tuple[Element, dict[Element, int]]:
    """Return the root, and each element's line number, which ElementTree's own parser drops."""
    builder, parser, line_of = TreeBuilder(), expat.ParserCreate(), {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        line_of[builder.start(tag.rpartition(":")[2], attributes)] = parser.CurrentLineNumber

    def refuse_entity(*declaration: object) -> None:
        raise BrokenFile(parser.CurrentLineNumber, "XML that declares entities is not read")

    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    try:
        parser.Parse("".join(lines), True)
    except expat.ExpatError as error:
        raise BrokenFile(error.lineno, f"not valid XML: {expat.ErrorString(error.code)}") from error
    return builder.close(), line_of


def _has_text(element: Element) -> bool:
    """Tell whether an element has text of its own, outside its children."""
    pieces = element.text, *(child.tail for child in element)
    return any(piece and piece.strip() for piece in pieces)


def _problem_tag(root: Element, columns: Columns) -> str | None:
    """Find the tag of the elements that are problems, from the first place that holds a text."""
    for parent in root.iter():
        if any(map(columns.holds_text, parent.attrib)):
            return parent.tag
        for child in parent:
            if columns.holds_text(child.tag) and _has_text(child):
                # <problem answer="7">Tom has ...</problem> is a whole problem.
                is_repeated = len(parent.findall(child.tag)) > 1
                is_labelled = columns.find(child.attrib, "answer")
                return child.tag if is_repeated or is_labelled else parent.tag
    return None


def _cells(problem: Element) -> dict[str, Any]:
    """Map a problem's attributes and child tags to their text. A repeated tag gives a list."""
    if _has_text(problem):
        return {**problem.attrib, problem.tag: "".join(problem.itertext())}
    contents: dict[str, list[str]] = {}
    for child in problem:
        is_list = len(child) and not _has_text(child)  # <answers><a>78</a><a>62</a></answers>
        for element in child if is_list else [child]:
            contents.setdefault(child.tag, []).append("".join(element.itertext()))
    children = {tag: texts[0] if len(texts) == 1 else texts for tag, texts in contents.items()}
    return {**problem.attrib, **children}
