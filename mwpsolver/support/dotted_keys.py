"""Converting between nested settings and flat ones with dotted keys."""

from collections.abc import Iterator, Mapping
from typing import Any


def flatten(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each value with its dotted key, after `prefix`.

    For instance, `{"a": {"b": 1}}` gives `("a.b", 1)`.
    """
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def nest(flat: Mapping[str, Any]) -> dict[str, Any]:
    """Undo `flatten`: `{"a.b": 1}` gives `{"a": {"b": 1}}`."""
    nested: dict[str, Any] = {}
    for key, value in flat.items():
        *parents, name = key.split(".")
        place = nested
        for parent in parents:
            place = place.setdefault(parent, {})
        place[name] = value
    return nested
