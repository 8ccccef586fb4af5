"""How many papers a study like the reported one needs."""

import math
from statistics import fmean
from typing import Any

from evaluation.stats import papers_needed
from papers.errors import InputError

_GAPS = (0.1, 0.25, 0.5, 1.0)
_LONG_SCALE = 20


def plan(report: dict[str, Any], gap: float | None = None) -> dict[str, Any]:
    """By dimension, the papers needed to detect some usual gaps, and `gap` where it is given."""
    scale = report["settings"]["scale"]
    reach = scale["high"] - scale["low"]
    if gap is not None and not 0.01 <= gap <= reach:
        raise InputError(f"The gap must be from 0.01 to {reach} points.")
    usual = [size * (10 if reach >= _LONG_SCALE else 1) for size in _GAPS]
    gaps = sorted({*usual, gap or usual[0]})
    found = {}
    for name, figures in report["dimensions"].items():
        pairs = figures["comparisons"]
        variances = [pair["spread"] ** 2 for pair in pairs if pair["spread"] is not None]
        if spread := round(math.sqrt(fmean(variances or [0])), 9):
            found[name] = {
                "spread": spread,
                "comparisons": len(pairs),
                "needed": [
                    {
                        "gap": size,
                        "papers": papers_needed(size, spread),
                        "papers_corrected": papers_needed(size, spread, len(pairs)),
                    }
                    for size in gaps
                ],
            }
    return found
