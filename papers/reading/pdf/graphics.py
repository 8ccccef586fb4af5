"""Survey a page's objects: where the graphics are, and which text is cropped from sight."""

import ctypes
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

_MAX_OBJECTS = 20_000
_MAX_GRAPHICS = 6_000
_MAX_DEPTH = 4


class Rect(NamedTuple):
    """In the PDF's own coordinates, where y grows upwards."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return max(self.right - self.left, 0) * max(self.top - self.bottom, 0)

    def cropped(self, window: "Rect | None") -> "Rect":
        if window is None:
            return self
        return Rect(
            max(self.left, window.left),
            max(self.bottom, window.bottom),
            min(self.right, window.right),
            min(self.top, window.top),
        )


class Survey:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.graphics: list[tuple[Rect, bool]] = []
        """Each with whether it is an image."""
        self.hidden: set[int | None] = set()
        """Addresses of text objects. A figure cut out of another page brings all its text along."""
        self.visible_texts = self.invisible_texts = 0
        """OCR lays its text invisibly over the scan."""
        self._page = Rect(*page.get_bbox())
        self._edges = [ctypes.c_float() for _ in range(4)]
        self._budget = _MAX_OBJECTS
        count = pdfium.FPDFPage_CountObjects(page.raw)
        objects = (pdfium.FPDFPage_GetObject(page.raw, index) for index in range(count))
        self._walk(objects, pypdfium2.PdfMatrix(), self._page, depth=0, in_figure=False)

    def _walk(
        self,
        objects: Iterator[pdfium.FPDF_PAGEOBJECT],
        matrix: pypdfium2.PdfMatrix,
        window: Rect,
        depth: int,
        in_figure: bool,
    ) -> None:
        for item in objects:
            self._budget -= 1
            if self._budget < 0:
                return
            kind = pdfium.FPDFPageObj_GetType(item)
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                self._enter(item, matrix, window, depth, in_figure)
            elif kind == pdfium.FPDF_PAGEOBJ_TEXT:
                self._check_text(item, matrix, window if depth else None)
            elif not in_figure and len(self.graphics) < _MAX_GRAPHICS:
                bounds = self._bounds(item, matrix).cropped(window)
                self.graphics.append((bounds, kind == pdfium.FPDF_PAGEOBJ_IMAGE))

    def _enter(
        self,
        form: pdfium.FPDF_PAGEOBJECT,
        matrix: pypdfium2.PdfMatrix,
        window: Rect,
        depth: int,
        in_figure: bool,
    ) -> None:
        """A form is a figure, unless it is so large that it must hold the page itself."""
        window = window.cropped(self._clip(form, matrix))
        bounds = self._bounds(form, matrix).cropped(window)
        if not in_figure and bounds.area < 0.45 * self._page.area:
            self.graphics.append((bounds, False))
            in_figure = True
        raw = pdfium.FS_MATRIX()
        if depth < _MAX_DEPTH and pdfium.FPDFPageObj_GetMatrix(form, raw):
            count = pdfium.FPDFFormObj_CountObjects(form)
            parts = (pdfium.FPDFFormObj_GetObject(form, index) for index in range(count))
            inner = pypdfium2.PdfMatrix.from_raw(raw).multiply(matrix)
            self._walk(parts, inner, window, depth + 1, in_figure)

    def _check_text(
        self, item: pdfium.FPDF_PAGEOBJECT, matrix: pypdfium2.PdfMatrix, window: Rect | None
    ) -> None:
        if pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            self.invisible_texts += 1
            return
        self.visible_texts += 1
        if window is not None:
            bounds = self._bounds(item, matrix)
            if bounds.cropped(window).cropped(self._clip(item, matrix)).area < 0.5 * bounds.area:
                self.hidden.add(ctypes.cast(item, ctypes.c_void_p).value)

    def _bounds(self, item: pdfium.FPDF_PAGEOBJECT, matrix: pypdfium2.PdfMatrix) -> Rect:
        pdfium.FPDFPageObj_GetBounds(item, *self._edges)
        return _placed(Rect(*(edge.value for edge in self._edges)), matrix)

    def _clip(self, item: pdfium.FPDF_PAGEOBJECT, matrix: pypdfium2.PdfMatrix) -> Rect | None:
        """What the rectangles among its clipping paths leave in sight."""
        clip = pdfium.FPDFPageObj_GetClipPath(item)
        x, y = self._edges[:2]
        window = None
        for path in range(min(pdfium.FPDFClipPath_CountPaths(clip), 4)):
            count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
            if 4 <= count <= 6:
                corners = []
                for index in range(count):
                    segment = pdfium.FPDFClipPath_GetPathSegment(clip, path, index)
                    pdfium.FPDFPathSegment_GetPoint(segment, x, y)
                    corners.append((x.value, y.value))
                xs, ys = zip(*corners, strict=True)
                window = _placed(Rect(min(xs), min(ys), max(xs), max(ys)), matrix).cropped(window)
        return window


def _placed(rect: Rect, matrix: pypdfium2.PdfMatrix) -> Rect:
    return rect if matrix.get() == (1, 0, 0, 1, 0, 0) else Rect(*matrix.on_rect(*rect))
