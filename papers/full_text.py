"""Arranges a Document for templates/papers/text.html."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from papers.document import Document, Sentence

HOTTEST = 5
TOP_SHARES = (0.03, 0.08, 0.15, 0.3)


@dataclass(frozen=True, slots=True)
class Span:
    sentence: Sentence
    tag: str
    heat: int
    hint: str


@dataclass(frozen=True, slots=True)
class Part:
    heading: str
    heading_level: int
    paragraphs: list[list[Span]]


def lay_out(
    document: Document,
    marked: Container[int] = (),
    heat: Mapping[int, int] | None = None,
    hints: Mapping[int, str] | None = None,
) -> list[Part]:
    """By sentence id: which are marked, their shading from 0 to HOTTEST, and their tooltips."""
    heat, hints = heat or {}, hints or {}

    def span(sentence: Sentence) -> Span:
        tag = "mark" if sentence.id in marked else "span"
        return Span(sentence, tag, heat.get(sentence.id, 0), hints.get(sentence.id, ""))

    def part(heading: str, level: int, sentences: Sequence[Sentence]) -> Part:
        paragraphs = groupby(sentences, key=lambda sentence: sentence.paragraph)
        return Part(heading, 2 if level <= 1 else 3, [[*map(span, p)] for _, p in paragraphs])

    abstract = [part("Abstract", 1, document.abstract)] if document.abstract else []
    return abstract + [part(s.heading, s.level, s.sentences) for s in document.sections]


def sentence_headings(document: Document) -> dict[int, str]:
    """The heading that each sentence, by id, stands under."""
    body = {s.id: section.heading for section in document.sections for s in section.sentences}
    return dict.fromkeys((sentence.id for sentence in document.abstract), "Abstract") | body


def heat_by_rank(scores: Mapping[int, float]) -> dict[int, int]:
    """Shade the best-scored sentences. Ranks, since each system scores on a scale of its own."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return {
        sentence_id: sum(rank < share * len(ranked) for share in TOP_SHARES)
        for rank, sentence_id in enumerate(ranked)
    }
