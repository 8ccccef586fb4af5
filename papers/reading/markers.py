"""Finds citation markers in running text, and the references that they point at."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from papers.document import CitationMarker, Reference
from papers.reading.references import PARTICLE, UPPER, YEAR
from papers.reading.runs import SUPERSCRIPT_DIGITS

__all__ = ["MarkerFinder"]

_NAME = rf"(?:{PARTICLE} ){{0,2}}[{UPPER}][^\W\d_]{{0,30}}(?:['’\-][^\W\d_]{{1,30}}){{0,2}}"
_AUTHORS = rf"(?P<first>{_NAME})(?:,? et\.? al\b ?\.?|(?:, {_NAME}){{0,5}},? (?:and|&) {_NAME})?"
_YEARS = rf"{YEAR}[a-z]?(?: ?[,;] ?(?:{YEAR}[a-z]?|[a-z](?![.\w]))\b){{0,9}}(?![s\d])(?<!0s)"
_PAGES = r"(?:(?:, pp?\.|:) ?\d{1,4}(?:[-–]\d{1,4})?)?"
_AUTHOR_YEAR = re.compile(
    rf"\b{_AUTHORS}(?:['’]s)?(?: ?[(\[] ?(?P<bracketed>{_YEARS}){_PAGES} ?[)\]]"
    rf"|(?: ?, ?| )(?P<bare>{_YEARS})\b{_PAGES})"
)
_HAS_YEAR = re.compile(YEAR)
_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;\-–—−] ?[1-9]\d{0,2}){0,40}"
_SQUARE = re.compile(rf"\[ ?{_NUMBERS} ?\]")
_ROUND = re.compile(rf"(?<= )\({_NUMBERS}\)")
_RAISED = re.compile(
    rf"(?:(?<=[^\W\d_{SUPERSCRIPT_DIGITS}]{{3}})|(?<=[.,;:)”%])|(?<=[a-z.,)] ))"
    rf"[{SUPERSCRIPT_DIGITS}]{{1,3}}(?:(?:, ?|[⁻–-])[{SUPERSCRIPT_DIGITS}]{{1,3}}){{0,40}}"
    r"(?![\w⁺⁻])"
)
_FLATTENED = re.compile(r"(?<=[a-z]{2}[.,])\d{1,3}(?:[,\-–]\d{1,3}){0,40}(?= |$)")
_NAMES_A_NUMBER = re.compile(r"(?i)\b(?:eqs?|eqns?|equations?|formulae?|examples?|steps?)\.? $")
_NOT_AN_AUTHOR = re.compile(
    "January|February|March|April|May|June|July|August|September|October|November|December"
    "|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec"
    "|Spring|Summer|Autumn|Fall|Winter|In|Since|From|Until|By|The|Version|Before|After|[A-Z]+"
)
_MAX_RANGE = 60
_MIN_MARKERS_OF_A_STYLE = 5


class MarkerFinder:
    """Knows one paper's reference list and, from its text, its style of numbered citation."""

    def __init__(self, references: Sequence[Reference], texts: Sequence[str] = ()) -> None:
        self._references = references
        self._by_number = {
            int(number[1]): reference.id
            for reference in references
            if (number := re.fullmatch(r"\W*(\d{1,4})\W*", reference.label))
        }
        self._by_author: dict[tuple[str, int], list[Reference]] = defaultdict(list)
        for reference in references:
            if reference.surnames and reference.year:
                self._by_author[_key(reference.surnames[0]), reference.year].append(reference)
        self._numbered = self._numbered_style(texts)
        if not self._by_number:
            self._by_number = {place: entry.id for place, entry in enumerate(references, 1)}

    def numbered(self, text: str) -> Iterator[CitationMarker]:
        """Markers such as "[3, 5–7]", or "(3)" or "³" in a paper that cites so."""
        for match in self._numbered.finditer(text):
            if self._cites(match):
                yield CitationMarker(match.start(), match.end(), self.ids_numbered(match[0]))

    def author_year(self, text: str) -> Iterator[CitationMarker]:
        """Markers such as "Lee et al. (2010)" and each of "(Lee, 2010; Kim and Wu 2012a)"."""
        if not _HAS_YEAR.search(text):
            return
        position = 0
        while match := _AUTHOR_YEAR.search(text, position):
            ids = self._ids_by_author(match)
            first_word_only = text[match.end("first") : match.end("first") + 2] == ", "
            if not ids and first_word_only and match["first"].endswith(("ly", "ver", "ore")):
                position = match.end("first")  # "However, Lee and Wu (2010)"
                continue
            if ids or _looks_cited(match):
                yield CitationMarker(match.start(), match.end(), ids)
            position = match.end()

    def ids_numbered(self, marker: str) -> tuple[str, ...]:
        numbers = _numbers(marker)
        return tuple(dict.fromkeys(self._by_number[n] for n in numbers if n in self._by_number))

    def _ids_by_author(self, match: re.Match[str]) -> tuple[str, ...]:
        ids = []
        for year, letter in re.findall(r"(\d{4})([a-z]?)", match["bracketed"] or match["bare"]):
            entries = self._by_author.get((_key(match["first"]), int(year)), [])
            if entries:
                ids.append(max(entries, key=lambda e: _fit(e, match[0], year + letter)).id)
        return tuple(dict.fromkeys(ids))

    def _numbered_style(self, texts: Sequence[str]) -> re.Pattern[str]:
        """Round and raised numbers are more often equations and powers, so they need evidence."""
        styles = [_SQUARE, _RAISED, _FLATTENED, *([_ROUND] if self._by_number else [])]
        counts = {
            style: sum(self._cites(match) for text in texts for match in style.finditer(text))
            for style in styles
        }
        best = max(styles, key=counts.__getitem__)
        return best if counts[best] >= _MIN_MARKERS_OF_A_STYLE else _SQUARE

    def _cites(self, match: re.Match[str]) -> bool:
        if _NAMES_A_NUMBER.search(match.string[max(0, match.start() - 12) : match.start()]):
            return False
        if match.re is _SQUARE:
            return not match.string.endswith(("∈ ", "∈", "= ", "interval "), 0, match.start())
        return not self._by_number or all(n in self._by_number for n in _numbers(match[0]))


def _numbers(marker: str) -> list[int]:
    numbers: list[int] = []
    plain = unicodedata.normalize("NFKC", marker)
    for first, last in re.findall(r"(\d{1,4})(?:[\]) ]*[\-–—−][\[( ]*(\d{1,4}))?", plain):
        is_range = last and 0 < int(last) - int(first) <= _MAX_RANGE
        numbers += range(int(first), int(last if is_range else first) + 1)
    return numbers


def _key(surname: str) -> str:
    last_word = (surname.split() or [""])[-1]
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", last_word))).casefold()


def _fit(reference: Reference, marker: str, year: str) -> tuple[bool, bool, int]:
    """Chooses among one first author's papers of one year."""
    named = 3 if re.search(r"\bet\.? al", marker) else 2 if re.search(" and |&", marker) else 1
    return (
        year in reference.text or year in reference.label,
        min(len(reference.surnames), 3) == named,
        sum(surname in marker for surname in reference.surnames),
    )


def _looks_cited(match: re.Match[str]) -> bool:
    """Without a reference to confirm it, "Census 2010" in running text is no citation."""
    if _NOT_AN_AUTHOR.fullmatch(match["first"]):
        return False
    if match["bracketed"] or re.search(r"\bet\.? al", match[0]):
        return True
    before = match.string[max(0, match.start() - 400) : match.start()]
    enclosed = max(map(before.rfind, "([")) > max(map(before.rfind, ")]"))
    return enclosed and match.string[match.end() : match.end() + 2].lstrip()[:1] in ");],"
