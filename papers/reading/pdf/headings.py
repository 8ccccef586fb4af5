"""Find the headings among a paper's paragraphs, and how they nest."""

import re
from collections.abc import Iterator
from dataclasses import replace

from papers.reading.headings import Role, heading_role, is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Line, Paragraph, Run
from papers.reading.pdf.typography import Typography

_LABEL = re.compile(r"([A-Z][A-Za-z’' ]{3,45}?)\s*(:|\.(?= [A-Z])|—|–|\s-)\s*(?=\S)")
_KEYWORDS_AFTER_TEXT = re.compile(r"(?<=\w\. )(Key ?[Ww]ords?|KEY ?WORDS?|Index Terms) ?[:—]")
_TOP_NUMBER = re.compile(r"\d+\.? ")
_MAX_LENGTH = 220


def find_headings(paragraphs: list[Paragraph], typography: Typography) -> list[Paragraph]:
    """The same paragraphs, with headings marked and run-in headings parted from their text."""
    parted = [part for paragraph in paragraphs for part in _part_run_in(paragraph, typography)]
    following = None
    for index in reversed(range(len(parted))):
        paragraph = parted[index]
        previous = parted[index - 1] if index else None
        if (
            paragraph.kind in (Kind.TEXT, Kind.FORMULA)
            and _stands_out(paragraph, typography)
            and not (previous and _goes_on_from(previous, paragraph, typography))
            and (is_known_heading(paragraph.text) or _heads(paragraph, following, typography))
        ):
            paragraph.kind = Kind.HEADING
        if paragraph.kind is not Kind.FLOAT and cues.word_count(paragraph.text):
            following = paragraph
    _demote_list_items(parted, typography)
    return parted


def _demote_list_items(paragraphs: list[Paragraph], typography: Typography) -> None:
    """Where numbered sections have a type of their own, "3. Mix well" in body type is none."""
    numbered = [p for p in paragraphs if p.kind is Kind.HEADING and _TOP_NUMBER.match(p.text)]
    plain = [p for p in numbered if typography.is_body(p) and not p.text.isupper()]
    if len(numbered) - len(plain) > 1:
        for paragraph in plain:
            if not is_known_heading(paragraph.text) and not paragraph.page.scanned:
                paragraph.kind = Kind.TEXT


def _part_run_in(paragraph: Paragraph, typography: Typography) -> Iterator[Paragraph]:
    if (keywords := _KEYWORDS_AFTER_TEXT.search(paragraph.text)) and paragraph.kind is Kind.TEXT:
        before, after = _cut_lines(paragraph.lines, _ink(paragraph.text[: keywords.start()]))
        yield replace(paragraph, lines=before)
        paragraph = replace(paragraph, lines=after)
    length = _run_in_length(paragraph, typography) if paragraph.kind is Kind.TEXT else 0
    head, rest = _cut_lines(paragraph.lines, length) if length else ([], [])
    if head and rest:
        yield replace(paragraph, lines=head, kind=Kind.HEADING, run_in=True)
        yield replace(paragraph, lines=rest)
    else:
        yield paragraph


def _run_in_length(paragraph: Paragraph, typography: Typography) -> int:
    """How many characters at the start, not counting spaces, are a heading."""
    label = _LABEL.match(paragraph.text)
    if label and heading_role(label[1]) is not Role.BODY:
        return _ink(label[0])
    runs = paragraph.lines[0].runs
    numbered = len(runs) > 1 and re.fullmatch(r"\s*\d[\d.]*\s*", runs[0].text)
    opening = runs[bool(numbered)].font
    if opening == typography.font or opening.math or paragraph.page.scanned:
        return 0
    head = ""
    for line in paragraph.lines[:3]:
        head += " "
        for run in line.runs:
            plain = not (run.font.bold or run.font.math or (opening.bold and run.font.italic))
            if run.font != opening and plain and cues.word_count(run.text):
                head += re.match(r"\s*[.:—–]?", run.text)[0]  # type: ignore[index]
                rest = run.text.lstrip(" .:—–")
                return _ink(head) if _is_run_in(head.strip(), rest, opening.bold) else 0
            head += run.text
    return 0


def _is_run_in(head: str, rest: str, bold: bool) -> bool:
    if not cues.word_count(head) or head[0].islower() or rest[:1].islower():
        return False
    if cues.LIST_ITEM.match(head) and not cues.NUMBERING.match(head):
        return False
    return bold or is_known_heading(head) or (head[-1] in ".:—–" and len(head) < 100)


def _ink(text: str) -> int:
    return len("".join(text.split()))


def _cut_lines(lines: list[Line], ink: int) -> tuple[list[Line], list[Line]]:
    """The lines before and after the first `ink` characters other than spaces."""
    before: list[Line] = []
    after: list[Line] = []
    for line in lines:
        halves: tuple[list[Run], list[Run]] = [], []
        for run in line.runs:
            taken = re.match(rf"(?:\s*\S){{0,{ink}}}", run.text)
            end = taken.end() if taken else 0
            ink -= _ink(run.text[:end])
            for half, text in zip(halves, (run.text[:end], run.text[end:]), strict=True):
                if text.strip():
                    half.append(replace(run, text=text))
        for side, runs in zip((before, after), halves, strict=True):
            if runs:
                side.append(Line(runs))
    return before, after


def _stands_out(paragraph: Paragraph, typography: Typography) -> bool:
    text = paragraph.text
    if len(text) > _MAX_LENGTH or len(paragraph.lines) > 4:
        return False
    if is_known_heading(text) and not text[0].islower() and cues.letter_share(text) > 0.5:
        return not (text.endswith(".") and typography.is_body(paragraph) and not text.isupper())
    number = cues.NUMBERING.match(text)
    name = text[number.end() :] if number else text
    if cues.letter_share(name) < 0.5 or len(name) < 3 or name[-1] in ",;" or "=" in name:
        return heading_role(text) is not Role.BODY
    if re.match(rf"{cues.BULLET}|[(\[]", name) or re.match(r"[a-z]+\b(?!-)", name):
        return False
    larger = paragraph.size > typography.size and not typography.has_size(paragraph.size)
    if paragraph.font.bold or larger:
        return not cues.IMPRINT.search(text)
    if name[-1] == "." and not number:
        return False
    if not any(typography.font in line.fonts for line in paragraph.lines):
        return paragraph.size > 0.8 * typography.size and not paragraph.page.scanned
    if name.isupper():
        return len(name) > 4
    plain_heading = (
        len(name) < 90 and name[-1] not in ".:" and paragraph.size > 0.9 * typography.size
    )
    return bool(number) and plain_heading and paragraph.block.height < 3 * paragraph.box.height + 30


def _goes_on_from(previous: Paragraph, paragraph: Paragraph, typography: Typography) -> bool:
    """Whether this is just a line of a sentence that happens to be all in italics."""
    if previous.run_in:
        return True
    return (
        previous.block == paragraph.block
        and not paragraph.font.bold
        and not cues.NUMBERING.match(paragraph.text)
        and not cues.ends_sentence(previous.text)
        and previous.box.right > previous.block.right - 2 * previous.size
        and typography.is_body(previous)
    )


def _heads(paragraph: Paragraph, following: Paragraph | None, typography: Typography) -> bool:
    """Whether text, or a further heading, starts beneath it."""
    if following is None:
        return False
    if (
        paragraph.size < (0.7 if paragraph.font.bold else 0.85) * following.size
        and following.kind is Kind.TEXT
    ):
        return False
    numbered = bool(cues.NUMBERING.match(paragraph.text))
    if following.kind is not Kind.HEADING:
        prose = cues.reads_as_prose(following.text) and not following.text[0].islower()
        if not (prose or (numbered and paragraph.font.bold)):
            return False
        if following.looks_like(paragraph) and not typography.is_body(following):
            return False
    gap = following.box.top - paragraph.box.bottom
    if following.page is not paragraph.page or not -2 < gap < 3 * typography.leading(
        paragraph.size
    ):
        return numbered or (paragraph.font.bold and typography.is_body(following))
    own, other = paragraph.box, following.block
    centred = abs(own.left + own.right - other.left - other.right) < 4 * paragraph.size
    return (
        centred or abs(own.left - other.left) < 4 * paragraph.size or following.kind is Kind.HEADING
    )


def heading_levels(headings: list[Paragraph]) -> dict[Paragraph, int]:
    """By their numbers where they have them, and else by how prominent their type is."""
    looks = {heading: _look(heading) for heading in headings}
    levels_of_look: dict[tuple, int] = {}
    numbered = {}
    roman = any(re.match(r"(II|IV)\.", heading.text) for heading in headings)
    for heading in headings:
        if number := cues.NUMBERING.match(heading.text):
            lettered = roman and re.fullmatch("[A-H]", number["number"])
            numbered[heading] = 2 if lettered else number["number"].count(".") + 1
            levels_of_look.setdefault(looks[heading], numbered[heading])
    standard = [looks[heading] for heading in headings if is_known_heading(heading.text)]
    top = max(standard or looks.values(), default=())
    lesser = sorted({look for look in looks.values() if look < top}, reverse=True)
    for look in looks.values():
        levels_of_look.setdefault(look, min(2 + lesser.index(look), 3) if look < top else 1)
    return {heading: numbered.get(heading, levels_of_look[looks[heading]]) for heading in headings}


def _look(heading: Paragraph) -> tuple:
    """Sorts from the least prominent to the most."""
    size = round(heading.size / 3) if heading.page.scanned else round(heading.size)
    font = heading.font
    return not heading.run_in, size, heading.text.isupper(), font.bold, not font.italic
