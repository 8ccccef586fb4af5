"""Put boxes in reading order: down each column, then on to the next."""

from collections.abc import Sequence
from itertools import combinations, starmap

from papers.reading.pdf.layout import Box

_MAX_DEPTH = 12
_STOREY_GAP = 20
_Placed = tuple[Box, int]


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """Indices into `boxes`, by recursive cuts along white space, gutters first.

    The boxes come in the order in which the file draws them, which decides where no cut is.
    """
    if len(boxes) < 200:
        boxes = [_within_column(box, boxes) for box in boxes]
    if _is_drawn_in_order(boxes):
        return list(range(len(boxes)))
    placed = [(box, index) for index, box in enumerate(boxes)]
    return [index for storey in _storeys(placed) for _, index in _order(storey, 0)]


def _within_column(box: Box, others: Sequence[Box]) -> Box:
    """An overfull line or formula may run into the next column."""
    run_into = (
        other.left - 2
        for other in others
        if box.right - 0.3 * box.width < other.left < box.right < other.right
        and other.width > 100
        and other.top < box.bottom
        and box.top < other.bottom
    )
    return box._replace(right=min(run_into, default=box.right))


def _is_drawn_in_order(boxes: Sequence[Box]) -> bool:
    sizeable = [box for box in boxes if box.width > 25]
    return len(sizeable) < 100 and not any(starmap(_steps_back, combinations(sizeable, 2)))


def _steps_back(earlier: Box, later: Box) -> bool:
    narrower = min(earlier.width, later.width)
    if later.right < earlier.left + 1:
        return narrower > 100 or (later.top < earlier.bottom and later.bottom > earlier.top)
    return later.top < earlier.top - 3 and later.overlap(earlier) > narrower / 2


def _storeys(group: list[_Placed]) -> list[list[_Placed]]:
    """Cut where a wide space crosses the page and all above it is drawn before all below.

    Only this tells two columns of abstract over two columns of body from two long columns.
    """
    bands = _cut(group, [(box.top, box.bottom + _STOREY_GAP) for box, _ in group])
    storeys: list[list[_Placed]] = [[]]
    count = latest = 0
    for band in bands:
        storeys[-1] += band
        count += len(band)
        latest = max(latest, *(index for _, index in band))
        if latest == count - 1:
            storeys.append([])
    return storeys


def _order(group: list[_Placed], depth: int) -> list[_Placed]:
    if len(group) > 1 and depth < _MAX_DEPTH:
        parts = _columns(group)
        if len(parts) == 1:
            parts = _bands(group)
        if len(parts) > 1:
            return [placed for part in parts for placed in _order(part, depth + 1)]
    return sorted(group, key=lambda placed: placed[1])


def _columns(group: list[_Placed]) -> list[list[_Placed]]:
    return _cut(group, [(box.left, box.right) for box, _ in group])


def _bands(group: list[_Placed]) -> list[list[_Placed]]:
    """Strips across the page.

    Those that share a gutter are one, lest a chance gap in both columns send the reader sideways.
    """
    merged: list[list[_Placed]] = []
    for band in _cut(group, [(box.top, box.bottom) for box, _ in group]):
        if merged and len(merged[-1]) < 300 and len(_columns(merged[-1] + band)) > 1:
            merged[-1] += band
        else:
            merged.append(band)
    return merged


def _cut(group: list[_Placed], spans: list[tuple[float, float]]) -> list[list[_Placed]]:
    parts: list[list[_Placed]] = []
    reach = float("-inf")
    for (start, end), placed in sorted(zip(spans, group, strict=True)):
        if start > reach - 1 or not parts:
            parts.append([])
        parts[-1].append(placed)
        reach = max(reach, end)
    return parts
