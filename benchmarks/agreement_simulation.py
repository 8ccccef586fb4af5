"""Simulated studies, for the agreement benchmarks and tests."""

from dataclasses import dataclass

import numpy as np

from evaluation.stats import Rating, Ratings, Scale


@dataclass(frozen=True)
class Design:
    """A score is a sum of normal effects, cut into the points of a scale.

    The same `per_summary` raters, drawn from `raters`, score all of a paper's summaries.
    """

    systems: int = 2
    raters: int = 7
    per_summary: int = 3
    paper_sd: float = 0.6
    summary_sd: float = 0.6
    noise_sd: float = 0.7
    system_gap: float = 0.4
    cuts: tuple[float, ...] = (-1, 0, 1)

    @property
    def scale(self) -> Scale:
        return Scale(1, len(self.cuts) + 1)

    def ratings(self, papers: int, random: np.random.Generator) -> Ratings:
        shape = (papers, self.systems, self.per_summary)
        drawn = random.random((papers, self.raters)).argsort(axis=1)[:, : self.per_summary]
        item, system, seat = np.indices(shape)
        rater = np.sort(drawn, axis=1)[item, seat]
        quality = (
            random.normal(0, self.paper_sd, (papers, 1, 1))
            + random.normal(0, self.summary_sd, (papers, self.systems, 1))
            + np.linspace(0, self.system_gap, self.systems)[system]
            + np.linspace(-0.4, 0.4, self.raters)[rater]
            + random.normal(0, self.noise_sd, shape)
        )
        score = np.searchsorted(self.cuts, quality) + 1
        counts = {"paper": papers, "system": self.systems, "rater": self.raters}
        items, systems, raters = (
            tuple(f"{kind}{at:0{len(str(count))}}" for at in range(count))
            for kind, count in counts.items()
        )
        columns = (column.ravel() for column in (item, system, rater, 0 * item, score))
        return Ratings(self.scale, items, systems, raters, ("score",), *columns)

    def rows(self, papers: int, dimensions: tuple[str, ...] = ("score",)) -> list[Rating]:
        """The same raters on every dimension, with one seed."""
        random = np.random.default_rng(0)
        first = self.ratings(papers, random)
        keys = [
            (first.items[item], first.systems[system], first.raters[rater])
            for item, system, rater in zip(first.item, first.system, first.rater, strict=True)
        ]
        return [
            Rating(*key, dimension, int(score))
            for dimension in dimensions
            for key, score in zip(keys, self.ratings(papers, random).score, strict=True)
        ]
