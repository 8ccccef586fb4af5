"""95% intervals that hold for a dozen papers.

An interval is the union of two. One is the BCa bootstrap (Efron 1987), expanded for small
samples (Hesterberg 2015), which follows a skewed statistic. The other is Wilson's score interval
at the effective sample size that the jackknife gives, which stays open when every paper looks
alike. Either alone covers about 93% at 12 papers; `benchmarks.agreement_coverage` measures both.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, stdtrit

from evaluation.stats.ratings import Floats
from evaluation.stats.resampling import Resampling, ratio

LEVEL = 0.95
ONE_PAPER = "An interval needs two or more papers."
_TIE = 1e-9


@dataclass(frozen=True)
class Estimate:
    """A statistic and its 95% interval. Where either is None, `reason` says why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    n: int = 0
    """How many summaries (or papers, or systems) it rests on."""
    reason: str = ""

    @classmethod
    def undefined(cls, reason: str, n: int = 0) -> "Estimate":
        return cls(None, n=n, reason=reason)


@dataclass(frozen=True)
class Replicates:
    """Statistics (rows) computed on the totals that `resample` gives (columns)."""

    values: Floats
    resampling: Resampling
    papers: int
    """How many papers bear on the statistics, which sets the degrees of freedom."""
    n: int
    lowest: Floats | float = -1.0
    highest: float = 1.0

    def estimates(self, if_undefined: str = "") -> list[Estimate]:
        values = self.values[:, 0]
        ends = zip(*self.interval(), strict=True) if self.papers > 1 else [None] * len(values)
        return [
            Estimate.undefined(if_undefined, self.n)
            if np.isnan(value)
            else Estimate(float(value), n=self.n, reason=ONE_PAPER)
            if end is None
            else Estimate(float(value), float(end[0]), float(end[1]), self.n)
            for value, end in zip(values, ends, strict=True)
        ]

    def interval(self) -> tuple[Floats, Floats]:
        value, (low, high), (other_low, other_high) = self.values[:, 0], self.bca(), self.wilson()
        low, high = np.fmin(low, other_low), np.fmax(high, other_high)
        return np.minimum(low, value), np.maximum(high, value)

    def bca(self) -> tuple[Floats, Floats]:
        value = self.values[:, :1]
        drawn = np.sort(self.values[:, -self.resampling.resamples :], axis=1)
        defined = np.maximum((~np.isnan(drawn)).sum(axis=1), 1)
        below = (drawn < value - _TIE).sum(axis=1) + (drawn < value + _TIE).sum(axis=1)
        bias = ndtri(np.clip(below / 2 / defined, 0.01, 0.99))
        influence = self._influence()
        scaled = ratio(influence, np.sqrt((influence**2).sum(axis=1, keepdims=True)))
        acceleration = np.nansum(scaled**3, axis=1) / 6
        reach = self._t() * np.sqrt(self.papers / (self.papers - 1))

        def end(z: Floats) -> Floats:
            level = ndtr(bias + z / np.maximum(1 - acceleration * z, _TIE))
            rank = np.clip(np.round(level * (defined + 1)) - 1, 0, defined - 1)
            return drawn[np.arange(len(drawn)), rank.astype(int)]

        return end(bias - reach), end(bias + reach)

    def wilson(self) -> tuple[Floats, Floats]:
        # Some coefficients can fall below -1 in freak samples.
        lowest = np.minimum(self.lowest, self.values[:, 0])
        width = self.highest - lowest
        share = np.clip(ratio(self.values[:, 0] - lowest, width), 0, 1)
        error = np.sqrt((self._influence() ** 2).sum(axis=1) * (1 - 1 / self.papers))
        size = share * (1 - share) * ratio(width, error) ** 2
        pull = self._t() ** 2 / np.where(size > _TIE, size, self.n)
        centre = (share + pull / 2) / (1 + pull)
        half = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return lowest + width * (centre - half).clip(0), lowest + width * (centre + half).clip(0, 1)

    def _influence(self) -> Floats:
        """How far leaving out each paper lowers a statistic; 0 where that leaves it undefined."""
        left_out = self.values[:, 1 : -self.resampling.resamples]
        defined = ~np.isnan(left_out)
        mean = np.nansum(left_out, axis=1) / np.maximum(defined.sum(axis=1), 1)
        return np.where(defined, mean[:, None] - left_out, 0)

    def _t(self) -> float:
        return stdtrit(self.papers - 1, (1 + LEVEL) / 2)
