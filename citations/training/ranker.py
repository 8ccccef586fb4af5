"""Train the learned ranker, and calibrate every matcher's confidences."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from citations.scoring.overlap import Overlap
from citations.systems import ranker
from citations.systems.catalogue import MATCHERS
from citations.systems.matchers import RANKERS, rank_scores, unsupervised
from citations.systems.sentence_features import stacked
from citations.systems.storage import Stored
from citations.training.examples import Example, folds
from citations.training.trees import boost

_L2 = 100
_INNER_FOLDS = 4
_ROUNDS = 400
_TREES = {
    "learning_rate": 0.04,
    "num_leaves": 8,
    "min_data_in_leaf": 80,
    "feature_fraction": 0.3,
}


def train_ranker(examples: Sequence[Example], without: tuple[str, ...] = ()) -> Stored:
    """Leaves out the features whose names start with any of `without`.

    Confidences are calibrated on held-out papers. For calibrated confidences, micro F1 is highest
    when the threshold is half of that F1 (Lipton et al., 2014).
    """
    names = [name for name in examples[0].features if not name.startswith(without)]
    tables = {example: stacked(example.features, names) for example in examples}
    held_out: dict[Example, np.ndarray] = {}
    for training, testing in folds(examples, _INNER_FOLDS):
        arrays = _fit(training, tables)
        held_out |= {example: ranker.raw_scores(arrays, tables[example]) for example in testing}
    calibration = _calibration(held_out)
    chances = {e: ranker.calibrated(calibration, scores) for e, scores in held_out.items()}
    threshold = 0.0
    for _ in range(3):
        overlaps = (e.overlap(ranker.choose(each, threshold)) for e, each in chances.items())
        threshold = sum(overlaps, Overlap()).f1 / 2
    return Stored(
        {**_fit(examples, tables), "calibration": calibration},
        {"features": names, "threshold": threshold},
    )


def calibrate_unsupervised(examples: Sequence[Example]) -> Stored:
    return Stored(
        {
            name: _calibration(
                {e: rank_scores(unsupervised(e.analysis, name)[0]) for e in examples}
            )
            for name in MATCHERS
            if name not in RANKERS
        }
    )


def _fit(examples: Sequence[Example], tables: dict[Example, np.ndarray]) -> dict[str, np.ndarray]:
    answered = [tables[example][example.rows] for example in examples]
    weights = _fit_softmax(answered, [example.cited for example in examples])
    rows, labels = [], []
    for example, table in zip(examples, answered, strict=True):
        _, listed = ranker.shortlist(weights, table)
        rows.append(table[listed])
        labels.append(example.cited[listed])
    trees = boost(np.vstack(rows), np.concatenate(labels), _ROUNDS, _TREES)
    return {**trees, "weights": weights}


def _fit_softmax(tables: Sequence[np.ndarray], labels: Sequence[np.ndarray]) -> np.ndarray:
    """Maximise the log probability of each citance's sentences among the paper's."""
    rows = np.vstack([table.reshape(-1, table.shape[-1]) for table in tables])
    spread = rows.std(axis=0).clip(min=1e-3)
    rows = np.asfortranarray((rows - rows.mean(axis=0)) / spread)
    # Neither a long answer nor a much-cited paper may outweigh the rest.
    usual = np.mean([len(cited) for cited in labels])
    shares = [c / np.sqrt(c.sum(axis=1, keepdims=True).clip(1) * len(c) / usual) for c in labels]
    targets = np.concatenate(shares, axis=None, dtype=np.float32)
    sizes = np.concatenate([np.full(len(cited), cited.shape[1]) for cited in labels])
    starts = np.cumsum(sizes) - sizes
    totals = np.add.reduceat(targets, starts)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights.astype(np.float32)
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        odds = np.exp(scores)
        sums = np.add.reduceat(odds, starts)
        loss = float(totals @ np.log(sums) - targets @ scores) + _L2 * weights @ weights / 2
        return loss, rows.T @ (odds * np.repeat(totals / sums, sizes) - targets) + _L2 * weights

    start = np.zeros(len(spread))
    fitted = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-6)
    return (fitted.x / spread).astype(np.float32)


def _calibration(scores: dict[Example, np.ndarray]) -> np.ndarray:
    """Platt scaling, fitted on each citance's best sentences, since only those are ever shown."""
    values, labels = [], []
    for example, each in scores.items():
        answered = each[example.rows]
        best = np.argsort(-answered, axis=1, kind="stable")[:, : ranker.SHORTLIST // 2]
        values.append(np.take_along_axis(answered, best, axis=1))
        labels.append(np.take_along_axis(example.cited, best, axis=1))
    # One made-up case of each kind keeps the fit defined on a very small corpus.
    column = np.concatenate([*values, [0.0, -10.0]], axis=None).reshape(-1, 1)
    model = LogisticRegression().fit(column, np.concatenate([*labels, [True, False]], axis=None))
    return np.array([max(model.coef_[0, 0], 0.01), model.intercept_[0]])
