"""The plain values of citation linking."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from papers.document import Document

__all__ = [
    "SUMMARY_WORDS",
    "Answer",
    "Candidate",
    "Citance",
    "Facet",
    "Link",
    "Linking",
    "Record",
    "Style",
    "Topic",
]

SUMMARY_WORDS = 250


class Facet(StrEnum):
    """What the cited sentences are about."""

    AIM = "aim"
    HYPOTHESIS = "hypothesis"
    IMPLICATION = "implication"
    METHOD = "method"
    RESULT = "result"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def official(self) -> str:
        """The shared task's spelling."""
        return f"{self.label}_Citation"

    @classmethod
    def named(cls, spelling: str) -> "Facet | None":
        """The facet meant by "Method_Citation", "results citation", "Aim" and the like."""
        name = re.sub("[^a-z]", "", spelling.lower()).removesuffix("citation")
        return next((facet for facet in cls if name in (facet.value, f"{facet.value}s")), None)


class Style(StrEnum):
    """The kind of reference summary that a citation summary aims at."""

    HUMAN = "human"
    COMMUNITY = "community"
    ABSTRACT = "abstract"


@dataclass(frozen=True, slots=True)
class Citance:
    """A passage of another paper that cites ours."""

    text: str
    citing: str = ""
    """The citing paper's name or id."""
    marker: str = ""
    """How the text refers to our paper: "Collins, 1999", "1999" or "[12]"."""
    number: str = ""
    """Its number in the file that it came from."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The sentences and facets that a person chose for a citance."""

    sentence_ids: tuple[int, ...]
    facets: tuple[Facet, ...] = ()
    annotator: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    """One entry of a citance file."""

    citance: Citance
    answer: Answer | None = None
    fields: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The entry as it stood, by the shared task's column names."""


@dataclass(frozen=True, slots=True)
class Topic:
    """A reference paper with its citances and, in training data, their answers and summaries."""

    id: str
    document: Document
    records: tuple[Record, ...]
    summaries: Mapping[Style, str] = field(default_factory=dict)
    """Plain text."""
    problems: tuple[str, ...] = ()
    """What was damaged, and what was done about it."""

    @property
    def citances(self) -> tuple[Citance, ...]:
        return tuple(record.citance for record in self.records)


@dataclass(frozen=True, slots=True)
class Candidate:
    sentence_id: int
    confidence: float
    """The estimated chance that an annotator would choose this sentence."""


@dataclass(frozen=True, slots=True)
class Link:
    """A system's answer for one citance."""

    chosen: tuple[Candidate, ...]
    """The likeliest first."""
    facets: tuple[Facet, ...]
    runners_up: tuple[Candidate, ...] = ()

    @property
    def sentence_ids(self) -> tuple[int, ...]:
        return tuple(candidate.sentence_id for candidate in self.chosen)


@dataclass(frozen=True, slots=True)
class Linking:
    matcher: str
    """The matcher that really made it, which a fallback makes differ from the one asked for."""
    version: str
    links: tuple[Link, ...]
    """One for each citance, in order."""
    note: str = ""
    """For the reader: a fallback or a stand-in that was used."""
