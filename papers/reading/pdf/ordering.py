"""Put boxes in reading order: down each column, then on to the next."""

from collections.abc import Sequence

from papers.reading.pdf.layout import Box

_MAX_DEPTH = 12
_Placed = tuple[Box, int]


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """Indices into `boxes`, by recursive cuts along white space, gutters first."""
    return [index for _, index in _order([(box, index) for index, box in enumerate(boxes)], 0)]


def _order(group: list[_Placed], depth: int) -> list[_Placed]:
    if len(group) > 1 and depth < _MAX_DEPTH:
        parts = _columns(group)
        if len(parts) == 1:
            parts = _bands(group)
        if len(parts) > 1:
            return [placed for part in parts for placed in _order(part, depth + 1)]
    return _untangle(group)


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


def _untangle(group: list[_Placed]) -> list[_Placed]:
    """No clean cut exists: take the leftmost box that has nothing unread above it."""
    unread = sorted(group, key=lambda placed: placed[0].top)
    if len(unread) > 60:
        return unread
    ordered = []
    while unread:
        ordered.append(
            min(
                (box, index)
                for place, (box, index) in enumerate(unread)
                if not any(box.overlap(above) > 3 for above, _ in unread[:place])
            )
        )
        unread.remove(ordered[-1])
    return ordered


def _cut(group: list[_Placed], spans: list[tuple[float, float]]) -> list[list[_Placed]]:
    parts: list[list[_Placed]] = []
    reach = float("-inf")
    for (start, end), placed in sorted(zip(spans, group, strict=True)):
        if start > reach - 1 or not parts:
            parts.append([])
        parts[-1].append(placed)
        reach = max(reach, end)
    return parts
