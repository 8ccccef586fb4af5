"""Take the abstract, the keywords and the authors' highlights out of a paper's paragraphs."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from papers.document import SectionKind
from papers.reading.headings import Role, heading_role, is_known_heading, section_kind
from papers.reading.pdf import cues
from papers.reading.pdf.flow import continues
from papers.reading.pdf.layout import Kind, Paragraph
from papers.reading.pdf.typography import Typography

_PART_NAME = (
    r"(?:backgrounds?|introduction|context|importance|rationale|(?:study )?(?:aims?|objectives?"
    r"|design)|purpose|motivation|(?:materials?|patients|subjects) and methods?|method(?:s|ology)?"
    r"|settings?|participants|patients|subjects|interventions?|main outcome(?: measure)?s?"
    r"|measurements|(?:main |key )?results?|(?:principal |key )?findings|discussion|conclusions?"
    r"|interpretation|significance|implications|limitations|case (?:presentation|report)"
    r"|(?:clinical )?trial registration|availability|funding)"
)
PART_LABEL = re.compile(rf"(?i:{_PART_NAME}(?:(?: and | ?[/&] ?|, )\w+(?: \w+)?){{0,2}})")
"""Names a part of a structured abstract."""
_OTHER_KEYWORDS_LABEL = re.compile(r"(?i)(descriptors|key ?words?|index terms)\b\W*")
_FRONT_PAGES = 3
_THESIS_FRONT_PAGES = 12


@dataclass(slots=True)
class Front:
    abstract: list[Paragraph] = field(default_factory=list)
    keywords: list[Paragraph] = field(default_factory=list)
    highlights: list[Paragraph] = field(default_factory=list)
    rest: list[Paragraph] = field(default_factory=list)
    """All from where the body may begin."""


def read_front(paragraphs: list[Paragraph], title: list[Paragraph], body: Typography) -> Front:
    front = Front()
    start = title[0].page.number if title else paragraphs[0].page.number
    pages = paragraphs[-1].page.number - start
    last_page = start + (_THESIS_FRONT_PAGES if pages > 40 else _FRONT_PAGES)
    rest = [p for p in paragraphs if p not in title]
    rest = _take_highlights(rest, front, body)
    opening = list(takewhile(lambda p: p.page.number <= last_page, rest))
    span = _labelled_abstract(opening, body) or _unlabelled_abstract(opening, title, body)
    front.abstract = [p for p in span if p.kind is Kind.TEXT]
    taken = {*span, *_take_keywords(opening, span, front)}
    if span:
        # What stands above the abstract is not yet the body, unless it is in another column.
        before = opening[: opening.index(span[0])]
        taken.update(p for p in before if p.page is not span[0].page or p.box.top < span[0].box.top)
    front.rest = [p for p in rest if p not in taken and p.page.number >= start]
    return front


def _beneath(label: Paragraph, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """What follows a label, leaving aside the neighbouring columns above and beside it."""
    after = paragraphs[paragraphs.index(label) + 1 :][:150]
    if label.run_in:
        return after
    under = (
        p
        for p in after
        if p.page is label.page
        and p.box.bottom > label.box.top
        and (p.box.overlap(label.box) > 0 or 0 < p.box.left - label.box.right < 3 * p.size)
    )
    first = min(under, key=lambda p: p.box.top, default=None)
    is_near = first is not None and first.box.top - label.box.bottom < 4 * label.size
    return after[after.index(first) :] if first and is_near else after


def _take_highlights(
    paragraphs: list[Paragraph], front: Front, body: Typography
) -> list[Paragraph]:
    taken: set[Paragraph] = set()
    for label in paragraphs:
        if len(label.text) < 40 and heading_role(label.text) is Role.HIGHLIGHTS:
            if label.text[0].islower() and " " not in label.text:
                continue
            box = _highlights_box(label, _beneath(label, paragraphs), body)
            items = [p for p in box if p.kind is not Kind.HEADING]
            if sum(cues.word_count(item.text) for item in items) > 5:
                front.highlights = front.highlights or items
                taken.update([label, *box])
    return [paragraph for paragraph in paragraphs if paragraph not in taken]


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


def _labelled_abstract(opening: list[Paragraph], body: Typography) -> list[Paragraph]:
    labels = [p for p in opening if len(p.text) < 30 and heading_role(p.text) is Role.ABSTRACT]
    first_sections = takewhile(lambda p: not _is_introduction(p), opening)
    labels += [p for p in first_sections if re.fullmatch(r"(?i)summary\W*|s u m m a r y", p.text)]
    for label in labels:
        after = [p for p in _beneath(label, opening) if p.kind in (Kind.TEXT, Kind.HEADING)]
        span = _abstract_from(after, body)
        if sum(cues.word_count(paragraph.text) for paragraph in span) >= 12:
            return [label, *span]
    return []


def _unlabelled_abstract(
    opening: list[Paragraph], title: list[Paragraph], body: Typography
) -> list[Paragraph]:
    """The first prose under the title, if it is set apart or an introduction follows it."""
    if not title:
        return []
    below = [
        p
        for p in opening
        if (p.page.number, p.box.top) > (title[0].page.number, title[0].box.top)
        and p.page.number <= title[0].page.number + 1
        and p.kind in (Kind.TEXT, Kind.HEADING)
    ]
    for index, paragraph in enumerate(below):
        if _is_introduction(paragraph) and not paragraph.run_in:
            break
        labelled = paragraph.run_in and PART_LABEL.match(paragraph.text)
        if not labelled and not _could_open_abstract(paragraph):
            continue
        span = _abstract_from(below[index:], body)
        text = [p for p in span if p.kind is Kind.TEXT]
        if not text:
            continue
        following = below[below.index(span[-1]) + 1 :]
        heading = next((p for p in following if p.kind is Kind.HEADING), None)
        is_opening = heading and (
            _is_introduction(heading) or heading_role(heading.text) is Role.KEYWORDS
        )
        apart = not body.is_body(text[0]) or abs(text[0].box.width / body.measure - 1) > 0.08
        return span if apart or is_opening or labelled else []
    return []


def _could_open_abstract(paragraph: Paragraph) -> bool:
    text = paragraph.text
    return (
        paragraph.kind is Kind.TEXT
        and cues.word_count(text) >= 25
        and cues.reads_as_prose(text)
        and cues.function_words(text) > 2 * len(cues.INSTITUTION.findall(text))
        and paragraph.box.width > 150
        and not cues.IMPRINT.search(text[:200])
    )


def _is_introduction(paragraph: Paragraph) -> bool:
    return (
        paragraph.kind is Kind.HEADING and section_kind(paragraph.text) is SectionKind.INTRODUCTION
    )


def _abstract_from(paragraphs: list[Paragraph], body: Typography) -> list[Paragraph]:
    """As many of these as make one abstract, with the labels of its parts."""
    span: list[Paragraph] = []
    text: list[Paragraph] = []
    labels: list[str] = []
    for index, paragraph in enumerate(paragraphs):
        if text and _is_small_print(paragraph, text[-1]):
            continue
        if text and _leads_to_keywords(text[0], paragraphs[index : index + 6]):
            if paragraph.has_size(text[0].size):
                text.append(paragraph)
                span.append(paragraph)
            continue
        if paragraph.kind is Kind.HEADING:
            if not _is_part_label(paragraph, labels, text):
                break
            labels.append(paragraph.text.lower().strip(" .:"))
        elif (text and not paragraph.has_size(text[0].size)) or (
            text and span[-1] is text[-1] and not _goes_on(text, paragraph, body)
        ):
            break
        elif text or cues.word_count(paragraph.text) > 3:
            if text and body.is_body(paragraph) and _has_other_face(text[0], body):
                break
            text.append(paragraph)
        else:
            continue
        span.append(paragraph)
    return span[: span.index(text[-1]) + 1] if text else []


def _leads_to_keywords(first: Paragraph, upcoming: list[Paragraph]) -> bool:
    """Whether only more prose in the abstract's type, or small print, comes before the keywords."""
    between = list(takewhile(lambda p: p.kind is not Kind.HEADING, upcoming))
    if not 0 < len(between) < len(upcoming):
        return False
    prose = [p for p in between if p.size > 0.95 * first.size]
    return heading_role(upcoming[len(between)].text) is Role.KEYWORDS and all(
        p.looks_like(first) and _could_open_abstract(p) and p.block.width > 0.9 * first.box.width
        for p in prose
    )


def _has_other_face(paragraph: Paragraph, body: Typography) -> bool:
    return not any(body.font in line.fonts for line in paragraph.lines) and not body.scanned


def _is_small_print(paragraph: Paragraph, last: Paragraph) -> bool:
    """Footnotes and a sidebar may come between an abstract's two columns or pages."""
    ends = _is_introduction(paragraph) or heading_role(paragraph.text) is Role.KEYWORDS
    smaller = paragraph.size < last.size and not paragraph.has_size(last.size)
    return smaller and not ends and last.box.bottom > 0.6 * last.page.height


def _is_part_label(heading: Paragraph, labels: list[str], text: list[Paragraph]) -> bool:
    name = heading.text.lower().strip(" .:")
    if name in labels or cues.NUMBERING.match(heading.text):
        return False
    if text and _is_introduction(heading) and not (heading.run_in and len(labels) == 1):
        return False
    if PART_LABEL.fullmatch(name):
        return bool(labels) or not text or heading.run_in
    concluded = any(label.startswith("conclusion") for label in labels)
    return bool(labels) and not concluded and heading_role(name) is Role.BODY and len(name) < 50


def _goes_on(text: list[Paragraph], paragraph: Paragraph, body: Typography) -> bool:
    last = text[-1]
    if _OTHER_KEYWORDS_LABEL.match(paragraph.text) or cues.IMPRINT.search(paragraph.text[:80]):
        return False
    if paragraph.text[0].islower() and not cues.ends_sentence(last.text):
        return True
    if not cues.reads_as_prose(paragraph.text) or _is_keyword_list(paragraph):
        return False
    if (label := PART_LABEL.match(paragraph.text)) and paragraph.text[label.end() :][:1] == ":":
        return True
    if sum(len(part.text) for part in text) > 3500 or paragraph.font != last.font:
        return False
    gap = paragraph.box.top - last.box.bottom
    if paragraph.page is not last.page or gap < -2:
        return not (cues.ends_sentence(last.text) and body.is_body(paragraph))
    return gap < 1.6 * body.leading(last.size) and paragraph.box.left > last.block.left - 5


def _is_keyword_list(paragraph: Paragraph) -> bool:
    return len(paragraph.lines) < 4 and len(re.findall("[|·]", paragraph.text)) > 1


def _take_keywords(
    opening: list[Paragraph], abstract: list[Paragraph], front: Front
) -> list[Paragraph]:
    for label in opening:
        if len(label.text) < 40 and heading_role(label.text) is Role.KEYWORDS:
            for paragraph in _beneath(label, opening)[:15]:
                listed = front.keywords
                gap = paragraph.box.top - listed[-1].box.bottom if listed else 0
                if listed and (
                    not (0 <= gap < 0.8 * paragraph.size and paragraph.looks_like(listed[0]))
                    or listed[-1].text.endswith(".")
                ):
                    break
                if (
                    paragraph in abstract
                    or len(paragraph.text) > 400
                    or is_known_heading(paragraph.text)
                ):
                    break
                listed.append(paragraph)
            return [label, *front.keywords]
    following = opening[opening.index(abstract[-1]) + 1 :][:1] if abstract else []
    front.keywords = [
        p for p in following if _is_keyword_list(p) or _OTHER_KEYWORDS_LABEL.match(p.text)
    ]
    return front.keywords
