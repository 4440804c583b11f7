"""Telling which language a text is in, as far as a solver needs to know."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from mwpsolver.problems.languages import chinese

Language = Literal["English", "Chinese", "another language", "no language"]

_COMMON_WORD_LIST = """
about add after all altogether and are area average bought buys by calculate convert cost costs did
divide does each eats every express find from gave gets gives has have how if into left many minus
more much multiply number per remain share she subtract sum than that the their them then there they
this times to total twice were what when which will with write
"""
_COMMON_WORDS = frozenset(_COMMON_WORD_LIST.split())
"""Words that most English problems have, and few other languages."""
_SURELY_ENGLISH_COUNT, _SURELY_ENGLISH_SHARE = 3, 0.2
_LEAD_OVER_ENGLISH = 10
"""By how much, in log-likelihood, another language must lead where there is a common word."""
_WORD = re.compile(r"[^\W\d_]+")
_NO_LANGUAGE = "zxx"  # in ISO 639
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_SAMPLE, _LEAST_SHARE = 200, 0.05


def language_of(text: str) -> Language:
    """Tell the language of a cleaned text. Numbers alone, or random letters, have no language.

    The library py3langid decides, unless the text is plainly Chinese or English. That spares most
    runs the second that it takes to load.
    """
    if chinese.is_chinese(text):
        is_chinese = 4 * len(_KANA_OR_HANGUL.findall(text)) < len(chinese.HAN.findall(text))
        return "Chinese" if is_chinese else "another language"
    words = _WORD.findall(text.lower())
    if not words:
        return "no language"
    common = [word for word in words if word in _COMMON_WORDS]
    share = len(common) / len(words)
    if len({*common}) >= _SURELY_ENGLISH_COUNT and share >= _SURELY_ENGLISH_SHARE:
        return "English"

    import py3langid

    if common:  # a name such as François says little about the sentence around it
        words = [word.lower() for word in _WORD.findall(text) if word.isascii() or word.islower()]
    ranked = py3langid.rank(" ".join(words))
    best, likelihoods = ranked[0][0], dict(ranked)
    # A short text with names from elsewhere is often taken for Nigerian Pidgin.
    lead = likelihoods[best] - max(likelihoods["en"], likelihoods["pcm"])
    if best == _NO_LANGUAGE:
        return "no language"
    is_english = lead == 0 or (common and lead < _LEAD_OVER_ENGLISH)
    return "English" if is_english else "another language"


def languages_of(texts: Sequence[str]) -> list[Language]:
    """List the languages of a data set: those of a twentieth or more of a sample of its texts.

    "no language" needs half of them, since a data set in any language may have some bare sums.
    """
    sample = texts[:: max(1, len(texts) // _SAMPLE)]
    counts = Counter(map(language_of, sample))
    least = {name: 0.5 if name == "no language" else _LEAST_SHARE for name in counts}
    return sorted(name for name in counts if counts[name] >= least[name] * len(sample))
