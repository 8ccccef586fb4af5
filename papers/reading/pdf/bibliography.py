"""Take the reference list out of a paper's paragraphs, and part it into entries."""

import re
from collections import Counter

from papers.reading.headings import Role, heading_role, is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Line, Paragraph
from papers.reading.pdf.typography import Typography
from papers.reading.references import YEAR

_NUMBER = re.compile(r"[\[(]?(\d{1,3})(?:[\]).]\s*|\s+)(?=\D)")
_YEAR = re.compile(rf"\b{YEAR}")
_APPENDIX = re.compile(r"(?i:appendi|annex|chapter|supplement)|[A-H](\.\d)?\.? [A-Z]")

Entry = list[Line]


def take_references(
    paragraphs: list[Paragraph], typography: Typography
) -> tuple[list[Paragraph], list[Entry]]:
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
        listed, passed = _listed_from(paragraphs, start, typography)
        if listed and not taken.intersection(listed):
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
    paragraphs: list[Paragraph], start: int, typography: Typography
) -> tuple[list[Paragraph], list[Paragraph]]:
    """The list's paragraphs, and those that were passed over as standing above it."""
    listed: list[Paragraph] = []
    passed = []
    for index in range(start, len(paragraphs)):
        paragraph = paragraphs[index]
        if not listed and paragraph.kind is Kind.FLOAT:
            continue
        alike = not listed or paragraph.has_size(listed[0].size)
        if (
            not alike
            and paragraph.page is listed[0].page
            and paragraph.box.bottom < listed[0].box.top
        ):
            passed.append(paragraph)
        elif _ends_list(paragraph, alike, typography):
            break
        elif alike and cues.caption_rest(paragraph.text) is None:
            is_cell = paragraph.kind is Kind.FLOAT and not _YEAR.search(paragraph.text)
            if not is_cell and len(paragraph.text) > 3:
                listed.append(paragraph)
    return listed, passed


def _ends_list(paragraph: Paragraph, alike: bool, typography: Typography) -> bool:
    if paragraph.kind is not Kind.HEADING or _YEAR.search(paragraph.text):
        return False
    if is_known_heading(paragraph.text):
        return True
    if paragraph.run_in or (_number(paragraph.text) and alike):
        return False
    appendix = _APPENDIX.match(paragraph.text) and (paragraph.font.bold or not alike)
    return bool(appendix) or (
        paragraph.size > 0.95 * typography.size and (paragraph.font.bold or not alike)
    )


def _entries(listed: list[Paragraph]) -> list[Entry]:
    lines = [(line, paragraph) for paragraph in listed for line in paragraph.lines]
    opens = _opens_by_number([line for line, _ in lines]) or _opens_by_shape(lines)
    entries: list[Entry] = []
    for (line, _), is_first in zip(lines, opens, strict=True):
        if is_first or not entries:
            entries.append([])
        entries[-1].append(line)
    return [entry[:15] for entry in entries]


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

    def has_edge(line: Line, page: int, direction: int) -> bool:
        steps = range(max(3, round(0.45 * line.size)), round(4 * line.size))
        return any(edges[page, round(line.box.left) + direction * step] for step in steps)

    hanging = [has_edge(line, paragraph.page.number, -1) for line, paragraph in lines]
    if not hanging[0] and sum(hanging) > len(lines) / 5:
        return [
            not hangs and not line.text[0].isdigit()
            for hangs, (line, _) in zip(hanging, lines, strict=True)
        ]
    return [line is paragraph.lines[0] and not line.text[0].islower() for line, paragraph in lines]
