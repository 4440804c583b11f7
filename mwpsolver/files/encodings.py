"""Find the encoding of a text file, or refuse the file where that is in doubt."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

import charset_normalizer

from mwpsolver.files.xml_records import declared_encoding
from mwpsolver.problems.languages.chinese import is_chinese
from mwpsolver.support.errors import DataError

ENCODING_ADVICE = "Save it as UTF-8, or name the encoding (data.encoding= or --encoding)."

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]
_BLOCK_SIZE = 1 << 18
_UTF8_READ_AS_CP1252 = re.compile("[ÃÂ][\xa0-\xbf—]|â[€ˆ]|ï»¿")  # as when é shows as Ã©
# Almost any bytes are valid Windows-1252, and a few accents are too little for charset_normalizer
# to tell it from other single-byte encodings. Their text shows as what nobody would write:
_OTHER_READ_AS_CP1252 = re.compile(
    r"""[a-z][À-ÖØ-ÞŠŒŽŸ] | [A-Z][ÕŠŽŸ][a-z]  # a capital within a word: cafŽ
    | [A-Za-z](?:[‚„ƒˆ‡˜‹¡¤¦¨¬¯¸¿]|‘(?!\w))  # a sign that ends a word: Jos‚
    | [a-z]{2}[³¹¼½¾±£¥§¶©†‰›][a-z] | \b[A-Z]?[a-z]?[³¹][a-z]{2}  # a sign within one: Ma³gosia
    | ø[áí] | [a-z][ìù][a-z]  # Czech: Dvoøák
    | [¡-¬À-ÖØ-öø-ÿ]{4} | £[¬¿º]  # another script, or its punctuation: Èâàí
    | \d[¡ø] | \d[ ]?[ÐÖžö][ ]?\d | \b[œž]\d  # a letter for a unit or an operator: 6 Ö 2
    """,
    re.VERBOSE,
)


def find_encoding(file: Path, path: Path) -> str:
    """Return UTF-8 if the file is that, or else the encoding that it declares or seems to have.

    Args:
        file: The file to read, which may be an unpacked copy.
        path: The name that the user gave, for messages.
    """
    # UTF-8 is checked in blocks, since charset_normalizer holds the whole file in memory.
    with suppress(UnicodeError), file.open(encoding="utf-8") as text:
        if not any("\0" in block for block in iter(lambda: text.read(_BLOCK_SIZE), "")):
            return "utf-8"
    if declared := declared_encoding(file):
        try:
            name = codecs.lookup(declared).name
            "".encode(name)  # some codecs, such as `hex`, are no text encodings
        except LookupError:
            cause = f"declares the unknown encoding {declared!r}"
            raise DataError(f"{path} {cause}. {ENCODING_ADVICE}") from None
        # Programs write such names whatever they save in, and Windows means its own supersets.
        if not name.startswith(("utf", "ascii")):
            return {"iso8859-1": "cp1252", "gb2312": "gb18030"}.get(name, name)
    doubt = ""
    for match in charset_normalizer.from_path(file, cp_isolation=_ENCODINGS):
        content = str(match)
        if "\0" in content:
            line = content.count("\n", 0, content.index("\0")) + 1
            raise DataError(f"{path} is not a text file: line {line} has a NUL character")
        if _UTF8_READ_AS_CP1252.search(content):
            raise DataError(f"{path}: UTF-8 is mixed with another encoding. Save it as UTF-8.")
        if match.encoding == "cp1252" and (odd := _OTHER_READ_AS_CP1252.search(content)):
            around = " ".join(content[max(0, odd.start() - 10) : odd.end() + 10].split())
            doubt = f": as Windows-1252 it would have {around!r}"
        elif match.encoding != "gb18030" or not _has_stray_chinese(content):
            return match.encoding
    examples = "It may be mac_roman, cp850, cp1250 or cp1251."
    raise DataError(f"{path} has an unknown encoding{doubt}. {examples} {ENCODING_ADVICE}")


def _has_stray_chinese(content: str) -> bool:
    """Tell whether a text has Chinese characters, as any two bytes may spell, but no Chinese."""
    if not re.search("[\u3400-\u9fff\ue000-\uf8ff]", content) or re.search(
        "[，。？]|题目", content
    ):
        return False
    return not any(map(is_chinese, content.splitlines()))
