"""Training any kind of model from its settings."""

from collections.abc import Sequence
from pathlib import Path

from papers.errors import InputError
from papers.nlp.vectors import load_vectors
from papers.progress import Progress, no_progress
from summarizer.highlights.catalogue import DATA
from summarizer.highlights.model_file import Arrays, Card
from summarizer.learning import stand_in_vectors
from summarizer.learning.corpus import Corpus, Paper
from summarizer.ranker.settings import RankerSettings
from summarizer.tagger.settings import TaggerSettings

STAND_IN_VECTORS = DATA / "vectors.safetensors"
_MOST_VECTORS = 400_000  # All of GloVe 6B. Larger files list their common words first.


def train(
    corpus: Corpus,
    papers: Sequence[Paper],
    settings: TaggerSettings | RankerSettings,
    vectors: Path | None = None,
    progress: Progress = no_progress,
) -> tuple[Card, Arrays]:
    if len(papers) < 2:
        raise InputError(
            f"Training needs two or more papers with author highlights; found {len(papers)}."
        )
    # These import torch, which takes seconds that `--help` and a refusal should not wait for.
    from summarizer.ranker.training import train_ranker
    from summarizer.tagger.training import train_tagger

    if isinstance(settings, RankerSettings):
        if vectors:
            raise InputError("The ranker uses no word vectors.")
        return train_ranker(corpus, papers, settings, progress)
    loaded = load_vectors(vectors or STAND_IN_VECTORS, limit=_MOST_VECTORS)
    note = "" if vectors else stand_in_vectors.NOTE
    return train_tagger(corpus, papers, settings, loaded, progress, note)
