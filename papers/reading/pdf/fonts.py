"""What a PDF font says, or gives away, about its face and size."""

import ctypes
import re
from statistics import median

import pypdfium2.raw as pdfium

from papers.reading.pdf.layout import Font, Run

_SUBSET = re.compile(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$")
_PLAIN_ENDING = re.compile(r"PS|MT$|[-, ]|Regular$")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|semib|-medi)|[-.](B|BI|Bd\w*|Sb\w*)$|^(CM|SF)\w*BX|TB$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|[-.]B?I$|It$|^(CM|SF)(BX)?(TI|SL)|TI$")
_MATH = re.compile(
    r"(?i)math|symbol|^(cm|lm|eu)(mi|sy|ex|bsy|fm)|^ms[ab]m|^r?[tp]x(mi|sy|ex)|^mt-?(mi|sy|ex)"
)
_TYPEWRITER = re.compile(r"(?i)courier|mono(?!type)|nimbusmon|consol|menlo|^(cm|sf|tx)tt")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_WIDTHS = {
    letter: width
    for letters, width in {
        "ijl": 0.28, "f": 0.31, "rst": 0.39, "cez": 0.44, "ago": 0.5, "kqvxy": 0.53,
        "bdhnpu": 0.56, "w": 0.72, "m": 0.83,
    }.items()
    for letter in letters
}  # fmt: skip
"""In ems, for a typical roman face."""

BITMAP = Font("bitmap")
"""Stands for every Type 3 font, as they have no name to be told apart by."""


def describe(handle: pdfium.FPDF_FONT) -> Font:
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
    name = _SUBSET.sub("", buffer.value.decode("latin-1"))
    if not name:
        return BITMAP
    # A font's stated weight is too often wrong to be of use.
    flags = max(pdfium.FPDFFont_GetFlags(handle), 0)
    bold = bool(_BOLD.search(name) or flags & _BOLD_FLAG)
    italic = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    return Font(
        _PLAIN_ENDING.sub("", name),
        bold,
        italic,
        bool(_MATH.search(name)),
        bool(_TYPEWRITER.search(name)),
    )


def measured_size(words: list[Run]) -> float | None:
    """The size that the widths of these words imply: a Type 3 font's stated size means nothing."""
    sizes = [
        (word.right - word.left) / sum(_WIDTHS.get(letter, 0.72) for letter in letters)
        for word in words
        if len(letters := word.text.strip()) > 1 and letters.isascii() and letters.isalpha()
    ]
    return round(median(sizes), 1) if sizes else None
