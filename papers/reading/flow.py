"""Finds a paper's parts in a flat run of paragraphs, as text, Markdown and Word files hold it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from papers.document import SectionKind
from papers.reading.builder import DocumentBuilder
from papers.reading.headings import (
    Outline,
    Role,
    heading_role,
    is_known_heading,
    section_kind,
    split_number,
)
from papers.reading.references import PARTICLE, find_doi
from papers.reading.runs import Paragraph, text_of

RUN_IN_LABEL = re.compile(
    r"(?i)(abstract|key ?words?|index terms|(?:research )?highlights|key points|funding"
    r"|acknowledge?ments?|competing interests|conflicts? of interests?) ?(?:[:—–]|\. |- |(?=[•►]))"
)
CAPTION = re.compile(r"(?i:fig(?:ure|\.)?|table|scheme) ?[A-Z]?\d+[a-z]?(?:[.:]| [|–—-])(?: |$)")
SENTENCE_END = re.compile(r"""[.!?][)\]"'”’]*(?: ?\[[\d,–\- ]+\]|[⁰¹²³⁴-⁹⁻,]+)?$""")

_STRUCTURED = re.compile(
    r"(?i)(background|context|introduction|importance|objectives?|aims?|purpose|design|settings?"
    r"|participants|(materials and )?methods?|results|findings|discussion|conclusions?"
    r"|interpretation|significance)\b[\w /&]{0,30}:?"
)
_CONTACT = re.compile(r"(?i)@|\b(universit|department|institut|correspond|received|copyright)")
_PERSON = re.compile(rf"(?:[^\W\d_a-z][\w.'’\-]* |{PARTICLE} ){{1,4}}[^\W\d_a-z][\w'’\-]+")
_UNFINISHED = re.compile(r"\b(?:the|an?|of|and|or|in|to|for|with|by|is|are|was|were|been)$")
_MASTHEAD = re.compile(
    r"(?i)https?:|www\.|\bdoi\b|issn\b|©|\b(?:journal of|licen[cs]ed|available at)"
    r"|\bvol(?:ume)?\.? ?\d|\b(?:19|20)\d\d\)?[,;:]? \d|^(?:received|accepted|published|cite this)"
)
_MAX_MASTHEAD_BLOCKS = 12
_MAX_TITLE = 300
_MAX_HEADING_WORDS = 16
_MAX_FRONT_BLOCKS = 40
_MAX_UNLABELLED_PARAGRAPHS = 3
_MAX_ABSTRACT_CHARACTERS = 4500
_MAX_BULLET_CHARACTERS = 350
_MAX_UNMARKED_BULLETS = 10
_ASIDE_LEVEL = 99


@dataclass(frozen=True)
class Block:
    runs: Paragraph
    level: int = 0
    """A heading's depth, or 0."""
    is_item: bool = False
    is_bold: bool = False

    @cached_property
    def text(self) -> str:
        return text_of(self.runs)


def read_flow(builder: DocumentBuilder, blocks: Sequence[Block]) -> None:
    blocks = [part for block in blocks if block.text for part in _split_label(block)]
    blocks = [block for block in blocks if not CAPTION.match(block.text)]
    blocks = _take_opening_highlights(builder, blocks)
    blocks = _take_front_matter(builder, _take_title(builder, blocks))
    parts = _parts(list(_with_headings(blocks)))
    for heading, content in _with_whole_abstract(parts):
        role = heading_role(heading.text)
        if role in (Role.HIGHLIGHTS, Role.KEYWORDS):
            content = _read_aside(builder, heading, content)
        elif role is Role.ABSTRACT:
            content = _read_abstract(builder, content)
        elif heading.text:
            builder.add_heading(heading.text.rstrip(":"), heading.level)
        for block in content:
            builder.add_paragraph(block.runs)


def could_be_heading(text: str) -> bool:
    name = split_number(text)[1]
    return (
        0 < name.count(" ") + 1 <= _MAX_HEADING_WORDS
        and name[:1].isupper()
        and name[-1] not in ".,;:"
        and "=" not in name
        and sum(map(str.isalpha, name)) > max(2, len(name) / 2)
    )


def is_standard_heading(text: str) -> bool:
    """True of "2. Methods", but not of a wrapped line that holds only "methods"."""
    name = split_number(text)[1]
    return name[:1].isupper() and len(name) < 80 and is_known_heading(text)


def _split_label(block: Block) -> Iterator[Block]:
    """Part "Keywords: a, b" into a heading and its text."""
    label = RUN_IN_LABEL.match(block.text)
    if label and label[0][0].isupper() and (rest := block.text[label.end() :].strip()):
        yield Block(label[1])
        yield Block(rest)
    else:
        yield block


def _take_opening_highlights(builder: DocumentBuilder, blocks: list[Block]) -> list[Block]:
    """A manuscript may have its page of highlights before the title."""
    if not blocks or heading_role(blocks[0].text) is not Role.HIGHLIGHTS:
        return blocks
    end = 0
    for place, block in enumerate(blocks[1:], 2):
        if block.is_item and not (block.level or is_standard_heading(block.text)):
            end = place
        elif block.text[-1] not in ":?":
            break
    if end:
        _read_aside(builder, blocks[0], blocks[1:end])
    return blocks[end:]


def _take_title(builder: DocumentBuilder, blocks: list[Block]) -> list[Block]:
    if len(blocks) < 2:
        return blocks
    if not builder.title:
        blocks = blocks[_masthead_length(blocks) :]
    first = blocks[0]
    text = re.sub(r"(?i)^title: ", "", first.text)
    if builder.title:
        return blocks[1:] if text == builder.title else blocks
    stands_out = first.level or first.is_bold or is_standard_heading(blocks[1].text)
    if len(text) > _MAX_TITLE or is_standard_heading(text) or (text[-1] == "." and not stands_out):
        return blocks
    builder.title = text
    return blocks[1:]


def _masthead_length(blocks: list[Block]) -> int:
    """Text copied from a journal's page has its name, DOI and "Review" above the title."""
    for place, block in enumerate(blocks[:_MAX_MASTHEAD_BLOCKS][:-1]):
        text = block.text
        if is_standard_heading(text) or len(text) > _MAX_TITLE or author_names(text)[1:]:
            break
        if block.level or (text.count(" ") >= 3 and not _MASTHEAD.search(text)):
            is_title = place == 0 or not SENTENCE_END.search(text) or text.endswith("?")
            return place if is_title else 0
    return 0


def _take_front_matter(builder: DocumentBuilder, blocks: list[Block]) -> list[Block]:
    """Before the first usual heading stand the authors, and perhaps an abstract with no label."""
    front = list(takewhile(lambda block: not is_standard_heading(block.text), blocks))
    if len(front) == len(blocks) or len(front) > _MAX_FRONT_BLOCKS:
        return blocks
    rest = blocks[len(front) :]
    prose = [block for block in front if _is_prose(block.text)]
    has_sections = any(a.level and b in prose for a, b in pairwise(front))
    if len(prose) > _MAX_UNLABELLED_PARAGRAPHS or has_sections:
        return blocks
    for block in front:
        builder.doi = builder.doi or ("" if block in prose else find_doi(block.text))
    if front and not builder.authors:
        builder.authors = author_names(front[0].text)
    if any(heading_role(block.text) is Role.ABSTRACT for block in rest[:_MAX_FRONT_BLOCKS]):
        return rest
    if rest[0].text.casefold().rstrip(":") == "summary":
        return [Block("Abstract"), *rest[1:]]
    first = rest[0].text
    opens_paper = section_kind(first) is SectionKind.INTRODUCTION
    if prose and (opens_paper or heading_role(first) is not Role.BODY) and not builder.has_abstract:
        return [Block("Abstract"), *prose, *rest]
    return prose + rest


def _is_prose(text: str) -> bool:
    words = text.split()
    lower_case = sum(word.islower() for word in words)
    is_address = len(words) < 40 and _CONTACT.search(text)
    return lower_case > max(3, len(words) / 2) and not is_address


def author_names(line: str) -> list[str]:
    line = re.sub(r"(?i)^(?:authors?:|by) |[\d*†‡§⁰¹²³⁴-⁹]", "", line)
    names = [name.strip() for name in re.split(r"[,;&]|\band\b", line) if name.strip()]
    return names if all(map(_PERSON.fullmatch, names)) and not _CONTACT.search(line) else []


def _with_headings(blocks: list[Block]) -> Iterator[Block]:
    """Number styled headings' levels from 1, and find those that are styled as plain text."""
    levels = sorted({block.level for block in blocks if block.level})
    outline = Outline()
    role, previous = Role.BODY, ""
    for block, following in pairwise([*blocks, Block("")]):
        text = block.text
        if block.level:
            outline.level(text)
            block = replace(block, level=levels.index(block.level) + 1)
        elif is_standard_heading(text) or (
            (block.is_bold or not (levels or block.is_item))
            and _reads_as_heading(previous, text, following.text, role)
        ):
            block = replace(block, level=outline.level(text))
        role = heading_role(text) if block.level else role
        previous = text
        yield block


def _reads_as_heading(previous: str, text: str, following: str, role: Role) -> bool:
    if not could_be_heading(text):
        return False
    if role is Role.REFERENCES:
        return text.lower().startswith("appendix")
    if role in (Role.HIGHLIGHTS, Role.KEYWORDS):  # whose lines are as short as headings
        is_long = len(following) > _MAX_BULLET_CHARACTERS
        return is_long and split_number(text)[0] != "" and not split_number(previous)[0]
    if following[:1].islower() or _UNFINISHED.search(text):
        return False
    return _is_prose(following) or could_be_heading(following)


_Part = tuple[Block, list[Block]]


def _parts(blocks: list[Block]) -> list[_Part]:
    parts: list[_Part] = [(Block(""), [])]
    for block in blocks:
        heading, content = parts[-1]
        in_aside = heading_role(heading.text) in (Role.HIGHLIGHTS, Role.KEYWORDS)
        if not block.level:
            content.append(block)
        elif not (in_aside and block.text.startswith("Wh") and block.level > heading.level):
            parts.append((block, []))
    return parts


def _with_whole_abstract(parts: list[_Part]) -> Iterator[_Part]:
    """Fold the "Background" to "Conclusions" of a structured abstract into it."""
    place = 0
    while place < len(parts):
        heading, content = parts[place]
        place += 1
        if heading_role(heading.text) is Role.ABSTRACT and not content:
            seen: list[SectionKind] = []
            while place < len(parts) and _STRUCTURED.fullmatch(parts[place][0].text):
                kind = section_kind(parts[place][0].text)
                if kind is SectionKind.INTRODUCTION and {*seen} - {kind, SectionKind.OTHER}:
                    break
                if SectionKind.CONCLUSION in seen and kind is not SectionKind.OTHER:
                    break
                seen.append(kind)
                content += parts[place][1]
                place += 1
        yield heading, content


def _read_abstract(builder: DocumentBuilder, content: list[Block]) -> list[Block]:
    """Return the body text that follows it with no heading between."""
    builder.close_section(1)
    runs_on = sum(len(block.text) for block in content) > _MAX_ABSTRACT_CHARACTERS
    count = 1 if runs_on else len(content)
    for block in content[:count]:
        builder.add_abstract(block.runs)
    return content[count:]


def _read_aside(builder: DocumentBuilder, heading: Block, content: list[Block]) -> list[Block]:
    """Read highlights or keywords, and return the ordinary text that follows them."""
    is_keywords = heading_role(heading.text) is Role.KEYWORDS
    if any(block.is_item for block in content[:2]):
        own = list(takewhile(lambda block: block.is_item or block.text[-1] in ":?", content))
    else:
        longest = 60 if is_keywords else _MAX_BULLET_CHARACTERS
        short = takewhile(lambda block: len(block.text) <= longest, content[1:])
        own = [*content[:1], *short][:_MAX_UNMARKED_BULLETS]
    builder.add_heading(heading.text, _ASIDE_LEVEL)
    for block in own:
        if block.is_item or block.text[-1] not in ":?":
            builder.add_paragraph(block.runs)
    builder.close_section()
    return content[len(own) :]
