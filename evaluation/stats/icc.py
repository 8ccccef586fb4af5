"""Intraclass correlations, named as in McGraw and Wong (1996), from sums over units."""

import numpy as np

from evaluation.stats.ratings import Floats, Ratings
from evaluation.stats.resampling import Papers, Sums, ratio


def icc_sums(ratings: Ratings, papers: Papers) -> Sums:
    units = ratings.units
    points = ratings.scale.points - ratings.scale.low
    paired = units.size >= 2
    counts, size = units.counts * paired[:, None], units.size * paired
    total = counts @ points
    return papers.sum(
        paired=paired,
        ratings=size,
        squared_sizes=size**2,
        total=total,
        squares=counts @ points**2,
        unit_squares=total**2 / units.size,
    )


def rater_totals(ratings: Ratings) -> Floats:
    raters, rater = np.unique(ratings.rater, return_inverse=True)
    return Papers(ratings.item).spread(rater, len(raters), ratings.score - ratings.scale.low)


def one_way(sums: Sums) -> Floats:
    """ICC(1,1) = (MSB - MSW) / (MSB + (k - 1) MSW), at most 1. Shrout and Fleiss (1979).

    Where units have different numbers of ratings, k is the adjusted mean `ratings_per_unit`.
    """
    between, within = _mean_squares(sums)
    return ratio(between - within, between + (ratings_per_unit(sums) - 1) * within)


def two_way_consistency(sums: Sums) -> Floats:
    """ICC(C,1) = (MSB - MSE) / (MSB + (k - 1) MSE), at most 1: a rater's harshness is forgiven."""
    between, _, error = _two_way_mean_squares(sums)
    return ratio(between - error, between + (ratings_per_unit(sums) - 1) * error)


def two_way_agreement(sums: Sums) -> Floats:
    """ICC(A,1) = (MSB - MSE) / (MSB + (k - 1) MSE + k (MSR - MSE) / n), at most 1."""
    between, raters, error = _two_way_mean_squares(sums)
    k = ratings_per_unit(sums)
    return ratio(
        between - error, between + (k - 1) * error + ratio(k * (raters - error), sums["paired"])
    )


def ratings_per_unit(sums: Sums) -> Floats:
    """(N - Σm² / N) / (n - 1), for N ratings of n units with m each."""
    ratings = sums["ratings"]
    return ratio(ratings - ratio(sums["squared_sizes"], ratings), sums["paired"] - 1)


def _mean_squares(sums: Sums) -> tuple[Floats, Floats]:
    units, ratings = sums["paired"], sums["ratings"]
    between = sums["unit_squares"] - ratio(sums["total"] ** 2, ratings)
    return ratio(between, units - 1), ratio(sums["squares"] - sums["unit_squares"], ratings - units)


def _two_way_mean_squares(sums: Sums) -> tuple[Floats, Floats, Floats]:
    units, k = sums["paired"], sums["rater_totals"].shape[1]
    raters = ratio(k * sums["rater_totals"].var(axis=1), units)
    error = sums["squares"] - sums["unit_squares"] - raters
    return _mean_squares(sums)[0], raters / (k - 1), ratio(error, (units - 1) * (k - 1))
