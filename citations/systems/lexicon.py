"""What the systems know of words: how rare they are, and their senses."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from citations.systems.storage import Stored
from papers.nlp.vectors import WordVectors

_SENSE_RANK_PENALTY = 0.05
_CARRY_SMOOTHING = 5


class Terms:
    """Counts of word stems in a background corpus."""

    def __init__(self, stored: Stored) -> None:
        self._papers: int = stored.facts["papers"]
        self._in_papers: dict[str, int] = stored.facts["in_papers"]
        self._in_citances: dict[str, list[int]] = stored.facts["in_citances"]

    def idf(self, stem: str) -> float:
        return math.log((self._papers + 1) / (self._in_papers.get(stem, 1) + 1))

    def carry(self, stem: str) -> float:
        """How often a citance's stem is also in the cited paper's title or abstract.

        It is low for the citing author's own words, such as "following" and "similar".
        """
        seen, carried = self._in_citances.get(stem, (0, 0))
        return (carried + _CARRY_SMOOTHING * 0.3) / (seen + _CARRY_SMOOTHING)


class Synsets:
    """WordNet senses. A sense's vector is the centroid of the words that lexicalise it."""

    def __init__(self, stored: Stored, vectors: WordVectors) -> None:
        self._senses: dict[str, list[int]] = stored.facts["senses"]
        self._members: list[list[str]] = stored.facts["members"]
        self._vectors = vectors
        self._known: dict[str, np.ndarray] = {}

    def of(self, words: Sequence[str]) -> list[tuple[int, np.ndarray]]:
        """Each word's sense and its vector: the nearest to the other words, or the first."""
        known = [word for word in words if word in self._senses]
        centroid = self._vectors.mean(known)
        found = []
        for word in known:
            options = self._options(word)
            context = unit_rows(centroid * len(known) - self._vectors.mean([word]))
            fits = options @ context - _SENSE_RANK_PENALTY * np.arange(len(options))
            best = int(fits.argmax())
            found.append((self._senses[word][best], options[best]))
        return found

    def centroid(self, senses: Iterable[tuple[int, np.ndarray]]) -> np.ndarray:
        return sum((vector for _, vector in senses), self._vectors.mean([]))

    def _options(self, word: str) -> np.ndarray:
        if word not in self._known:
            rows = [self._vectors.mean(self._members[sense]) for sense in self._senses[word]]
            self._known[word] = unit_rows(np.array(rows))
        return self._known[word]


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Rows of length 1; a row of zeros stays so."""
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True).clip(min=1e-6)
