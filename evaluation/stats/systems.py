"""Systems' mean scores on one dimension, and paired comparisons between them."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from evaluation.stats.intervals import Estimate, Replicates
from evaluation.stats.ratings import Floats, Ints, Ratings
from evaluation.stats.resampling import DEFAULT_RESAMPLING, Papers, Resampling, ratio, resample

_FEWEST_SHUFFLES, _MOST_SHUFFLES = 10_000, 100_000
_SHUFFLES_PER_COMPARISON = 200
_SHUFFLES_AT_ONCE = 1_000
_TIE = 1e-9


@dataclass(frozen=True)
class Comparison:
    """`first` less `second`, over the papers on which both were rated."""

    first: str
    second: str
    difference: Estimate
    spread: float | None
    """The standard deviation of the difference over papers."""
    effect_size: float | None
    """Cohen's d for paired samples: the difference over its spread."""
    wins: int
    ties: int
    losses: int
    p: float
    p_holm: float


def mean_score(ratings: Ratings, resampling: Resampling = DEFAULT_RESAMPLING) -> Estimate:
    """The mean over summaries of each summary's mean rating."""
    units, scale = ratings.units, ratings.scale
    return _mean(units.mean, units.item, scale.low, scale.high, resampling)


def _mean(values: Floats, item: Ints, low: float, high: float, resampling: Resampling) -> Estimate:
    if not len(values):
        return Estimate.undefined("There are no ratings.")
    papers = Papers(item)
    sums = resample(papers.sum(total=values, n=np.ones_like(values)), resampling)
    means = ratio(sums["total"], sums["n"])[None]
    return Replicates(means, resampling, papers.groups, len(values), low, high).estimates()[0]


def compare_systems(
    ratings: Ratings, resampling: Resampling = DEFAULT_RESAMPLING, baseline: str | None = None
) -> list[Comparison]:
    """Test every pair of systems that share a paper, with Holm's correction over those pairs.

    The baseline comes second in its pairs; in the others, the higher system comes first.
    """
    units = ratings.units
    items, row = np.unique(units.item, return_inverse=True)
    scores = np.full((len(ratings.systems), len(items)), np.nan)
    scores[units.system, row] = units.mean
    papers, reach = Papers(items), ratings.scale.size - 1
    found, by_paper = [], []
    for a, b in combinations(range(len(scores)), 2):
        gaps = scores[a] - scores[b]
        if not (shared := ~np.isnan(gaps)).any():
            continue
        first, second = ratings.systems[a], ratings.systems[b]
        if first == baseline or (second != baseline and gaps[shared].mean() < -_TIE):
            first, second, gaps = second, first, -gaps
        difference = _mean(gaps[shared], items[shared], -reach, reach, resampling)
        found.append((first, second, difference, *_effect(gaps[shared])))
        by_paper.append(papers.sum(gap=np.nan_to_num(gaps))["gap"])
    if not found:
        return []
    p = randomisation_test(np.array(by_paper).T, resampling.seed)
    return [
        Comparison(*facts, p=float(raw), p_holm=float(corrected))
        for facts, raw, corrected in zip(found, p, holm(p), strict=True)
    ]


def _effect(gaps: Floats) -> tuple[float | None, float | None, int, int, int]:
    spread = float(gaps.std(ddof=1)) if len(gaps) > 1 else None
    size = float(gaps.mean() / spread) if spread and spread > _TIE else None
    wins, losses = int((gaps > _TIE).sum()), int((gaps < -_TIE).sum())
    return spread, size, wins, len(gaps) - wins - losses, losses


def shuffles_for(comparisons: int) -> int:
    """Enough that a p-value can stay far below 0.05 after Holm's correction."""
    return min(max(_FEWEST_SHUFFLES, _SHUFFLES_PER_COMPARISON * comparisons), _MOST_SHUFFLES)


def randomisation_test(gaps: Floats, seed: int) -> Floats:
    """Two-sided p for each column of papers' differences, by swapping systems within papers.

    Where all the ways to swap are no more than the shuffles, each is tried and p is exact.
    Otherwise p = (at least as extreme + 1) / (shuffles + 1). Noreen (1989).
    """
    papers, shuffles = len(gaps), shuffles_for(gaps.shape[1])
    exact = 2**papers <= shuffles
    total = 2**papers if exact else shuffles
    observed = np.abs(gaps.sum(axis=0)) - _TIE
    random = np.random.default_rng(seed)
    extreme = np.zeros(gaps.shape[1])
    for start in range(0, total, _SHUFFLES_AT_ONCE):
        rows = np.arange(start, min(start + _SHUFFLES_AT_ONCE, total))
        if exact:
            swapped = rows[:, None] >> np.arange(papers) & 1
        else:
            swapped = random.integers(2, size=(len(rows), papers), dtype=np.int8)
        extreme += (np.abs((1.0 - 2 * swapped) @ gaps) >= observed).sum(axis=0)
    return extreme / total if exact else (extreme + 1) / (total + 1)


def holm(p: Floats) -> Floats:
    """The i-th smallest of m p-values times (m - i + 1), kept in order. Holm (1979)."""
    order = np.argsort(p)
    corrected = np.empty_like(p)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return corrected
