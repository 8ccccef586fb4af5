"""Stand-ins for the word vectors that cannot be had."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from papers.errors import InputError
from papers.nlp.encoder import load_encoder
from papers.nlp.vectors import WordVectors
from papers.progress import Progress

ACL_WORDS = 14_000
GENERAL_WORDS = 32_000
GENERAL_DIMENSIONS = 192
_BATCH = 500


def train_acl_vectors(sentences: Sequence[Sequence[str]], dimensions: int) -> WordVectors:
    """Skip-gram word2vec. One thread and a fixed seed make it repeatable."""
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise InputError("Training word vectors needs gensim: install scisumm[train].") from error

    model = Word2Vec(
        [[word for word in sentence if word.isalpha()] for sentence in sentences],
        vector_size=dimensions,
        sg=1,
        sample=1e-4,
        epochs=6,
        alpha=0.05,
        min_count=2,
        max_final_vocab=ACL_WORDS,
        workers=1,
        seed=0,
    )
    return WordVectors(tuple(model.wv.index_to_key), _spread(model.wv.vectors))


def derive_general_vectors(
    sentences: Iterable[Sequence[str]], common_words: Iterable[str], progress: Progress
) -> WordVectors:
    """Encode each word alone with MiniLM, and keep the main components."""
    counts = Counter(word for sentence in sentences for word in sentence if word.isalpha())
    frequent = [word for word, _ in counts.most_common(GENERAL_WORDS // 2)]
    words = tuple(dict.fromkeys([*frequent, *common_words]))[:GENERAL_WORDS]
    encoder = load_encoder(progress)
    rows = []
    for start in range(0, len(words), _BATCH):
        progress("Deriving general word vectors", start / len(words))
        rows.append(encoder.encode(words[start : start + _BATCH]))
    matrix = np.vstack(rows)
    matrix -= matrix.mean(axis=0)
    _, components = np.linalg.eigh(matrix.T @ matrix)
    return WordVectors(words, _spread(matrix @ components[:, -GENERAL_DIMENSIONS:]))


def _spread(matrix: np.ndarray) -> np.ndarray:
    """Unit vectors without their common direction, which would make all centroids alike."""
    centred = matrix - matrix.mean(axis=0)
    return (centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)
