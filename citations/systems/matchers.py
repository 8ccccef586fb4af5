"""Task 1A: every matcher gives a confidence for each query and sentence, and a choice."""

from dataclasses import dataclass

import numpy as np

from citations.systems import ranker
from citations.systems.analysis import Analysis
from citations.systems.catalogue import DEFAULT_MATCHER, OFFLINE_MATCHER
from citations.systems.ranker_features import ranker_features, ranks

RANKERS = (DEFAULT_MATCHER, OFFLINE_MATCHER)
_SPACES = {
    "embeddings": "general+acl-300",
    "embeddings-100": "general+acl-100",
    "embeddings-general": "general",
    "embeddings-acl": "acl-300",
    "embeddings-acl-100": "acl-100",
    "synsets": "synsets",
}
_VOTERS = ("modified-jaccard", "embeddings", "synsets")
_BALLOT = 5
_TAKEN = 2


@dataclass(frozen=True, slots=True, eq=False)
class Matches:
    confidences: np.ndarray
    chosen: np.ndarray


def match(analysis: Analysis, matcher: str) -> Matches:
    if matcher in RANKERS:
        model = analysis.models.stored(matcher)
        chances = ranker.confidences(model, ranker_features(analysis))
        return Matches(chances, ranker.choose(chances, model.facts["threshold"]))
    scores, chosen = unsupervised(analysis, matcher)
    calibration = analysis.models.stored("calibration").arrays[matcher]
    return Matches(ranker.calibrated(calibration, rank_scores(scores)), chosen)


def unsupervised(analysis: Analysis, matcher: str) -> tuple[np.ndarray, np.ndarray]:
    """The scores and choices of one of the LaSTUS/TALN matchers."""
    if matcher == "vote":
        return vote(*(unsupervised(analysis, voter)[0] for voter in _VOTERS))
    if matcher == "modified-jaccard":
        scores = analysis.shared_stems[1]
    else:
        scores = analysis.cosines(_SPACES[matcher])
    return scores, ranks(scores) < _TAKEN


def vote(modified_jaccard: np.ndarray, *others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What two systems have in their top five, or failing that Modified Jaccard's first."""
    places = [ranks(scores) for scores in (modified_jaccard, *others)]
    votes = np.sum([place < _BALLOT for place in places], axis=0)
    agreed = votes >= 2
    chosen = np.where(agreed.any(axis=1, keepdims=True), agreed, places[0] == 0)
    return votes + chosen + 1 / (2 + places[0]), chosen


def rank_scores(scores: np.ndarray) -> np.ndarray:
    """What an unsupervised matcher's confidence is calibrated on."""
    return -np.log1p(ranks(scores))
