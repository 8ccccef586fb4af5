"""A paragraph as a reader hands it over: text, with the citations and formulae it knows of."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from papers.document import CitationMarker

__all__ = ["Citation", "Formula", "Paragraph", "Run", "superscript", "tidy"]


@dataclass(frozen=True, slots=True)
class Citation:
    text: str
    reference_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Formula:
    text: str


Run = str | Citation | Formula
Paragraph = str | Sequence[Run]
Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class MarkedText:
    text: str
    citations: tuple[CitationMarker, ...] = ()
    formulae: tuple[Span, ...] = ()


SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789+-−–", SUPERSCRIPT_DIGITS + "⁺⁻⁻⁻")
_NUMERIC = re.compile(r"[0-9+\-−–,\s]+")
_INNER_SPACE = re.compile(r"(?<=[+\-−–])\s+")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2064\ud800-\udfff"
    "\ufeff\ufffe\uffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SPACE = re.compile(r"\s{2,}|[^\S ]")


def superscript(text: str) -> str:
    """Write a raised number in Unicode ("1–3" as "¹⁻³"). Other text is returned unchanged."""
    return _INNER_SPACE.sub("", text).translate(_RAISE) if _NUMERIC.fullmatch(text) else text


def tidy(text: str) -> str:
    """One line, single spaces, and no ligatures or invisible characters."""
    return _normalise(text).strip()


def _normalise(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", text)
    return _SPACE.sub(" ", text)


def flatten(paragraph: Paragraph) -> MarkedText:
    """Join the runs into one tidy line, and note where the marked ones stand in it."""
    pieces: list[str] = []
    citations: list[CitationMarker] = []
    formulae: list[Span] = []
    length = 0
    for run in [paragraph] if isinstance(paragraph, str) else paragraph:
        piece = _normalise(run if isinstance(run, str) else run.text)
        if not pieces or pieces[-1].endswith(" "):
            piece = piece.lstrip()
        if not piece:
            continue
        start, end = length + piece.startswith(" "), length + len(piece.rstrip())
        if start < end and isinstance(run, Citation):
            citations.append(CitationMarker(start, end, run.reference_ids))
        elif start < end and isinstance(run, Formula):
            formulae.append((start, end))
        pieces.append(piece)
        length += len(piece)
    return MarkedText("".join(pieces).rstrip(), tuple(citations), tuple(formulae))


def text_of(paragraph: Paragraph) -> str:
    return flatten(paragraph).text
