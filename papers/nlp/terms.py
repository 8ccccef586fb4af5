"""Content words, and which texts hold which."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from papers.nlp.rouge import stem, words

__all__ = ["STOP_WORDS", "content_stems", "incidence"]

_STOP_WORDS = """
a about above after again against al all also although am among an and any are as at be because
been before being below between both but by can could did do does doing during e each either et
for from further g had has have having he hence her here his how however i if in into is it its
itself may might more most much must neither no nor not of off on once only onto or other our out
over own per s same shall she should since so some such than that the their them then there
therefore these they this those though through thus to too under until up upon us very via was we
were what when where whereas whether which while who whom whose why will with within would yet
you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def incidence(texts: Sequence[Iterable[Hashable]]) -> csr_array:
    """A row for each text and a column for each distinct term: 1 where the text has the term."""
    columns: dict[Hashable, int] = {}
    found: list[int] = []
    ends = [0]
    for text in texts:
        found.extend(columns.setdefault(term, len(columns)) for term in dict.fromkeys(text))
        ends.append(len(found))
    ones = np.ones(len(found), dtype=np.float32)
    return csr_array((ones, np.array(found, dtype=np.int32), ends), (len(texts), len(columns)))
