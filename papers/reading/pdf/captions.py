"""Mark the captions of a page, and the figures and unruled tables that they belong to."""

import re

from papers.reading.headings import is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Paragraph
from papers.reading.pdf.typography import Typography

_PANEL_LETTER = re.compile(r"\(?[A-Za-z]\) ")


def mark_captions(paragraphs: list[Paragraph], typography: Typography) -> list[Paragraph]:
    captions: list[Paragraph] = []
    previous = None
    for paragraph in paragraphs:
        if _opens_caption(paragraph, previous, typography) or (
            captions and captions[-1] is previous and _extends(previous, paragraph, typography)
        ):
            paragraph.kind = Kind.FLOAT
            captions.append(paragraph)
        previous = paragraph
    return captions


def _opens_caption(paragraph: Paragraph, previous: Paragraph | None, body: Typography) -> bool:
    if cues.caption_rest(paragraph.text) is None:
        return False
    # "... as is shown in / Table 2. The" is the text going on.
    plain = body.is_body(paragraph) and paragraph.lines[0].runs[0].font == body.font
    return not (
        plain
        and previous
        and previous.block == paragraph.block
        and not cues.ends_sentence(previous.text)
        and cues.reads_as_prose(previous.text)
    )


def _extends(caption: Paragraph, paragraph: Paragraph, typography: Typography) -> bool:
    gap = paragraph.box.top - caption.box.bottom
    close = -2 < gap < typography.leading(caption.size) and paragraph.box.overlap(caption.box) > 0
    if cues.caption_rest(caption.text) in ("", ".", ":") or _PANEL_LETTER.match(paragraph.text):
        return close
    if typography.is_body(paragraph):
        full = caption.lines[-1].box.right > caption.block.right - 6 * caption.size
        runs_on = full and paragraph.lines[0].box.left < caption.block.left + 2
        return caption.block == paragraph.block and (
            runs_on or not cues.ends_sentence(caption.text)
        )
    return close and paragraph.size < caption.size + 0.3 and paragraph.size < typography.size


def mark_captioned(
    caption: Paragraph, paragraphs: list[Paragraph], typography: Typography, upwards: bool
) -> None:
    """From a caption outwards, all is table or figure until text starts at a margin again."""
    passages = {p.block for p in paragraphs if p.kind is Kind.TEXT and typography.is_passage(p)}
    margins = [block.left for block in passages] or [caption.box.left]
    span, edge = caption.box, caption.box.top if upwards else caption.box.bottom
    side = [p for p in paragraphs if (p.box.top < caption.box.top) == upwards and p is not caption]
    for paragraph in sorted(side, key=lambda p: -p.box.bottom if upwards else p.box.top):
        box = paragraph.box
        if box.overlap(span) <= 0:
            continue
        gap = edge - box.bottom if upwards else box.top - edge
        at_margin = any(-2 < box.left - margin < 2.2 * paragraph.size for margin in margins)
        if paragraph.kind is not Kind.FLOAT and (
            paragraph.block in passages
            or (cues.function_words(paragraph.text) > 12 and box.width > 150)
            or gap > 5 * typography.size
            or is_known_heading(paragraph.text)
            or cues.NUMBERING.match(paragraph.text)
            or ((at_margin or paragraph.text.isupper()) and not _has_cell_beside(paragraph, side))
        ):
            return
        paragraph.kind = Kind.FLOAT
        edge = min(edge, box.top) if upwards else max(edge, box.bottom)


def _has_cell_beside(paragraph: Paragraph, others: list[Paragraph]) -> bool:
    box = paragraph.box
    return any(line.gaps for line in paragraph.lines) or any(
        abs(other.box.top - box.top) < 2 and 0 < other.box.left - box.right < 8 * paragraph.size
        for other in others
        if other.block.width < 150
    )
