"""Inflecting English verbs, by spelling rules and a list of irregular verbs."""

import re

_IRREGULAR = """
bring:brought build:built buy:bought catch:caught cut:cut do:did draw:drew drink:drank drive:drove
eat:ate feed:fed find:found fly:flew get:got give:gave grow:grew have:had hold:held keep:kept
leave:left lose:lost make:made pay:paid put:put read:read ride:rode run:ran see:saw sell:sold
send:sent spend:spent swim:swam take:took throw:threw win:won write:wrote
begin:began bite:bit blow:blew break:broke choose:chose come:came cost:cost deal:dealt dig:dug
fall:fell forget:forgot freeze:froze go:went hang:hung hear:heard hide:hid hit:hit know:knew
lay:laid lend:lent meet:met say:said set:set shoot:shot sing:sang sit:sat sleep:slept split:split
steal:stole stick:stuck sweep:swept teach:taught tear:tore tell:told wear:wore withdraw:withdrew
"""
_PAST = dict(pair.split(":") for pair in _IRREGULAR.split())
_BASE = {past: base for base, past in _PAST.items()}
# Stems that have lost an e: bak-ed, us-ed, divid-ed.
_LOST_E = re.compile(
    r"(?:^[^aeiou]*[aeiou][^aeiouwxy]|[cvzu]|[^s]s|[nr]g|[^aeiou](?:at|id|ar|ur|et))$"
)


def past_of(base: str) -> str:
    """Put a verb into the past tense: "carry" gives "carried", and "eat" gives "ate".

    An irregular verb that is not listed gets "ed".
    """
    if base not in _PAST and re.fullmatch("[^aeiou]+[aeiou][bdgmnprt]", base):  # stop, plan
        return f"{base}{base[-1]}ed"
    return _PAST.get(base) or re.sub(r"(?<=[^aeiou])y$", "i", base).removesuffix("e") + "ed"


def present_of(base: str) -> str:
    """Put a verb into the third person singular: "carry" gives "carries"."""
    if base == "have":
        return "has"
    stem = re.sub(r"(?<=[^aeiou])y$", "i", base)
    return stem + ("es" if re.search("(?:[iosx]|[cs]h)$", stem) else "s")


def with_do(verb: str) -> tuple[str, str] | None:
    """Split a verb into a form of "do" and its base, for a question: "ate" gives ("did", "eat").

    Returns:
        The two words, or None if the spelling does not show the word to be a verb.
    """
    if verb in _BASE:
        return "did", _BASE[verb]
    if verb in _PAST or verb == "need":
        return "do", verb
    if verb in ("is", "was", "as", "his", "its", "this"):
        return None
    if verb.endswith("ed"):
        stem = re.sub("i$", "y", verb[:-2])
        if re.search(r"([bgmnprt])\1$", stem):  # stopp-ed
            return "did", stem[:-1]
        return "did", f"{stem}e" if _LOST_E.search(stem) else stem

    if verb.endswith("s"):
        base = re.sub("ies$", "ys", verb)
        return "does", "have" if verb == "has" else re.sub(
            "(?:(?<=[cs]h|ss|[dg]o)|(?<=x))es$|s$", "", base
        )
    return None
