"""Follow the running text through a paper, past all that interrupts it."""

import re
from dataclasses import dataclass, field, replace

from papers.reading.headings import is_known_heading, split_number
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Paragraph
from papers.reading.pdf.typography import Typography


@dataclass(slots=True)
class Passage:
    """One paragraph as its author wrote it, and the headings that stand over it."""

    parts: list[Paragraph]
    headings: list[Paragraph] = field(default_factory=list)


def follow_text(paragraphs: list[Paragraph], typography: Typography) -> list[Passage]:
    flow = _Flow(typography, paragraphs[0].page.number if paragraphs else 0)
    for index, paragraph in enumerate(paragraphs):
        if paragraph.kind is Kind.HEADING:
            flow.add_heading(paragraph)
        elif paragraph.kind is Kind.FORMULA:
            flow.add_formula(paragraph)
        elif paragraph.kind is Kind.TEXT:
            flow.add_text(paragraph, paragraphs[index + 1 : index + 6])
    return flow.passages


def from_introduction(passages: list[Passage]) -> list[Passage]:
    """Between an abstract and the introduction stand only translations, notes and dedications."""
    for index, passage in enumerate(passages[: 5 + len(passages) // 8]):
        for place, heading in enumerate(passage.headings):
            number, name = split_number(heading.text)
            if name.strip(" .:").lower() == "introduction" and number.strip(".") in ("", "1", "I"):
                return [Passage(passage.parts, passage.headings[place:]), *passages[index + 1 :]]
            if number or is_known_heading(name):
                return passages
    return passages


def continues(last: Paragraph, paragraph: Paragraph, typography: Typography) -> bool:
    """Whether the two are one paragraph, parted by a column's end, a float or uneven spacing."""
    text, line = paragraph.text, last.lines[-1]
    measure = last.block.width if len(last.lines) > 1 else max(typography.measure, last.block.width)
    spare = last.block.left + measure - line.box.right
    full = spare < 0.2 * measure
    if re.match(cues.BULLET, text) or (cues.LIST_ITEM.match(text) and not full):
        return False
    if cues.ends_sentence(last.text):
        moved = paragraph.page is not last.page or paragraph.box.top < last.box.top
        flush = len(paragraph.lines) > 1 and paragraph.lines[0].box.left < paragraph.box.left + 2
        return moved and flush and spare < 2
    return full or not text[0].isupper() or cues.breaks_off(last.text)


class _Flow:
    def __init__(self, typography: Typography, first_page: int) -> None:
        self.passages: list[Passage] = []
        self._type = typography
        self._first_page = first_page
        self._last: Paragraph | None = None
        self._headings: list[Paragraph] = []
        """Seen since the last text. They count only once text follows them."""
        self._section_text: Paragraph | None = None
        """The opening of a section that is set in other type than the body."""
        self._formula: Paragraph | None = None

    def add_heading(self, heading: Paragraph) -> None:
        self._headings.append(heading)

    def add_formula(self, formula: Paragraph) -> None:
        if self._last and not self._headings:
            self._formula = formula

    def add_text(self, paragraph: Paragraph, upcoming: list[Paragraph]) -> None:
        if self._is_running_text(paragraph, upcoming):
            self._accept(paragraph)
        elif self._last and cues.announces(self._last.text) and not self._headings:
            if self._last.page is paragraph.page and self._type.has_size(paragraph.size):
                self.add_formula(replace(paragraph, kind=Kind.FORMULA))
        elif self._headings and cues.word_count(paragraph.text) > 3:
            # It was the heading of a sidebar, or an author's name over an address.
            self._headings = [h for h in self._headings if _is_surely_heading(h)]

    def _is_unfinished(self) -> bool:
        return self._last is not None and not cues.ends_sentence(self._last.text)

    def _is_running_text(self, paragraph: Paragraph, upcoming: list[Paragraph]) -> bool:
        text, body, last = paragraph.text, self._type, self._last
        is_body = body.is_body(paragraph)
        is_note = len(text) < 300 and paragraph.page.number <= self._first_page + 1
        if (is_note or not is_body) and cues.IMPRINT.search(text):
            return False
        enters_panel = paragraph.panel and not (last and last.panel == paragraph.panel)
        if enters_panel and not (is_body and (_is_prose(paragraph) or cues.ends_sentence(text))):
            return False
        if last and last.block == paragraph.block and last.page is paragraph.page:
            return cues.letter_share(text) > 0.4 or (self._is_unfinished() and is_body)
        expected = self._section_text
        if body.has_size(paragraph.size) or (expected and paragraph.has_size(expected.size)):
            return self._fits_column(paragraph)
        if not _is_prose(paragraph) or paragraph.box.width < 0.6 * body.measure:
            return False
        if self._is_rescaled_body(paragraph):
            return True
        if self._headings:
            return self._opens_section(paragraph)
        return self._is_quotation(paragraph, upcoming)

    def _fits_column(self, paragraph: Paragraph) -> bool:
        text, body, last = paragraph.text, self._type, self._last
        goes_on = self._is_unfinished() and not text[0].isupper()
        usual = [body.font, *(p.font for p in (last, self._section_text) if p)]
        familiar = paragraph.font in usual or paragraph.font.italic or body.scanned
        if not (familiar or goes_on or self._headings):
            return _is_prose(paragraph) and abs(paragraph.box.width / body.measure - 1) < 0.05
        in_step = body.has_size(paragraph.size) or (last and last.has_size(paragraph.size))
        if not (in_step or goes_on or self._headings):
            return False
        if _is_prose(paragraph):
            wide = paragraph.block.width > 0.55 * body.measure
            return wide or goes_on or cues.function_words(text) > max(5, len(paragraph.lines))
        if last is None and not self._headings:
            return False
        if cues.ends_sentence(text) and self._is_unfinished():
            return cues.word_count(text) > 0 or paragraph.block.width > 0.9 * body.measure
        if cues.LIST_ITEM.match(text) or cues.ends_sentence(text) or self._formula:
            return cues.reads_as_prose(text) or (goes_on and cues.function_words(text) > 0)
        wide = paragraph.box.width > 0.8 * body.measure
        return cues.reads_as_prose(text) and (wide or cues.function_words(text) > 1)

    def _is_rescaled_body(self, paragraph: Paragraph) -> bool:
        """Authors and typesetters change the size a little, to make the text fit."""
        body = self._type
        return (
            paragraph.font == body.font
            and 0.93 < paragraph.size / body.size < 1.15
            and abs(paragraph.block.width / body.measure - 1) < 0.08
            and len(paragraph.lines) > 2
        )

    def _opens_section(self, paragraph: Paragraph) -> bool:
        """Methods and appendices are often set in smaller type, under a heading of their own."""
        heading = self._headings[-1]
        if paragraph.size < 0.68 * self._type.size or paragraph.size > 1.3 * self._type.size:
            return False
        if any(map(_is_surely_heading, self._headings)):
            gap = paragraph.box.top - heading.box.bottom
            return paragraph.page is heading.page and gap < 3 * paragraph.size
        return False

    def _is_quotation(self, paragraph: Paragraph, upcoming: list[Paragraph]) -> bool:
        """Smaller type in mid-column, with the body close above and below, is no footnote."""
        last, reach = self._last, 1.6 * self._type.leading(self._type.size)
        if not last or last.page is not paragraph.page or paragraph.size > self._type.size:
            return False
        if not 0 < paragraph.box.top - last.box.bottom < reach:
            return False
        below = next((p for p in upcoming if not p.has_size(paragraph.size)), None)
        return (
            below is not None
            and below.page is paragraph.page
            and below.box.top > paragraph.box.top
            and below.box.overlap(paragraph.box) > 0
            and (
                below.kind is Kind.HEADING
                or (below.kind is Kind.TEXT and self._type.is_body(below))
            )
        )

    def _accept(self, paragraph: Paragraph) -> None:
        last, headings = self._last, self._headings
        if self._is_unfinished() and paragraph.text[0].islower():
            headings = [heading for heading in headings if _is_surely_heading(heading)]
        if headings:
            self._section_text = None if self._type.is_body(paragraph) else paragraph
        if last and not headings and self._joins(last, paragraph):
            self.passages[-1].parts += filter(None, (self._formula, paragraph))
        else:
            if self._formula and self._formula_is_in_sentence():
                self.passages[-1].parts.append(self._formula)
            self.passages.append(Passage([paragraph], headings))
        self._last, self._headings, self._formula = paragraph, [], None

    def _joins(self, last: Paragraph, paragraph: Paragraph) -> bool:
        if self._formula_is_in_sentence():
            return paragraph.text[0].islower()
        return continues(last, paragraph, self._type)

    def _formula_is_in_sentence(self) -> bool:
        if not (self._formula and self._last):
            return False
        return self._is_unfinished() or cues.announces(self._last.text)


def _is_prose(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) > 1 and cues.reads_as_prose(paragraph.text)


def _is_surely_heading(heading: Paragraph) -> bool:
    return not heading.panel and (
        is_known_heading(heading.text) or bool(cues.NUMBERING.match(heading.text))
    )
