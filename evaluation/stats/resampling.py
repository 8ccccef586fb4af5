"""Resampling papers. Ratings are summed by paper once; a resample is a weighted sum of those."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from evaluation.stats.ratings import Floats, Ints
from papers.errors import InputError

Sums = dict[str, Floats]

MAX_GROUPS = 1_000
RESAMPLES = range(200, 10_001)
SEEDS = range(2**31)
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Resampling:
    resamples: int = 1_000
    seed: int = 0

    def __post_init__(self) -> None:
        for name, allowed in (("resamples", RESAMPLES), ("seed", SEEDS)):
            if getattr(self, name) not in allowed:
                raise InputError(f"The {name} must be from {allowed[0]:,} to {allowed[-1]:,}.")


DEFAULT_RESAMPLING = Resampling()


class Papers:
    """Which paper each of some rows (units, usually) belongs to.

    Beyond MAX_GROUPS, papers are dealt into that many groups, which are resampled whole. The
    groups are as independent as the papers, and time and memory stop growing.
    """

    def __init__(self, item: Ints) -> None:
        distinct, paper = np.unique(item, return_inverse=True)
        self.group = paper % MAX_GROUPS
        self.groups = min(len(distinct), MAX_GROUPS)

    def sum(self, **values: ArrayLike) -> Sums:
        """Add up, by paper, arrays that have one entry a row."""
        sums = {}
        for name, value in values.items():
            rows = np.asarray(value, dtype=float)
            sums[name] = np.zeros((self.groups, *rows.shape[1:]))
            np.add.at(sums[name], self.group, rows)
        return sums

    def spread(self, column: Ints, columns: int, value: ArrayLike = 1.0) -> Floats:
        """A table of papers by columns (raters or systems), holding the sum of `value`."""
        table = np.zeros((self.groups, columns))
        np.add.at(table, (self.group, column), np.asarray(value, dtype=float))
        return table


def resample(by_paper: Sums, resampling: Resampling) -> Sums:
    """Totals for the whole sample, then with each paper left out, then for each resample."""
    totals = {}
    for name, sums in by_paper.items():
        whole = sums.sum(axis=0, keepdims=True)
        drawn = _draws(len(sums), resampling) @ sums
        totals[name] = np.concatenate([whole, whole - sums, drawn])
    return totals


@lru_cache(maxsize=4)
def _draws(papers: int, resampling: Resampling) -> Floats:
    """How often each resample holds each paper."""
    rows = resampling.resamples
    drawn = np.random.default_rng(resampling.seed).integers(papers, size=(rows, papers))
    drawn += np.arange(rows)[:, None] * papers
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(rows, papers).astype(float)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """top / bottom, and NaN where the bottom, which cannot be negative, is nothing."""
    return top / np.where(bottom > _ROUNDING_ERROR, bottom, np.nan)
