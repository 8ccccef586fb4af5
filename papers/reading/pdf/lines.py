"""Join the fragments of a page into lines, without reaching across a gutter."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from papers.reading.pdf.layout import Box, Line, Page

BULLET = r"[•●▪■◦○►▶▸‣⁃∙·◆◇✓➢➤*\uf000-\uf8ff\x80-\x9f\x0f]"
_ODD_BULLET = re.compile(r'[\x00-\x1f\ufffd"<>§Ø¢]')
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


def join_fragments(page: Page) -> list[Line]:
    """Whole lines, in the order in which the file draws them."""
    fragments = _attach_drop_capitals(page.lines)
    rows = Rows(fragments)
    position = {fragment: index for index, fragment in enumerate(fragments)}
    taken: set[Line] = set()
    lines = {}
    for first in sorted(fragments, key=lambda fragment: fragment.box.left):
        if first in taken:
            continue
        taken.add(first)
        line = last = first
        while (following := _next_in_row(line, rows, taken)) and len(line.runs) < 300:
            if not _belongs(line, following, 0 < position[following] - position[last] < 3, rows):
                break
            taken.add(following)
            line, last = _joined(line, following), following
        lines[position[first]] = line
    rows = Rows(list(lines.values()))
    return [
        _with_plain_bullet(line, page.dots[:40])
        for _, line in sorted(lines.items())
        if not _is_stray(line, rows)
    ]


def _with_plain_bullet(line: Line, dots: list[Box]) -> Line:
    """A bullet may be drawn, and one from a symbol font may come out as any sign or code."""
    sign, *rest = line.runs
    for dot in dots:
        beside = line.box.top < dot.top < dot.bottom < line.baseline + 1
        if beside and 0 < line.box.left - dot.right < 1.3 * line.size and len(line.text) > 15:
            bulleted = replace(sign, text="• " + sign.text.lstrip(), left=dot.left)
            return Line([bulleted, *rest], line.gaps)
    if not (rest and _ODD_BULLET.fullmatch(sign.text.strip(" ")) and sign.font != rest[0].font):
        return line
    if not (rest[0].text[0] == " " and rest[0].text.lstrip()[:1].isupper()):
        return line
    return Line([replace(sign, text="•"), *rest], line.gaps)


def _is_stray(line: Line, rows: Rows) -> bool:
    """An accent, or a stacked part of a formula, that lies over another line."""
    return len(line.text) < 10 and any(
        len(other.text) > 20 and other.box.left <= line.box.left < other.box.right
        for other in rows.between(line.baseline - 0.8 * line.size, line.baseline + 0.8 * line.size)
        if abs(other.baseline - line.baseline) < 0.8 * other.size
    )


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
    edge = following.box.left
    gap = edge - line.box.right
    if gap > 4 * size:
        return False
    near = rows.between(line.baseline - 5 * size, line.baseline + 5 * size)
    aligned = sum(abs(other.box.left - edge) < 1.5 for other in near)
    if not drawn_next and min(len(line.text), len(following.text)) > 30:
        return gap < 0.6 * size and aligned < 3
    if gap < 0.5 * min(line.size, following.size):
        return True
    if _LABEL.fullmatch(line.text):
        punctuated = gap < 1.3 * size and line.text[-1] in ".])"
        if drawn_next or punctuated or re.match(BULLET, line.text):
            return any(map(str.isalpha, following.text))
    crossing = [o for o in near if o.box.left < line.box.right - 1 and o.box.right > edge - 3]
    if sum(abs(other.baseline - line.baseline) < 1.7 * size for other in crossing) > 1:
        return True
    is_gutter = aligned > 2 + len(crossing) or (not crossing and len(near) > 4)
    return (drawn_next or gap < size) and not is_gutter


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
            whole = Line([opening, *first.runs[1:]])
            fragments = [whole if f is first else f for f in fragments if f is not capital]
    return fragments
