"""What raters are asked, and on what scale."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any, Self

from papers.errors import InputError

FORMAT_VERSION = 1
MAX_DIMENSIONS = 12
MAX_SCORE = 9  # One key for each score.


class Trap(StrEnum):
    """A kind of attention check."""

    WRONG_PAPER = "wrong_paper"
    REPETITION = "repetition"


@dataclass(frozen=True)
class Level:
    anchor: str = ""
    example: str = ""


@dataclass(frozen=True)
class Dimension:
    name: str
    question: str
    levels: tuple[Level, ...]
    """From the lowest score to the highest."""
    trap: str = ""
    """The attention check that must get a low score on this dimension, if any."""


@dataclass(frozen=True)
class Rubric:
    low: int
    high: int
    dimensions: tuple[Dimension, ...]

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        dimensions = tuple(
            Dimension(
                each["name"],
                each.get("question", ""),
                tuple(Level(**level) for level in each["levels"]),
                each.get("trap", ""),
            )
            for each in stored["dimensions"]
        )
        return cls(stored["low"], stored["high"], dimensions)

    def to_json(self) -> dict[str, Any]:
        """With lists for tuples, so that it equals what the database gives back."""
        return json.loads(json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}))

    @property
    def names(self) -> list[str]:
        return [dimension.name for dimension in self.dimensions]

    @property
    def scores(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def rows(self) -> list[tuple[Dimension, list[tuple[int, Level]]]]:
        """Each dimension, with its levels beside their scores."""
        return [(each, [*zip(self.scores, each.levels, strict=True)]) for each in self.dimensions]

    @property
    def traps(self) -> list[Trap]:
        return [trap for trap in Trap if any(each.trap == trap for each in self.dimensions)]

    def on_scale(self, low: int, high: int) -> "Rubric":
        """The same dimensions on another scale. If its size differs, the middle is left blank."""
        if high - low == self.high - self.low:
            return replace(self, low=low, high=high)
        middle = (Level(),) * (high - low - 1)
        dimensions = (
            replace(each, levels=(each.levels[0], *middle, each.levels[-1]))
            for each in self.dimensions
        )
        return Rubric(low, high, tuple(dimensions))

    def validate(self) -> None:
        if not 0 <= self.low < self.high <= MAX_SCORE:
            raise InputError(f"The scale must rise, within 0 to {MAX_SCORE}: each score is a key.")
        if not 1 <= len(self.dimensions) <= MAX_DIMENSIONS:
            raise InputError(f"A rubric needs between 1 and {MAX_DIMENSIONS} dimensions.")
        if len({name.casefold() for name in self.names if name}) < len(self.dimensions):
            raise InputError("Each dimension needs a name of its own.")
        for dimension in self.dimensions:
            if len(dimension.levels) != len(self.scores):
                raise InputError(f"{dimension.name} needs {len(self.scores)} levels, one a score.")

    def check_scores(self, scores: Mapping[str, int], *, complete: bool = True) -> None:
        names = self.names
        for name, score in scores.items():
            if name not in names:
                raise InputError(f"There is no dimension {name!r}. They are: {', '.join(names)}.")
            if score not in self.scores:
                raise InputError(f"{name} must be from {self.low} to {self.high}.")
        if complete and (missing := [name for name in names if name not in scores]):
            raise InputError(f"Give a score for {', '.join(missing)}.")

    def falls_for(self, trap: str, scores: Mapping[str, int]) -> bool:
        """Whether a check got a score above the middle of the scale where it deserves a low one."""
        middle = (self.low + self.high) / 2
        return any(scores[each.name] > middle for each in self.dimensions if each.trap == trap)
