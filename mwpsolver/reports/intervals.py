"""95% confidence intervals, for the chance that went into drawing the test problems."""

import math

_Z = 1.96


def share_interval(share: float, problems: int) -> tuple[float, float]:
    """Return Wilson's interval for a `share`, from 0 to 1, of some problems."""
    centre = share + _Z**2 / (2 * problems)
    spread = _Z * math.sqrt(share * (1 - share) / problems + _Z**2 / (4 * problems**2))
    scale = 1 + _Z**2 / problems
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def change_interval(lost: int, gained: int, problems: int) -> tuple[float, float]:
    """Return the interval of Bonett and Price (2012) for a change in accuracy on paired problems.

    Unlike the bootstrap's, it has a width also where no problem was lost or gained.
    """
    down, up = (lost + 1) / (problems + 2), (gained + 1) / (problems + 2)
    spread = _Z * math.sqrt((up + down - (up - down) ** 2) / (problems + 2))
    return max(-1.0, up - down - spread), min(1.0, up - down + spread)


def interval_text(interval: tuple[float, float], sign: str = "") -> str:
    """Write an interval in percent, as in `[71.3, 78.9]`. With `sign="+"`, all signs are shown."""
    low, high = (f"{100 * end:{sign}.1f}" for end in interval)
    return f"[{low}, {high}]"
