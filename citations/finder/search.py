"""From a citing paper to its citing sentences, and an account of how they were found."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from citations.finder.cited import Cited
from citations.finder.entries import entry_in_text, listed_entry, namesakes
from citations.finder.mentions import (
    author_year_mentions,
    includes_number,
    label_mentions,
    numbers_beside_authors,
    years_beside_authors,
)
from papers.document import Document, Reference, Sentence

_UNFINISHED = re.compile(r"(?:\b(?:et|al|etal)|\be\.g|\bi\.e|\bcf|\bvs)\s?\.,?$")
_CONTINUES = re.compile(r"[(\[]?\s?(?:1[89]|20)\d\d|[a-z,;)]|\[\d")
_MAX_FRAGMENTS = 8
_MIN_WORDS = 3
_SAY_HOW = "Fill in “This paper is cited as”, and search again."


@dataclass(frozen=True, slots=True)
class Passage:
    """A citing sentence. It has several ids if the reader had split it, as at "et al."."""

    text: str
    marker: str
    sentence_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Finding:
    passages: tuple[Passage, ...]
    explanation: str
    """How they were found, or why there are none."""


def find_citances(citing: Document, cited: Cited) -> Finding:
    sentences = citing.sentences
    entry = listed_entry(citing.references, cited)
    if entry is None and cited.label:
        passages = _by_number(citing, cited, cited.label)
        told = "These were found by" if passages else "No sentence cites"
        return Finding(passages, f"{told} the number that you gave, [{cited.label}].")
    if entry is None and (rivals := namesakes(citing.references, cited)):
        return Finding(
            (),
            f"It cites the same first author and year under another title: {_quoted(rivals[0])} "
            "If that is this paper, correct this paper's title and search again.",
        )
    if entry is None and (unparsed := entry_in_text(citing, cited)):
        entry, sentences = unparsed[0], sentences[: unparsed[1]]
    if entry and entry.surnames and entry.year:
        # The text follows its own list, which may date a preprint or order the authors otherwise.
        surnames = tuple(surname.split()[-1] for surname in entry.surnames if surname.strip())
        more = "et al" in entry.text
        cited = replace(cited, surnames=surnames, year=entry.year, has_more_authors=more)
    if cited.surnames and not (cited.year or entry or citing.references):
        # Many PDFs print no year of their own.
        years = years_beside_authors(" ".join(s.text for s in sentences), cited)
        if len(years) > 1:
            listed = ", ".join(map(str, sorted(years)))
            return Finding((), f"It cites these authors' papers of {listed}. {_SAY_HOW}")
        cited = replace(cited, year=min(years, default=None))
    passages = tuple(_passages(sentences, cited, entry))
    if not (passages or entry or citing.references) and cited.surnames:
        return _by_number_beside_authors(citing, cited)
    return Finding(passages, _explain(citing, cited, entry, bool(passages)))


def _by_number_beside_authors(citing: Document, cited: Cited) -> Finding:
    """Without a list, "Lee and Wu [3]" still tells our number, if they have only one."""
    numbers = set(numbers_beside_authors(" ".join(s.text for s in citing.sentences), cited))
    if len(numbers) != 1:
        return Finding((), _explain(citing, cited, None, is_found=False))
    number = numbers.pop()
    return Finding(
        _by_number(citing, cited, number),
        f"No reference list could be read in it, but it writes [{number}] after "
        f"{cited.surnames[0]}’s name, so these were found by that number. Check them.",
    )


def _by_number(citing: Document, cited: Cited, number: str) -> tuple[Passage, ...]:
    return tuple(_passages(citing.sentences, cited, Reference("", "", number)))


def _passages(
    sentences: Sequence[Sentence], cited: Cited, entry: Reference | None
) -> Iterator[Passage]:
    for fragments in _rejoined(sentences):
        text = " ".join(fragment.text for fragment in fragments)
        marker = next(_markers(fragments, text, cited, entry), None)
        if marker and len(text.split()) >= _MIN_WORDS:
            yield Passage(text, marker, tuple(fragment.id for fragment in fragments))


def _markers(
    fragments: Sequence[Sentence], text: str, cited: Cited, entry: Reference | None
) -> Iterator[str]:
    """Our paper's markers in one sentence: those that its reader linked, then any it missed."""
    label = entry.label.strip("[](). ") if entry else ""
    others = []
    for fragment in fragments:
        for marker in fragment.citations:
            printed = fragment.text[marker.start : marker.end]
            if entry and entry.id in marker.reference_ids:
                yield printed
            elif entry and entry.id and marker.reference_ids:
                others.append(printed)
            elif includes_number(printed, label):
                yield printed
    spans = list(label_mentions(text, label))
    if cited.short_form:
        letter = re.search(rf"\b{cited.year}([a-z])\b", entry.text) if entry else None
        spans += author_year_mentions(text, cited, letter[1] if letter else "")
    for start, end in spans:
        if not any(text[start:end].rstrip(")") in other for other in others):
            yield text[start:end]


def _rejoined(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    group: list[Sentence] = []
    for sentence in sentences:
        is_cut = group and _UNFINISHED.search(group[-1].text[-20:])
        if group and not (
            is_cut and len(group) < _MAX_FRAGMENTS and _CONTINUES.match(sentence.text)
        ):
            yield group
            group = []
        group.append(sentence)
    if group:
        yield group


def _explain(citing: Document, cited: Cited, entry: Reference | None, is_found: bool) -> str:
    if entry and is_found:
        return f"Found through its reference {_quoted(entry)}"
    if entry:
        return (
            "No sentence points at its reference; the citation may be in a table, a caption or a "
            f"footnote. The reference is {_quoted(entry)}"
        )
    listed = (
        f"None of its {len(citing.references)} references is this paper"
        if citing.references
        else "No reference list could be read in it"
    )
    if is_found:
        return f"{listed}, so these were found by “{cited.short_form}” alone. Check them."
    if not cited.short_form:
        unknown = "year is" if cited.surnames else "authors are"
        return f"{listed}, and this paper's {unknown} unknown. {_SAY_HOW}"
    numbered = "" if citing.references else " If it cites by number, give the number."
    return f"{listed}, and its text never says “{cited.short_form}”.{numbered}"


def _quoted(reference: Reference) -> str:
    label = f"[{reference.label.strip('[](). ')}] " if reference.label else ""
    return f"“{label}{textwrap.shorten(reference.text, 160, placeholder='…')}”"
