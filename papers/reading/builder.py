"""The one way in which every reader assembles a Document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from papers.document import Document, Reference, Section, SectionKind, Sentence
from papers.errors import InputError
from papers.reading import limits
from papers.reading.doubts import doubts
from papers.reading.headings import Role, heading_role, section_kind
from papers.reading.references import find_doi, parse_reference
from papers.reading.runs import MarkedText, Paragraph, flatten, text_of, tidy
from papers.reading.sentences import SentenceMaker

__all__ = ["DocumentBuilder"]

BULLETS = "•►▶▸▪■●○◦‣∙➢➤✓\uf0b7\uf0a7"
_BULLET = re.compile(f"[{BULLETS}]")
_ITEM_MARK = re.compile(r"(?:[-–—*·]|\(?\d{1,2}[.)]) +")
_KEYWORDS_LABEL = re.compile(r"(?i)^(?:key ?words?|index terms)\b[\s:.—–-]*")

_Numbered = list[tuple[int, MarkedText]]


@dataclass(slots=True)
class _Part:
    heading: str
    level: int
    role: Role
    kind: SectionKind
    paragraphs: list[MarkedText | _Numbered] = field(default_factory=list)


class DocumentBuilder:
    """Set the metadata, add headings and paragraphs in reading order, and call `build`.

    A heading decides where the paragraphs under it go: those under "Abstract", "Keywords",
    "Highlights" and "References" go to those fields, and those under "Acknowledgements" and
    the like are left out. A reader that knows better calls `add_abstract` and its fellows.
    """

    def __init__(self, source_format: str) -> None:
        self.title = ""
        self.authors: list[str] = []
        self.year: int | None = None
        self.journal = ""
        self.doi = ""
        self.subject_codes: list[str] = []
        self._source_format = source_format
        self._abstract: list[MarkedText | _Numbered] = []
        self._keywords: list[str] = []
        self._highlights: list[str] = []
        self._references: list[Reference] = []
        self._warnings: list[str] = []
        self._parts: list[_Part] = []
        self._open = [_Part("", 0, Role.BODY, SectionKind.OTHER)]
        self._characters = 0

    @property
    def role(self) -> Role:
        """Where the next paragraph will go."""
        return self._open[-1].role

    @property
    def has_abstract(self) -> bool:
        return bool(self._abstract)

    def add_heading(
        self,
        heading: str,
        level: int = 1,
        *,
        role: Role | None = None,
        kind: SectionKind = SectionKind.OTHER,
    ) -> None:
        """Open a section. `role` overrides the heading's; `kind` serves if the heading has none."""
        heading, level = tidy(heading), max(level, 1)
        self.close_section(level)
        parent = self._open[-1]
        role = role or heading_role(heading)
        if role is Role.BODY:
            role = parent.role
        if parent.kind is not SectionKind.OTHER:
            kind = parent.kind
        elif (named := section_kind(heading)) is not SectionKind.OTHER:
            kind = named
        self._open.append(_Part(heading, level, role, kind))
        if role is Role.BODY:
            self._parts.append(self._open[-1])

    def close_section(self, level: int | None = None) -> None:
        """Go back to the text around the innermost section, or around those from `level` down."""
        level = max(self._open[-1].level if level is None else level, 1)
        while self._open[-1].level >= level:
            self._open.pop()

    @contextmanager
    def section(
        self, heading: str, *, role: Role | None = None, kind: SectionKind = SectionKind.OTHER
    ) -> Iterator[None]:
        """A subsection of the open one, for formats that nest."""
        level = self._open[-1].level + 1
        self.add_heading(heading, level, role=role, kind=kind)
        yield
        self.close_section(level)

    def add_paragraph(self, paragraph: Paragraph) -> None:
        match self.role:
            case Role.BODY:
                if (marked := self._counted(paragraph)).text:
                    self._current_part().paragraphs.append(marked)
            case Role.ABSTRACT:
                self.add_abstract(paragraph)
            case Role.KEYWORDS:
                self.add_keywords(text_of(paragraph))
            case Role.HIGHLIGHTS:
                self.add_highlight(text_of(paragraph))
            case Role.REFERENCES:
                self.add_reference(text_of(paragraph))

    def add_numbered(self, sentences: Iterable[tuple[int, str]]) -> None:
        """Add a paragraph of the abstract or body whose sentences and ids the file fixes."""
        target = self._abstract if self.role is Role.ABSTRACT else self._current_part().paragraphs
        target.append([(number, self._counted(text)) for number, text in sentences])

    def add_abstract(self, paragraph: Paragraph) -> None:
        if (marked := self._counted(paragraph)).text:
            self._abstract.append(marked)

    def add_highlight(self, text: str) -> None:
        """Add one bullet, or several that bullet signs part."""
        for bullet in map(tidy, _BULLET.split(text)):
            mark = _ITEM_MARK.match(bullet)
            if any(map(str.isalpha, bullet)):
                self._highlights.append(bullet[mark.end() :] if mark else bullet)

    def add_keywords(self, keywords: str | Iterable[str]) -> None:
        """Add single keywords, or one printed line of them."""
        if isinstance(keywords, str):
            line = _KEYWORDS_LABEL.sub("", tidy(keywords)).rstrip(".")
            keywords = re.split("[;·•|]" if re.search("[;·•|]", line) else ",", line)
        self._keywords += keywords

    def add_reference(self, entry: str | Reference) -> None:
        if isinstance(entry, str):
            entry = parse_reference(entry, f"ref{len(self._references) + 1}")
        if entry.text:
            self._references.append(entry)

    def warn(self, message: str) -> None:
        self._warnings.append(message)

    def build(self) -> Document:
        """Raises InputError if there is not one sentence."""
        paragraphs = self._abstract + [p for part in self._parts for p in part.paragraphs]
        maker = SentenceMaker(list(_texts(paragraphs)), self._references)
        abstract = _sentences(maker, self._abstract)
        sections = [
            Section(part.heading, part.kind, _sentences(maker, part.paragraphs), part.level or 1)
            for part in self._parts
        ]
        document = Document(
            title=tidy(self.title),
            abstract=abstract,
            sections=_with_introduction(_without_empty(sections)),
            keywords=_distinct(self._keywords),
            subject_codes=_distinct(self.subject_codes),
            author_highlights=_distinct(self._highlights),
            references=tuple(self._references),
            authors=tuple(filter(None, map(tidy, self.authors))),
            year=self.year,
            journal=tidy(self.journal),
            doi=find_doi(tidy(self.doi)),
            source_format=self._source_format,
        )
        if not document.sentences:
            raise InputError("No abstract or body text was found in this file.")
        return replace(document, warnings=_distinct([*self._warnings, *doubts(document)]))

    def _counted(self, paragraph: Paragraph) -> MarkedText:
        marked = flatten(paragraph)
        self._characters += len(marked.text)
        limits.check_length(self._characters)
        return marked

    def _current_part(self) -> _Part:
        """Text that follows a subsection goes on under its parent's heading."""
        if not self._parts or self._parts[-1] is not self._open[-1]:
            self._open[-1] = replace(self._open[-1], paragraphs=[])
            self._parts.append(self._open[-1])
        return self._parts[-1]


def _texts(paragraphs: Iterable[MarkedText | _Numbered]) -> Iterator[MarkedText]:
    for paragraph in paragraphs:
        if isinstance(paragraph, MarkedText):
            yield paragraph
        else:
            yield from (marked for _, marked in paragraph)


def _sentences(
    maker: SentenceMaker, paragraphs: Iterable[MarkedText | _Numbered]
) -> tuple[Sentence, ...]:
    return tuple(
        sentence
        for each in paragraphs
        for sentence in (maker.split(each) if isinstance(each, MarkedText) else maker.keep(each))
    )


def _without_empty(sections: Sequence[Section]) -> tuple[Section, ...]:
    """A heading with no text of its own stays only if a subsection has some."""
    kept: list[Section] = []
    for section in reversed(sections):
        if section.sentences or (section.heading and kept and kept[-1].level > section.level):
            kept.append(section)
    return tuple(reversed(kept))


def _with_introduction(sections: tuple[Section, ...]) -> tuple[Section, ...]:
    """Some journals print no heading over the introduction."""
    kinds = {section.kind for section in sections}
    if len(sections) < 2 or sections[0].heading or SectionKind.INTRODUCTION in kinds:
        return sections
    return (replace(sections[0], kind=SectionKind.INTRODUCTION), *sections[1:])


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, texts))))
