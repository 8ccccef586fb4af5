"""The agreement coefficients, each a function of sums over units.

Every sum has a leading axis of samples, so that one call serves all the resamples.
An undefined value is NaN here; `agreement` turns it into a reason.
"""

from typing import Literal

import numpy as np

from evaluation.stats.ratings import Floats, Ints, Units
from evaluation.stats.resampling import Papers, Sums, ratio

Metric = Literal["nominal", "ordinal", "interval"]

_PAIRS_AT_ONCE = 256  # A 0 to 100 slider has 5,050 pairs of scores.


def agreement_sums(units: Units, papers: Papers) -> Sums:
    counts, size = units.counts, units.size
    paired = size >= 2
    steps = np.abs(np.subtract.outer(*[np.arange(counts.shape[1])] * 2))
    largest = counts.max(axis=1)

    def share_of_pairs(weights: Floats) -> Floats:
        agreeing = ((counts @ weights) * counts).sum(axis=1) - size
        return agreeing / np.maximum(size * (size - 1), 1)

    return papers.sum(
        paired=paired,
        exact=share_of_pairs((steps == 0).astype(float)),
        within_one=share_of_pairs((steps <= 1).astype(float)),
        weighted=share_of_pairs(ordinal_weights(counts.shape[1])),
        majority=paired * (largest > size / 2) * largest / size,
        shares=counts / size[:, None],
        paired_scores=counts * paired[:, None],
    )


def percent(sums: Sums, kind: Literal["exact", "within_one", "majority"]) -> Floats:
    """From 0 to 1: a mean over the units with two or more ratings.

    exact, within_one: the share of the unit's pairs of ratings that are equal, or at most one
    point apart. majority: the share of its ratings that give the score chosen by more than half
    of its raters, and 0 where there is no such score.
    """
    return ratio(sums[kind], sums["paired"])


def fleiss_kappa(sums: Sums) -> Floats:
    """(pa - pe) / (1 - pe), with pe = Σ π², at most 1. Fleiss (1971).

    π is a score's mean share of a unit's ratings, which is Gwet's (2014) form for missing ratings.
    """
    return _beyond_chance(percent(sums, "exact"), (_prevalence(sums) ** 2).sum(axis=1))


def gwet_ac1(sums: Sums) -> Floats:
    """(pa - pe) / (1 - pe), with pe = Σ π(1 - π) / (q - 1) on q points, at most 1. Gwet (2008)."""
    return _beyond_chance(percent(sums, "exact"), _gwet_chance(sums))


def gwet_ac2(sums: Sums) -> Floats:
    """AC1 with ordinal weights w: pa is weighted, and pe is AC1's times Σw / q. Gwet (2014)."""
    points = sums["shares"].shape[1]
    chance = _gwet_chance(sums) * ordinal_weights(points).sum() / points
    return _beyond_chance(ratio(sums["weighted"], sums["paired"]), chance)


def ordinal_weights(points: int) -> Floats:
    """1 - d(d + 1) / (q(q - 1)) for two scores d steps apart on q points."""
    steps = np.abs(np.subtract.outer(np.arange(points), np.arange(points)))
    return 1 - steps * (steps + 1) / max(points * (points - 1), 1)


def disagreeing_pairs(counts: Floats) -> tuple[Ints, Ints]:
    """The pairs of scores (lower, higher) that meet in some unit."""
    lower, higher = np.nonzero(np.triu(counts.T @ counts, k=1))
    return lower, higher


def coincidences(counts: Floats, pairs: tuple[Ints, Ints], group: Ints, groups: int) -> Floats:
    """Krippendorff's coincidences of each pair of scores, summed within each group of units."""
    lower, higher = pairs
    weight = 1 / np.maximum(counts.sum(axis=1) - 1, 1)
    result = np.zeros((groups, len(lower)))
    for score in np.unique(lower):
        rows, columns = np.flatnonzero(counts[:, score]), np.flatnonzero(lower == score)
        met = counts[np.ix_(rows, higher[columns])] * (counts[rows, score] * weight[rows])[:, None]
        np.add.at(result, (group[rows, None], columns), met)
    return result


def krippendorff_alpha(sums: Sums, pairs: tuple[Ints, Ints], metric: Metric) -> Floats:
    """1 - observed disagreement / expected disagreement, at most 1. Krippendorff (2011).

    Two scores disagree by 1 (nominal), by their squared difference (interval), or by the squared
    difference of their mid-ranks among all paired ratings (ordinal).
    """
    scores, met = sums["paired_scores"], sums["coincidences"]
    total = scores.sum(axis=1)
    if metric == "nominal":
        observed = met.sum(axis=1)
        expected = (total**2 - (scores**2).sum(axis=1)) / 2
    else:
        steps = np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
        place = scores.cumsum(axis=1) - scores / 2 if metric == "ordinal" else steps
        observed = np.zeros(len(met))
        for start in range(0, met.shape[1], _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            apart = place[:, pairs[0][part]] - place[:, pairs[1][part]]
            observed += (met[:, part] * apart**2).sum(axis=1)
        centre = ratio((scores * place).sum(axis=1), total)
        expected = total * (scores * (place - centre[:, None]) ** 2).sum(axis=1)
    return 1 - ratio((total - 1) * observed, expected)


def _prevalence(sums: Sums) -> Floats:
    return ratio(sums["shares"], sums["shares"].sum(axis=1, keepdims=True))


def _gwet_chance(sums: Sums) -> Floats:
    shares = _prevalence(sums)
    return (shares * (1 - shares)).sum(axis=1) / max(shares.shape[1] - 1, 1)


def _beyond_chance(observed: Floats, chance: Floats) -> Floats:
    return ratio(observed - chance, 1 - chance)
