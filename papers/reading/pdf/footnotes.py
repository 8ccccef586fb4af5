"""Mark the notes at the foot of a page's columns."""

from papers.reading.headings import is_known_heading
from papers.reading.pdf.layout import MAX_GRAPHICS, Box, Kind, Paragraph
from papers.reading.pdf.typography import Typography


def mark_footnotes(paragraphs: list[Paragraph], typography: Typography) -> None:
    for note in paragraphs:
        if note.kind is not Kind.TEXT or not _opens_notes(note, paragraphs, typography):
            continue
        below = [
            p for p in paragraphs if p.box.top >= note.box.top and p.box.overlap(note.block) > 0
        ]
        larger = [p for p in below if p.size > 1.05 * note.size]
        text_goes_on = any(p.kind is Kind.TEXT and typography.is_passage(p) for p in larger)
        if not text_goes_on and not any(is_known_heading(p.text) for p in below):
            for paragraph in set(below).difference(larger):
                paragraph.kind = Kind.FLOAT


def _opens_notes(note: Paragraph, paragraphs: list[Paragraph], typography: Typography) -> bool:
    """Low on the page, with two of these: a raised mark, a short rule above, smaller type."""
    if not 0.4 * note.page.height < note.box.top < note.block.top + 2:
        return False
    line = note.lines[0]
    ruled = any(
        25 < rule.width < 200
        and 0 < note.box.top - rule.top < 1.5 * note.size
        and -3 < note.box.left - rule.left < 2.5 * note.size
        and not _underlines(rule, paragraphs)
        for rule in note.page.rules[:MAX_GRAPHICS]
    )
    smaller = note.size < typography.size and not typography.has_size(note.size)
    return line.is_raised(line.runs[0]) + ruled + smaller >= 2


def _underlines(rule: Box, paragraphs: list[Paragraph]) -> bool:
    return any(-2 < rule.top - p.box.bottom < 2.5 and p.box.overlap(rule) > 0 for p in paragraphs)
