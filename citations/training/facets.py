"""Train the facet classifiers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from citations.scoring.facets import facet_scores
from citations.systems.facet_features import OUR_FAMILY, pair_table
from citations.systems.facets import FACETS, facet_chances, z_scores
from citations.systems.storage import Stored
from citations.training.examples import Example, folds
from citations.training.trees import forest_arrays
from citations.values import Facet

_FAMILIES = (OUR_FAMILY, "position:", "rhetoric:", "similarity:")
_POWERS = (0.0, 0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
_ACCURACY_MARGIN = 0.01
_INNER_FOLDS = 10
_MOST_TERMS = 1_000
_ABSENT_LOG_ODDS = 20.0


def train_facets(examples: Sequence[Example]) -> Stored:
    """Our classifier.

    Rare facets are boosted by a power of their rarity: the power that gives the best macro F1 on
    held-out papers while accuracy stays above that of always answering Method.
    """
    examples = [example for example in examples if example.facet_cases]
    first_pair = examples[0].facet_cases[0][0][0]
    names = [name for name in first_pair.numbers if name.startswith(_FAMILIES)]
    rows = {
        e: np.array([pair_table(pairs, names).mean(axis=0) for pairs, _ in e.facet_cases])
        for e in examples
    }

    def fit(some: Sequence[Example]) -> dict[str, np.ndarray]:
        return _fit_logistic(np.vstack([rows[example] for example in some]), _gold(some))

    chances, gold = [], []
    for training, testing in folds(examples, _INNER_FOLDS):
        model = Stored(fit(training))
        chances += [facet_chances(model, rows[example]) for example in testing]
        gold += _gold(testing)
    boosts = _best_boosts(np.vstack(chances), gold)
    return Stored({**fit(examples), "boosts": boosts}, {"kind": "learned", "numbers": names})


def _gold(examples: Sequence[Example]) -> list[tuple[Facet, ...]]:
    return [facets for example in examples for _, facets in example.facet_cases]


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


def _best_boosts(chances: np.ndarray, gold: Sequence[tuple[Facet, ...]]) -> np.ndarray:
    rarity = len(gold) / np.array([1 + sum(facet in each for each in gold) for facet in FACETS])
    floor = facet_scores(gold, [Facet.METHOD] * len(gold)).accuracy + _ACCURACY_MARGIN

    def merit(power: float) -> float:
        scores = facet_scores(gold, [FACETS[at] for at in (chances * rarity**power).argmax(axis=1)])
        return scores.macro_f1 if scores.accuracy >= floor else 0.0

    return rarity ** max(_POWERS, key=merit)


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
