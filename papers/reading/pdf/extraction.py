"""Take positioned text and graphics from PDFium, turned so that the page's text is upright."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from papers.reading.pdf import fonts
from papers.reading.pdf.graphics import Rect, Survey
from papers.reading.pdf.layout import Box, Font, Line, Page, Run

_MAX_CHARACTERS = 60_000
"""Read from one page. The densest pages of real papers hold about 12,000."""
_WIDE_GAP = 0.85
# PDFium marks a hyphen at a line's end, and puts no break after it.
_TOKEN = re.compile(r"[^\s\ufffe]+\ufffe?|\ufffe")
_SPACE_LIKE_GLYPH = re.compile(r"[\x0b\x0c\x1c-\x1f\x85]|\r(?!\n)")
"""Codes of ligatures in TeX's fonts, which Python would take for white space."""

_text_object: Callable[[Any, int], int | None] = ctypes.cast(
    pdfium.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)
)
"""Gives an address, which unlike a ctypes pointer can be compared and hashed."""


class _Style(NamedTuple):
    font: Font
    font_address: int | None
    size: float
    turns: int | None
    """Quarter turns anticlockwise; None for slanted text, such as a watermark."""


def extract_page(page: pypdfium2.PdfPage, number: int) -> Page:
    """The page's text as fragments of lines, in the file's order and cut at every wide gap."""
    survey = Survey(page)
    text_page = page.get_textpage()
    try:
        words = _Words(text_page, survey.hidden).by_direction()
    finally:
        text_page.close()
    turns = _reading_direction(words, page.get_rotation() // 90)
    frame = _turn_box(Rect(*page.get_bbox()), turns)
    visible = []
    for word in words[turns]:
        word.left -= frame.left
        word.right -= frame.left
        word.baseline -= frame.top
        if -5 < word.left < frame.width and 0 < word.baseline < frame.height + 5:
            visible.append(word)
    result = Page(number, frame.width, frame.height, list(_fragments(visible)))
    for bounds, is_image in survey.graphics:
        left, top, right, bottom = _turn_box(bounds, turns)
        box = Box(left - frame.left, top - frame.top, right - frame.left, bottom - frame.top)
        _add_graphic(result, box, is_image)
    # Visible text on an image is the page's own, on a background; a few words are just a stamp.
    result.scanned &= survey.visible_texts <= survey.invisible_texts or len(visible) < 40
    return result


def _reading_direction(words: dict[int, list[Run]], upright: int) -> int:
    """Upright, unless little is: a sideways table beside prose must not take the page over."""
    amounts = [sum(len(word.text) for word in words[turns]) for turns in range(4)]
    if amounts[upright] >= min(400, max(amounts)):
        return upright
    return amounts.index(max(amounts))


def _turn_box(rect: Rect, turns: int) -> Box:
    left, bottom, right, top = rect
    if turns == 0:
        return Box(left, -top, right, -bottom)
    if turns == 1:
        return Box(bottom, left, top, right)
    if turns == 2:
        return Box(-right, bottom, -left, top)
    return Box(-top, -right, -bottom, -left)


class _Words:
    """Asks PDFium about the ends of each word only, several times faster than by character."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, hidden: set[int | None]) -> None:
        self._hidden = hidden
        self._page = text_page.raw
        self._text = _SPACE_LIKE_GLYPH.sub(
            lambda glyph: chr(0xE700 + ord(glyph[0])), _page_text(text_page)
        )
        self._styles: dict[int | None, _Style] = {}
        self._fonts: dict[int | None, Font] = {}
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def by_direction(self) -> dict[int, list[Run]]:
        words: dict[int, list[Run]] = defaultdict(list)
        bitmapped: dict[int | None, list[Run]] = defaultdict(list)
        for token in _TOKEN.finditer(self._text):
            space = " "
            for start, end, owner in self._pieces(*token.span()):
                style = self._styles.get(owner) or self._style(owner, start)
                if style.turns is not None and 1 < style.size < 500:
                    words[style.turns].append(self._run(space, start, end, style, style.turns))
                    space = ""
                    if style.font is fonts.BITMAP:
                        bitmapped[style.font_address].append(words[style.turns][-1])
        sizes = [(runs, fonts.measured_size(runs)) for runs in bitmapped.values()]
        commonest = max(sizes, key=lambda pair: len(pair[0]), default=([], None))[1]
        for runs, size in sizes:
            for run in runs:
                run.size = max(size or commonest or run.size, 2)
        return words

    def _pieces(self, start: int, end: int) -> Iterator[tuple[int, int, int | None]]:
        owner = _text_object(self._page, start)
        if end - start > 1 and _text_object(self._page, end - 1) != owner:
            for index in range(start + 1, end):
                if (other := _text_object(self._page, index)) != owner:
                    yield start, index, owner
                    start, owner = index, other
        yield start, end, owner

    def _run(self, space: str, start: int, end: int, style: _Style, turns: int) -> Run:
        pdfium.FPDFText_GetCharOrigin(self._page, start, self._x, self._y)
        pdfium.FPDFText_GetLooseCharBox(self._page, end - 1, self._rect)
        x, y, rect = self._x.value, self._y.value, self._rect
        if turns == 0:
            left, baseline, right = x, -y, rect.right
        else:
            left, baseline, _, _ = _turn_box(Rect(x, y, x, y), turns)
            right = _turn_box(Rect(rect.left, rect.bottom, rect.right, rect.top), turns).right
        text = space + self._text[start:end].replace("\ufffe", "-")
        return Run(text, style.font, style.size, left, max(left, right), baseline)

    def _style(self, owner: int | None, index: int) -> _Style:
        if owner is None or owner in self._hidden:
            return _Style(fonts.BITMAP, None, 0, None)
        handle = pdfium.FPDFTextObj_GetFont(ctypes.cast(owner, pdfium.FPDF_PAGEOBJECT))
        address = ctypes.cast(handle, ctypes.c_void_p).value
        if address not in self._fonts:
            self._fonts[address] = fonts.describe(handle)
        font = self._fonts[address]
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        stated = pdfium.FPDFText_GetFontSize(self._page, index)
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (
            math.hypot(matrix.a, matrix.b) or 1
        )
        size = 10.0 if font is fonts.BITMAP else round(abs(stated) * scale, 1)
        angle = math.atan2(matrix.b * stated, matrix.a * stated) / (math.pi / 2)
        square = math.isfinite(angle) and abs(angle - round(angle)) < 0.08
        style = self._styles[owner] = _Style(
            font, address, size, round(angle) % 4 if square else None
        )
        return style


def _page_text(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indices."""
    count = min(text_page.count_chars(), _MAX_CHARACTERS)
    if count <= 0:
        return ""
    text: str = text_page.get_text_range(0, count)
    if len(text) == count:
        return text
    return "".join(_character(text_page.raw, index) for index in range(count))


def _character(text_page: pdfium.FPDF_TEXTPAGE, index: int) -> str:
    code = pdfium.FPDFText_GetUnicode(text_page, index)
    if code == 2 and pdfium.FPDFText_IsHyphen(text_page, index):
        return "\ufffe"
    return chr(code) if 0 < code < 0x110000 else "\ufffd"


def _fragments(words: list[Run]) -> Iterator[Line]:
    runs: list[Run] = []
    anchor = None
    for word in words:
        if anchor and not _continues(anchor, runs[-1], word):
            yield Line(runs)
            runs, anchor = [], None
        if anchor is None or word.size >= anchor.size:
            anchor = word
        last = runs[-1] if runs else None
        if last and word.left - last.right > 0.2 * word.size and word.text[0] != " ":
            word.text = " " + word.text
        elif last and word.size != last.size and abs(word.left - last.right) < 0.1 * last.size:
            word.text = word.text.lstrip(" ")
        if (
            last
            and (last.font, last.size) == (word.font, word.size)
            and abs(last.baseline - word.baseline) < 1
        ):
            last.text += word.text
            last.right = max(last.right, word.right)
        else:
            runs.append(word)
    if runs:
        yield Line(runs)


def _continues(anchor: Run, last: Run, word: Run) -> bool:
    size = max(anchor.size, word.size)
    return (
        abs(word.baseline - anchor.baseline) < 0.62 * size
        and -1.5 * size < word.left - last.right < _WIDE_GAP * min(size, 1.3 * anchor.size)
        and not (size > 2 * min(anchor.size, word.size) and len(word.text) > 3 and size > 18)
    )


def _add_graphic(page: Page, box: Box, is_image: bool) -> None:
    if not all(map(math.isfinite, box)) or box.width < 0 or box.height < 0:
        return
    if box.width * box.height > 0.7 * page.width * page.height:
        page.scanned |= is_image
    elif 1.5 < box.width < 7 and abs(box.width - box.height) < 1:
        page.dots.append(box)
    elif box.height < 3.5 and box.width > 8:
        page.rules.append(box)
    elif box.width > 20 and box.height > 8:
        page.drawings.append(box)
