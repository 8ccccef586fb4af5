"""Leave out the headed parts that are not the body: thanks, declarations, notes, appendices."""

import re
from collections.abc import Iterator

from papers.document import SectionKind
from papers.reading.headings import Role, heading_role, is_known_heading, section_kind
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Paragraph
from papers.reading.pdf.typography import Typography

_APPENDIX = re.compile(r"(?i)(appendix|appendices|annex)\b")


def without_asides(paragraphs: list[Paragraph], typography: Typography) -> list[Paragraph]:
    return list(_Sieve(typography, paragraphs).body())


class _Sieve:
    def __init__(self, typography: Typography, paragraphs: list[Paragraph]) -> None:
        self._type = typography
        self._paragraphs = paragraphs
        self._aside: list[Paragraph] = []
        """The heading, and the text so far, of the part that is being left out."""
        self._in_back_matter = False
        self._in_sentence = False

    def body(self) -> Iterator[Paragraph]:
        for paragraph in self._paragraphs:
            if paragraph.kind is Kind.HEADING and self._opens_aside(paragraph):
                self._aside = [paragraph]
            elif self._aside and not self._ends_aside(paragraph):
                if paragraph.kind is Kind.TEXT:
                    self._aside.append(paragraph)
            else:
                self._aside, self._in_back_matter = [], False
                if self._is_body_prose(paragraph):
                    self._in_sentence = not cues.ends_sentence(paragraph.text)
                yield paragraph

    def _opens_aside(self, heading: Paragraph) -> bool:
        role = heading_role(heading.text)
        is_appendix = bool(_APPENDIX.match(heading.text)) and not heading.run_in
        self._in_back_matter |= is_appendix or role is Role.REFERENCES
        return is_appendix or role is not Role.BODY

    def _ends_aside(self, paragraph: Paragraph) -> bool:
        if paragraph.kind is Kind.HEADING:
            return self._is_body_heading(paragraph)
        if self._in_back_matter or not self._is_body_prose(paragraph):
            return False
        if self._in_sentence and paragraph.text[0].islower():
            return True
        # The body may go on after a box or a note, with no heading to say so.
        opener, *text = self._aside
        if opener.run_in:
            is_section = opener.font.bold and not self._is_early(opener)
            return bool(text) and not (is_section and paragraph.block == opener.block)
        if opener.panel and paragraph.panel != opener.panel:
            return True
        return bool(text) and not any(map(self._type.is_body, filter(_is_worded, text)))

    def _is_body_heading(self, heading: Paragraph) -> bool:
        text, opener = heading.text, self._aside[0]
        if self._in_back_matter:
            # Methods may follow the references, and so may the next chapter of a thesis.
            is_methods = section_kind(text) is SectionKind.METHODS and len(text.split()) < 4
            is_body = is_methods or is_known_heading(text) or re.match(r"(?i)chapter|\d", text)
            lettered = cues.APPENDIX.match(text) or _APPENDIX.match(opener.text)
            return bool(is_body) and not lettered and not heading.run_in
        if is_known_heading(text) or cues.NUMBERING.match(text) or self._is_early(opener):
            return True
        as_prominent = heading.size > opener.size - 0.3 and heading.run_in <= opener.run_in
        return as_prominent or self._in_sentence

    def _is_early(self, paragraph: Paragraph) -> bool:
        return paragraph.page.number <= self._paragraphs[0].page.number + 1

    def _is_body_prose(self, paragraph: Paragraph) -> bool:
        return (
            paragraph.kind is Kind.TEXT and self._type.is_body(paragraph) and _is_worded(paragraph)
        )


def _is_worded(paragraph: Paragraph) -> bool:
    return cues.function_words(paragraph.text) > 3
