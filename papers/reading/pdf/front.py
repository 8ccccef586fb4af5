"""Take the abstract, the keywords and the authors' highlights out of a paper's paragraphs."""

from dataclasses import dataclass
from itertools import takewhile

from papers.reading.headings import Role, heading_role, is_known_heading
from papers.reading.pdf.abstract import find_abstract, is_keyword_list
from papers.reading.pdf.highlights import take_highlights
from papers.reading.pdf.layout import Kind, Paragraph, beneath
from papers.reading.pdf.typography import Typography

_FRONT_PAGES = 3
_THESIS_FRONT_PAGES = 12


@dataclass(frozen=True, slots=True)
class Front:
    abstract: list[Paragraph]
    keywords: list[Paragraph]
    highlights: list[Paragraph]
    rest: list[Paragraph]
    """All from where the body may begin."""


def read_front(paragraphs: list[Paragraph], title: list[Paragraph], body: Typography) -> Front:
    start = title[0].page.number if title else paragraphs[0].page.number
    is_thesis = paragraphs[-1].page.number - start > 40
    last_page = start + (_THESIS_FRONT_PAGES if is_thesis else _FRONT_PAGES)
    rest, highlights = take_highlights([p for p in paragraphs if p not in title], body)
    opening = list(takewhile(lambda p: p.page.number <= last_page, rest))
    abstract = find_abstract(opening, title, body)
    label, keywords = _find_keywords(opening, abstract)
    taken = {*abstract, label, *keywords}
    if abstract:
        # What stands above the abstract is not yet the body, unless there is a lot of it.
        first = abstract[0]
        before = opening[: opening.index(first)]
        above = [p for p in before if p.page is not first.page or p.box.top < first.box.top]
        taken.update(above if is_thesis or body.amount_of_prose(above) < 250 else ())
    return Front(
        abstract=[p for p in abstract if p.kind is Kind.TEXT],
        keywords=keywords,
        highlights=highlights,
        rest=[p for p in rest if p not in taken and p.page.number >= start],
    )


def _find_keywords(
    opening: list[Paragraph], abstract: list[Paragraph]
) -> tuple[Paragraph | None, list[Paragraph]]:
    labels = (p for p in opening if len(p.text) < 40 and heading_role(p.text) is Role.KEYWORDS)
    label = next(labels, None)
    if label is None:
        following = opening[opening.index(abstract[-1]) + 1 :][:1] if abstract else []
        return None, list(filter(is_keyword_list, following))
    listed: list[Paragraph] = []
    for paragraph in beneath(label, opening)[:15]:
        if paragraph in abstract or len(paragraph.text) > 400 or is_known_heading(paragraph.text):
            break
        if listed and not _is_next_line(listed[-1], paragraph):
            break
        listed.append(paragraph)
    return label, listed


def _is_next_line(last: Paragraph, paragraph: Paragraph) -> bool:
    gap = paragraph.box.top - last.box.bottom
    close = 0 <= gap < 0.8 * paragraph.size or (
        paragraph.block == last.block and last.text[-1] in ",;"
    )
    return close and paragraph.looks_like(last) and not last.text.endswith(".")
