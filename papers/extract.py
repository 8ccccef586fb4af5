"""What a summarising system is asked for and what it returns, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

DEFAULT_SENTENCES = 4


@dataclass(frozen=True, slots=True)
class Options:
    sentences: int = DEFAULT_SENTENCES
    body_only: bool = False
    """Leave the abstract's sentences out of the candidates."""


@dataclass(frozen=True, slots=True)
class Pick:
    """One line of a summary."""

    text: str
    sentence_id: int | None = None
    """The sentence that it was taken from, if any."""
    section: str = ""
    """That sentence's heading, or "Abstract"."""
    score: float | None = None


@dataclass(frozen=True, slots=True)
class Extract:
    system: str
    """The system that really made it, which a fallback makes differ from the one asked for."""
    version: str
    picks: tuple[Pick, ...]
    """In the paper's order."""
    scores: Mapping[int, float] = field(default_factory=dict)
    """Every candidate sentence's score by its id; higher is better."""
    note: str = ""
    """For the reader: a fallback or a stand-in that was used."""
