"""Telling Chinese from other text, and cutting it into words."""

import re

HAN = re.compile("[\u4e00-\u9fff]")


def is_chinese(text: str) -> bool:
    """Whether Han characters outnumber the words in Latin letters."""
    return not text.isascii() and len(HAN.findall(text)) > len(re.findall("[A-Za-z]{2,}", text))


def segment(run: str) -> list[str]:
    import rjieba  # loads its dictionary, which English text never needs

    return rjieba.cut(run, False)
