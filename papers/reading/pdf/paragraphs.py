"""Group a page's lines into paragraphs, in reading order."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from papers.reading.headings import Role, heading_role
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Box, Line, Page, Paragraph, enclosing, same_size
from papers.reading.pdf.lines import Rows
from papers.reading.pdf.ordering import reading_order
from papers.reading.pdf.typography import Typography


def page_paragraphs(page: Page, typography: Typography) -> list[Paragraph]:
    drawn = {line: index for index, line in enumerate(page.lines)}
    blocks = sorted(_blocks(page, typography), key=lambda block: drawn[block[-1]])
    boxes = [_extent(block) for block in blocks]
    return [
        Paragraph(lines, page, boxes[index])
        for index in reading_order(boxes)
        for lines in _split(blocks[index], boxes[index], page, typography)
    ]


def _extent(block: list[Line]) -> Box:
    """Its box, less any overfull line of justified text."""
    box = enclosing(line.box for line in block)
    rights = sorted(line.box.right for line in block)
    margin = rights[len(rights) * 2 // 3]
    flush = sum(abs(right - margin) < 1.5 for right in rights)
    return box._replace(right=margin) if flush > max(2, 0.4 * len(block)) else box


def _blocks(page: Page, typography: Typography) -> list[list[Line]]:
    """Stacks of lines of one size at the usual distance."""
    rows = Rows(page.lines)
    parents: dict[Line, list[Line]] = {}
    children: dict[Line, list[Line]] = defaultdict(list)
    for line in rows.lines:
        parents[line] = _lines_above(line, rows, page, typography)
        for parent in parents[line]:
            children[parent].append(line)
    block_of: dict[Line, list[Line]] = {}
    blocks: list[list[Line]] = []
    for line in rows.lines:
        above = _only(parents[line])
        if above and _only(children[above]) is line and not _ruled_off(above, line, page):
            block = block_of[above]
        else:
            blocks.append(block := [])
        block.append(line)
        block_of[line] = block
    return blocks


def _only(lines: list[Line]) -> Line | None:
    """The one line, not counting stray scripts. A line over two columns belongs to neither."""
    if len(lines) > 1:
        lines = [line for line in lines if len(line.text) > 4]
    return lines[0] if len(lines) == 1 else None


def _lines_above(line: Line, rows: Rows, page: Page, typography: Typography) -> list[Line]:
    reach = 1.24 * typography.leading(line.size)
    above = [
        other
        for other in rows.between(line.baseline - reach, line.baseline - 0.7 * line.size)
        if other.box.overlap(line.box) > 0 and same_size(other.size, line.size, page)
    ]
    return [other for other in above if above[-1].baseline - other.baseline < 0.5 * line.size]


def _ruled_off(upper: Line, lower: Line, page: Page) -> bool:
    return any(
        upper.baseline + 0.25 * upper.size < rule.top < lower.box.top
        and rule.overlap(upper.box) > 0.9 * upper.box.width
        and rule.overlap(lower.box) > 0.9 * lower.box.width
        for rule in page.rules[:200]
    )


def _split(block: list[Line], box: Box, page: Page, typography: Typography) -> Iterator[list[Line]]:
    steps = Counter(round(lower.baseline - upper.baseline) for upper, lower in pairwise(block))
    usual_step = steps.most_common(1)[0][0] if steps else 0
    lines = [block[0]]
    for upper, lower in pairwise(block):
        spaced = lower.baseline - upper.baseline > usual_step + 0.25 * lower.size + 0.5
        if _changes_face(upper, lower, box, page) or _breaks(lines, lower, box, spaced, typography):
            yield lines
            lines = []
        lines.append(lower)
    yield lines


def _is_short(upper: Line, lower: Line, box: Box) -> bool:
    """Whether the next line's first word would have fitted on this one."""
    word = len(lower.text.split(" ", 1)[0]) + 1
    return box.right - upper.box.right > (0.55 * word + 1) * upper.size


def _changes_face(upper: Line, lower: Line, box: Box, page: Page) -> bool:
    """Whether one of the two is a heading, to judge by the fonts."""
    if page.scanned or upper.font == lower.font:
        return False
    upper_fonts, lower_fonts = upper.fonts, lower.fonts
    if upper.font.typewriter != lower.font.typewriter and not upper_fonts & lower_fonts:
        return True
    if len(lower_fonts) == 1 and cues.ends_sentence(upper.text) and not lower.text[0].islower():
        return not lower_fonts & upper_fonts or _is_short(upper, lower, box)
    opening = lower.runs[0].font
    return not upper_fonts & lower_fonts and opening != upper.font and not lower.text[0].islower()


def _is_label(text: str) -> bool:
    return text.lstrip()[:1].isupper() and heading_role(text) in (Role.KEYWORDS, Role.ABSTRACT)


def _breaks(lines: list[Line], lower: Line, box: Box, spaced: bool, typography: Typography) -> bool:
    upper = lines[-1]
    # Beside a figure, justified lines are all short alike.
    flush = any(abs(other.box.right - upper.box.right) < 0.5 for other in (*lines[-2:-1], lower))
    finished, short = cues.ends_sentence(upper.text), _is_short(upper, lower, box) and not flush
    if (item := cues.LIST_ITEM.match(lower.text)) and (item["bullet"] or finished or short):
        return True
    opening = lower.runs[0]
    if opening.font != upper.font and _is_label(opening.text):
        return True
    if finished:
        indent = lower.box.left - upper.box.left
        hangs = len(lines) == 1 and cues.LIST_ITEM.match(upper.text)
        labelled = (
            lower.runs[0].font.bold and not upper.runs[-1].font.bold and lower.text[0].isupper()
        )
        return short or spaced or labelled or (indent > 0.6 * lower.size and not hangs)
    if not typography.is_body(upper) and upper.font == lower.font == opening.font:
        # The lines of a title or heading may be broken anywhere.
        numbered = cues.NUMBERING.match(upper.text) and cues.NUMBERING.match(lower.text)
        return bool(numbered) or (spaced and short)
    return short and not (lower.text[0].islower() and cues.reads_as_prose(upper.text))
