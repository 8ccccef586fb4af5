"""How well an automatic metric follows people's scores on one dimension."""

import numpy as np

from evaluation.stats.intervals import Estimate, Replicates
from evaluation.stats.ratings import Floats, Ints, Units
from evaluation.stats.resampling import Papers, Resampling, ratio, resample

_FEWEST_POINTS = 3
_NO_VARIATION = "The metric or the scores do not vary."


def correlations(units: Units, metric: Floats, resampling: Resampling) -> dict[str, Estimate]:
    """Each from -1 to 1. `metric` has one value a unit, or NaN to leave the unit out.

    By summary, every summary is a point. By system, every system's two means are one.
    """
    known = ~np.isnan(metric)
    papers, x, y = Papers(units.item[known]), metric[known], units.mean[known]
    names = ("summary_pearson", "summary_spearman", "system_pearson", "system_kendall")
    found = _by_summary(papers, x, y, resampling)
    found += _by_system(papers, units.system[known], x, y, resampling)
    return dict(zip(names, found, strict=True))


def _by_summary(papers: Papers, x: Floats, y: Floats, resampling: Resampling) -> list[Estimate]:
    if len(x) < _FEWEST_POINTS:
        return [Estimate.undefined("There are fewer than three summaries.", len(x))] * 2

    def pearson(x: Floats, y: Floats) -> Floats:
        x, y = x - x.mean(), y - y.mean()
        sums = resample(papers.sum(all=np.c_[x**0, x, y, x * x, y * y, x * y]), resampling)
        return _pearson(*sums["all"].T)

    # Ranks are taken once, on the whole sample, and resampled with their papers.
    values = np.array([pearson(x, y), pearson(_ranks(x), _ranks(y))])
    return Replicates(values, resampling, papers.groups, len(x)).estimates(_NO_VARIATION)


def _by_system(
    papers: Papers, system: Ints, x: Floats, y: Floats, resampling: Resampling
) -> list[Estimate]:
    systems, column = np.unique(system, return_inverse=True)
    if (n := len(systems)) < _FEWEST_POINTS:
        return [Estimate.undefined("There are fewer than three systems.", n)] * 2
    columns = {"n": np.ones_like(x), "x": x, "y": y}
    sums = resample({k: papers.spread(column, n, v) for k, v in columns.items()}, resampling)
    x, y = (ratio(sums[name], sums["n"]).round(12) for name in "xy")
    moments = (np.nansum(v, axis=1) for v in (sums["n"] > 0, x, y, x * x, y * y, x * y))
    values = np.array([_pearson(*moments), _kendall(x, y)])
    return Replicates(values, resampling, papers.groups, n).estimates(_NO_VARIATION)


def _pearson(n: Floats, x: Floats, y: Floats, xx: Floats, yy: Floats, xy: Floats) -> Floats:
    spread = np.sqrt(ratio(n, n * xx - x**2) * ratio(n, n * yy - y**2))
    return ((xy - ratio(x * y, n)) * spread).clip(-1, 1)


def _kendall(x: Floats, y: Floats) -> Floats:
    """Tau-b of each row."""
    concordance, x_ordered, y_ordered = np.zeros((3, len(x)))
    for at in range(1, x.shape[1]):
        dx, dy = (np.nan_to_num(np.sign(v[:, :at] - v[:, at, None])) for v in (x, y))
        concordance += (dx * dy).sum(axis=1)
        x_ordered += np.abs(dx).sum(axis=1)
        y_ordered += np.abs(dy).sum(axis=1)
    return ratio(concordance, np.sqrt(x_ordered * y_ordered))


def _ranks(values: Floats) -> Floats:
    """Mid-ranks, as shares of the count."""
    _, place, ties = np.unique(values.round(12), return_inverse=True, return_counts=True)
    return (ties.cumsum() - ties / 2)[place] / len(values)
