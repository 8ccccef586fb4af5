"""Task 1B: one facet for a citance, from a pair for each sentence that it cites."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.special import expit

from citations.systems.facet_features import Pair, pair_table
from citations.systems.storage import Stored
from citations.systems.trees import sum_trees
from citations.values import Facet

FACETS = tuple(Facet)
_FURTHEST = 4
"""Standard deviations: a feature's extreme value on an unusual paper must not decide alone."""


def classify(model: Stored, pairs: Sequence[Pair]) -> Facet:
    if model.facts["kind"] == "lastus":
        return _forest_then_svm(model, pairs)
    row = pair_table(pairs, model.facts["numbers"]).mean(axis=0)
    return FACETS[int((facet_chances(model, row) * model.arrays["boosts"]).argmax())]


def z_scores(rows: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    return ((rows - mean) / spread).clip(-_FURTHEST, _FURTHEST)


def facet_chances(model: Stored, rows: np.ndarray) -> np.ndarray:
    """One logistic model for each facet, since a citance may have several."""
    arrays = model.arrays
    scaled = z_scores(rows, arrays["mean"], arrays["spread"])
    return expit(scaled @ arrays["weights"] + arrays["bias"])


def _forest_then_svm(model: Stored, pairs: Sequence[Pair]) -> Facet:
    arrays = model.arrays
    rows = pair_table(pairs, model.facts["numbers"], model.facts["terms"])
    rows = (rows - arrays["lowest"]) / arrays["range"]
    others = [Facet(name) for name in model.facts["others"]]
    if not others or sum_trees(arrays, rows).mean() >= 0.5:
        return Facet.METHOD
    votes = np.zeros(len(others))
    margins = rows.mean(axis=0) @ arrays["weights"] + arrays["bias"]
    for (first, second), margin in zip(combinations(range(len(others)), 2), margins, strict=True):
        votes[first if margin > 0 else second] += 1
    return others[int(votes.argmax())]
