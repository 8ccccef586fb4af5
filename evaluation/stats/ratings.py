"""Ratings as columns of numbers, in an order that does not depend on the order given."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from papers.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

MAX_SCALE_POINTS = 101


@dataclass(frozen=True)
class Scale:
    """The whole numbers from `low` to `high`."""

    low: int
    high: int

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MAX_SCALE_POINTS:
            raise InputError(
                f"A scale from {self} cannot be used: it must rise, by at most "
                f"{MAX_SCALE_POINTS - 1} points."
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "1-4", "1 to 4" or "-2..2"."""
        ends = re.fullmatch(r"\s*(-?\d{1,6})\s*(?:[-–:,]|\.\.|to)\s*\+?(-?\d{1,6})\s*", text)
        if not ends or int(ends[1]) >= int(ends[2]):
            raise InputError(f"“{text}” is not a scale. Give its lowest and highest score: 1-4.")
        return cls(int(ends[1]), int(ends[2]))

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    @property
    def points(self) -> Floats:
        return np.arange(self.low, self.high + 1, dtype=float)

    def __contains__(self, score: float) -> bool:
        return self.low <= score <= self.high and score == int(score)

    def __str__(self) -> str:
        return f"{self.low} to {self.high}"


class Rating(NamedTuple):
    """One rater's score, on one dimension, for one system's summary of one paper (the item)."""

    item: str
    system: str
    rater: str
    dimension: str
    score: int
    comment: str = ""


@dataclass(frozen=True, eq=False)
class Ratings:
    """Each array has one entry a rating, which indexes the tuple of names with its plural name."""

    scale: Scale
    items: tuple[str, ...]
    systems: tuple[str, ...]
    raters: tuple[str, ...]
    dimensions: tuple[str, ...]
    item: Ints
    system: Ints
    rater: Ints
    dimension: Ints
    score: Ints

    @classmethod
    def of(cls, rows: Iterable[Rating], scale: Scale) -> Self:
        """Raises `InputError` for a score off the scale, or a rater's second one for a summary."""
        rows = list(rows)
        for row in rows:
            if row.score not in scale:
                raise InputError(f"The score {row.score} is not on the scale from {scale}.")
        items, item = _encode([row.item for row in rows])
        systems, system = _encode([row.system for row in rows])
        raters, rater = _encode([row.rater for row in rows])
        dimensions, dimension = _encode([row.dimension for row in rows])
        score = np.array([row.score for row in rows], dtype=np.int64)
        order = np.lexsort((rater, system, item, dimension))
        keys = np.stack([item, system, rater, dimension])[:, order]
        for at in np.flatnonzero(~np.diff(keys).any(axis=0)):
            twice = rows[order[at]]
            raise InputError(f"{twice.rater} scored a summary of {twice.item} twice.")
        item, system, rater, dimension = keys
        names = (items, systems, raters, dimensions)
        return cls(scale, *names, item, system, rater, dimension, score[order])

    def __len__(self) -> int:
        return len(self.score)

    def where(self, keep: NDArray[np.bool_]) -> Self:
        columns = ("item", "system", "rater", "dimension", "score")
        return replace(self, **{name: getattr(self, name)[keep] for name in columns})

    def on(self, dimension: str) -> Self:
        """One dimension's ratings, which is what every statistic takes."""
        at = self.dimensions.index(dimension) if dimension in self.dimensions else -1
        return self.where(self.dimension == at)

    @cached_property
    def units(self) -> "Units":
        if len(self) and self.dimension[0] != self.dimension[-1]:
            raise ValueError("Statistics take one dimension at a time: use Ratings.on().")
        key = self.item * len(self.systems) + self.system
        _, first, of_rating = np.unique(key, return_index=True, return_inverse=True)
        points = self.scale.size
        cell = of_rating * points + self.score - self.scale.low
        counts = np.bincount(cell, minlength=len(first) * points).reshape(-1, points).astype(float)
        size = counts.sum(axis=1)
        mean = counts @ self.scale.points / size
        return Units(of_rating, self.item[first], self.system[first], counts, size, mean)


@dataclass(frozen=True, eq=False)
class Units:
    """The rated summaries: a unit is one (item, system) pair."""

    of_rating: Ints
    item: Ints
    system: Ints
    counts: Floats
    """How many raters gave each point of the scale."""
    size: Floats
    mean: Floats

    def __len__(self) -> int:
        return len(self.size)


def _encode(values: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    codes = {name: code for code, name in enumerate(sorted(set(values)))}
    return tuple(codes), np.array([codes[value] for value in values], dtype=np.int64)
