"""Types for settings that only make sense within a range.

Annotate a constructor's parameter with one of them, and a config with a value outside the range
is refused before anything is built.
"""

import math
from typing import Annotated, NamedTuple


class Range(NamedTuple):
    """The numbers from `lowest` up to, but not including, `limit`, and how to say so."""

    lowest: float
    limit: float
    description: str


Count = Annotated[int, Range(0, 2**63, "a whole number")]
PositiveCount = Annotated[int, Range(1, 2**63, "a whole number from 1")]
Size = Annotated[int, Range(2, 2**63, "a whole number from 2")]
Share = Annotated[float, Range(0, 1, "at least 0 and below 1")]
NonNegative = Annotated[float, Range(0, math.inf, "a number from 0")]
Finite = Annotated[float, Range(-1e300, math.inf, "a number")]
