"""Plain text: saved or pasted, with a paragraph to a line or wrapped at a fixed width."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from papers.document import Document
from papers.errors import InputError
from papers.reading import limits
from papers.reading.builder import BULLETS, DocumentBuilder
from papers.reading.flow import (
    CAPTION,
    RUN_IN_LABEL,
    SENTENCE_END,
    Block,
    author_names,
    could_be_heading,
    is_standard_heading,
    read_flow,
)
from papers.reading.headings import Role, heading_role, split_number
from papers.reading.hyphens import Hyphens
from papers.reading.runs import tidy

_BULLET = re.compile(rf"[{BULLETS}] ?|[-*–·] (?=\D)")
_NUMBERED = re.compile(r"\(?\d{1,3}[.)] |\[\d{1,3}\] ")
_AUTHOR_FIRST = re.compile(r"[^\W\d_][\w'’\- ]{1,30},? (?:[A-Z]\.|[A-Z]{1,2}[,. ])")
_FURNITURE = re.compile(r"(?i)(?:page )?\d{1,4}(?: of \d{1,4})?|[-=_*~]{3,}")
_MAX_WRAP_WIDTH = 200
_FULL_LINE = 0.8
_MIN_PAGES = 4
_MAX_TITLE_LINES = 5


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    after_gap: bool
    indent: int


def read_text(text: str) -> Document:
    limits.check_length(len(text))
    _refuse_table(text)
    builder = DocumentBuilder("text")
    hyphens = Hyphens(text)
    blocks = []
    for lines in _paragraphs(_without_running_heads(list(_lines(text)))):
        joined = hyphens.join(lines)
        bullet = _BULLET.match(joined)
        is_item = bool(bullet or (_NUMBERED.match(joined) and not could_be_heading(joined)))
        blocks.append(Block(joined[bullet.end() :] if bullet else joined, is_item=is_item))
    read_flow(builder, blocks)
    return builder.build()


def _refuse_table(text: str) -> None:
    rows = [row for row in text[:20000].split("\n")[:40] if row.strip()]
    for separator in "\t,;":
        counts = Counter(len(re.findall(f"{separator}(?! )", row.strip())) for row in rows)
        for separators, same in counts.most_common(1):
            if separators >= 2 and same >= max(3, 0.8 * len(rows)):
                raise InputError("This file is a table, not a paper.")


def _lines(text: str) -> Iterator[_Line]:
    after_gap = True
    for raw in text.replace("\xad\n", "-\n").splitlines():
        line = tidy(raw)
        if not line:
            after_gap = True
        elif not _FURNITURE.fullmatch(line):
            yield _Line(line, after_gap, len(raw) - len(raw.lstrip()))
            after_gap = False


def _without_running_heads(lines: list[_Line]) -> list[_Line]:
    """In wrapped text, a line that comes again and again stood on every page. The first stays."""
    if not _wrap_width(lines):
        return lines
    shapes = [re.sub(r"\d+", "", line.text) for line in lines]
    counts = Counter(shapes)
    kept: list[_Line] = []
    seen = set()
    for line, shape in zip(lines, shapes, strict=True):
        is_running = counts[shape] >= _MIN_PAGES and len(shape) > 15 and shape[-1] != "."
        if not (is_running and shape in seen):
            kept.append(line)
        seen.add(shape)
    return kept


def _wrap_width(lines: list[_Line]) -> int:
    """The usual length of a full line, or 0 if each line is a paragraph."""
    lengths = sorted(len(line.text) for line in lines)
    # The median by characters, which the short lines of a table cannot drag down.
    width = lengths[bisect(list(accumulate(lengths)), sum(lengths) / 2)] if lengths else 0
    full = [line for line in lines if len(line.text) >= _FULL_LINE * width]
    unfinished = sum(not SENTENCE_END.search(line.text[-30:]) for line in full)
    continued = sum(line.text[0].islower() for line in lines)
    wrapped = unfinished > len(full) / 2 and continued > len(lines) / 8
    return width if wrapped and width <= _MAX_WRAP_WIDTH else 0


def _paragraphs(lines: list[_Line]) -> Iterator[list[str]]:
    width = _wrap_width(lines)
    double_spaced = bool(width) and sum(line.after_gap for line in lines) > 0.9 * len(lines)
    paragraph: list[str] = []
    in_references = False
    for place, line in enumerate(lines):
        if paragraph:
            previous = lines[place - 1]
            after_heading = len(paragraph) == 1 and _is_heading(previous.text, width)
            gap = line.after_gap and not double_spaced
            if (
                after_heading
                or (place < _MAX_TITLE_LINES and _opens_byline(previous.text, line.text))
                or _opens_paragraph(previous, line, width, gap)
                or (in_references and _opens_reference(previous.text, line.text))
            ):
                yield paragraph
                paragraph = []
        if not paragraph and is_standard_heading(line.text):
            in_references = heading_role(line.text) is Role.REFERENCES
        paragraph.append(line.text)
    if paragraph:
        yield paragraph


def _opens_byline(previous: str, text: str) -> bool:
    # A line's last name may go on in the next.
    before, now = (author_names(re.sub(r"[,;][^,;]*$", "", line)) for line in (previous, text))
    return len(now) > 1 and not before


def _is_heading(text: str, width: int) -> bool:
    numbered = split_number(text)[0] and could_be_heading(text) and len(text) < _FULL_LINE * width
    return bool(numbered) or is_standard_heading(text)


def _opens_paragraph(previous: _Line, line: _Line, width: int, gap: bool) -> bool:
    text = line.text
    finished = bool(SENTENCE_END.search(previous.text[-30:])) or previous.text[-1] == ":"
    if text[0].islower() and not finished:
        return gap and could_be_heading(previous.text) and len(previous.text) < max(width, 80) / 2
    if gap or not width or _BULLET.match(text):
        return True
    if len(previous.text) + len(text.partition(" ")[0]) < _FULL_LINE * width:
        return previous.text[-1] not in ",-"
    if is_standard_heading(text) and text[-1] != ".":
        return True
    if text[0].isupper() and RUN_IN_LABEL.match(text):
        return True
    is_marked = _NUMBERED.match(text) or CAPTION.match(text) or _is_heading(text, width)
    return finished and bool(is_marked or line.indent > previous.indent + 1)


def _opens_reference(previous: str, text: str) -> bool:
    return bool(_NUMBERED.match(text) or (previous[-1] == "." and _AUTHOR_FIRST.match(text)))
