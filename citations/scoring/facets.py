"""How well facets are told apart, given the right sentences."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from citations.scoring.overlap import sentence_overlap
from citations.values import Facet


@dataclass(frozen=True, slots=True)
class FacetScores:
    accuracy: float
    """The share of answers that are among their citance's gold facets."""
    f1: dict[Facet, float]

    @property
    def macro_f1(self) -> float:
        """Over all five facets; one that is never found counts as 0."""
        return fmean(self.f1.values())


def facet_scores(gold: Sequence[Collection[Facet]], answers: Sequence[Facet]) -> FacetScores:
    pairs = [(set(wanted), {given}) for wanted, given in zip(gold, answers, strict=True)]
    return FacetScores(
        sentence_overlap(pairs).precision,
        {f: sentence_overlap((w & {f}, g & {f}) for w, g in pairs).f1 for f in Facet},
    )
