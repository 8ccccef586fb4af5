"""Find where running text names a paper, without the help of parsed citation markers."""

import re
from collections.abc import Iterator

from citations.finder.cited import Cited, letters
from citations.finder.entries import same_name
from papers.document import Reference
from papers.reading.markers import MarkerFinder
from papers.reading.references import YEAR

Span = tuple[int, int]

_WORD = re.compile(r"and(?=[A-Z])|[^\W\d_]+(?:(?:['’\-´¨`]|\xad ?)[^\W\d_]{2,})*")
_YEAR = re.compile(rf"(?<!\d)({YEAR})(?!\d)([a-z](?![a-z]))?")
_EARLIER_YEARS = re.compile(rf"(?:{YEAR}[a-z]? ?[,;] ?)+$")
_ONE_NUMBER = re.compile(r"\[(\d{1,3})\]")
_BETWEEN_NAMES = re.compile(r"[\s,.&'’(\[]*")
_JOINING_WORDS = {"and", "et", "al", "etal", "s", "colleagues", "coworkers"}
_ET_AL = re.compile(r"et\W*al|colleagues|co-?workers")
_MAX_AUTHORS_LENGTH = 90
_MAX_PRINTED_AUTHORS = 6


def author_year_mentions(text: str, cited: Cited, letter: str = "") -> Iterator[Span]:
    """Each "Lee and Wu (2010)". Given a `letter`, only 2010a and plain 2010 count, not 2010b."""
    for start, year in _authors_before_years(text, cited):
        if int(year[1]) == cited.year and not (letter and year[2] not in (None, letter)):
            end = year.end()
            yield start, end + bool(text.count("(", start, end) and text.startswith(")", end))


def years_beside_authors(text: str, cited: Cited) -> set[int]:
    return {int(year[1]) for _, year in _authors_before_years(text, cited)}


def numbers_beside_authors(text: str, cited: Cited) -> Iterator[str]:
    """The 3 of each "Lee and Wu [3]"."""
    for number in _ONE_NUMBER.finditer(text):
        before = text[max(number.start() - _MAX_AUTHORS_LENGTH, 0) : number.start()]
        if _authors_start(before, cited) is not None:
            yield number[1]


def label_mentions(text: str, label: str) -> Iterator[Span]:
    """Each "[3, 5–7]" that includes the number `label`, or each "[Lee10]"."""
    if label.isdecimal():
        for marker in MarkerFinder([Reference(label, "", label)]).numbered(text):
            if marker.reference_ids:
                yield marker.start, marker.end
    elif label:
        listed = rf"\[(?:[\w+]+[,;] ?){{0,20}}{re.escape(label)}(?:[,;] ?[\w+]+){{0,20}}\]"
        yield from (match.span() for match in re.finditer(listed, text))


def includes_number(marker: str, label: str) -> bool:
    """Whether a numbered marker of any style, such as "⁵⁻⁷" or "(5-7)", includes `label`."""
    if any(map(str.isalpha, marker)) or not label.isdecimal():
        return False
    return bool(MarkerFinder([Reference(label, "", label)]).ids_numbered(marker))


def _authors_before_years(text: str, cited: Cited) -> Iterator[tuple[int, re.Match[str]]]:
    for year in _YEAR.finditer(text):
        offset = max(year.start() - _MAX_AUTHORS_LENGTH, 0)
        before = _EARLIER_YEARS.sub("", text[offset : year.start()])
        if (start := _authors_start(before, cited)) is not None:
            yield offset + start, year


def _authors_start(before: str, cited: Cited) -> int | None:
    """Where our authors begin, if they are the names with which `before` ends."""
    names: list[str] = []
    end = len(before)
    words = list(_WORD.finditer(before))
    while words and len(names) < _MAX_PRINTED_AUTHORS:
        word = words.pop()
        if not _BETWEEN_NAMES.fullmatch(before, word.end(), end):
            return None
        end = word.start()
        if letters(word[0]) in _JOINING_WORDS:
            continue
        if _is_first_author(word[0], cited):
            is_coauthor = re.search(r"[A-Z]\w+,? (?:and|&) $", before[:end])
            says_et_al = bool(_ET_AL.search(before, word.end()))
            if is_coauthor and not (names or says_et_al):
                return None
            return end if _are_our_coauthors(names, says_et_al, cited) else None
        if word[0].islower() and len(word[0]) > len("van"):
            return None
        names.append(word[0])
    return None


def _is_first_author(word: str, cited: Cited) -> bool:
    # Extraction often drops the space before or after a name: "byLee", "Leeet al."
    parts = {word, re.sub(r"^[a-z]+(?=[A-Z])", "", word), re.sub(r"(?:et(?:al)?|and)$", "", word)}
    return any(part[:1].isupper() and same_name(part, cited.surnames[0]) for part in parts)


def _are_our_coauthors(names: list[str], says_et_al: bool, cited: Cited) -> bool:
    others = cited.surnames[1:]
    if not names:
        return bool(others or cited.has_more_authors) or not says_et_al
    if cited.has_more_authors and not others:
        return len(names) > 1
    return any(same_name(name, other) for name in names for other in others)
