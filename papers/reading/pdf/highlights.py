"""Find the box or list of the authors' highlights, wherever it stands."""

import re
from itertools import takewhile

from papers.reading.headings import Role, heading_role, is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.flow import continues
from papers.reading.pdf.layout import Kind, Paragraph, beneath
from papers.reading.pdf.typography import Typography


def take_highlights(
    paragraphs: list[Paragraph], body: Typography
) -> tuple[list[Paragraph], list[Paragraph]]:
    """The other paragraphs, and the items of the first box. A repeat of it is taken out too."""
    highlights: list[Paragraph] = []
    taken: set[Paragraph] = set()
    for label in filter(_is_label, paragraphs):
        box = _highlights_box(label, beneath(label, paragraphs), body)
        items = [p for p in box if p.kind is not Kind.HEADING]
        if sum(cues.word_count(item.text) for item in items) > 5:
            # Unless bullets follow, a label in a table is the head of a column.
            in_table = label.kind is Kind.FLOAT and not cues.LIST_ITEM.match(items[0].text)
            highlights = highlights or ([] if in_table else items)
            taken.update([label, *box])
    return [paragraph for paragraph in paragraphs if paragraph not in taken], highlights


def _is_label(paragraph: Paragraph) -> bool:
    text = paragraph.text
    ends_a_sentence = text[0].islower() and text.endswith(".")
    return len(text) < 40 and not ends_a_sentence and heading_role(text) is Role.HIGHLIGHTS


def _highlights_box(label: Paragraph, after: list[Paragraph], body: Typography) -> list[Paragraph]:
    panel = after[0].panel if after and label.panel else None
    if panel and panel.height < 0.75 * label.page.height:
        inside = [p for p in after if p.page is label.page and p.panel == panel]
        return list(takewhile(lambda p: not is_known_heading(p.text), inside))
    box: list[Paragraph] = []
    for paragraph in _from_first_bullet(label, after)[:20]:
        is_item = bool(cues.LIST_ITEM.match(paragraph.text))
        if not is_item and (paragraph.kind is Kind.HEADING or is_known_heading(paragraph.text)):
            break
        if box:
            wraps = not cues.ends_sentence(box[-1].text) and continues(box[-1], paragraph, body)
            gap = paragraph.box.top - box[-1].box.bottom
            near = paragraph.page is box[-1].page and 0 < gap < 1.5 * body.leading(paragraph.size)
            if cues.LIST_ITEM.match(box[0].text):
                belongs = is_item or wraps
            else:
                belongs = near and len(paragraph.text) < 350
            if paragraph.kind is Kind.FLOAT and not belongs:
                continue
            if not (belongs and paragraph.has_size(box[0].size)):
                break
        box.append(paragraph)
    return box


def _from_first_bullet(label: Paragraph, after: list[Paragraph]) -> list[Paragraph]:
    """A page of highlights may repeat the title and authors above them."""
    for index, paragraph in enumerate(after[:4]):
        if paragraph.page is not label.page or is_known_heading(paragraph.text):
            break
        if re.match(cues.BULLET, paragraph.text):
            return after[index:]
    return after
