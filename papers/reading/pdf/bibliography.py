"""Take the reference list out of a paper's paragraphs, and part it into entries."""

import re
from collections import Counter

from papers.reading.headings import Role, heading_role, is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Line, Paragraph
from papers.reading.references import YEAR

_NUMBER = re.compile(r"[\[(]?(\d{1,3})(?:[\]).]\s*|\s+)(?=\D)")
_YEAR = re.compile(rf"\b{YEAR}")
_VERB = re.compile(r" (is|are|was|were|be|been|has|have|that|which|we) ")

Entry = list[Line]


def take_references(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[Entry]]:
    """The other paragraphs, where a heading still marks the place of each list, and the entries."""
    starts = [
        index + 1
        for index, paragraph in enumerate(paragraphs)
        if len(paragraph.text) < 50
        and paragraph.kind is Kind.HEADING
        and heading_role(paragraph.text) is Role.REFERENCES
    ]
    taken: set[Paragraph] = set()
    entries: list[Entry] = []
    rest = list(paragraphs)
    for start in starts or _unheaded_start(paragraphs):
        listed, passed = _listed_from(paragraphs, start)
        if not _are_references(listed[:30]):
            # Such as the head of a table's column.
            taken.update(paragraphs[start - 1 : start] if starts else ())
        elif not taken.intersection(listed):
            entries += _entries(listed)
            taken.update(listed)
            # Columns of text above a list that spans the page come before it.
            mark = rest.index(paragraphs[start - 1]) + (not starts)
            rest[mark:] = [*passed, *(p for p in rest[mark:] if p not in passed)]
    return [paragraph for paragraph in rest if paragraph not in taken], entries


def _unheaded_start(paragraphs: list[Paragraph]) -> list[int]:
    for index in reversed(range(len(paragraphs) // 4, len(paragraphs))):
        if _number(paragraphs[index].text) == 1:
            lines = [line.text for p in paragraphs[index : index + 12] for line in p.lines][:20]
            counts_on = {2, 3} <= set(map(_number, lines))
            if counts_on and sum(bool(_YEAR.search(line)) for line in lines[:12]) >= 3:
                return [index]
    return []


def _number(text: str) -> int | None:
    match = _NUMBER.match(text)
    return int(match[1]) if match else None


def _listed_from(
    paragraphs: list[Paragraph], start: int
) -> tuple[list[Paragraph], list[Paragraph]]:
    """The list's paragraphs, and those that were passed over as standing above it."""
    listed: list[Paragraph] = []
    passed = []
    # A label or legend may stand between the heading and the first entry.
    size = next((p.size for p in paragraphs[start : start + 4] if len(p.text) > 40), None)
    for index in range(start, len(paragraphs)):
        paragraph = paragraphs[index]
        alike = paragraph.has_size(size or (listed or [paragraph])[0].size)
        if listed and not alike and _stands_above(paragraph, listed[0]):
            passed.append(paragraph)
        elif _ends_list(paragraphs[index : index + 6], alike):
            break
        elif alike and cues.caption_rest(paragraph.text) is None:
            is_cell = paragraph.kind is Kind.FLOAT and not _YEAR.search(paragraph.text)
            if not is_cell and len(paragraph.text) > 3:
                listed.append(paragraph)
    return listed, passed


def _stands_above(paragraph: Paragraph, other: Paragraph) -> bool:
    return paragraph.page is other.page and paragraph.box.bottom < other.box.top


def _ends_list(upcoming: list[Paragraph], alike: bool) -> bool:
    heading, *after = upcoming
    if heading.kind is not Kind.HEADING or _YEAR.search(heading.text):
        return False
    if is_known_heading(heading.text):
        return True
    if heading.run_in or _are_references(after):
        return False
    over_prose = any(_VERB.search(paragraph.text) for paragraph in after[:2])
    is_bold_title = (
        heading.font.bold and over_prose and heading.box.height > 0.8 * heading.block.height
    )
    return bool(cues.APPENDIX.match(heading.text)) or is_bold_title or not alike


def _are_references(paragraphs: list[Paragraph]) -> bool:
    """Many years, and hardly a verb."""
    text = " ".join(paragraph.text for paragraph in paragraphs)
    words = cues.word_count(text)
    return len(_YEAR.findall(text)) > words / 120 and len(_VERB.findall(text)) < 1 + words / 70


def _entries(listed: list[Paragraph]) -> list[Entry]:
    lines: list[tuple[Line, Paragraph]] = []
    for paragraph in listed:
        first, *rest = paragraph.lines
        # Authors in bold were taken for a run-in heading, and cut from their line.
        if lines and lines[-1][1].run_in and abs(lines[-1][0].baseline - first.baseline) < 2:
            lines[-1] = Line(lines[-1][0].runs + first.runs), lines[-1][1]
        else:
            lines.append((first, paragraph))
        lines += ((line, paragraph) for line in rest)
    opens = _opens_by_number([line for line, _ in lines]) or _opens_by_shape(lines)
    entries: list[Entry] = []
    for (line, _), is_first in zip(lines, opens, strict=True):
        if is_first or not entries:
            entries.append([])
        entries[-1].append(line)
    dated = [
        place
        for place, entry in enumerate(entries)
        if any(_YEAR.search(line.text) for line in entry)
    ]
    # A long undated tail is whatever was printed after the list.
    end = dated[-1] + 1 if dated and len(entries) - dated[-1] > 6 else None
    return [entry[:15] for entry in entries[:end]]


def _opens_by_number(lines: list[Line]) -> list[bool]:
    opens = []
    last = 0
    for line in lines:
        number = _number(line.text) or 0
        opens.append(last < number <= last + 3)
        last = number if opens[-1] else last
    return opens if any(opens[:3]) and sum(opens) > len(lines) / 12 else []


def _opens_by_shape(lines: list[tuple[Line, Paragraph]]) -> list[bool]:
    """By the hanging indent, if the list has one, and else by its paragraphs."""
    edges = Counter((paragraph.page.number, round(line.box.left)) for line, paragraph in lines)

    def is_indented(line: Line, page: int) -> bool:
        steps = range(max(3, round(0.45 * line.size)), round(4 * line.size))
        return any(edges[page, round(line.box.left) - step] for step in steps)

    hangs = {line: is_indented(line, paragraph.page.number) for line, paragraph in lines}
    wrapped = [hangs[line] for line in hangs if not line.text[0].isupper()]
    if sum(wrapped) > len(wrapped) / 2:
        return [not hangs[line] and not line.text[0].isdigit() for line in hangs]
    return [line is paragraph.lines[0] and not line.text[0].islower() for line, paragraph in lines]
