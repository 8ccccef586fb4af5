"""Train the facet classifiers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from citations.systems.facet_features import OUR_FAMILY, pair_table
from citations.systems.facets import FACETS, z_scores
from citations.systems.storage import Stored
from citations.training.examples import Example
from citations.training.trees import forest_arrays
from citations.values import Facet

_FAMILIES = (OUR_FAMILY, "position:", "rhetoric:", "similarity:")
# Higher finds more of the rare facets, but is less accurate than always answering Method.
# Choosing it afresh for each training set did worse: forty papers are too few.
_RARITY_POWER = 0.4
_MOST_TERMS = 1_000
_ABSENT_LOG_ODDS = 20.0


def train_facets(examples: Sequence[Example]) -> Stored:
    """Our classifier, in which each facet is boosted by a power of its rarity."""
    cases = [case for example in examples for case in example.facet_cases]
    names = [name for name in cases[0][0][0].numbers if name.startswith(_FAMILIES)]
    rows = np.array([pair_table(pairs, names).mean(axis=0) for pairs, _ in cases])
    gold = [facets for _, facets in cases]
    rarity = len(gold) / np.array([1 + sum(facet in each for each in gold) for facet in FACETS])
    arrays = _fit_logistic(rows, gold) | {"boosts": rarity**_RARITY_POWER}
    return Stored(arrays, {"kind": "learned", "numbers": names})


def _fit_logistic(rows: np.ndarray, gold: Sequence[tuple[Facet, ...]]) -> dict[str, np.ndarray]:
    mean, spread = rows.mean(axis=0), rows.std(axis=0).clip(min=1e-3)
    weights, bias = np.zeros((rows.shape[1], len(FACETS))), np.zeros(len(FACETS))
    for at, facet in enumerate(FACETS):
        labels = [facet in facets for facets in gold]
        if len(set(labels)) == 1:
            bias[at] = _ABSENT_LOG_ODDS if labels[0] else -_ABSENT_LOG_ODDS
        else:
            model = LogisticRegression(C=0.02).fit(z_scores(rows, mean, spread), labels)
            weights[:, at], bias[at] = model.coef_[0], model.intercept_[0]
    return {"mean": mean, "spread": spread, "weights": weights, "bias": bias}


@dataclass(frozen=True, eq=False)
class Instances:
    """The paper's instances: one for each cited sentence and facet, scaled from 0 to 1."""

    rows: np.ndarray
    facets: np.ndarray
    papers: np.ndarray
    layout: Stored


def lastus_instances(examples: Sequence[Example]) -> Instances:
    pairs, facets, papers = zip(
        *(
            (pair, facet.value, at)
            for at, example in enumerate(examples)
            for case, gold in example.facet_cases
            for pair in case
            for facet in gold
        ),
        strict=True,
    )
    numbers = [name for name in pairs[0].numbers if not name.startswith(OUR_FAMILY)]
    counts = Counter(term for pair in pairs for term in sorted(pair.terms))
    terms = [term for term, _ in counts.most_common(_MOST_TERMS)]
    rows = pair_table(pairs, numbers, terms)
    lowest, extent = rows.min(axis=0), np.ptp(rows, axis=0)
    extent[extent == 0] = 1
    layout = Stored({"lowest": lowest, "range": extent}, {"numbers": numbers, "terms": terms})
    return Instances((rows - lowest) / extent, np.array(facets), np.array(papers), layout)


def train_lastus_facets(examples: Sequence[Example]) -> Stored:
    """Method or not by a random forest, then one of the other facets by a linear SVM."""
    instances = lastus_instances(examples)
    rows, is_method = instances.rows, instances.facets == Facet.METHOD
    forest = forest_arrays(RandomForestClassifier(random_state=0).fit(rows, is_method))
    if not is_method.any():
        forest["leaf"][:] = 0
    others = sorted(set(instances.facets[~is_method].tolist()))
    weights, bias = np.zeros((rows.shape[1], 0)), np.zeros(0)
    if len(others) > 1:
        svm = SVC(kernel="linear").fit(rows[~is_method], instances.facets[~is_method])
        # A positive margin favours the first of two classes, unless there are only two in all.
        sign = -1 if len(others) == 2 else 1
        weights, bias = sign * svm.coef_.T, sign * svm.intercept_
    return Stored(
        {**instances.layout.arrays, **forest, "weights": weights, "bias": bias},
        {**instances.layout.facts, "kind": "lastus", "others": others},
    )
