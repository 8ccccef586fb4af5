"""Turn printed lines back into text: whole words, plain letters, and where the scripts were."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from papers.reading.hyphens import Hyphens
from papers.reading.pdf.fonts import BITMAP
from papers.reading.pdf.layout import Line, Run

_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft")
_UNKNOWN = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff\ufffd\uffff]"
_DAMAGED_WORD = re.compile(rf"(?<![a-z])([a-z]{{0,30}})({_UNKNOWN})([a-z]*)")
UNKNOWN_GLYPH = re.compile(_UNKNOWN)
_PLAIN_FORMS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN_FORMS |= dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"), "")
_PLAIN_FORMS |= dict.fromkeys(map(ord, "\u2010\u2011"), "-")
_TEX_CODE = re.compile(r"(?<=\w)[{|](?=\w\w|$)|(?<!\S)\\(?=\w\w)|[\x7f\x13](?=[aeiou])")
_TEX_MEANINGS = {"\\": '"', "{": "–", "|": "—", "\x7f": "¨", "\x13": "´"}
_ACCENTS = dict(
    zip("¨´`ˆ˜ˇ˚¸˘", "\u0308\u0301\u0300\u0302\u0303\u030c\u030a\u0327\u0306", strict=True)
)
_LOOSE_ACCENT = re.compile(rf"(?<=[^\W\d])([{''.join(_ACCENTS)}])([aeiouyıcnszrgAEIOU])")


_ADDRESS = re.compile(r"(https?:|www\.|doi[:.]|\b10\.\d{4,}/)\S*$")


class Piece(NamedTuple):
    text: str
    raised: bool = False
    math: bool = False


class Speller:
    """Settles doubtful spellings by the paper's own usage, and failing that by a dictionary."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = " ".join(line.text for line in lines).translate(_PLAIN_FORMS).lower()
        self._hyphens = Hyphens(text)
        self._ligatures = self._learn_ligatures(text)

    def text(self, lines: Iterable[Line]) -> str:
        return " ".join("".join(piece.text for piece in self.pieces(lines)).split())

    def without_marks(self, lines: Iterable[Line]) -> str:
        """The text of a title or heading, less the footnote marks at its end."""
        pieces = self.pieces(lines)
        while len(pieces) > 1 and pieces[-1].raised:
            pieces.pop()
        return "".join(piece.text for piece in pieces).strip(" *∗†‡☆★⋆")

    def pieces(self, lines: Iterable[Line]) -> list[Piece]:
        pieces: list[Piece] = []
        for line in lines:
            row = list(self._line_pieces(line))
            if pieces and row:
                row[0] = row[0]._replace(text=row[0].text.lstrip())
                pieces[-1] = self._across_break(pieces[-1], row[0].text)
            pieces += row
        return pieces

    def _line_pieces(self, line: Line) -> Iterator[Piece]:
        for (raised, math), runs in groupby(line.runs, lambda r: (line.is_raised(r), r.font.math)):
            if text := self.repair("".join(map(_decoded, runs))):
                yield Piece(text, raised, math)

    def repair(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        text = _LOOSE_ACCENT.sub(_accented, text.translate(_PLAIN_FORMS))
        text = re.sub("\xad(?!$)", "", text)
        return UNKNOWN_GLYPH.sub(self._restore_ligature, text)

    def _learn_ligatures(self, text: str) -> dict[str, str]:
        """A font without a map to Unicode gives a meaningless code for each ligature.

        A code stands for the letters that turn most of the words around it into real ones.
        """
        if not UNKNOWN_GLYPH.search(text):
            return {}
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        words: Counter[str] = Counter()
        for before, code, after in list(dict.fromkeys(_DAMAGED_WORD.findall(text)))[:2000]:
            if len(before + after) > 2:
                words[code] += 1
                votes[code].update(
                    g for g in _LIGATURES if self._hyphens.is_word(before + g + after)
                )
        winners = {code: counts.most_common(1)[0] for code, counts in votes.items() if counts}
        return {code: best for code, (best, count) in winners.items() if count >= words[code] / 3}

    def _restore_ligature(self, glyph: re.Match[str]) -> str:
        around = glyph.string[max(glyph.start() - 1, 0) : glyph.end() + 1]
        return self._ligatures.get(glyph[0], "") if re.search("[A-Za-z]", around) else ""

    def _across_break(self, last: Piece, following: str) -> Piece:
        text = last.text.rstrip()
        if text.endswith("\xad"):
            text = text.rstrip("\xad-") + "-"
        tail = text[-80:]
        if tail.endswith("-") and not _ADDRESS.search(tail):
            text = text[:-1] + self._hyphens.joint(tail, following)
        elif not re.search(r"\S[–—/]$", tail) and not _continues_address(tail, following):
            text += " "
        return last._replace(text=text)


def _decoded(run: Run) -> str:
    """Bitmap fonts from TeX keep its own encoding."""
    if run.font is not BITMAP:
        return run.text
    return _TEX_CODE.sub(lambda code: _TEX_MEANINGS[code[0]], run.text)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2].replace("ı", "i") + _ACCENTS[match[1]])


def _continues_address(tail: str, following: str) -> bool:
    if not _ADDRESS.search(tail):
        return False
    word = following.split(" ", 1)[0]
    return tail[-1] in "-_" or (tail[-1] in ".:" and not word[:1].isupper() and len(word) > 3)
