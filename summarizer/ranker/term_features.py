"""The inputs for words, pairs and tokens. Released models depend on every one as it is."""

import re
from functools import lru_cache

import numpy as np

from summarizer.ranker.layout import ABSTRACT_ZONE, CONCLUSION_ZONE, Layout
from summarizer.ranker.lexicon import Lexicon
from summarizer.ranker.text import Terms, Text

_GAP_AND_WORD = re.compile(r"([^A-Za-z0-9]*+)([A-Za-z0-9]+)")


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def _term_features(text: Text, layout: Layout, terms: Terms, lexicon: Lexicon) -> list[np.ndarray]:
    zones = terms.counts.T @ layout.zones
    sizes = layout.zones.T @ text.lengths
    about_paper = np.log1p(sizes[[0, ABSTRACT_ZONE, CONCLUSION_ZONE]])
    return [
        lexicon.features(terms.keys),
        np.log1p(zones),
        zones[:, [ABSTRACT_ZONE, CONCLUSION_ZONE]] > 0,
        terms.in_front,
        np.sqrt(terms.first / len(text.tokens)),
        np.tile(about_paper, (len(terms.keys), 1)),
    ]


def word_features(text: Text, layout: Layout, lexicon: Lexicon) -> np.ndarray:
    shapes = [(word.isdigit(), word.isalpha(), min(len(word), 10)) for word in text.spellings]
    repeats = np.log(text.pairs.counts.sum(axis=0))[text.pair_tokens]
    in_phrase = np.zeros(len(text.spellings))
    for side in (0, 1):
        with_content = ~text.is_stop[text.tokens[text.pair_places + 1 - side]]
        np.maximum.at(in_phrase, text.tokens[text.pair_places + side], repeats * with_content)
    shared = _term_features(text, layout, text.words, lexicon)
    return table(
        [*shared, np.array(shapes), text.is_stop, in_phrase, _printing(text), _company(text)]
    )


def _printing(text: Text) -> np.ndarray:
    """How often each word is printed in each way that its stem hides."""
    rows: list[tuple[bool, ...]] = []
    for candidate, length in zip(text.candidates, text.lengths, strict=True):
        ways, depth = [], 0
        for gap, word in _GAP_AND_WORD.findall(candidate.sentence.text):
            if gap != " ":
                depth += gap.count("(") + gap.count("[") - gap.count(")") - gap.count("]")
            ways.append(
                (*_ways(word), bool(gap) and word[0] < "a", depth > 0, gap == "-", gap[-1:] == "(")
            )
        # Lower-casing a rare letter can change the number of words.
        rows += ways if len(ways) == length else [(False,) * 9] * length
    counts = np.bincount(text.tokens)
    return np.column_stack([np.bincount(text.tokens, way) / counts for way in np.array(rows).T])


@lru_cache(maxsize=50_000)
def _ways(word: str) -> tuple[bool, ...]:
    return (word[1:] != word[1:].lower(), *map(word.endswith, ("ed", "ing", "ly", "s")))


def _company(text: Text) -> np.ndarray:
    """How widely each word is spread, and how much its sentences echo the title and abstract."""
    has_word, content = text.words.counts.sign(), ~text.is_stop
    tenths = np.zeros((len(content), 10))
    tenths[text.tokens, 10 * text.sentence_of_token // len(text)] = 1
    in_abstract = content & (has_word.T @ text.in_abstract > 0)
    echoes = standing(
        np.column_stack(
            [
                has_word @ (text.words.in_front[:, 0] * content),
                has_word @ in_abstract / (text.lengths + 8) * ~text.in_abstract,
            ]
        )
    )
    strongest = np.zeros((len(content), 2))
    for side in (0, 1):
        np.maximum.at(strongest[:, side], text.tokens, echoes[text.sentence_of_token, side])
    return np.column_stack(
        [
            tenths.mean(axis=1),
            has_word.T @ echoes / (np.bincount(text.tokens)[:, None] + 2),
            strongest,
            np.log1p(has_word.T @ (echoes - 1).clip(0)),
        ]
    )


def standing(values: np.ndarray) -> np.ndarray:
    """Standard scores among the paper's sentences."""
    return (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-3)


def pair_features(text: Text, layout: Layout, lexicon: Lexicon, words: np.ndarray) -> np.ndarray:
    """`words` holds each word's logit of being in the highlights."""
    sides = text.tokens[text.pairs.first[:, None] + [0, 1]]
    frequencies = np.log(text.words.counts.sum(axis=0))
    shared = _term_features(text, layout, text.pairs, lexicon)
    return table([*shared, words[sides].clip(-8, 4), text.is_stop[sides], frequencies[sides]])


def token_features(text: Text, words: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For each token: what says whether a highlight drawn from its sentence would keep it."""
    sentence = text.sentence_of_token
    chances = sigmoid(words)[text.tokens]
    to_next = np.zeros(len(chances))
    to_next[text.pair_places] = np.sqrt(sigmoid(pairs))[text.pair_tokens]
    before = np.arange(len(chances)) - text.starts[sentence]
    lengths = text.lengths[sentence]
    stop = text.is_stop[text.tokens]
    around = [np.roll(each, shift) for each in (chances, to_next) for shift in (-2, -1, 0, 1, 2)]
    return table(
        [
            *around,
            words[text.tokens].clip(-8, 4),
            stop,
            np.roll(stop, 1),
            np.roll(stop, -1),
            before / lengths,
            1 / (1 + before),
            1 / (lengths - before),
            np.log(lengths),
            np.bincount(sentence, chances)[sentence] / lengths,
            np.bincount(sentence, to_next)[sentence] / lengths,
            text.in_abstract[sentence],
        ]
    )


def table(columns: list[np.ndarray]) -> np.ndarray:
    return np.column_stack(columns).astype(np.float32)
