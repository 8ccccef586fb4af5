"""Decision trees as plain arrays, whichever library grew them."""

from collections.abc import Mapping

import numpy as np

_ROWS_AT_ONCE = 2_000


def sum_trees(arrays: Mapping[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    """The sum of the leaves that each row reaches.

    A row goes left where its `feature` is at most `threshold`. A leaf is its own child.
    """
    chunks = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
    return np.concatenate([_descend(arrays, chunk) for chunk in chunks])


def _descend(arrays: Mapping[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    nodes = np.tile(arrays["roots"], (len(rows), 1))
    while True:
        values = np.take_along_axis(rows, arrays["feature"][nodes], axis=1)
        goes_left = values <= arrays["threshold"][nodes]
        children = np.where(goes_left, arrays["left"][nodes], arrays["right"][nodes])
        if np.array_equal(children, nodes):
            return arrays["leaf"][nodes].sum(axis=1)
        nodes = children
