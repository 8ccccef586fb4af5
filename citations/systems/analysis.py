"""One paper and its citances, with the measurements that several systems share."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from citations.systems.models import Models
from citations.systems.spaces import Encoder, Spaces, products
from citations.systems.text import fold, queries
from citations.values import Citance
from papers.document import Document, SectionKind
from papers.errors import InputError
from papers.nlp.rouge import words
from papers.progress import Progress, no_progress

ABSTRACT = "Abstract"


class Analysis:
    """Matrices have a row for each distinct citance (a query) and a column for each sentence."""

    def __init__(
        self,
        document: Document,
        citances: Sequence[Citance],
        models: Models,
        encoder: Encoder | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self.document = document
        self.sentences = document.sentences
        if not self.sentences:
            raise InputError("The paper has no sentences, so there is nothing to cite.")
        self.models = models
        self.has_encoder = encoder is not None
        asked = queries(document, citances)
        # Sorted and distinct, so that neither order nor repeats can change an answer.
        self.queries = sorted(set(asked))
        rows = {query: row for row, query in enumerate(self.queries)}
        self.rows = [rows[query] for query in asked]
        """Each citance's query."""
        self.texts = [fold(sentence.plain) for sentence in self.sentences]
        size, count = len(self.texts), len(self.queries)
        self.paper = slice(0, size)
        self.whole = slice(size, size + count)
        self.focus = slice(size + count, size + 2 * count)
        self.title = slice(size + 2 * count, None)
        texts = [
            *self.texts,
            *(query.text for query in self.queries),
            *(query.focus for query in self.queries),
            fold(document.title) or self.texts[0],
        ]
        self.spaces = Spaces(texts, size, models, encoder, progress)

    def cosines(self, space: str, rows: slice | None = None) -> np.ndarray:
        """The whole citances, or other rows of a space, against the sentences."""
        matrix = self.spaces[space]
        return products(matrix[rows or self.whole], matrix[self.paper])

    def nearest_of_kind(self, space: str, kind: str) -> np.ndarray:
        """Each sentence's highest cosine with another sentence from that kind of section."""
        rows = np.flatnonzero(self.kinds == kind)
        matrix = self.spaces[space]
        cosines = products(matrix[rows], matrix[self.paper])
        cosines[np.arange(len(rows)), rows] = 0
        return cosines.max(axis=0, initial=0)

    @cached_property
    def shared_stems(self) -> tuple[np.ndarray, np.ndarray]:
        """Jaccard, |a ∩ b| / |a ∪ b|, and Modified Jaccard, Σ 2^idf(t) over a ∩ b / |a ∪ b|."""
        present = self.spaces.stem_counts[0].sign()
        citing, cited = present[self.whole], present[self.paper]
        shared = products(citing, cited)
        union = (np.add.outer(citing.sum(axis=1), cited.sum(axis=1)) - shared).clip(min=1)
        rarity = 2 ** (self.spaces.idf / np.log(10))
        return shared / union, products(citing.multiply(rarity).tocsr(), cited) / union

    @cached_property
    def _parts(self) -> list[tuple[str, str, int]]:
        """The heading, kind and size of the abstract and of each section with sentences."""
        parts = [(ABSTRACT, "abstract", len(self.document.abstract))]
        parts += [(s.heading, s.kind.value, len(s.sentences)) for s in self.document.sections]
        return [part for part in parts if part[2]]

    @cached_property
    def headings(self) -> list[str]:
        return [heading for heading, _, size in self._parts for _ in range(size)]

    @cached_property
    def kinds(self) -> np.ndarray:
        """Each sentence's `SectionKind`, or "abstract"."""
        kinds = [kind for _, kind, _ in self._parts]
        first = int(bool(self.document.abstract))
        if SectionKind.INTRODUCTION not in kinds and len(kinds) > first + 1:
            kinds[first] = SectionKind.INTRODUCTION.value
        return np.repeat(kinds, self._sizes)

    @cached_property
    def _sizes(self) -> list[int]:
        return [size for _, _, size in self._parts]

    @cached_property
    def section_numbers(self) -> np.ndarray:
        return np.repeat(np.arange(len(self._sizes)), self._sizes)

    @cached_property
    def section_sizes(self) -> np.ndarray:
        return np.repeat(self._sizes, self._sizes)

    @cached_property
    def places_in_section(self) -> np.ndarray:
        return np.concatenate([np.arange(size) for size in self._sizes])

    @cached_property
    def positions(self) -> np.ndarray:
        """From 0 at the start of the paper towards 1 at its end."""
        return np.arange(len(self.texts)) / len(self.texts)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([len(words(text)) for text in self.texts])
