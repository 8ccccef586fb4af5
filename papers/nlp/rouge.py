"""ROUGE with the very values of `rouge_score.RougeScorer(use_stemmer=True)`, only faster."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

__all__ = ["Alphabet", "Score", "ngrams", "rouge_l", "rouge_n", "stem", "stems", "words"]

_WORD = re.compile(r"[a-z0-9]+")
_LONGEST_UNSTEMMED = 3
_FIRST_SURROGATE, _SURROGATES = 0xD800, 0x800


class Score(NamedTuple):
    """Each from 0 to 1; all are 0 when either text has no words."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, shared: int, summary_length: int, reference_length: int) -> "Score":
        if not shared:
            return cls(0.0, 0.0, 0.0)
        precision, recall = shared / summary_length, shared / reference_length
        return cls(precision, recall, 2 * precision * recall / (precision + recall))


def words(text: str) -> list[str]:
    """Lower-case runs of ASCII letters and digits, which is all that ROUGE sees of a text."""
    return _WORD.findall(text.lower())


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    return _porter()(word) if len(word) > _LONGEST_UNSTEMMED else word


def stems(text: str) -> list[str]:
    return list(map(stem, words(text)))


def ngrams(tokens: Sequence[Hashable], n: int) -> Iterable[tuple[Hashable, ...]]:
    return zip(*(tokens[start:] for start in range(n)), strict=False)


class Alphabet:
    """Spells a text with one character for each stem.

    Spellings from one alphabet can be joined and handed to rapidfuzz's bit-parallel `LCSseq`.
    """

    def __init__(self) -> None:
        self.letters: dict[str, str] = {}

    def spell(self, tokens: Iterable[str]) -> str:
        return "".join([self.letters.get(token) or self._add(token) for token in tokens])

    def _add(self, token: str) -> str:
        code = len(self.letters)
        self.letters[token] = chr(code + _SURROGATES * (code >= _FIRST_SURROGATE))
        return self.letters[token]


def rouge_l(summary: str | Iterable[str], reference: str | Iterable[str]) -> Score:
    """`rougeL`: the longest common subsequence. Sentences are joined in the order given."""
    alphabet = Alphabet()
    ours, theirs = alphabet.spell(_tokens(summary)), alphabet.spell(_tokens(reference))
    return Score.of(LCSseq.similarity(ours, theirs), len(ours), len(theirs))


def rouge_n(summary: str | Iterable[str], reference: str | Iterable[str], n: int) -> Score:
    """`rouge1`, `rouge2` and so on: shared n-grams, each counted as often as both texts have it."""
    ours, theirs = Counter(ngrams(_tokens(summary), n)), Counter(ngrams(_tokens(reference), n))
    return Score.of((ours & theirs).total(), ours.total(), theirs.total())


def _tokens(text: str | Iterable[str]) -> list[str]:
    return stems(text if isinstance(text, str) else " ".join(text))


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # Importing nltk takes over a second.

    return PorterStemmer().stem
