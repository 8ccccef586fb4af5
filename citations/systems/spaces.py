"""Texts as vectors, in each of the representations that the systems compare."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array, diags_array, issparse

from citations.systems.lexicon import unit_rows
from citations.systems.models import Models
from papers.nlp.rouge import ngrams, stem, words
from papers.nlp.terms import STOP_WORDS
from papers.progress import Progress

Matrix = Any
"""A dense or sparse array with one row for each text."""

_ENCODED_AT_ONCE = 32


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> np.ndarray: ...


def products(left: Matrix, right: Matrix) -> np.ndarray:
    """Each row of `left` against each of `right`: cosines, where rows have length 1."""
    result = left @ right.T
    return np.asarray(result.toarray() if issparse(result) else result, dtype=np.float32)


def count_terms(texts: Sequence[Sequence[Hashable]]) -> tuple[csr_array, list[Any]]:
    """A matrix of counts, and the term of each of its columns."""
    columns: dict[Hashable, int] = {}
    found: list[int] = []
    counts: list[int] = []
    ends = [0]
    for text in texts:
        counted = Counter(text)
        found += [columns.setdefault(term, len(columns)) for term in counted]
        counts += counted.values()
        ends.append(len(found))
    arrays = (np.array(counts, np.float32), np.array(found, np.int32), ends)
    return csr_array(arrays, (len(texts), len(columns))), list(columns)


def weighted(counts: csr_array, weights: np.ndarray) -> csr_array:
    """Damped counts times each term's weight, in rows of length 1."""
    scaled = counts.copy()
    scaled.data = (1 + np.log(scaled.data)) * weights[scaled.indices]
    lengths = np.sqrt(scaled.multiply(scaled).sum(axis=1)).clip(min=1e-6)
    return csr_array(diags_array(1 / lengths) @ scaled)


class Spaces:
    """Each space is computed when first asked for. The first `sentences` texts are the paper's."""

    def __init__(
        self,
        texts: Sequence[str],
        sentences: int,
        models: Models,
        encoder: Encoder | None,
        progress: Progress,
    ) -> None:
        self.texts = texts
        self._sentences = sentences
        self._models = models
        self._encoder = encoder
        self._progress = progress
        self._built: dict[str, Matrix] = {}

    def __getitem__(self, name: str) -> Matrix:
        if name not in self._built:
            self._built[name] = self._builders[name]()
        return self._built[name]

    @property
    def _builders(self) -> dict[str, Callable[[], Matrix]]:
        return {
            "tfidf": lambda: weighted(self.stem_counts[0], self.idf),
            "words": lambda: self._local_tfidf(self.stem_counts[0]),
            "bigrams": lambda: self._local_tfidf_of([list(ngrams(s, 2)) for s in self.stems]),
            "characters": lambda: self._local_tfidf_of(list(map(_character_grams, self.words))),
            "synset-tfidf": lambda: self._local_tfidf_of(
                [[sense for sense, _ in senses] for senses in self._senses]
            ),
            "synsets": lambda: unit_rows(
                np.array([self._models.synsets.centroid(senses) for senses in self._senses])
            ),
            "general": lambda: self._centroids("general"),
            "acl-100": lambda: self._centroids("acl-100"),
            "acl-300": lambda: self._centroids("acl-300"),
            "general+acl-100": lambda: unit_rows(np.hstack([self["general"], self["acl-100"]])),
            "general+acl-300": lambda: unit_rows(np.hstack([self["general"], self["acl-300"]])),
            "encoder": self._encoded,
        }

    @cached_property
    def words(self) -> list[list[str]]:
        """Each text's content words."""
        return [[word for word in words(text) if word not in STOP_WORDS] for text in self.texts]

    @cached_property
    def stems(self) -> list[list[str]]:
        return [list(map(stem, each)) for each in self.words]

    @cached_property
    def stem_counts(self) -> tuple[csr_array, list[str]]:
        return count_terms(self.stems)

    @cached_property
    def idf(self) -> np.ndarray:
        """Each stem's inverse frequency among the background corpus's papers."""
        return np.array(list(map(self._models.terms.idf, self.stem_counts[1])), np.float32)

    def local_idf(self, counts: csr_array) -> np.ndarray:
        """Each term's inverse frequency among this paper's sentences."""
        holding = np.bincount(counts[: self._sentences].indices, minlength=counts.shape[1])
        return np.log((self._sentences + 1) / (holding + 0.5)).astype(np.float32)

    def _local_tfidf(self, counts: csr_array) -> csr_array:
        return weighted(counts, self.local_idf(counts))

    def _local_tfidf_of(self, texts: Sequence[Sequence[Hashable]]) -> csr_array:
        return self._local_tfidf(count_terms(texts)[0])

    @cached_property
    def _senses(self) -> list[list[tuple[int, np.ndarray]]]:
        return list(map(self._models.synsets.of, self.words))

    def _centroids(self, name: str) -> np.ndarray:
        return unit_rows(np.array(list(map(self._models.vectors(name).mean, self.words))))

    def _encoded(self) -> np.ndarray:
        assert self._encoder is not None
        rows = []
        for start in range(0, len(self.texts), _ENCODED_AT_ONCE):
            self._progress("Encoding sentences", start / len(self.texts))
            rows.append(self._encoder.encode(self.texts[start : start + _ENCODED_AT_ONCE]))
        return np.vstack(rows)


def _character_grams(content_words: Sequence[str]) -> list[str]:
    # Without spaces, words that extraction has split or run together still match.
    letters = "".join(content_words)
    return [letters[at : at + size] for size in (4, 6) for at in range(len(letters) - size + 1)]
