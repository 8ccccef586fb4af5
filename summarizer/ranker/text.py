"""A paper as arrays of stemmed words and word pairs, which is how ROUGE sees it."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from papers.document import Document
from papers.nlp.rouge import stem, stems
from papers.nlp.terms import STOP_WORDS
from summarizer.highlights.candidates import Candidate, list_candidates


def word_keys(tokens: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(token.encode()) for token in tokens], dtype=np.uint32)


def pair_keys(keys: np.ndarray) -> np.ndarray:
    return keys[:-1] * np.uint32(0x9E3779B1) + keys[1:]


def spell(tokens: np.ndarray) -> str:
    """One character for each word number, which is what rapidfuzz compares fastest."""
    return tokens.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Terms:
    """A paper's distinct words, or distinct pairs of neighbouring words."""

    keys: np.ndarray
    """Sorted hashes, which name a term alike in every paper."""
    first: np.ndarray
    """Where each first occurs in `Text.tokens`."""
    counts: csr_array
    """Sentences by terms."""
    in_front: np.ndarray
    """Terms by (title, keywords, headings): 1 where it occurs."""


class Text:
    def __init__(self, document: Document) -> None:
        self.candidates: Sequence[Candidate] = list_candidates(document, body_only=False)
        self.in_abstract = np.array([each.in_abstract for each in self.candidates])
        self.cites = np.array([bool(each.sentence.citations) for each in self.candidates])
        sentences = [stems(each.sentence.text) or ["0"] for each in self.candidates]
        self.lengths = np.array([len(sentence) for sentence in sentences])
        self.starts = self.lengths.cumsum() - self.lengths
        self.sentence_of_token = np.repeat(np.arange(len(sentences)), self.lengths)
        spellings = [token for sentence in sentences for token in sentence]
        keys = word_keys(spellings)
        headings = " ".join(section.heading for section in document.sections)
        front = [
            word_keys(stems(each))
            for each in (document.title, " ".join(document.keywords), headings)
        ]
        self.words, self.tokens = self._terms(keys, np.arange(len(keys)), front)
        self.pair_places = np.flatnonzero(np.diff(self.sentence_of_token) == 0)
        self.pairs, self.pair_tokens = self._terms(
            pair_keys(keys)[self.pair_places], self.pair_places, list(map(pair_keys, front))
        )
        self.spellings = [spellings[place] for place in self.words.first]
        self.is_stop = np.isin(self.words.keys, word_keys(map(stem, STOP_WORDS)))

    def __len__(self) -> int:
        return len(self.candidates)

    def sentence(self, position: int) -> slice:
        """Where a sentence lies in `tokens`."""
        return slice(self.starts[position], self.starts[position] + self.lengths[position])

    def spelt_sentences(self) -> list[str]:
        whole = spell(self.tokens)
        return [whole[self.sentence(position)] for position in range(len(self))]

    def unit_vectors(self, weights: np.ndarray) -> csr_array:
        """Each sentence's content words, given these weights and scaled to length 1."""
        weighted = self.words.counts.sign() * (weights * ~self.is_stop)
        norms = np.sqrt((weighted * weighted).sum(axis=1)) + 1e-6
        return csr_array(weighted / norms[:, None])

    def _terms(
        self, keys: np.ndarray, places: np.ndarray, front: list[np.ndarray]
    ) -> tuple[Terms, np.ndarray]:
        distinct, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
        counts = csr_array(
            (np.ones(len(keys), np.float32), (self.sentence_of_token[places], numbers)),
            shape=(len(self), len(distinct)),
        )
        in_front = np.column_stack([np.isin(distinct, each) for each in front])
        return Terms(distinct, places[first], counts, in_front.astype(np.float32)), numbers
