"""Telling which texts a spreadsheet takes for a formula."""

import unicodedata


def has_formula_sign(cell: str) -> bool:
    """Tell whether the text `cell` starts with `=`, `+`, `-` or `@`, as a spreadsheet sees it.

    Some spreadsheets skip spaces and invisible characters first, and take `＝` for `=`.
    """
    visible = (character for character in cell if unicodedata.category(character)[0] not in "CZ")
    return unicodedata.normalize("NFKC", next(visible, "")) in ("=", "+", "-", "@")
