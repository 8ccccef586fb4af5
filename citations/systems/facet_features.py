"""The LaSTUS/TALN features of a citance and one sentence that it cites."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import simplemma
from scipy.special import softmax
from textblob.en import tag

from citations.systems import cues
from citations.systems.analysis import Analysis
from citations.systems.linear import RHETORICAL_CLASSES, wording
from citations.systems.sentence_features import sentence_features
from citations.systems.text import count_citations
from papers.nlp.rouge import ngrams, stems
from papers.nlp.terms import content_stems

OUR_FAMILY = "sentence:"
"""The one family that is not the paper's."""


@dataclass(frozen=True, slots=True)
class Pair:
    """Feature names begin with their family's, as in "position:paper"."""

    numbers: dict[str, float]
    terms: frozenset[str]
    """The lemmas, part-of-speech tags and bigrams of either sentence."""


def pair_table(
    pairs: Sequence[Pair], numbers: Sequence[str], terms: Sequence[str] = ()
) -> np.ndarray:
    """A row for each pair: the named numbers, then 1 or 0 for each term."""
    rows = [[*(p.numbers[name] for name in numbers), *(t in p.terms for t in terms)] for p in pairs]
    return np.array(rows, dtype=np.float32)


class PairFeatures:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._sentences = sentence_features(analysis)
        jaccard, modified_jaccard = analysis.shared_stems
        self._similarities = {
            "tfidf": analysis.cosines("tfidf"),
            "synsets": analysis.cosines("synset-tfidf"),
            "jaccard": jaccard,
            "modified_jaccard": modified_jaccard,
        }
        self.of = cache(self._of)
        """The pair for a query's row and a sentence's column."""

    def _of(self, row: int, column: int) -> Pair:
        analysis = self._analysis
        query = analysis.queries[row]
        cited, citing = analysis.texts[column], query.text
        markers = count_citations(analysis.sentences[column].text)
        markers = max(markers, len(analysis.sentences[column].citations))
        numbers = {
            **self._position(column),
            **{f"similarity:{name}": m[row, column] for name, m in self._similarities.items()},
            **{f"{OUR_FAMILY}{name}": each[column] for name, each in self._sentences.items()},
            "markers:cited": markers,
            "markers:citing": query.citations,
            "markers:pair": markers + query.citations,
        }
        for side, text in (("cited", cited), ("citing", citing)):
            chances = softmax(analysis.models.rhetoric.scores([wording(text)])[0])
            for name, chance in zip(RHETORICAL_CLASSES, chances, strict=True):
                numbers[f"rhetoric:{side}:{name}"] = chance
            numbers[f"cause:{side}"] = bool(cues.CAUSE.search(text))
        earlier = " ".join(analysis.texts[max(column - 2, 0) : column])
        numbers["coreference:cited"] = _chained_mentions(cited, earlier)
        numbers["coreference:citing"] = _chained_mentions(citing, "")
        numbers["coreference:pair"] = _chained_mentions(f"{cited} {citing}", earlier)
        for side, text in (("cited", cited), ("citing", citing), ("pair", f"{cited} {citing}")):
            numbers |= {f"gazetteer:{side}:{name}": v for name, v in _gazetteer(text).items()}
        return Pair(numbers, _grams(cited) | _grams(citing))

    def _position(self, column: int) -> dict[str, float]:
        analysis = self._analysis
        heading = f"{analysis.headings[column]} {analysis.kinds[column]}"
        return {
            "position:paper": analysis.positions[column],
            "position:section": analysis.places_in_section[column] / analysis.section_sizes[column],
            **{
                f"position:{facet}_heading": bool(pattern.search(heading))
                for facet, pattern in cues.FACET_HEADINGS.items()
            },
        }


def _gazetteer(text: str) -> dict[str, float]:
    """The share of the text's words that are in each list."""
    counts = Counter(stems(text))
    total = counts.total() or 1
    return {
        name: sum(counts[stem] for stem in listed) / total
        for name, listed in cues.GAZETTEER.items()
    }


def _chained_mentions(text: str, earlier: str) -> int:
    """Pronouns, and definite noun phrases that repeat an earlier word: a rule for coreference."""
    repeats = sum(
        not set(content_stems(found[1])).isdisjoint(content_stems(earlier + text[: found.start()]))
        for found in cues.DEFINITE.finditer(text)
    )
    return len(cues.PRONOUN.findall(text)) + repeats


@lru_cache(maxsize=1024)
def _grams(text: str) -> frozenset[str]:
    tagged = [(word, part) for word, part in tag(text) if any(map(str.isalnum, word))]
    sequences = {
        "lemma": [simplemma.lemmatize(word.lower(), lang="en").lower() for word, _ in tagged],
        "tag": [part for _, part in tagged],
    }
    return frozenset(
        f"{family}:{' '.join(map(str, gram))}"
        for family, tokens in sequences.items()
        for size in (1, 2)
        for gram in ngrams(tokens, size)
    )
