"""What the systems read of a sentence or a citance."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from citations.values import Citance
from papers.document import Document
from papers.nlp.rouge import words

LONGEST_CITANCE = 2_000
"""Characters read of one citance; the corpus's longest paragraphs fit."""

_YEAR = r"(?:19|20)\d\d[a-z]?(?![\d%])"
_NAME = r"(?:(?:van|von|de|der|den)\s){0,2}[A-Z][A-Za-z'’-]{1,30}"
_AUTHORS = rf"\b{_NAME}(?:(?:,\s{_NAME}){{0,3}},?\s?(?:and|&)\s?{_NAME}|,?\s?et\.?\s?al\s?\.?)?"
_CITATION = re.compile(
    rf"(?P<narrative>{_AUTHORS}(?:['’]s)?,?\s{{0,2}}[(\[]\s?{_YEAR}[^()\[\]]{{0,30}}[)\]]"
    rf"|\b{_NAME},?\s?et\.?\s?al\b\.?(?:,?\s?{_YEAR}|\s?\[[\d,\s–-]{{1,30}}\])?)"
    rf"|[(\[][^()\[\]]{{0,400}}?(?<!\d){_YEAR}[^()\[\]]{{0,400}}(?:[)\]]|$)"
    r"|\[\d[\d,;\s–-]{0,40}\]"
)
_SURNAME = re.compile(r"[A-Z][a-z]{1,30}")


def fold(text: str) -> str:
    """Without accents and ligatures, and with words rejoined across soft hyphens."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", re.sub(r"\xad\s?", "", text))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def count_citations(text: str) -> int:
    """How many works a text cites."""
    return sum(max(1, len(re.findall(_YEAR, found[0]))) for found in _CITATION.finditer(fold(text)))


def without_citations(text: str) -> str:
    return " ".join(_CITATION.sub(" ", fold(text)).split())


@dataclass(frozen=True, slots=True, order=True)
class Query:
    """A citance, ready to be matched."""

    text: str
    """Without its citations."""
    focus: str
    """The part that speaks of our paper, where it cites several."""
    citations: int
    narrative: bool
    """Whether the authors are part of the sentence: "Collins (1999) showed"."""


def queries(document: Document, citances: Sequence[Citance]) -> list[Query]:
    texts = [fold(citance.text)[:LONGEST_CITANCE] for citance in citances]
    names = _our_names(document, texts)
    return [_query(text, fold(c.marker), names) for text, c in zip(texts, citances, strict=True)]


def _our_names(document: Document, texts: Sequence[str]) -> set[str]:
    """The first author's surname, or else the name that most citances cite."""
    if document.authors:
        return set(words(fold(document.authors[0]))[-1:])
    counts = Counter(
        name.lower()
        for text in dict.fromkeys(texts)
        for name in dict.fromkeys(
            _SURNAME.findall(" ".join(found[0] for found in _CITATION.finditer(text)))
        )
    )
    return {name for name, _ in counts.most_common(1)}


def _query(text: str, marker: str, names: set[str]) -> Query:
    found = list(_CITATION.finditer(text))
    whole = without_citations(text)
    clues = set(words(marker)) - {"et", "al", "and"}
    held = [set(words(citation[0])) for citation in found]
    fits = [2 * len(clues & each) + len(names & each) for each in held]
    best = max(fits, default=0)
    ours = [at for at, fit in enumerate(fits) if fit == best > 0]
    focus = " ".join(_around(text, found, at) for at in ours)
    return Query(
        text=whole,
        focus=without_citations(focus) if len(words(focus)) > 2 else whole,
        citations=count_citations(text),
        narrative=any(found[at]["narrative"] for at in ours),
    )


def _around(text: str, found: Sequence[re.Match[str]], at: int) -> str:
    """The words between one citation and its neighbours, less those that are a neighbour's."""
    first = last = at
    # Citations side by side, as in "Collins (1997) and Charniak (2000)", share their words.
    while first > 0 and len(words(text[found[first - 1].end() : found[first].start()])) < 2:
        first -= 1
    while (
        last + 1 < len(found) and len(words(text[found[last].end() : found[last + 1].start()])) < 2
    ):
        last += 1
    previous = found[first - 1] if first else None
    following = found[last + 1] if last + 1 < len(found) else None
    before = text[previous.end() if previous else 0 : found[first].start()]
    after = text[found[last].end() : following.start() if following else len(text)]
    if found[at]["narrative"]:
        return after if previous and previous["narrative"] and words(after) else f"{before} {after}"
    return before if following and not following["narrative"] else f"{before} {after}"
