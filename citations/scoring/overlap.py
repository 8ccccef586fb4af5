"""Precision, recall and F1 from counts that can be summed."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Overlap:
    """Counts of items in both, in the answer and in the reference. A ratio of nothing is 0."""

    shared: int = 0
    given: int = 0
    wanted: int = 0

    def __add__(self, other: "Overlap") -> "Overlap":
        return Overlap(
            self.shared + other.shared, self.given + other.given, self.wanted + other.wanted
        )

    @property
    def precision(self) -> float:
        return self.shared / self.given if self.given else 0.0

    @property
    def recall(self) -> float:
        return self.shared / self.wanted if self.wanted else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.shared / (self.given + self.wanted) if self.shared else 0.0


def sentence_overlap(pairs: Iterable[tuple[Collection[Hashable], Collection[Hashable]]]) -> Overlap:
    """Micro-averaged overlap of (reference ids, answer ids), one pair for each citance.

    F1 = 2 * shared / (given + wanted), from 0 to 1. It is symmetric, so it also measures how far
    two annotators agree.
    """
    sets = ((set(wanted), set(given)) for wanted, given in pairs)
    return sum((Overlap(len(w & g), len(g), len(w)) for w, g in sets), Overlap())
