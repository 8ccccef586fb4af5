"""Mark what interrupts the text of a page: captions, tables, figures and displayed formulae."""

import re
from itertools import pairwise

from papers.reading.pdf import cues
from papers.reading.pdf.layout import Box, Kind, Page, Paragraph, enclosing
from papers.reading.pdf.typography import Typography

_OPERATOR = re.compile(r"[=<>≤≥≈∑∏∫∈→×±+¼∝≡←|]")
_EQUATION_NUMBER = re.compile(r"[(ð][A-Z]?\.?\d+(\.\d+)?[a-z]?[)Þ]$")
_CONTENTS_ENTRY = re.compile(r"(\. ?){5,}\s*[\divx]+\b")
_MAX_GRAPHICS = 400


def mark_floats(page: Page, paragraphs: list[Paragraph], typography: Typography) -> None:
    captions = _mark_captions(paragraphs, typography)
    tables = _ruled_tables(page, paragraphs, typography)
    drawings = sorted(page.drawings, key=lambda box: -box.width * box.height)[:_MAX_GRAPHICS]
    for paragraph in paragraphs:
        if paragraph.kind is not Kind.TEXT:
            continue
        holders = [box for box in drawings if box.holds(paragraph.box)]
        paragraph.panel = holders[0] if holders else None
        if any(table.holds(paragraph.box, 6) for table in tables) or _is_grid(paragraph):
            paragraph.kind = Kind.FLOAT
        elif _is_formula(paragraph):
            paragraph.kind = Kind.FORMULA
        elif paragraph.panel and not _is_passage(paragraph, typography):
            beside = any(_adjoins(paragraph.panel, caption.box) for caption in captions)
            paragraph.kind = Kind.FLOAT if beside else Kind.TEXT


def _adjoins(one: Box, other: Box) -> bool:
    return one.overlap(other) > 0 and max(one.top - other.bottom, other.top - one.bottom) < 30


def _mark_captions(paragraphs: list[Paragraph], typography: Typography) -> list[Paragraph]:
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
    if cues.caption_rest(caption.text) in ("", ".", ":"):
        return close
    if typography.is_body(paragraph):
        return caption.block == paragraph.block and not cues.ends_sentence(caption.text)
    return close and paragraph.size < caption.size + 0.3 and paragraph.size < typography.size


def _is_passage(paragraph: Paragraph, typography: Typography) -> bool:
    """Several lines of prose as wide as the running text: no table cell or figure label."""
    return (
        len(paragraph.lines) > 1
        and paragraph.box.width > 0.8 * typography.measure
        and cues.reads_as_prose(paragraph.text)
        and not _is_grid(paragraph)
    )


def _is_grid(paragraph: Paragraph) -> bool:
    lines = paragraph.lines
    gapped = sum(line.gaps > 0 for line in lines) > 0.6 * len(lines)
    wordy = cues.function_words(paragraph.text) > len(lines)
    return (gapped and not wordy and len(lines) > 1) or bool(_CONTENTS_ENTRY.search(paragraph.text))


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


def _ruled_tables(page: Page, paragraphs: list[Paragraph], typography: Typography) -> list[Box]:
    """The spaces between rules of one length, where they hold cells and no running text."""
    by_span: dict[tuple[int, int], list[Box]] = {}
    for rule in _whole_rules(page.rules[: 10 * _MAX_GRAPHICS]):
        if rule.width > 80:
            by_span.setdefault((round(rule.left / 6), round(rule.right / 6)), []).append(rule)
    spaces = [enclosing(pair) for rules in by_span.values() for pair in pairwise(rules)]
    tables = []
    for space in spaces[:_MAX_GRAPHICS]:
        inside = [paragraph for paragraph in paragraphs if space.holds(paragraph.box, 6)]
        if _has_cells(inside) and not any(_is_long_prose(p, typography) for p in inside):
            tables.append(space)
    return tables


def _is_long_prose(paragraph: Paragraph, typography: Typography) -> bool:
    if typography.is_body(paragraph) and _is_passage(paragraph, typography):
        return True
    # Such as an abstract, ruled off with the keywords beside it.
    return paragraph.box.width > 200 and cues.function_words(paragraph.text) > 15


def _has_cells(paragraphs: list[Paragraph]) -> bool:
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    lines.sort(key=lambda line: line.baseline)
    side_by_side = sum(b.baseline - a.baseline < 0.7 * a.size for a, b in pairwise(lines))
    return side_by_side + sum(line.gaps for line in lines) > 0.2 * len(lines)


def _whole_rules(rules: list[Box]) -> list[Box]:
    """Word processors draw a rule cell by cell."""
    whole: list[Box] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.top), rule.left)):
        if whole and abs(whole[-1].top - rule.top) < 1 and whole[-1].overlap(rule) > -3:
            whole[-1] = enclosing((whole[-1], rule))
        else:
            whole.append(rule)
    return whole
