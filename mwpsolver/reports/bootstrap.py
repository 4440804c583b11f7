"""The paired bootstrap test."""

from collections.abc import Mapping

import numpy as np

SAMPLES = 10_000
LEGEND = (
    f"*, † and ‡ mark a difference at p < 0.1, 0.05 and 0.01 (two-sided paired bootstrap over "
    f"problems, {SAMPLES:,} samples)"
)


def p_value(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    """How often resampling the shared problems loses the sign of the difference, doubled."""
    differences = np.array([first[id] - second[id] for id in first.keys() & second.keys()])
    if not len(differences):
        return 1.0
    # Drawing problems with replacement is drawing counts of the few distinct differences.
    values, counts = np.unique(differences.round(9), return_counts=True)
    draws = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), SAMPLES)
    totals = (draws @ values).round(6)
    return min(1.0, 2 * float(min((totals <= 0).mean(), (totals >= 0).mean())))


def mark(p: float) -> str:
    return "‡" if p < 0.01 else "†" if p < 0.05 else "*" if p < 0.1 else ""
