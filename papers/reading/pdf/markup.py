"""Mark what the type says about running text: superscripts, footnote calls and formulae."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from papers.reading.pdf.bibliography import Entry
from papers.reading.pdf.layout import Line
from papers.reading.pdf.wording import Piece
from papers.reading.runs import SUPERSCRIPT_DIGITS, Formula, Run, superscript

_BRACKETED_NUMBERS = re.compile(r"\s*[(\[][\d,–\- ]+[)\]]\s*")
_NUMBERS = re.compile(r"\s*\d[\d,–\-\s]*")
_SQUARE_CITATION = re.compile(r"\[\d{1,3}[\],–-]")
_NOTE_CALL = re.compile(r"\s*(\d{1,2}|[*∗†‡§]+)\s*")
_BEFORE_NOTE_CALL = re.compile(r"([a-z]{3}|[^\W\d][)”’]?[.,;:?]|[^\W\d][)”]|\d\)[.,]) ?$")
_RELATION = re.compile("[=<>≤≥≈∑∏∫∈→∝≡∼⊂⊆]")
_PROSE_WORD = re.compile(
    r"\b(?!(?:log|exp|max|min|sin|cos|arg|ln)\b)[A-Za-z]{2,}\b|\ba\b|[.;:](?= |$)"
)


def cites_by_superscript(lines: Iterable[Line], references: list[Entry]) -> bool:
    """If not, a raised number after a word calls a footnote."""
    raised = square = 0
    for line in lines:
        square += len(_SQUARE_CITATION.findall(line.text))
        for run in filter(line.is_raised, line.runs):
            raised += len(re.findall(r"\d+|[–-](?=\d)", run.text))
    numbered = sum(entry[0].text.lstrip("[(")[:1].isdigit() for entry in references)
    # Where no list was found, raised numbers get the benefit of the doubt.
    fits_list = 0 < 0.4 * numbered <= raised or not references
    return fits_list and (square < 8 or square < raised / 4)


def mark_up(pieces: list[Piece], *, drop_note_calls: bool) -> Iterator[Run]:
    text = ""
    symbols = []
    for piece, following in pairwise([*pieces, Piece("")]):
        if piece.math:
            symbols.append((len(text), len(text) + len(piece.text)))
        if not piece.raised:
            text += piece.text
        elif _BRACKETED_NUMBERS.fullmatch(piece.text):
            text += " " + piece.text
        elif drop_note_calls and _is_note_call(text[-6:], piece.text):
            text = text.rstrip() + " " * piece.text.endswith(" ")
        elif _NUMBERS.fullmatch(piece.text) and not following.text[:1].isalpha():
            # It belongs to the word before it, unlike an isotope's mass.
            numbers = re.sub(r"(?<=\d) +(?=\d)", ",", piece.text.strip())
            text = text.rstrip() + "," * text.rstrip().endswith(tuple(SUPERSCRIPT_DIGITS))
            text += superscript(numbers) + " " * piece.text.endswith(" ")
        else:
            text += superscript(piece.text)
    position = 0
    for start, end in _formulae(text, symbols):
        yield from (text[position:start], Formula(text[start:end]))
        position = end
    yield text[position:]


def _is_note_call(before: str, raised: str) -> bool:
    return bool(_NOTE_CALL.fullmatch(raised) and _BEFORE_NOTE_CALL.search(before))


def _formulae(text: str, symbols: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Stretches between words that hold a relation and a letter in a mathematical font."""
    if not symbols:
        return
    masked = list(text)
    for start, end in symbols:
        masked[start:end] = ("\0" if sign.isalpha() else sign for sign in text[start:end])
    worded = re.sub(r"(?<=\0)[A-Za-z]{1,3}\b", lambda index: "0" * len(index[0]), "".join(masked))
    for stretch in re.finditer(
        r"[^\1\s,)\]][^\1]*", _PROSE_WORD.sub(lambda word: "\1" * len(word[0]), worded)
    ):
        body = stretch[0].rstrip(" ,([")
        if body.count(")") > body.count("("):
            body = body[: body.rindex(")")]
        opens = body.startswith("(") and body.count("(") > body.count(")")
        if "\0" in body and _RELATION.search(body):
            yield stretch.start() + opens, stretch.start() + len(body)
