"""Statistics of single raters, and of pairs of them, on one dimension."""

from dataclasses import dataclass

import numpy as np

from evaluation.stats import coefficients
from evaluation.stats.intervals import Estimate, Replicates
from evaluation.stats.ratings import Floats, Ints, Ratings
from evaluation.stats.resampling import Papers, Resampling, Sums, ratio, resample

_LARGEST_CROWD = 1_500
_ONE_SHARED = "These raters share only one summary."
_CONSTANT = "One of these raters gave all their shared summaries the same score."
_NOTHING_LEFT = "Without this rater, no summaries with two ratings and varied scores remain."


@dataclass(frozen=True)
class RaterEffect:
    ratings: int
    mean: float
    leniency: float | None
    """The mean of this rater's score less the others' mean score for the same summary."""
    alpha_without: Estimate
    """Ordinal alpha with this rater left out. It has no interval."""


def rater_effects(ratings: Ratings) -> dict[str, RaterEffect]:
    units = ratings.units
    pairs = coefficients.disagreeing_pairs(units.counts)

    def totals(counts: Floats) -> Sums:
        size = counts.sum(axis=1)
        met = (counts / np.maximum(size - 1, 1)[:, None]).T @ counts
        return {"coincidences": met[pairs], "paired_scores": (size >= 2) @ counts}

    whole, paired = totals(units.counts), int((units.size >= 2).sum())
    one_hot = np.eye(ratings.scale.size)
    effects = {}
    for rater, own in rows_by_rater(ratings).items():
        unit, score = units.of_rating[own], ratings.score[own]
        counts, others = units.counts[unit], units.size[unit] - 1
        before, after = totals(counts), totals(counts - one_hot[score - ratings.scale.low])
        rest = {name: (whole[name] - before[name] + after[name])[None] for name in whole}
        alpha = coefficients.krippendorff_alpha(rest, pairs, "ordinal")[0]
        n = paired - int((others == 1).sum())
        gaps = (score - ratio(units.mean[unit] * (others + 1) - score, others))[others > 0]
        effects[ratings.raters[rater]] = RaterEffect(
            ratings=len(own),
            mean=float(score.mean()),
            leniency=float(gaps.mean()) if len(gaps) else None,
            alpha_without=Estimate.undefined(_NOTHING_LEFT, n)
            if np.isnan(alpha)
            else Estimate(float(alpha), n=n),
        )
    return effects


def rows_by_rater(ratings: Ratings) -> dict[int, Ints]:
    order = np.argsort(ratings.rater, kind="stable")
    raters, starts = np.unique(ratings.rater[order], return_index=True)
    return dict(zip(raters.tolist(), np.split(order, starts)[1:], strict=True))


class RaterPairs:
    """Every pair of raters who share a summary: entry i is `first[i]` with `second[i]`.

    `kappa` is Cohen's (1968), with quadratic weights: 1 - observed mean squared difference / that
    expected from the two raters' own distributions. It is at most 1, and NaN where undefined.
    Where there could be over a million pairs, only the 1,500 busiest raters are paired.
    """

    def __init__(self, ratings: Ratings) -> None:
        from scipy import sparse

        load = np.bincount(ratings.rater)
        if min((ratings.units.size**2).sum(), len(load) ** 2) > _LARGEST_CROWD**2:
            busiest = np.argsort(-load, kind="stable")[:_LARGEST_CROWD]
            ratings = ratings.where(np.isin(ratings.rater, busiest))
        self._ratings, self._rows = ratings, rows_by_rater(ratings)
        # From 1, so that no product is 0 and all the sparse results have the same entries.
        self._score = (ratings.score - ratings.scale.low + 1).astype(float)
        shape = (len(ratings.units), len(ratings.raters))
        places = (ratings.units.of_rating, ratings.rater)
        rated, scored, squared = (
            sparse.csr_array((self._score**power, places), shape=shape) for power in range(3)
        )

        def shared_sum(left: sparse.csr_array, right: sparse.csr_array) -> sparse.coo_array:
            return sparse.triu(left.T @ right, k=1, format="csr").sorted_indices().tocoo()

        counts = shared_sum(rated, rated)
        self.first, self.second, self.shared = counts.row, counts.col, counts.data.astype(int)
        n, x, y = counts.data, shared_sum(scored, rated).data, shared_sum(rated, scored).data
        xx, yy = shared_sum(squared, rated).data, shared_sum(rated, squared).data
        xy = shared_sum(scored, scored).data
        kappa = _kappa({"n": n, "x": x, "y": y, "xy": xy, "squares": xx + yy})
        # If one rater never varies, the formula gives 0 whatever the other does.
        self.kappa = np.where((n * xx > x**2) & (n * yy > y**2), kappa, np.nan)

    def __len__(self) -> int:
        return len(self.shared)

    def names(self, pair: int) -> tuple[str, str]:
        return self._ratings.raters[self.first[pair]], self._ratings.raters[self.second[pair]]

    def point_estimate(self, pair: int) -> Estimate:
        n = int(self.shared[pair])
        if np.isnan(self.kappa[pair]):
            return Estimate.undefined(_ONE_SHARED if n < 2 else _CONSTANT, n)
        return Estimate(float(self.kappa[pair]), n=n)

    def estimate(self, pair: int, resampling: Resampling) -> Estimate:
        if (point := self.point_estimate(pair)).value is None:
            return point
        units = self._ratings.units
        first, second = self._rows[self.first[pair]], self._rows[self.second[pair]]
        shared, in_first, in_second = np.intersect1d(
            units.of_rating[first], units.of_rating[second], assume_unique=True, return_indices=True
        )
        x, y = self._score[first[in_first]], self._score[second[in_second]]
        papers = Papers(units.item[shared])
        sums = papers.sum(n=np.ones_like(x), x=x, y=y, xy=x * y, squares=x**2 + y**2)
        values = _kappa(resample(sums, resampling))[None]
        return Replicates(values, resampling, papers.groups, point.n).estimates()[0]


def _kappa(sums: Sums) -> Floats:
    by_chance = sums["squares"] - 2 * ratio(sums["x"] * sums["y"], sums["n"])
    return 1 - ratio(sums["squares"] - 2 * sums["xy"], by_chance)
