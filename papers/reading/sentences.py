"""Turns paragraphs into Sentences."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from papers.document import CitationMarker, Reference, Sentence
from papers.reading.markers import MarkerFinder
from papers.reading.plain import plain_text
from papers.reading.runs import MarkedText, Span, flatten
from papers.reading.splitting import sentence_spans

__all__ = ["make_sentences"]

_RANGE_DASH = re.compile(r"[\])]? ?[\-–—−⁻]{1,2} ?[\[(]?")
_LETTER = re.compile(r"[^\W\d_]")


def make_sentences(
    text: str, first_id: int = 1, references: Sequence[Reference] = ()
) -> tuple[Sentence, ...]:
    """Split typed text, whose paragraphs are parted by blank lines, and number the sentences."""
    paragraphs = [flatten(paragraph) for paragraph in re.split(r"\n\s*\n", text)]
    maker = SentenceMaker(paragraphs, references, first_id)
    return tuple(sentence for paragraph in paragraphs for sentence in maker.split(paragraph))


class SentenceMaker:
    """Numbers the sentences and paragraphs of one paper, in the order in which it is given them."""

    def __init__(
        self, paragraphs: Sequence[MarkedText], references: Sequence[Reference], first_id: int = 1
    ) -> None:
        self._has_markup = any(paragraph.citations for paragraph in paragraphs)
        texts = [] if self._has_markup else [paragraph.text for paragraph in paragraphs]
        self._finder = MarkerFinder(references, texts)
        self._places = {reference.id: place for place, reference in enumerate(references)}
        self._ids = [reference.id for reference in references]
        self._next_id = first_id
        self._paragraph = 0

    def split(self, paragraph: MarkedText) -> Iterator[Sentence]:
        paragraph = self._with_markers(paragraph)
        for start, end in sentence_spans(paragraph):
            if _LETTER.search(paragraph.text, start, end):
                yield self._sentence(_slice(paragraph, start, end), self._next_id)
                self._next_id += 1
        self._paragraph += 1

    def keep(self, sentences: Sequence[tuple[int, MarkedText]]) -> Iterator[Sentence]:
        """One paragraph whose sentences the file has already split and numbered."""
        for sentence_id, marked in sentences:
            yield self._sentence(self._with_markers(marked), sentence_id)
        self._paragraph += 1

    def _sentence(self, marked: MarkedText, sentence_id: int) -> Sentence:
        plain = plain_text(marked)
        return Sentence(sentence_id, marked.text, plain, self._paragraph, marked.citations)

    def _with_markers(self, paragraph: MarkedText) -> MarkedText:
        text = paragraph.text
        found = list(self._finder.author_year(text))
        if not self._has_markup:
            found += self._finder.numbered(text)
        found = [m for m in found if not _overlaps(paragraph.formulae, m)]
        markers: list[CitationMarker] = []
        linked = self._resolved(paragraph)
        from_markup = set(linked)
        is_linked = False
        for marker in sorted([*linked, *found], key=lambda m: (m.start, -m.end)):
            if not markers or markers[-1].end <= marker.start:
                markers.append(marker)
                is_linked = marker in from_markup
            elif marker in from_markup:
                # Many publishers link only the year of "Lee et al., 2010".
                outer = markers[-1]
                ids = (outer.reference_ids if is_linked else ()) + marker.reference_ids
                end = max(outer.end, marker.end)
                markers[-1] = CitationMarker(
                    outer.start, end, tuple(dict.fromkeys(ids)) or outer.reference_ids
                )
                is_linked = True
        return replace(paragraph, citations=tuple(markers))

    def _resolved(self, paragraph: MarkedText) -> list[CitationMarker]:
        """Markup often links only the ends of "3–7": point at all five."""
        markers: list[CitationMarker] = []
        for linked in paragraph.citations:
            marker = _trimmed(linked, paragraph.text)
            printed = paragraph.text[marker.start : marker.end]
            ids = tuple(filter(self._places.__contains__, marker.reference_ids))
            if not any(map(str.isalpha, printed)):
                numbered = self._finder.ids_numbered(printed)
                ids = numbered if set(ids) < set(numbered) else ids
            if markers and ids and markers[-1].reference_ids:
                previous = markers[-1]
                first, last = self._places[previous.reference_ids[-1]], self._places[ids[0]]
                dash = _RANGE_DASH.fullmatch(paragraph.text, previous.end, marker.start)
                if dash and 0 < last - first < 100:
                    ids = (*previous.reference_ids, *self._ids[first + 1 : last], *ids)
                    markers[-1] = CitationMarker(previous.start, marker.end, ids)
                    continue
            markers.append(replace(marker, reference_ids=ids))
        return markers


def _overlaps(spans: Sequence[Span], marker: CitationMarker) -> bool:
    before_end = bisect_left(spans, (marker.end, 0))
    return before_end > 0 and spans[before_end - 1][1] > marker.start


def _trimmed(marker: CitationMarker, text: str) -> CitationMarker:
    """GROBID marks "(Lee, 2010;" and "Wu, 2012)": leave the shared punctuation outside."""
    printed = text[marker.start : marker.end]
    unclosed = sum(map(printed.count, "([")) - sum(map(printed.count, ")]"))
    start = marker.start + (unclosed > 0 and printed[0] in "([")
    end = marker.end - (printed[-1] in (",;)]" if unclosed < 0 else ",;"))
    return replace(marker, start=start, end=end) if start < end else marker


def _slice(paragraph: MarkedText, start: int, end: int) -> MarkedText:
    first, last = (
        bisect_left(paragraph.citations, at, key=lambda m: m.start) for at in (start, end)
    )
    citations = tuple(
        CitationMarker(marker.start - start, min(marker.end, end) - start, marker.reference_ids)
        for marker in paragraph.citations[first:last]
    )
    first, last = (bisect_left(paragraph.formulae, (at, 0)) for at in (start, end))
    formulae = tuple((a - start, min(b, end) - start) for a, b in paragraph.formulae[first:last])
    return MarkedText(paragraph.text[start:end], citations, formulae)
