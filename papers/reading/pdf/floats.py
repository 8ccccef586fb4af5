"""Mark what interrupts the text of a page: captions, tables, figures and displayed formulae."""

import re

from papers.reading.pdf import cues
from papers.reading.pdf.captions import mark_captioned, mark_captions
from papers.reading.pdf.footnotes import mark_footnotes
from papers.reading.pdf.layout import MAX_GRAPHICS, Box, Kind, Page, Paragraph
from papers.reading.pdf.tables import is_grid, ruled_tables
from papers.reading.pdf.typography import Typography

_OPERATOR = re.compile(r"[=<>≤≥≈∑∏∫∈→×±+¼∝≡←|]")
_EQUATION_NUMBER = re.compile(r"[(ð][A-Z]?\.?\d+(\.\d+)?[a-z]?[)Þ]$")


def mark_floats(page: Page, paragraphs: list[Paragraph], typography: Typography) -> None:
    captions = mark_captions(paragraphs, typography)
    tables = ruled_tables(page, paragraphs, captions, typography)
    drawings = sorted(page.drawings, key=lambda box: -box.width * box.height)[:MAX_GRAPHICS]
    for paragraph in paragraphs:
        if paragraph.kind is not Kind.TEXT:
            continue
        holders = [box for box in drawings if box.holds(paragraph.box)]
        paragraph.panel = holders[0] if holders else None
        if (
            any(table.holds(paragraph.box, 6) for table in tables)
            or is_grid(paragraph)
            or _is_code(paragraph, typography)
        ):
            paragraph.kind = Kind.FLOAT
        elif _is_formula(paragraph):
            paragraph.kind = Kind.FORMULA
        elif paragraph.panel and not typography.is_passage(paragraph):
            beside = any(_adjoins(paragraph.panel, caption.box) for caption in captions)
            paragraph.kind = Kind.FLOAT if beside else Kind.TEXT
    for caption in captions[:20]:
        for upwards in (True, False):
            mark_captioned(caption, paragraphs, typography, upwards)
    mark_footnotes(paragraphs, typography)


def _adjoins(one: Box, other: Box) -> bool:
    return one.overlap(other) > 0 and max(one.top - other.bottom, other.top - one.bottom) < 30


def _is_code(paragraph: Paragraph, typography: Typography) -> bool:
    if typography.font.typewriter or typography.scanned:
        return False
    typed = all(font.typewriter for line in paragraph.lines for font in line.fonts)
    return typed and not paragraph.text.startswith(("http", "www"))


def _is_formula(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if cues.function_words(text) > len(paragraph.lines) + 1:
        return False
    runs = [run for line in paragraph.lines for run in line.runs]
    upright = " ".join(run.text for run in runs if not (run.font.math or run.font.italic))
    words = len(re.findall(r"\b[a-z]{3,}\b", upright))
    signs = len(_OPERATOR.findall(text)) + sum(run.font.math for run in runs) / 3
    if _EQUATION_NUMBER.search(text) and paragraph.lines[-1].gaps:
        return True
    return signs >= 1 and words <= signs and not cues.function_words(text[:12] + " ")
