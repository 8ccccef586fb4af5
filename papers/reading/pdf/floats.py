"""Mark what interrupts the text of a page: captions, tables, figures and displayed formulae."""

import re
from itertools import pairwise

from papers.reading.headings import is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Box, Kind, Page, Paragraph, enclosing
from papers.reading.pdf.typography import Typography

_OPERATOR = re.compile(r"[=<>≤≥≈∑∏∫∈→×±+¼∝≡←|]")
_EQUATION_NUMBER = re.compile(r"[(ð][A-Z]?\.?\d+(\.\d+)?[a-z]?[)Þ]$")
_CONTENTS_ENTRY = re.compile(r"(\. ?){5,}\s*[\divx]+\b")
_PANEL_LETTER = re.compile(r"\(?[A-Za-z]\) ")
_LISTING = re.compile("(?i)algorithm|listing")
_MAX_GRAPHICS = 400


def mark_floats(page: Page, paragraphs: list[Paragraph], typography: Typography) -> None:
    captions = _mark_captions(paragraphs, typography)
    tables = _ruled_tables(page, paragraphs, captions, typography)
    drawings = sorted(page.drawings, key=lambda box: -box.width * box.height)[:_MAX_GRAPHICS]
    for paragraph in paragraphs:
        if paragraph.kind is not Kind.TEXT:
            continue
        holders = [box for box in drawings if box.holds(paragraph.box)]
        paragraph.panel = holders[0] if holders else None
        if (
            any(table.holds(paragraph.box, 6) for table in tables)
            or _is_grid(paragraph)
            or _is_code(paragraph, typography)
        ):
            paragraph.kind = Kind.FLOAT
        elif _is_formula(paragraph):
            paragraph.kind = Kind.FORMULA
        elif paragraph.panel and not _is_passage(paragraph, typography):
            beside = any(_adjoins(paragraph.panel, caption.box) for caption in captions)
            paragraph.kind = Kind.FLOAT if beside else Kind.TEXT
    for caption in captions[:20]:
        for upwards in (True, False):
            _mark_captioned(caption, paragraphs, typography, upwards)
    _mark_footnotes(page, paragraphs, typography)


def _mark_captioned(
    caption: Paragraph, paragraphs: list[Paragraph], typography: Typography, upwards: bool
) -> None:
    """From a caption outwards, all is table or figure until text starts at a margin again."""
    passages = {p.block for p in paragraphs if p.kind is Kind.TEXT and _is_passage(p, typography)}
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


def _mark_footnotes(page: Page, paragraphs: list[Paragraph], typography: Typography) -> None:
    """A note opens with a raised mark or stands under a short rule, with no body text below."""
    for note in paragraphs:
        if note.kind is not Kind.TEXT or not 0.4 * page.height < note.box.top < note.block.top + 2:
            continue
        line = note.lines[0]
        marked = line.is_raised(line.runs[0])
        ruled = any(
            25 < rule.width < 200
            and 0 < note.box.top - rule.top < 1.5 * note.size
            and -3 < note.box.left - rule.left < 2.5 * note.size
            and not any(
                -2 < rule.top - p.box.bottom < 2.5 and p.box.overlap(rule) > 0 for p in paragraphs
            )
            for rule in page.rules[:_MAX_GRAPHICS]
        )
        smaller = note.size < typography.size and not typography.has_size(note.size)
        if marked + ruled + smaller < 2:
            continue
        below = [
            p for p in paragraphs if p.box.top >= note.box.top and p.box.overlap(note.block) > 0
        ]
        if not any(
            p.kind is Kind.TEXT
            and (
                is_known_heading(p.text)
                or (p.size > 1.05 * note.size and _is_passage(p, typography))
            )
            for p in below
        ):
            for paragraph in below:
                if paragraph.size < 1.05 * note.size:
                    paragraph.kind = Kind.FLOAT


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
    if cues.caption_rest(caption.text) in ("", ".", ":") or _PANEL_LETTER.match(paragraph.text):
        return close
    if typography.is_body(paragraph):
        full = caption.lines[-1].box.right > caption.block.right - 6 * caption.size
        runs_on = full and paragraph.lines[0].box.left < caption.block.left + 2
        return caption.block == paragraph.block and (
            runs_on or not cues.ends_sentence(caption.text)
        )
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
    is_heading = cues.NUMBERING.match(paragraph.text) and cues.letter_share(paragraph.text) > 0.75
    wordy = is_heading or cues.function_words(paragraph.text) > len(lines)
    return (gapped and not wordy and len(lines) > 1) or bool(_CONTENTS_ENTRY.search(paragraph.text))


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


def _ruled_tables(
    page: Page, paragraphs: list[Paragraph], captions: list[Paragraph], typography: Typography
) -> list[Box]:
    """The spaces between rules of one length, where they hold cells and no running text."""
    if page.number < 2 and not captions:
        return []  # Rules here frame the abstract and its neighbours.
    by_span: dict[tuple[int, int], list[Box]] = {}
    for rule in _whole_rules(page.rules[: 10 * _MAX_GRAPHICS]):
        if rule.width > 80:
            by_span.setdefault((round(rule.left / 6), round(rule.right / 6)), []).append(rule)
    spaces = [enclosing(pair) for rules in by_span.values() for pair in pairwise(rules)]
    tables = []
    for space in spaces[:_MAX_GRAPHICS]:
        if space.height > 0.78 * page.height:
            continue  # From the rule under the running head to the one over the footer.
        inside = [paragraph for paragraph in paragraphs if space.holds(paragraph.box, 6)]
        is_listing = any(
            _LISTING.match(caption.text)
            and 0 < space.top - caption.box.bottom + 2 < 12
            and caption.box.overlap(space) > 0
            for caption in captions
        )
        if is_listing or (
            _has_cells(inside) and not any(_is_long_prose(p, typography) for p in inside)
        ):
            tables.append(space)
    return tables


def _is_long_prose(paragraph: Paragraph, typography: Typography) -> bool:
    if typography.is_body(paragraph) and _is_passage(paragraph, typography):
        return len(paragraph.lines) > 3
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
