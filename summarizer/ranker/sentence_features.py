"""The inputs for sentences. Released models depend on every one as it is."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from summarizer.ranker.layout import CONCLUSION_ZONE, Layout
from summarizer.ranker.lexicon import Lexicon
from summarizer.ranker.term_features import sigmoid, standing, table
from summarizer.ranker.text import Text

_MOST_NEIGHBOURS = 60


def sentence_features(
    text: Text,
    layout: Layout,
    lexicons: Sequence[Lexicon],
    words: np.ndarray,
    pairs: np.ndarray,
) -> np.ndarray:
    word_chances, pair_chances = sigmoid(words), sigmoid(pairs)
    content = ~text.is_stop
    known_words = lexicons[0].features(text.words.keys)
    known_pairs = lexicons[1].features(text.pairs.keys)
    has_word, has_pair = text.words.counts.sign(), text.pairs.counts.sign()
    totals = np.column_stack(
        [
            has_word @ np.column_stack([word_chances, word_chances * content]),
            has_word @ (text.words.in_front * content[:, None]),
            has_pair @ np.column_stack([pair_chances, pair_chances**0.5, text.pairs.in_front]),
        ]
    )
    lengths = text.lengths[:, None]
    rates = totals / (lengths + 8)
    means = [
        text.words.counts @ np.column_stack([known_words, content, words.clip(-8, 4)]) / lengths,
        text.words.counts @ np.array([word.isdigit() for word in text.spellings]) / text.lengths,
        text.pairs.counts @ known_pairs[:, [0, 1, 2, 6]] / lengths,
        known_words[text.tokens[text.starts]][:, [1, 6]],
    ]
    promise = rates[:, 1] + 2 * rates[:, 5]
    vectors = text.unit_vectors(known_words[:, 0] + 0.5)
    telling = np.column_stack([rates[:, [1, 5]], _likeness(text, layout, vectors, promise)])
    return table(
        [
            layout.features,
            np.log1p(totals),
            rates,
            *means,
            telling[:, 2:],
            standing(telling[:, :6]),
            np.log1p(np.argsort(np.argsort(-promise, kind="stable"))),
            np.roll(promise, 1),
            np.roll(promise, -1),
        ]
    )


def _likeness(text: Text, layout: Layout, vectors: csr_array, promise: np.ndarray) -> np.ndarray:
    """How each sentence echoes the abstract, the conclusion and the most promising sentences."""
    conclusion = layout.zones[:, CONCLUSION_ZONE] > 0
    promising = np.argsort(-promise, kind="stable")[:20]
    others = np.unique(
        np.concatenate(
            [
                np.flatnonzero(text.in_abstract)[:_MOST_NEIGHBOURS],
                np.flatnonzero(conclusion)[:_MOST_NEIGHBOURS],
                promising,
            ]
        )
    )
    different = np.arange(len(text))[:, None] != others
    cosines = (vectors @ vectors[others].T).toarray() * different
    spelt = text.spelt_sentences()
    common = cdist(spelt, [spelt[each] for each in others], scorer=LCSseq.similarity) * different
    overlaps = 2 * common / np.add.outer(text.lengths, text.lengths[others])
    groups = [text.in_abstract[others], conclusion[others], np.isin(others, promising)]
    closest = (cosines * groups[0]).argmax(axis=1)
    to_abstract = cosines * groups[0]
    return np.column_stack(
        [
            *((each * group).max(axis=1) for group in groups for each in (cosines, overlaps)),
            *(cosines @ group / (group.sum() + 1) for group in groups),
            (common * groups[0]).max(axis=1) / (text.lengths + 3),
            (to_abstract / (to_abstract.max(axis=0) + 0.05)).max(axis=1),
            np.where(text.in_abstract, layout.place, layout.place[others][closest]),
            (to_abstract**2 @ layout.place[others] + 0.005) / ((to_abstract**2).sum(axis=1) + 0.01),
            vectors @ (vectors.sum(axis=0) / len(text)),
        ]
    )
