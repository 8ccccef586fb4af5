"""Word vectors derived from the sentence encoder, which stand in for the paper's GloVe."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from papers.document import Document
from papers.errors import InputError
from papers.nlp.encoder import load_encoder
from papers.nlp.vectors import WordVectors
from papers.progress import Progress
from summarizer.tagger.examples import tokens

NOTE = "Its word vectors are derived from all-MiniLM-L6-v2, as a stand-in for the paper's GloVe."
DIMENSIONS = 100
_FEWEST_PAPERS = 3
_MOST_WORDS = 30_000
_SPREAD = 0.4  # About that of GloVe's numbers.


def derive_vectors(documents: Iterable[Document], progress: Progress) -> WordVectors:
    """Encode each common word alone, and keep the principal components.

    The papers give only the list of words.
    """
    counts: Counter[str] = Counter()
    for document in documents:
        text = " ".join(sentence.plain for sentence in document.sentences)
        counts.update(sorted({word for word in tokens(text) if not word[0].isdigit()}))
    words = [word for word, count in counts.most_common(_MOST_WORDS) if count >= _FEWEST_PAPERS]
    if len(words) < DIMENSIONS:
        raise InputError(f"Too few words occur in {_FEWEST_PAPERS} or more of these papers.")
    encoder = load_encoder(progress)
    rows = []
    for done, word in enumerate(words):
        progress(f"Encoding {len(words)} words", done / len(words))
        rows.append(encoder.encode([word])[0])
    centred = np.array(rows) - np.mean(rows, axis=0)
    _, components = np.linalg.eigh(centred.T @ centred)
    reduced = centred @ components[:, -DIMENSIONS:]
    return WordVectors(tuple(words), reduced * (_SPREAD / reduced.std()))
