"""ROUGE as the shared task computes it with ROUGE-1.5.5, which differs from rouge-score."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from nltk.stem.porter import PorterStemmer

from citations.scoring.overlap import Overlap

Grams = Counter[tuple[str, ...]]

WIDEST_PAIR = {"rouge2": 1, "rouge_su_official": None, "rouge_su4_true": 5}
"""How far apart a pair's words may stand. The task's "SU4" sets no limit; the true SU4 does."""

_LONGEST_UNSTEMMED = 3


class _PerlStemmer(PorterStemmer):
    """Porter's own variant, except that step 4 may take up to three suffixes off one word."""

    _FIRST = "ement ance ence able ible ant ism ate iti ous ive ize al er ic ou"

    def _step4(self, word: str) -> str:
        for suffixes in (self._FIRST.split(), ["ment"], ["ent", "ion"]):
            suffix = next((suffix for suffix in suffixes if word.endswith(suffix)), "")
            rest = word.removesuffix(suffix)
            if self._measure(rest) > 1 and (suffix != "ion" or rest[-1] in "st"):
                word = rest
        return word


_stem = lru_cache(maxsize=100_000)(_PerlStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem)


def terms(text: str, stop_words: Collection[str]) -> list[str]:
    words = (word.lower() for word in re.findall(r"[^\W_]+", text, re.ASCII))
    return [
        _stem(word) if len(word) > _LONGEST_UNSTEMMED else word
        for word in words
        if word not in stop_words
    ]


def count_grams(words: Sequence[str], widest: int | None) -> Grams:
    counts: Grams = Counter()
    for distance in range(1, (widest or len(words)) + 1):
        counts.update(zip(words, words[distance:], strict=False))
    if widest != 1:
        # The Perl script's loop stops one word short.
        counts.update((word,) for word in words[:-1])
    return counts


def rouge(reference: str, summary: str, measure: str, stop_words: Collection[str]) -> Overlap:
    """Counts of shared word pairs; `measure` is a key of `WIDEST_PAIR`."""
    wanted, given = (
        count_grams(terms(text, stop_words), WIDEST_PAIR[measure]) for text in (reference, summary)
    )
    return Overlap((wanted & given).total(), given.total(), wanted.total())
