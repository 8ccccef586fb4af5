"""How many papers a paired comparison of two systems needs."""

import math
from bisect import bisect_left

from scipy.special import nctdtr, stdtrit

from evaluation.stats.ratings import Scale

SIGNIFICANCE = 0.05
POWER = 0.8
_MOST_PAPERS = 10**7

# Standard deviations as shares of the scale's range; docs/statistics.md gives their source.
_BETWEEN_SUMMARIES = 0.10
_BETWEEN_RATINGS = 0.18


def typical_spread(scale: Scale, ratings_per_summary: int) -> float:
    """A guess, for planning, at the standard deviation over papers of two systems' difference."""
    variance = _BETWEEN_SUMMARIES**2 + _BETWEEN_RATINGS**2 / ratings_per_summary
    return (scale.high - scale.low) * math.sqrt(2 * variance)


def papers_needed(gap: float, spread: float, comparisons: int = 1) -> int:
    """The fewest papers that find a true `gap` 80% of the time, at the two-sided 5% level.

    `spread` is the standard deviation over papers of the difference. The level is shared among
    `comparisons`, as in Holm's first step. The power is the paired t test's, and the answer is
    never so small that a randomisation test could not reach the level.
    """
    if not gap > 0:
        raise ValueError("The gap must be above 0.")
    level = SIGNIFICANCE / comparisons
    sizes = range(fewest_papers(comparisons), _MOST_PAPERS)
    effect = gap / spread if spread else math.inf
    return sizes.start + bisect_left(sizes, True, key=lambda n: _has_power(effect, n, level))


def fewest_papers(comparisons: int) -> int:
    """A randomisation test's p on n papers is at least 2 / 2ⁿ, however large the gap."""
    return math.ceil(math.log2(2 * comparisons / SIGNIFICANCE))


def _has_power(effect: float, papers: int, level: float) -> bool:
    shift, critical = effect * math.sqrt(papers), stdtrit(papers - 1, 1 - level / 2)
    # Far in its tail, SciPy's non-central t gives NaN.
    return not nctdtr(papers - 1, shift, critical) > 1 - POWER
