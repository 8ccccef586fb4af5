"""TextRank (Mihalcea and Tarau, 2004): PageRank over a graph of sentences that share words."""

from collections.abc import Sequence

import numpy as np

from papers.nlp.terms import content_stems, incidence

__all__ = ["pagerank", "textrank"]

_DAMPING = 0.85
_TOLERANCE = 1e-9
_MOST_STEPS = 200


def textrank(sentences: Sequence[str]) -> np.ndarray:
    """Each sentence's centrality; the scores sum to 1.

    An edge weighs the content words that two sentences share, over the sum of their log lengths.
    """
    terms = [content_stems(sentence) for sentence in sentences]
    present = incidence(terms)
    log_lengths = np.log([max(len(each), 2) for each in terms], dtype=np.float32)
    weights = (present @ present.T).toarray() / np.add.outer(log_lengths, log_lengths)
    np.fill_diagonal(weights, 0)
    return pagerank(weights)


def pagerank(weights: np.ndarray) -> np.ndarray:
    """Stationary probabilities of a damped walk on a square matrix of non-negative weights."""
    size = len(weights)
    if not size:
        return np.zeros(0)
    totals = weights.sum(axis=1, keepdims=True, dtype=np.float64)
    steps = np.divide(weights, totals, out=np.full(weights.shape, 1 / size), where=totals > 0)
    ranks = np.full(size, 1 / size)
    for _ in range(_MOST_STEPS):
        previous, ranks = ranks, (1 - _DAMPING) / size + _DAMPING * (ranks @ steps)
        if np.abs(ranks - previous).sum() < _TOLERANCE:
            break
    return ranks
