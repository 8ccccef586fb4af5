"""Scoring a system against the authors' highlights."""

import numpy as np

from papers.document import Document
from papers.extract import Extract
from papers.nlp.rouge import rouge_l


def rouge_of(extract: Extract, document: Document) -> float:
    """ROUGE-L F1, from 0 to 100, of the picks joined in the paper's order."""
    return 100 * rouge_l([pick.text for pick in extract.picks], document.author_highlights).f1


def randomisation_test(first: np.ndarray, second: np.ndarray, shuffles: int = 9999) -> float:
    """The two-sided p-value of the difference between two systems' means on the same papers.

    Approximate randomisation (Noreen, 1989): each shuffle swaps each paper's two scores or not.
    """
    differences = first - second
    observed = abs(differences.sum()) - 1e-9
    generator = np.random.default_rng(0)
    as_large = sum(
        abs(generator.choice((-1, 1), len(differences)) @ differences) >= observed
        for _ in range(shuffles)
    )
    return float(as_large + 1) / (shuffles + 1)
