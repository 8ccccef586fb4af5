"""What the ranker learns to predict, worked out from a paper's author highlights."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from papers.nlp.rouge import stems
from summarizer.ranker.text import Text, pair_keys, spell, word_keys

LIKELY_SOURCE = 0.05
_SHARPNESS = 40


class Targets:
    def __init__(self, text: Text, highlights: Sequence[str]) -> None:
        bullets = [keys for each in highlights if len(keys := word_keys(stems(each)))]
        self.length = sum(map(len, bullets))
        self.words = np.isin(text.words.keys, np.concatenate(bullets))
        self.pairs = np.isin(text.pairs.keys, np.concatenate(list(map(pair_keys, bullets))))

        spelt, sentences = [_spell(text, keys) for keys in bullets], text.spelt_sentences()
        common = cdist(sentences, spelt, scorer=LCSseq.similarity)
        overlaps = 2 * common / np.add.outer(text.lengths, list(map(len, spelt)))
        self.closeness = overlaps.max(axis=1)
        """Each sentence's ROUGE-L F1 with the bullet that it is most like."""

        # Authors shorten sentences, so a source's length counts for less than the bullet's.
        fits = common / np.add.outer(0.25 * text.lengths, 0.75 * np.array(list(map(len, spelt))))
        sources = np.exp(_SHARPNESS * fits)
        sources /= sources.sum(axis=0)
        self.source = sources.sum(axis=1)
        """How many bullets each sentence seems to be the source of."""
        self.slot = sources @ ((np.arange(len(spelt)) + 0.5) / len(spelt)) / self.source
        """Where those bullets stand in the list, from 0 to 1."""
        self.kept = np.zeros(len(text.tokens), dtype=bool)
        """The tokens of likely sources that their bullet has kept."""
        for position in np.flatnonzero(self.source > LIKELY_SOURCE):
            bullet = spelt[sources[position].argmax()]
            for block in LCSseq.editops(sentences[position], bullet).as_matching_blocks():
                self.kept[text.starts[position] + block.a :][: block.size] = True


def _spell(text: Text, keys: np.ndarray) -> str:
    known = text.words.keys
    numbers = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return spell(np.where(known[numbers] == keys, numbers, len(known)))
