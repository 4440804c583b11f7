"""Finding the encoding of a text file."""

import codecs
import re
from pathlib import Path

from mwpsolver.errors import DataError

_BLOCK = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ADVICE = "Save it as UTF-8, or name the encoding (data.encoding= or --encoding)."
# Letters of other single-byte encodings come out of Windows-1252 as runs of accents, or as
# punctuation in the middle of a word.
_NOT_WESTERN = re.compile("[À-ÖØ-öø-ÿ]{4}|[a-zA-Z][‚ƒ„†‡ˆ‰‹‘˜›ŽŠŸ]")


def encoding_of(path: Path, given: str | None) -> str:
    """An encoding in which the whole file decodes. A doubtful one is refused."""
    encoding = given or _declared(path)
    if encoding:
        if (line := _first_bad_line(path, encoding)) is not None:
            raise DataError(f"{path}, line {line}: not valid {encoding}. {_ADVICE}")
        return encoding
    line = _first_bad_line(path, "utf-8")
    if line is None:
        return "utf-8"
    sample = _non_ascii_lines(path)
    as_utf8 = sample.decode("utf-8", "replace")
    if as_utf8.count("\ufffd") <= len(re.findall("[^\0-\x7f\ufffd]", as_utf8)) and not _is_gb(
        sample
    ):
        raise DataError(f"{path}, line {line}: UTF-8 is mixed with another encoding. {_ADVICE}")
    if _is_gb(sample) and _first_bad_line(path, "gb18030") is None:
        return "gb18030"
    if _first_bad_line(path, "cp1252") is None and not _NOT_WESTERN.search(sample.decode("cp1252")):
        return "cp1252"
    raise DataError(f"{path}, line {line}: unknown encoding{_guess(sample)}. {_ADVICE}")


def _declared(path: Path) -> str | None:
    with path.open("rb") as file:
        head = file.read(4096)
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) and max(even, odd) > len(head) / 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _first_bad_line(path: Path, encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    with path.open("rb") as file:
        try:
            while block := file.read(_BLOCK):
                line += decoder.decode(block).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            return line + block[: getattr(error, "start", 0)].count(b"\n")
    return None


def _non_ascii_lines(path: Path) -> bytes:
    sample = bytearray()
    with path.open("rb") as file:
        for line in file:
            if not line.isascii():
                sample += line
            if len(sample) > _BLOCK:
                break
    return bytes(sample)


def _is_gb(sample: bytes) -> bool:
    """Chinese is almost all common characters; an accent before a letter reads as a rare one."""
    wide = re.sub("[\0-\x7f]", "", sample.decode("gb18030", "replace"))
    common = len(wide.encode("gb2312", "ignore")) // 2
    return common > 0.9 * len(wide) or (
        bool(re.search(b"[\x81-\x84]\\d[\x81-\xfe]\\d", sample)) and "\ufffd" not in wide
    )


def _guess(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    return f", perhaps {best.encoding}" if best else ""
