"""Everything that a report is made from, as plain values."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from evaluation.stats import Rating, Scale

UnitKey = tuple[str, str]
"""An (item, system) pair: one summary."""

ROUGE_METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}


@dataclass(frozen=True)
class RatedPaper:
    title: str = ""
    discipline: str = ""
    reference: str = ""
    """The author highlights, which ROUGE compares each summary with."""


_UNKNOWN_PAPER = RatedPaper()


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
    """The system that the others are compared with, usually the author highlights."""
    excluded: Mapping[str, str] = field(default_factory=dict)
    """The reason, by rater."""
    unblinded: Mapping[str, str] = field(default_factory=dict)
    """By rater, why they could have known which system wrote a summary."""
    trained_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By system, the rated items that it was trained on."""
    design: Sequence[str] = ()
    """Sentences on how the ratings were gathered, which open the methods paragraph."""
    notes: Sequence[str] = ()
    """What else a reader should know, such as what had to be assumed in reading them."""

    def ordered_dimensions(self) -> list[str]:
        rated = {rating.dimension for rating in self.ratings}
        return [name for name in dict.fromkeys([*self.dimensions, *sorted(rated)]) if name in rated]

    def paper(self, item: str) -> RatedPaper:
        return self.papers.get(item, _UNKNOWN_PAPER)

    @cached_property
    def rouge_scores(self) -> dict[UnitKey, Mapping[str, float]]:
        """F1 against the author highlights, for every summary but those highlights themselves."""
        scores = dict(self.rouge)
        for key, text in self.summaries.items():
            if key not in scores and (reference := self.paper(key[0]).reference):
                scores[key] = _rouge(text, reference)
        # A system that matches them on every paper is the highlights, whatever it is called.
        others = {key[1] for key, values in scores.items() if set(values.values()) != {1}}
        others.discard(self.baseline or "")
        return {key: values for key, values in scores.items() if key[1] in others}


def _rouge(summary: str, reference: str) -> dict[str, float]:
    from papers.nlp.rouge import rouge_l, rouge_n

    scores = [*(rouge_n(summary, reference, n) for n in (1, 2)), rouge_l(summary, reference)]
    # Rounded as a spreadsheet would, so that exported ratings give the very same figures.
    return {name: round(score.f1, 10) for name, score in zip(ROUGE_METRICS, scores, strict=True)}


def pseudonyms(dataset: Dataset) -> dict[str, str]:
    """R1, R2 and so on, by name. They follow from what each rater did, so they hide the names."""
    work = defaultdict(list)
    for rating in dataset.ratings:
        work[rating.rater].append((rating.item, rating.system, rating.dimension, rating.score))
    if all(re.fullmatch(r"R\d+", rater) for rater in work):
        return {rater: rater for rater in work}
    ranked = sorted(work, key=lambda rater: (-len(work[rater]), sorted(work[rater]), rater))
    return {rater: f"R{number}" for number, rater in enumerate(ranked, 1)}


def pseudonymous(dataset: Dataset) -> Dataset:
    names = pseudonyms(dataset)
    return replace(
        dataset,
        ratings=[rating._replace(rater=names[rating.rater]) for rating in dataset.ratings],
        excluded={names[r]: why for r, why in dataset.excluded.items() if r in names},
        unblinded={names[r]: why for r, why in dataset.unblinded.items() if r in names},
    )


def natural_order(name: str) -> tuple[list[str], str]:
    """A sort key that puts R2 before R10."""
    return [part.zfill(20) for part in re.findall(r"\d+|\D", name.casefold())], name
