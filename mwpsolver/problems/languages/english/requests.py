"""Telling whether an English text asks for anything."""

import re

_QUESTION_WORD = (
    r"\b(?:how|what|whats|which (?:is|one|of|number)|who (?:has|had|is)|why|whether|if so)\b"
    r"|\b(?:when|where) (?:do|does|did|will|would|is|was|are|were|should|must|can)\b"
)
_REQUEST_ANYWHERE = (
    r"\b(?:calculat|determin|comput(?!er)|evaluat|simplif|wonder|curious|please|help (?:me|us)"
    r"|(?:work|figure|find)(?: it| this| that)? out|to (?:find|know)|(?:tell|give|show) (?:me|us)"
    r"|(?:can|could|would) you|question|unknown|is (?:asked|wanted|required|needed)"
    r"|(?:need|want)s? the (?:total|number|amount|cost|price|sum|difference|answer))"
)
_COMMAND = (
    "find|solve|give|state|tell|say|show|write|express|convert|change|estimate|round|count|name"
    "|identify|list|get|obtain|derive|deduce|predict|guess|complete|continue|fill|compare|order"
    "|add|subtract|multiply|divide|share|split|take|sum|total|double|halve|increase|decrease|reduce"
    "|use|make|form|set up|translate|measure|report|provide|enter|answer|choose|select|decide|check"
    "|verify|prove|explain|help|put|turn|think|work|figure|tally|average|indicate|specify|return"
)
_OPENS_QUESTION = "which|who|whose|where|is|are|was|were|do|does|did|can|could|would|has|have"
_OPENS_QUESTION += r"|will (?:there|it|s?he|they|we|you|the|that|(?-i:[A-Z])\w*)"
_PUZZLE_OR_CALCULATION = (
    r"\b(?:(?:a|one|other|another|same|certain|mystery|secret|unknown) (?:number|integer)\b(?! of)"
    r"|(?:two|three|four|\d|consecutive|even|odd|the) (?:numbers|integers)|digits?"
    r"|their (?:\w+ )?ages|(?:sum|product|difference|quotient|remainder|factor|multiple|root)"
    r" (?:of|between)|plus|minus|(?:divided|multiplied|(?:in|de)creased) by|take away"
    r"|subtract|deduct)\b"
    r"|\A\W*(?:[\w-]+ )?times [\w -]+\W*\Z"
)
"""A number puzzle asks for its numbers without saying so, and a calculation for its result."""
_BLANK = (
    r"[?？=_＿□☐▢⬜…]|\. ?\. ?\.|--|——|\(\s*\)|\[\s*\]"
    r"|\b(?:blank|(?-i:[b-zNXY]))\b(?<!['’.].)(?!\.m)"
)
"""A question mark, a gap to fill in, or a letter that stands for a number."""
_UNIT_LETTER = re.compile(r"(?<=\d) ?[ghlmps]\b|/[hs]\b|\b[ap]\. ?m\b")
_UNFINISHED = (
    r"(?:\b(?:is|are|was|were|be|has|have|had|equals?|makes?|gives?|costs?|of|to|at|by|for|the)"
    r"|[:$£€])[\s.]*\Z|[a-z]\s*\Z"
)
"""A last word that wants a number after it, or any last word without a full stop."""
_OPENS_STATEMENT = (
    "in|on|at|for|from|of|to|with|by|during|after|before|when|while|if|as|over|and|but|so|then|now"
    r"|later|next|today|yesterday|tomorrow|all|both|half|once|twice|\w+ly"
)
_OTHER_COMMAND = rf"[.!]\s+(?!(?:{_OPENS_STATEMENT})\b)[a-z]+ (?:the|an?|them|it) [^.!]*[.!]\s*\Z"
"""A last sentence such as "Draw a bar model", whose first word can only be a verb."""
_REQUEST = re.compile(
    rf"{_QUESTION_WORD}|{_REQUEST_ANYWHERE}|{_BLANK}|{_UNFINISHED}|\bfind (?:the|her|his|its|their)"
    rf"|\b(?:and|then|now|so|hence|first|also|(?:is|you|asked) to) (?:{_COMMAND}) "
    r"(?:the|an?|all|each|both|it|its|his|her|their|your|this|these|that|them|in|as|up|down)\b"
    rf"|(?:\A|[.!,;:)\n])\s*(?:{_COMMAND})\b|(?:\A|[.!\n])\s*(?:{_OPENS_QUESTION})\b"
    rf"|{_OTHER_COMMAND}|{_PUZZLE_OR_CALCULATION}|\bfind\b(?! (?:\d|some|an? ))",
    re.IGNORECASE,
)
_NAMES_A_RESULT = re.compile(
    r"(?:\A|[.!,;\n])\s*(?:the |his |her |their )?(?:sale |unit |new |final |average )?"
    r"(?:number|amount|cost|price|area|perimeter|volume"
    r"|sum|difference|product|mean|probability|speed|distance|time|profit|lcm|gc[df]|hcf|next)\b"
    r"(?:(?!\b(?:is|was|are|were)\b)[^.!]|\.\d)*[.!]?\s*\Z"
    r"|[.!,;]\s*(?:[a-z]+ ){0,2}(?:left|remaining|altogether|in all|total|needed|each|now)\W*\Z"
    r"|\A\W*(?:[\d.]+ ?)?[a-z]+ (?:to|in|into) [a-z]+(?: [\d.]+ ?[a-z]*)?\W*\Z"  # "3 kg in grams"
    r"|\d\s*(?:%|percent) of \W?\d[\d.,]*\W*\Z",
    re.IGNORECASE,
)
"""Matches a last sentence that only names what is wanted, as "Area of the rug" or "Plums left"."""


def asks_something(text: str) -> bool:
    """Tell whether a text has a question, a request, a blank or an unfinished sentence.

    In doubt it does. "Vic has 14 plums. He eats 3." does not.
    """
    return bool(_REQUEST.search(_UNIT_LETTER.sub("", text)) or _NAMES_A_RESULT.search(text))
