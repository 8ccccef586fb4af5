"""Remove what a page carries besides its content: line numbers, running heads and folios."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, zip_longest
from statistics import mode

from papers.reading.pdf import cues
from papers.reading.pdf.layout import Line, Page

_FOLIO = re.compile(r"(?i)[-–—|\s]*(page\s*)?(\d{1,5}|[ivxl]{1,6})(\s*(of|/)\s*\d+)?[-–—|\s]*")
_MARGIN = 0.2
_DRIFT = 4


def remove_line_numbers(pages: list[Page]) -> None:
    """They count up in a column on most pages, as the rows of a table or list do not."""
    found = [_counting_columns(page) for page in pages]
    if sum(map(bool, found)) < max(min(2, len(pages)), 0.4 * len(pages)):
        return
    edges = Counter(round(line.box.right / _DRIFT) for numbers in found for line in numbers)
    for page, numbers in zip(pages, found, strict=True):
        page.lines = [
            line
            for line in page.lines
            if line not in numbers
            and not (line.text.isdecimal() and edges[round(line.box.right / _DRIFT)] > 10)
        ]


def _counting_columns(page: Page) -> set[Line]:
    numbers = [line for line in page.lines if line.text.isdecimal() and len(line.text) < 6]
    columns: list[list[Line]] = []
    for line in sorted(numbers, key=lambda line: line.box.right):
        if not columns or line.box.right - columns[-1][-1].box.right > 8:
            columns.append([])
        columns[-1].append(line)
    long_lines = [line.box for line in page.lines if len(line.text) > 30]
    found: set[Line] = set()
    for column in columns:
        column.sort(key=lambda line: line.baseline)
        steps = [int(lower.text) - int(upper.text) for upper, lower in pairwise(column)]
        counts_up = len(steps) >= 3 and max(map(steps.count, (1, 5))) >= 0.7 * len(steps)
        crossed = sum(box.overlap(column[0].box) > 0 for box in long_lines) if counts_up else 0
        if counts_up and crossed <= 0.25 * len(long_lines):
            found.update(column)
    return found


def remove_running_heads(pages: list[Page]) -> list[str]:
    """Remove folios, and lines that recur in the margins of nearby pages. Returns their texts."""
    marginal = [_marginal_lines(page) for page in pages]
    places: dict[tuple[str, int], list[float]] = defaultdict(list)
    for page, lines in zip(pages, marginal, strict=True):
        for line in lines:
            places[_pattern(line), page.number].append(line.baseline)

    def recurs(line: Line, page: Page) -> bool:
        return any(
            abs(baseline - line.baseline) < (3 * _DRIFT if page.scanned else _DRIFT)
            for step in (-2, -1, 1, 2)
            for baseline in places.get((_pattern(line), page.number + step), ())
        )

    running = [
        {line for line in lines if recurs(line, page) or _is_folio(line, page)}
        for page, lines in zip(pages, marginal, strict=True)
    ]
    # A head that names the current section changes its words, but keeps its place and size.
    slots = Counter(slot for lines in running for slot in {_slot(line) for line in lines})
    removed = []
    for page, lines, known in zip(pages, marginal, running, strict=True):
        known.update(line for line in lines if slots[_slot(line)] >= max(2, 0.4 * len(pages)))
        removed += [line.text for line in lines if line in known]
        page.lines = [line for line in page.lines if line not in known]
    return removed


def _pattern(line: Line) -> str:
    return re.sub(r"[\W\d]+", "", line.text) or "#"


def _slot(line: Line) -> tuple[int, float]:
    return round(line.baseline), line.size


def _is_folio(line: Line, page: Page) -> bool:
    if not _FOLIO.fullmatch(line.text):
        return False
    outermost = all(other.baseline < line.baseline + 2 for other in page.lines)
    return outermost or not 0.1 < line.baseline / page.height < 0.86


def _marginal_lines(page: Page) -> list[Line]:
    """The few outermost lines at the head and at the foot, where space parts them from the rest."""
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    if not downwards:
        return []
    usual_size = mode(line.size for line in downwards)
    steps = [round(b.baseline - a.baseline) for a, b in pairwise(downwards)]
    usual_step = mode([step for step in steps if usual_size < step < 3 * usual_size] or [0])
    found = []
    for lines, edge in ((downwards, 0.0), (downwards[::-1], page.height)):
        unparted = []
        for line, inner in zip_longest(lines[:14], lines[1:15]):
            step = abs(inner.baseline - line.baseline) if inner else page.height
            parted = step > max(1.45 * line.size, 1.2 * usual_step)
            is_text = line.size == usual_size and cues.function_words(line.text) > 1
            if abs(line.baseline - edge) > _MARGIN * page.height or (
                is_text and step > 2 and not parted
            ):
                break
            unparted.append(line)
            if parted:
                found += unparted
                unparted = []
    return found
