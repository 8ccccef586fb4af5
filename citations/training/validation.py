"""Cross-validation grouped by reference paper: each paper is answered by models that never saw it.

Calibration, the threshold and the facet boosts are chosen within each fold's training papers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from citations.systems import lastus_summary, ranker, summary
from citations.systems.catalogue import (
    DEFAULT_CLASSIFIER,
    DEFAULT_MATCHER,
    DEFAULT_SUMMARIZER,
    LASTUS_SPACES,
    MATCHERS,
    OFFLINE_MATCHER,
)
from citations.systems.facet_features import PairFeatures
from citations.systems.facets import classify
from citations.systems.matchers import RANKERS, unsupervised
from citations.systems.ranker_features import ENCODER_FAMILY
from citations.systems.storage import Stored
from citations.training.examples import Example, folds
from citations.training.facets import train_facets, train_lastus_facets
from citations.training.ranker import train_ranker
from citations.training.summaries import example_occurrences, train_lastus_summary, train_summary
from citations.values import SUMMARY_WORDS, Answer, Facet, Style
from papers.progress import Progress

FOLDS = 5
FEWEST_PAPERS = 4
ABSTRACT_BASELINE, LEAD_BASELINE = "the abstract", "first 250 words"
METHOD_BASELINE = "always Method"


@dataclass
class HeldOut:
    """Every system's output for one paper."""

    example: Example
    chosen: dict[str, np.ndarray] = field(default_factory=dict)
    confidences: dict[str, np.ndarray] = field(default_factory=dict)
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    facets: dict[str, list[Facet]] = field(default_factory=dict)
    """Given the gold sentences."""
    summaries: dict[tuple[str, Style], list[str]] = field(default_factory=dict)


def predict_held_out(examples: Sequence[Example], progress: Progress) -> list[HeldOut]:
    results = []
    splits = list(folds([example for example in examples if example.cited.any()], FOLDS))
    for at, (training, testing) in enumerate(splits):
        progress(f"Fold {at + 1} of {len(splits)}", at / len(splits))
        held_out = [HeldOut(example) for example in testing]
        rankers = {OFFLINE_MATCHER: train_ranker(training, (ENCODER_FAMILY,))}
        if training[0].analysis.has_encoder:
            rankers[DEFAULT_MATCHER] = train_ranker(training)
        classifiers = {}
        if any(example.facet_cases for example in training):
            classifiers[DEFAULT_CLASSIFIER] = train_facets(training)
            classifiers["lastus"] = train_lastus_facets(training)
        for result in held_out:
            _link(result, rankers, classifiers)
        if any(example.topic.summaries for example in training):
            _summarize(held_out, training, rankers[OFFLINE_MATCHER])
        results += held_out
    return results


def _link(result: HeldOut, rankers: dict[str, Stored], classifiers: dict[str, Stored]) -> None:
    example, analysis = result.example, result.example.analysis
    for name in MATCHERS:
        if name in rankers:
            result.confidences[name] = ranker.confidences(rankers[name], example.features)
            threshold = rankers[name].facts["threshold"]
            result.chosen[name] = ranker.choose(result.confidences[name], threshold)
        elif name not in RANKERS:
            result.chosen[name] = unsupervised(analysis, name)[1]
    for name, model in classifiers.items():
        result.facets[name] = [classify(model, pairs) for pairs, _ in example.facet_cases]
    result.facets[METHOD_BASELINE] = [Facet.METHOD] * len(example.facet_cases)
    features = PairFeatures(analysis)
    for name, chosen in result.chosen.items():
        classifier = classifiers.get(DEFAULT_CLASSIFIER if name in RANKERS else "lastus")
        result.answers[name] = []
        for row in analysis.rows:
            columns = np.flatnonzero(chosen[row]).tolist()
            pairs = [features.of(row, column) for column in columns]
            facet = classify(classifier, pairs) if classifier else Facet.METHOD
            ids = tuple(analysis.sentences[column].id for column in columns)
            result.answers[name].append(Answer(ids, (facet,)))


def _summarize(results: Sequence[HeldOut], training: Sequence[Example], offline: Stored) -> None:
    ours = train_summary(training, offline, Stored())
    theirs = train_lastus_summary(training, Stored())
    for result in results:
        example, document = result.example, result.example.topic.document
        found = example_occurrences(example, offline)
        words = " ".join(sentence.text for sentence in document.sentences).split()
        for style in map(Style, ours.arrays):
            chosen = {DEFAULT_SUMMARIZER: summary.select(ours, example.quotations, found, style)[0]}
            for name in LASTUS_SPACES:
                chosen[name], _ = lastus_summary.select(
                    theirs, example.quotations, example.lastus_features, name, style
                )
            for name, columns in chosen.items():
                result.summaries[name, style] = [example.quotations[at] for at in columns]
            result.summaries[ABSTRACT_BASELINE, style] = [s.text for s in document.abstract]
            result.summaries[LEAD_BASELINE, style] = [" ".join(words[:SUMMARY_WORDS])]
