"""A paper's citances laid beside its text, for the page and the download."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from citations.models import PaperCitance
from citations.values import Candidate, Facet
from papers.document import Document, Sentence
from papers.full_text import HOTTEST, Part, lay_out
from papers.tables import write_csv


@dataclass(frozen=True)
class Match:
    sentence: Sentence
    confidence: float


@dataclass(frozen=True)
class Entry:
    citance: PaperCitance
    chosen: Sequence[Match] = ()
    runners_up: Sequence[Match] = ()
    facets: Sequence[Facet] = ()


def entries_of(document: Document, citances: Iterable[PaperCitance]) -> list[Entry]:
    sentences = {sentence.id: sentence for sentence in document.sentences}

    def matches(candidates: Iterable[Candidate]) -> list[Match]:
        # A correction may have removed a sentence since the citances were matched.
        present = (candidate for candidate in candidates if candidate.sentence_id in sentences)
        return [Match(sentences[each.sentence_id], each.confidence) for each in present]

    return [
        Entry(citance, matches(link.chosen), matches(link.runners_up), link.facets)
        if (link := citance.link)
        else Entry(citance)
        for citance in citances
    ]


def shaded_text(document: Document, entries: Iterable[Entry]) -> list[Part]:
    counts = Counter(match.sentence.id for entry in entries for match in entry.chosen)
    most = max(counts.values(), default=1)
    return lay_out(
        document,
        heat={at: math.ceil(HOTTEST * count / most) for at, count in counts.items()},
        hints={at: f"Cited by {count} citance{pluralize(count)}" for at, count in counts.items()},
    )


def as_csv(entries: Iterable[Entry]) -> bytes:
    headings = ["citing paper", "marker", "citance", "facets"]
    headings += ["sentence ids", "confidences", "cited sentences"]
    rows = [
        [
            entry.citance.citing,
            entry.citance.marker,
            entry.citance.text,
            ", ".join(facet.label for facet in entry.facets),
            "; ".join(str(match.sentence.id) for match in entry.chosen),
            "; ".join(f"{match.confidence:.2f}" for match in entry.chosen),
            "\n".join(match.sentence.text for match in entry.chosen),
        ]
        for entry in entries
    ]
    return write_csv(headings, rows)
