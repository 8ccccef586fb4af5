"""A paper as an immutable plain value: every reader returns one and every model takes one."""

from dataclasses import dataclass
from enum import StrEnum


class SectionKind(StrEnum):
    INTRODUCTION = "introduction"
    RELATED_WORK = "related_work"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class CitationMarker:
    """A citation at `sentence.text[start:end]`, and the `Reference.id`s that it points at."""

    start: int
    end: int
    reference_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    id: int
    """Unique within its document, and unchanged by later corrections to the paper."""
    text: str
    """The printed wording, for display."""
    plain: str
    """The wording for models: no citation markers, formulae or markup."""
    paragraph: int = 0
    """Neighbours with the same number share a paragraph."""
    citations: tuple[CitationMarker, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    kind: SectionKind
    sentences: tuple[Sentence, ...]
    level: int = 1


@dataclass(frozen=True, slots=True)
class Reference:
    """An entry of the reference list. Only `id` and `text` are always known."""

    id: str
    text: str
    label: str = ""
    surnames: tuple[str, ...] = ()
    year: int | None = None
    title: str = ""
    doi: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    title: str = ""
    abstract: tuple[Sentence, ...] = ()
    sections: tuple[Section, ...] = ()
    keywords: tuple[str, ...] = ()
    subject_codes: tuple[str, ...] = ()
    """Four-digit All Science Journal Classification (ASJC) codes."""
    author_highlights: tuple[str, ...] = ()
    """A reference for training and evaluation, never a model's input."""
    references: tuple[Reference, ...] = ()
    authors: tuple[str, ...] = ()
    """Each as "Given Surname"."""
    year: int | None = None
    journal: str = ""
    doi: str = ""
    source_format: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def body(self) -> tuple[Sentence, ...]:
        return tuple(sentence for section in self.sections for sentence in section.sentences)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        """The abstract's sentences, then the body's."""
        return self.abstract + self.body
