"""From pages of positioned text to a Document."""

import re
from collections.abc import Iterator
from itertools import groupby

from papers.reading.builder import DocumentBuilder
from papers.reading.headings import Role
from papers.reading.pdf import cues, furniture
from papers.reading.pdf.abstract import PART_LABEL
from papers.reading.pdf.asides import without_asides
from papers.reading.pdf.bibliography import Entry, take_references
from papers.reading.pdf.floats import mark_floats
from papers.reading.pdf.flow import Passage, continues, follow_text, from_introduction
from papers.reading.pdf.front import Front, read_front
from papers.reading.pdf.headings import find_headings, heading_levels
from papers.reading.pdf.layout import Kind, Page, Paragraph
from papers.reading.pdf.lines import join_fragments
from papers.reading.pdf.markup import cites_by_superscript, mark_up
from papers.reading.pdf.paragraphs import page_paragraphs
from papers.reading.pdf.title import (
    find_authors,
    find_own_doi,
    find_own_year,
    find_title,
    past_cover,
)
from papers.reading.pdf.typography import Typography, measure_typography
from papers.reading.pdf.wording import Speller
from papers.reading.runs import Formula, Run

_COPYRIGHT = re.compile(
    r"(?:(?:Crown )?Copyright )?(?:[©ªÓ#&]|\([cC]\)|^|(?<=\.) ) ?(?:19|20)\d\d,? (?=[A-Z])"
    r"(?=.{0,100}(?:Authors?|rights reserved|Published by|Ltd|Inc\b|Society)).*"
)
_INLINE_LABEL = re.compile(rf"(?:^ ?|(?<=\. ))(?=[A-Z]){PART_LABEL.pattern} ?: ?")


def assemble(pages: list[Page], stated_title: str, builder: DocumentBuilder) -> None:
    furniture.remove_line_numbers(pages)
    for page in pages:
        page.lines = join_fragments(page)
    running_heads = furniture.remove_running_heads(pages)
    if not any(page.lines for page in pages):
        return
    typography = measure_typography(pages)
    speller = Speller(line for page in pages for line in page.lines)
    paragraphs = find_headings(list(_paragraphs(pages, typography)), typography)

    title = find_title(paragraphs, typography, stated_title, running_heads)
    title_page = (title or paragraphs)[0].page
    builder.doi = find_own_doi(title_page, running_heads)
    builder.year = find_own_year(title_page, running_heads)
    if title:
        builder.title = speller.without_marks(line for part in title for line in part.lines)
        builder.authors = find_authors(title[-1], paragraphs, speller)

    front = read_front(paragraphs, past_cover(title, paragraphs, typography), typography)
    _add_front(front, typography, speller, builder)
    body, entries = take_references(front.rest)
    for entry in entries:
        builder.add_reference(speller.text(entry))

    body = without_asides(body, typography)
    passages = follow_text(body, typography)
    kept = typography.amount_of_prose(part for passage in passages for part in passage.parts)
    if kept < 0.6 * typography.amount_of_prose(body):
        builder.warn("Much of the text was taken for tables, captions or notes, and left out.")
    _add_body(
        from_introduction(passages) if front.abstract else passages, entries, speller, builder
    )


def _paragraphs(pages: list[Page], typography: Typography) -> Iterator[Paragraph]:
    for page in pages:
        paragraphs = page_paragraphs(page, typography)
        mark_floats(page, paragraphs, typography)
        yield from paragraphs


def _add_front(
    front: Front, typography: Typography, speller: Speller, builder: DocumentBuilder
) -> None:
    for parts in _rejoined(front.abstract, typography):
        for runs in _between_labels(_runs(parts, speller)):
            builder.add_abstract(runs)
    for parts in _rejoined(front.highlights, typography):
        builder.add_highlight(_unbulleted(speller.text(line for p in parts for line in p.lines)))
    lines = [line for paragraph in front.keywords for line in paragraph.lines]
    text = re.sub(" [.–—-] ", "; ", speller.text(lines).removeprefix("Descriptors:"))
    is_one_a_line = len(lines) > 1 and not re.search("[,;·•|]", text)
    builder.add_keywords([speller.text([line]) for line in lines] if is_one_a_line else text)


def _between_labels(runs: list[Run]) -> list[list[Run]]:
    """The parts of a structured abstract, without "Methods:" and its like."""
    parts: list[list[Run]] = [[]]
    for run in runs:
        first, *rest = (
            _INLINE_LABEL.split(_COPYRIGHT.sub("", run)) if isinstance(run, str) else [run]
        )
        parts[-1].append(first)
        parts += ([text] for text in rest)
    return parts


def _rejoined(paragraphs: list[Paragraph], typography: Typography) -> list[list[Paragraph]]:
    groups: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if not groups or not continues(groups[-1][-1], paragraph, typography):
            groups.append([])
        groups[-1].append(paragraph)
    return groups


def _add_body(
    passages: list[Passage], references: list[Entry], speller: Speller, builder: DocumentBuilder
) -> None:
    levels = heading_levels([heading for passage in passages for heading in passage.headings])
    lines = (line for passage in passages for part in passage.parts for line in part.lines)
    drop_note_calls = not cites_by_superscript(lines, references)
    for passage in passages:
        for heading in passage.headings:
            name = speller.without_marks(heading.lines).rstrip(".:—– ")
            builder.add_heading(name, levels[heading], role=Role.BODY)
        builder.add_paragraph(_runs(passage.parts, speller, drop_note_calls))


def _runs(parts: list[Paragraph], speller: Speller, drop_note_calls: bool = False) -> list[Run]:
    runs: list[Run] = []
    for is_formula, group in groupby(parts, key=lambda part: part.kind is Kind.FORMULA):
        if is_formula:
            runs += [" ", Formula("[formula]"), " "]
            continue
        pieces = speller.pieces(line for part in group for line in part.lines)
        runs += mark_up(pieces, drop_note_calls=drop_note_calls)
    if runs and isinstance(runs[0], str):
        runs[0] = _unbulleted(runs[0])
    return runs


def _unbulleted(text: str) -> str:
    item = cues.LIST_ITEM.match(text.lstrip())
    return text.lstrip()[item.end() :] if item and item["bullet"] else text
