"""Know a table by its rules or by the gaps in its rows."""

import re
from itertools import pairwise

from papers.reading.pdf import cues
from papers.reading.pdf.layout import MAX_GRAPHICS, Box, Page, Paragraph, enclosing
from papers.reading.pdf.typography import Typography

_CONTENTS_ENTRY = re.compile(r"(\. ?){5,}\s*[\divx]+\b")
_LISTING = re.compile("(?i)algorithm|listing")


def is_grid(paragraph: Paragraph) -> bool:
    lines = paragraph.lines
    is_heading = cues.NUMBERING.match(paragraph.text) and cues.letter_share(paragraph.text) > 0.75
    wordy = is_heading or cues.function_words(paragraph.text) > len(lines)
    return (paragraph.is_gapped and not wordy and len(lines) > 1) or bool(
        _CONTENTS_ENTRY.search(paragraph.text)
    )


def ruled_tables(
    page: Page, paragraphs: list[Paragraph], captions: list[Paragraph], typography: Typography
) -> list[Box]:
    """The spaces between rules of one length, where they hold cells and no running text."""
    if page.number < 2 and not captions:
        return []  # Rules here frame the abstract and its neighbours.
    by_span: dict[tuple[int, int], list[Box]] = {}
    for rule in _whole_rules(page.rules[: 10 * MAX_GRAPHICS]):
        if rule.width > 80:
            by_span.setdefault((round(rule.left / 6), round(rule.right / 6)), []).append(rule)
    spaces = [enclosing(pair) for rules in by_span.values() for pair in pairwise(rules)]
    tables = []
    for space in spaces[:MAX_GRAPHICS]:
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
    if typography.is_body(paragraph) and typography.is_passage(paragraph):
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
