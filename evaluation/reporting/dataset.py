"""Everything that a report is made from, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evaluation.stats import Rating, Scale

UnitKey = tuple[str, str]
"""An (item, system) pair: one summary."""


@dataclass(frozen=True)
class RatedPaper:
    title: str = ""
    discipline: str = ""
    reference: str = ""
    """The author highlights, which ROUGE compares each summary with."""


@dataclass(frozen=True)
class Dataset:
    title: str
    scale: Scale
    ratings: Sequence[Rating]
    """Every rating that counts, and also those of the excluded raters."""
    dimensions: Sequence[str] = ()
    """The order in which to show them. Others follow, by name."""
    papers: Mapping[str, RatedPaper] = field(default_factory=dict)
    """By item."""
    summaries: Mapping[UnitKey, str] = field(default_factory=dict)
    rouge: Mapping[UnitKey, Mapping[str, float]] = field(default_factory=dict)
    """Scores already known, by metric. Others are computed from the texts."""
    baseline: str | None = None
    """The system that holds the author highlights."""
    excluded: Mapping[str, str] = field(default_factory=dict)
    """The reason, by rater."""
    unblinded: Mapping[str, str] = field(default_factory=dict)
    """By rater, why they could have known which system wrote a summary."""
    trained_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By system, the rated items that it was trained on."""
    notes: Sequence[str] = ()
    """What a reader should know about how the ratings were gathered or read."""
