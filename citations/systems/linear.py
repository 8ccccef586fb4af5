"""Linear models over a sentence's words: the rhetorical classifier and the citation prior."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from citations.systems.storage import Stored
from papers.nlp.rouge import stems

RHETORICAL_CLASSES = ("approach", "background", "challenge", "outcome", "future_work")


def wording(text: str) -> list[str]:
    """A text's distinct stems and pairs of stems, with function words, and every number as 0."""
    tokens = ["^", *stems(re.sub(r"\d+", "0", text.replace("%", " percent ")))]
    pairs = (f"{a} {b}" for a, b in pairwise(tokens))
    return list(dict.fromkeys([*tokens[1:], *pairs]))


class TermModel:
    """Sums the weights of the terms present, over the square root of their number."""

    def __init__(self, stored: Stored) -> None:
        self._rows = {term: row for row, term in enumerate(stored.facts["terms"])}
        self._weights = stored.arrays["weights"].astype(np.float32)
        self._bias = stored.arrays["bias"]

    def scores(self, texts: Sequence[Sequence[str]]) -> np.ndarray:
        """A row for each text and a column for each output."""
        rows = [[self._rows[term] for term in text if term in self._rows] for text in texts]
        sums = [self._weights[each].sum(axis=0) / np.sqrt(len(each) or 1) for each in rows]
        return np.reshape(sums, (len(texts), len(self._bias))) + self._bias
