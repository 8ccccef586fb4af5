"""Find the abstract among the paragraphs of the opening pages."""

import re
from itertools import takewhile

from papers.document import SectionKind
from papers.reading.headings import Role, heading_role, section_kind
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Paragraph, beneath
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


def find_abstract(
    opening: list[Paragraph], title: list[Paragraph], body: Typography
) -> list[Paragraph]:
    """Its text, together with its label and those of its parts."""
    return _labelled_abstract(opening, body) or _unlabelled_abstract(opening, title, body)


def _labelled_abstract(opening: list[Paragraph], body: Typography) -> list[Paragraph]:
    labels = [p for p in opening if len(p.text) < 30 and heading_role(p.text) is Role.ABSTRACT]
    first_sections = takewhile(lambda p: not _is_introduction(p), opening)
    # Further on, a summary is a short paper's conclusion.
    labels += [
        label
        for index, label in enumerate(first_sections)
        if re.fullmatch(r"(?i)summary\W*|s u m m a r y", label.text)
        and body.amount_of_prose(opening[:index]) < 100
    ]
    for label in labels:
        after = [p for p in beneath(label, opening) if p.kind in (Kind.TEXT, Kind.HEADING)]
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
    """Prose, and no list of addresses or notice of the publisher's."""
    words = paragraph.text.split()
    return (
        paragraph.kind is Kind.TEXT
        and len(words) >= 25
        and sum(word.islower() for word in words) > 0.55 * len(words)
        and cues.function_words(paragraph.text) > 2 * len(cues.INSTITUTION.findall(paragraph.text))
        and paragraph.box.width > 150
        and not cues.IMPRINT.search(paragraph.text[:200])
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
        is_heading = paragraph.kind is Kind.HEADING
        if _is_small_print(paragraph, text) or not (text or is_heading or len(paragraph.text) > 25):
            continue
        if is_heading and _is_part_label(paragraph, labels, text):
            labels.append(paragraph.text.lower().strip(" .:"))
        elif not is_heading and (not text or _belongs(paragraphs[index:], text, span[-1], body)):
            text.append(paragraph)
        elif not (text and _leads_to_keywords(text[0], paragraphs[index : index + 6])):
            break
        else:
            continue
        span.append(paragraph)
    return span[: span.index(text[-1]) + 1] if text else []


def _belongs(
    upcoming: list[Paragraph], text: list[Paragraph], previous: Paragraph, body: Typography
) -> bool:
    paragraph = upcoming[0]
    if not paragraph.has_size(text[0].size):
        return False
    if body.is_body(paragraph) and _has_other_face(text[0], body):
        return False
    is_labelled = previous.kind is Kind.HEADING
    return (
        is_labelled or _goes_on(text, paragraph, body) or _leads_to_keywords(text[0], upcoming[:6])
    )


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


def _is_small_print(paragraph: Paragraph, text: list[Paragraph]) -> bool:
    """Footnotes and a sidebar may come between an abstract's two columns or pages."""
    if not text:
        return False
    last = text[-1]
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
    if is_keyword_list(paragraph) or cues.IMPRINT.search(paragraph.text[:80]):
        return False
    if paragraph.text[0].islower() and not cues.ends_sentence(last.text):
        return True
    if not cues.reads_as_prose(paragraph.text):
        return False
    if (label := PART_LABEL.match(paragraph.text)) and paragraph.text[label.end() :][:1] == ":":
        return True
    if sum(len(part.text) for part in text) > 3500 or paragraph.font != last.font:
        return False
    gap = paragraph.box.top - last.box.bottom
    if paragraph.page is not last.page or gap < -2:
        return not (cues.ends_sentence(last.text) and body.is_body(paragraph))
    return gap < 1.6 * body.leading(last.size) and paragraph.box.left > last.block.left - 5


def is_keyword_list(paragraph: Paragraph) -> bool:
    barred = len(paragraph.lines) < 4 and len(re.findall("[|·]", paragraph.text)) > 1
    return barred or bool(_OTHER_KEYWORDS_LABEL.match(paragraph.text))
