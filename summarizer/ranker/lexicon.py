"""What the training papers say about each word or pair of words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.ranker.text import Terms, Text

_FEWEST_PAPERS = 2


def tally(text: Text, terms: Terms, highlighted: np.ndarray, closeness: np.ndarray) -> np.ndarray:
    """One paper's part of a lexicon's counts."""
    in_abstract = terms.counts.T @ text.in_abstract > 0
    sentences = terms.counts.T @ np.ones(len(text))
    lift = terms.counts.T @ ((closeness - closeness.mean()) / (closeness.std() + 0.01))
    weight = np.sqrt(sentences)
    columns = [
        sentences > 0,
        in_abstract,
        highlighted,
        highlighted & in_abstract,
        weight,
        lift / weight,
    ]
    return np.column_stack(columns).astype(np.float32)


class Lexicon(NamedTuple):
    keys: np.ndarray
    counts: np.ndarray
    """Sums of `tally`, for each hundred papers."""

    @classmethod
    def of(cls, keys: Sequence[np.ndarray], tallies: Sequence[np.ndarray]) -> "Lexicon":
        distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
        counts = np.column_stack([np.bincount(numbers, each) for each in np.concatenate(tallies).T])
        kept = counts[:, 0] >= min(_FEWEST_PAPERS, counts[:, 0].max(initial=0))
        return cls(distinct[kept], (counts[kept] * 100 / len(keys)).astype(np.float16))

    def features(self, keys: np.ndarray) -> np.ndarray:
        """Rarity first; then smoothed rates of being in the abstract, and in the highlights."""
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        counts = self.counts[rows].astype(np.float32) * (self.keys[rows] == keys)[:, None]
        papers, abstracts, highlights, both, weight, lift = counts.T
        return np.column_stack(
            [
                np.log(101 / (papers + 0.3)),
                np.log((abstracts + 0.2) / (papers + 2)),
                np.log((highlights + 0.1) / (papers + 3)),
                np.log((both + 0.5) / (abstracts + 2)),
                np.log((highlights - both + 0.05).clip(0.01) / (papers - abstracts + 4)),
                np.log((weight + 1.5) / (papers + 1)),
                lift / (weight + 8),
            ]
        )
