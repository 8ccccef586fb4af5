"""The learned ranker: a softmax model shortlists sentences, and boosted trees rescore them."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit, log_expit, log_softmax

from citations.systems.ranker_features import ranks
from citations.systems.sentence_features import Features
from citations.systems.storage import Stored
from citations.systems.trees import sum_trees

SHORTLIST = 40
MOST_CHOSEN = 3
_QUERIES_AT_ONCE = 32


def shortlist(weights: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's log probability by the linear model, and whether it is among the best."""
    linear = log_softmax(table @ weights, axis=1)
    return linear, ranks(linear) < SHORTLIST


def raw_scores(arrays: Mapping[str, np.ndarray], table: np.ndarray) -> np.ndarray:
    """The mean of the two models' log probabilities, where both have one."""
    scores, listed = shortlist(arrays["weights"], table)
    scores[listed] = (scores[listed] + log_expit(sum_trees(arrays, table[listed]))) / 2
    return scores


def calibrated(coefficients: np.ndarray, scores: np.ndarray) -> np.ndarray:
    slope, intercept = coefficients
    return expit(slope * scores + intercept)


def confidences(model: Stored, features: Features) -> np.ndarray:
    names = model.facts["features"]
    arrays = np.broadcast_arrays(*(features[name] for name in names))
    scores = []
    for start in range(0, len(arrays[0]), _QUERIES_AT_ONCE):
        some = [array[start : start + _QUERIES_AT_ONCE] for array in arrays]
        scores.append(raw_scores(model.arrays, np.stack(some, axis=-1, dtype=np.float32)))
    return calibrated(model.arrays["calibration"], np.vstack(scores))


def choose(chances: np.ndarray, threshold: float) -> np.ndarray:
    """The likeliest sentence, and up to two more whose confidence reaches the threshold."""
    places = ranks(chances)
    return (places == 0) | ((places < MOST_CHOSEN) & (chances >= threshold))
