"""Join the fragments of a page into lines, without reaching across a gutter."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from papers.reading.pdf.layout import Line

BULLET = r"[•●▪■◦○►▶▸‣⁃∙·◆◇✓➢➤*\uf000-\uf8ff\x80-\x9f\x0f]"
_LABEL = re.compile(rf"{BULLET}|[-–—]|\[?\(?(\d{{1,3}}(\.\d\d?)*|[A-Za-z](\.\d)*|[IVXivx]+)[.)\]]?")


class Rows:
    """Lines in order down the page, for finding those near a given one."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = sorted(lines, key=lambda line: line.baseline)
        self._baselines = [line.baseline for line in self.lines]

    def between(self, top: float, bottom: float) -> list[Line]:
        start = bisect_left(self._baselines, top)
        # The cap keeps a page of piled-up text from taking quadratic time.
        return self.lines[start : min(bisect_right(self._baselines, bottom), start + 200)]


def join_fragments(fragments: list[Line]) -> list[Line]:
    fragments = _attach_drop_capitals(fragments)
    rows = Rows(fragments)
    position = {fragment: index for index, fragment in enumerate(fragments)}
    taken: set[Line] = set()
    lines = []
    for first in sorted(fragments, key=lambda fragment: fragment.box.left):
        if first in taken:
            continue
        taken.add(first)
        line = last = first
        while (following := _next_in_row(line, rows, taken)) and len(line.runs) < 300:
            if not _belongs(line, following, position[following] == position[last] + 1, rows):
                break
            taken.add(following)
            line, last = _joined(line, following), following
        lines.append(line)
    return lines


def _next_in_row(line: Line, rows: Rows, taken: set[Line]) -> Line | None:
    reach = 0.5 * line.size
    candidates = (
        other
        for other in rows.between(line.baseline - reach, line.baseline + reach)
        if other not in taken and other.box.left > line.box.right - line.size
    )
    return min(candidates, key=lambda other: other.box.left, default=None)


def _belongs(line: Line, following: Line, drawn_next: bool, rows: Rows) -> bool:
    size = max(line.size, following.size)
    gap = following.box.left - line.box.right
    if gap < 0.5 * min(line.size, following.size):
        return True
    if _LABEL.fullmatch(line.text):
        return gap < 3.5 * size and any(map(str.isalpha, following.text))
    return (drawn_next or gap < size) and gap < 4 * size and not _starts_column(following, rows)


def _starts_column(line: Line, rows: Rows) -> bool:
    """Whether its left edge is shared by lines nearby, or has a gutter before it."""
    near = rows.between(line.baseline - 5 * line.size, line.baseline + 5 * line.size)
    edge = line.box.left
    aligned = sum(abs(other.box.left - edge) < 1.5 for other in near)
    crossing = sum(other.box.left < edge - 3 < other.box.right for other in near)
    return aligned > 2 + crossing or (not crossing and len(near) > 4)


def _joined(line: Line, following: Line) -> Line:
    gap = following.box.left - line.box.right
    first, *rest = following.runs
    space = " " if gap > 0.12 * line.size else ""
    wide = gap > 1.4 * line.size and not _LABEL.fullmatch(line.text)
    runs = [*line.runs, replace(first, text=space + first.text.lstrip()), *rest]
    return Line(runs, line.gaps + wide)


def _attach_drop_capitals(fragments: list[Line]) -> list[Line]:
    """Give a large initial to the first of the lines that stand beside it."""
    capitals = [f for f in fragments if len(f.text) == 1 and f.text.isupper() and f.size > 18]
    for capital in capitals[:10]:
        beside = [
            other
            for other in fragments
            if other.size < 0.55 * capital.size
            and len(other.text) > 10
            and -3 < other.box.left - capital.box.right < other.size
            and capital.box.top < other.baseline < capital.baseline + 2
        ]
        if len(beside) > 1:
            first = min(beside, key=lambda other: other.baseline)
            run = first.runs[0]
            opening = replace(run, text=capital.text + run.text.lstrip(), left=capital.box.left)
            fragments = [other for other in fragments if other not in (capital, first)]
            fragments.append(Line([opening, *first.runs[1:]]))
    return fragments
