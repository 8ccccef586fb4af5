"""Choosing the sentences as a set, by minimum Bayes risk.

The networks' predictions describe how the authors might write their highlights: pick some source
sentences, keep some of their words, and put them in order. We draw many such lists, and search for
the set of whole sentences with the best mean ROUGE-L against them.
"""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from summarizer.highlights.candidates import best
from summarizer.highlights.readability import is_awkward, stands_alone
from summarizer.ranker.text import Text, spell

_WORDS_IN_BULLET = 14
_USUAL_BULLETS = 4
_MOST_SEARCHED = 8

# These constants were chosen by cross-validation; docs/results/highlights.md says how.
_DRAWS = 400
_SOURCES = 100
_CLOSENESS_IN_DRAW = 0.3
_REPEAT_PENALTY = 4
_SLOT_NOISE = 0.15
_KEEP_POWER = 0.8
_STRAY_WORDS = 12

_SHORTLIST = 60
_BEAM = 16
_WORD_WEIGHT = 0.2
_CLOSENESS_WEIGHT = 0.01
_ABSTRACT_BONUS = 0.008
_AWKWARD_PENALTY = 0.012
_OVERLAP_PENALTY = 0.007
_TOO_ALIKE = 0.8


@dataclass(frozen=True)
class Forecast:
    """What the networks expect of a paper's highlights."""

    words: np.ndarray
    """For each word, the chance that they use it."""
    source: np.ndarray
    """For each sentence, the logit that a bullet is drawn from it."""
    closeness: np.ndarray
    """For each sentence, its overlap with the nearest bullet, in tenths above the paper's mean."""
    slot: np.ndarray
    """For each sentence, where its bullet would stand in the list, from 0 to 1."""
    kept: np.ndarray
    """For each token, the chance that its sentence's bullet keeps it."""


def choose(text: Text, forecast: Forecast, count: int, *, body_only: bool) -> list[int]:
    """Sentences that cannot stand alone are taken only when too few others are left."""
    allowed = np.flatnonzero(~(text.in_abstract & body_only))
    candidates = [text.candidates[position] for position in allowed.tolist()]
    readable = np.array([stands_alone(each.sentence) for each in candidates])
    ranked = best(candidates, forecast.closeness[allowed], max(count, _SHORTLIST), readable)
    shortlist = allowed[ranked[: max(count, readable[ranked].sum())]]
    if len(shortlist) <= count:
        return shortlist.tolist()
    chosen = _search(text, forecast, np.sort(shortlist[:_SHORTLIST]), min(count, _MOST_SEARCHED))
    return [*chosen, *(each for each in shortlist.tolist() if each not in chosen)][:count]


def _search(text: Text, forecast: Forecast, shortlist: np.ndarray, count: int) -> list[int]:
    """Beam search, adding one sentence at a time. A set is a sorted row of shortlist places."""
    bullets = max(count, _USUAL_BULLETS)
    references = _draw_references(text, forecast, bullets)
    spelt = [spell(text.tokens[text.sentence(position)]) for position in shortlist]
    has_word = text.words.counts[shortlist].toarray() > 0
    used = has_word.any(axis=0)
    has_word, chances = has_word[:, used], forecast.words[used]
    likeness = np.triu(_likeness(text, forecast, shortlist), 1)
    repetition = _OVERLAP_PENALTY * likeness**2 + (likeness > _TOO_ALIKE)
    merits = _CLOSENESS_WEIGHT * forecast.closeness + _ABSTRACT_BONUS * text.in_abstract
    merits -= _AWKWARD_PENALTY * np.array([is_awkward(each.sentence) for each in text.candidates])
    beam = np.zeros((1, 0), dtype=int)
    for size in range(1, count + 1):
        added = np.tile(np.arange(len(shortlist)), len(beam))
        sets = np.sort(np.column_stack([beam.repeat(len(shortlist), axis=0), added]))
        sets = np.unique(sets[(np.diff(sets) > 0).all(axis=1)], axis=0)
        summaries = ["".join([spelt[each] for each in row]) for row in sets.tolist()]
        common = cdist(references, summaries, scorer=LCSseq.similarity).mean(axis=0)
        common += _WORD_WEIGHT * (has_word[sets].any(axis=1) @ chances)
        # An unfinished set is judged against a shorter list, or long sentences would lead early.
        reference_words = _WORDS_IN_BULLET * np.sqrt(size * bullets)
        value = 2 * common / (text.lengths[shortlist][sets].sum(axis=1) + reference_words)
        value += merits[shortlist][sets].mean(axis=1)
        value -= repetition[sets[:, :, None], sets[:, None, :]].sum(axis=(1, 2))
        beam = sets[np.argsort(-value, kind="stable")[:_BEAM]]
    return shortlist[beam[0]].tolist()


def _draw_references(text: Text, forecast: Forecast, bullets: int) -> list[str]:
    generator = np.random.default_rng(0)
    keep = forecast.kept**_KEEP_POWER
    stray = forecast.words.astype(np.float64) ** 1.5
    strays = generator.choice(len(stray), (_DRAWS, _STRAY_WORDS), p=stray / stray.sum())
    references = []
    for sources, extra in zip(
        _draw_sources(text, forecast, bullets, generator), strays, strict=True
    ):
        places = np.r_[tuple(map(text.sentence, sources))]
        tokens = text.tokens[places[generator.random(len(places)) < keep[places]]]
        gaps = generator.integers(len(tokens) + 1, size=len(extra))
        references.append(spell(np.insert(tokens, gaps, extra)))
    return references


def _draw_sources(
    text: Text, forecast: Forecast, bullets: int, generator: np.random.Generator
) -> np.ndarray:
    """For each draw, the bullets' source sentences in the order of the list."""
    logits = forecast.source + _CLOSENESS_IN_DRAW * forecast.closeness
    likely = np.argsort(-logits, kind="stable")[:_SOURCES]
    penalties = _REPEAT_PENALTY * _likeness(text, forecast, likely) ** 2
    np.fill_diagonal(penalties, np.inf)
    # The largest of logits plus Gumbel noise is a draw from their softmax.
    noisy = logits[likely] + generator.gumbel(size=(_DRAWS, len(likely)))
    drawn = []
    for _ in range(min(bullets, len(likely))):
        drawn.append(noisy.argmax(axis=1))
        noisy -= penalties[drawn[-1]]
    sources = likely[np.column_stack(drawn)]
    slots = forecast.slot[sources] + generator.normal(0, _SLOT_NOISE, sources.shape)
    return np.take_along_axis(sources, slots.argsort(axis=1), axis=1)


def _likeness(text: Text, forecast: Forecast, positions: np.ndarray) -> np.ndarray:
    """Cosines between sentences, in which likely content words count most."""
    vectors = text.unit_vectors(forecast.words**0.25)[positions]
    return (vectors @ vectors.T).toarray()
