"""Grow trees, and turn them into the arrays that `sum_trees` reads."""

from typing import Any

import numpy as np

_Node = tuple[int, float, int, int, float]


def boost(
    rows: np.ndarray, labels: np.ndarray, rounds: int, settings: dict[str, Any]
) -> dict[str, np.ndarray]:
    """LightGBM trees whose sum is the log odds of the label."""
    import lightgbm

    parameters = {
        "objective": "binary",
        "extra_trees": True,
        "max_bin": 63,
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    booster = lightgbm.train(parameters | settings, lightgbm.Dataset(rows, labels), rounds)
    nodes: list[_Node] = []
    roots = [_add(tree["tree_structure"], nodes) for tree in booster.dump_model()["tree_info"]]
    return _arrays(roots, nodes)


def forest_arrays(forest: Any) -> dict[str, np.ndarray]:
    """A scikit-learn forest's trees, whose sum is the probability of its last class."""
    roots: list[int] = []
    nodes: list[_Node] = []
    for tree in (estimator.tree_ for estimator in forest.estimators_):
        start = len(nodes)
        roots.append(start)
        for at in range(tree.node_count):
            left, right = tree.children_left[at], tree.children_right[at]
            if left < 0:
                share = tree.value[at, 0, -1] / len(forest.estimators_)
                nodes.append((0, 0.0, start + at, start + at, share))
            else:
                nodes.append((tree.feature[at], tree.threshold[at], start + left, start + right, 0))
    return _arrays(roots, nodes)


def _add(tree: dict[str, Any], nodes: list[_Node]) -> int:
    if "leaf_value" in tree:
        nodes.append((0, 0.0, len(nodes), len(nodes), tree["leaf_value"]))
    else:
        left, right = _add(tree["left_child"], nodes), _add(tree["right_child"], nodes)
        nodes.append((tree["split_feature"], tree["threshold"], left, right, 0.0))
    return len(nodes) - 1


def _arrays(roots: list[int], nodes: list[_Node]) -> dict[str, np.ndarray]:
    feature, threshold, left, right, leaf = zip(*nodes, strict=True)
    return {
        "roots": np.array(roots, np.int32),
        "feature": np.array(feature, np.int32),
        "threshold": np.array(threshold, np.float64),
        "left": np.array(left, np.int32),
        "right": np.array(right, np.int32),
        "leaf": np.array(leaf, np.float32),
    }
