"""Train the summarisers. A style that no topic has keeps the weights of `previous`."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression

from citations.systems import ranker
from citations.systems.catalogue import LASTUS_SPACES
from citations.systems.sentence_features import stacked
from citations.systems.spaces import Spaces, products
from citations.systems.storage import Stored
from citations.systems.summary import Occurrences, bigrams, occurrences
from citations.systems.text import fold
from citations.training.examples import Example
from citations.values import Style
from papers.progress import no_progress
from papers.reading import make_sentences


def example_occurrences(example: Example, offline_ranker: Stored) -> Occurrences:
    linked = ranker.confidences(offline_ranker, example.features)
    return occurrences(example.analysis, example.quotations, linked)


def train_summary(examples: Sequence[Example], offline_ranker: Stored, previous: Stored) -> Stored:
    """For each style, a logistic model of whether a word pair is in the reference summary."""
    found = {e: example_occurrences(e, offline_ranker) for e in examples if e.topic.summaries}
    names = list(next(iter(found.values())).features)
    weights = dict(previous.arrays)
    sizes = dict(previous.facts.get("reference_pairs", {}))
    for style in Style:
        references = {
            e: bigrams(e.topic.summaries[style]) for e in found if style in e.topic.summaries
        }
        labels = [
            pair in wanted
            for example, wanted in zip(references, map(set, references.values()), strict=True)
            for pairs in found[example].pairs.values()
            for pair in pairs
        ]
        if len(set(labels)) == 2:
            rows = np.vstack([stacked(found[example].features, names) for example in references])
            weights[style.value] = _fit_logistic(rows, labels)
            sizes[style.value] = float(np.mean([len(pairs) for pairs in references.values()]))
    return Stored(weights, {"features": names, "reference_pairs": sizes})


def _fit_logistic(rows: np.ndarray, labels: Sequence[bool]) -> np.ndarray:
    mean, spread = rows.mean(axis=0), rows.std(axis=0).clip(min=1e-3)
    model = LogisticRegression(C=0.002, solver="newton-cholesky")
    model.fit((rows - mean) / spread, labels)
    weights = model.coef_[0] / spread
    return np.append(weights, model.intercept_[0] - weights @ mean)


def train_lastus_summary(examples: Sequence[Example], previous: Stored) -> Stored:
    """The nine regressions: three kinds of vector for each of three kinds of summary."""
    names = list(examples[0].lastus_features)
    weights = dict(previous.arrays)
    for style in Style:
        if having := [example for example in examples if style in example.topic.summaries]:
            rows = np.vstack([stacked(example.lastus_features, names) for example in having])
            targets = np.vstack([_targets(example, style) for example in having])
            model = LinearRegression().fit(rows.astype(np.float64), targets)
            for at, name in enumerate(LASTUS_SPACES):
                weights[f"{name}:{style}"] = np.append(model.coef_[at], model.intercept_[at])
    return Stored(weights, {"features": names})


@lru_cache(maxsize=512)
def _targets(example: Example, style: Style) -> np.ndarray:
    """In each space, every sentence's highest cosine with a sentence of the summary."""
    analysis = example.analysis
    text = example.topic.summaries[style]
    summary = [fold(sentence.plain) for sentence in make_sentences(text)] or [text]
    size = len(analysis.texts)
    spaces = Spaces([*analysis.texts, *summary], size, analysis.models, None, no_progress)
    matrices = [spaces[space] for space in LASTUS_SPACES.values()]
    return np.column_stack([products(m[:size], m[size:]).max(axis=1) for m in matrices])
