"""Whether a page's text layer says what the page shows."""

import re
from enum import Enum, auto

from papers.reading.pdf.layout import Page
from papers.reading.pdf.wording import UNKNOWN_GLYPH

_MIN_CHARACTERS = 200
"""A scan's only text may be a library's stamp."""
_LATIN_WORD = re.compile(r"[A-Za-z]{4,}")
_VOWEL = re.compile(r"(?i)[aeiouy]")


class Flaw(Enum):
    NONE = auto()
    BLANK = auto()
    SCAN = auto()
    GARBLED = auto()


def page_flaw(page: Page) -> Flaw:
    text = " ".join(line.text for line in page.lines)
    if len(text) < _MIN_CHARACTERS:
        if page.scanned or (not text and page.drawings):
            return Flaw.SCAN
        return Flaw.NONE if text else Flaw.BLANK
    return Flaw.GARBLED if _is_garbled(text) else Flaw.NONE


def _is_garbled(text: str) -> bool:
    """Glyph numbers taken for characters give control codes, or words without vowels."""
    if len(UNKNOWN_GLYPH.findall(text)) > 0.15 * len(text):
        return True
    words = _LATIN_WORD.findall(text)
    return len(words) > 30 and sum(not _VOWEL.search(word) for word in words) > 0.25 * len(words)
