"""Figures as PDF, with their fonts embedded as TrueType, which publishers ask for."""

import io
import threading
import warnings
from typing import Literal

from matplotlib import font_manager, rc_context
from matplotlib.artist import Artist
from matplotlib.figure import Figure as Sheet
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle
from matplotlib.text import Text as Label
from matplotlib.transforms import Affine2D

from evaluation.reporting.pictures.drawing import COLOURS, Anchor, Box, Dot, Figure, Line, Shape

_POINTS_PER_INCH = 72
_ALIGNMENTS: dict[Anchor, Literal["left", "center", "right"]] = {
    "start": "left",
    "middle": "center",
    "end": "right",
}
_FALLBACK_FONTS = (
    "Noto Sans CJK JP",
    "Noto Sans CJK SC",
    "Arial Unicode MS",
    "Droid Sans Fallback",
)
_MATPLOTLIB = threading.Lock()  # Its settings and font cache are global.


def figure_pdf(figure: Figure, signature: str) -> bytes:
    width, height = figure.size
    installed = font_manager.get_font_names()
    fonts = ["DejaVu Sans", *(font for font in _FALLBACK_FONTS if font in installed)]
    out = io.BytesIO()
    settings = rc_context({"pdf.fonttype": 42, "font.family": fonts})
    with _MATPLOTLIB, settings, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        sheet = Sheet(figsize=(width / _POINTS_PER_INCH, height / _POINTS_PER_INCH))
        for panel, x, y in figure.placed():
            to_sheet = Affine2D().translate(x, y - height).scale(1 / width, -1 / height)
            for order, shape in enumerate(panel.shapes):
                artist = _artist(shape)
                artist.set(transform=to_sheet + sheet.transFigure, zorder=order)
                sheet.add_artist(artist)
        about = {"Title": figure.caption, "Subject": signature, "CreationDate": None}
        sheet.savefig(out, format="pdf", metadata=about)
    return out.getvalue()


def _artist(shape: Shape) -> Artist:
    colour = COLOURS[shape.colour]
    if isinstance(shape, Line):
        ends = ([shape.x1, shape.x2], [shape.y1, shape.y2])
        dashes = "--" if shape.dashed else "-"
        return Line2D(*ends, color=colour, lw=shape.width, ls=dashes, solid_capstyle="butt")
    if isinstance(shape, Dot):
        return Circle((shape.x, shape.y), shape.radius, color=colour, linewidth=0)
    if isinstance(shape, Box):
        size = (shape.width, shape.height)
        return Rectangle((shape.x, shape.y), *size, color=colour, alpha=shape.opacity, linewidth=0)
    return Label(
        shape.x,
        shape.y,
        shape.text,
        color=colour,
        fontsize=shape.size,
        fontweight="bold" if shape.bold else "normal",
        horizontalalignment=_ALIGNMENTS[shape.anchor],
        rotation=90 * shape.upright,
        rotation_mode="anchor",
        parse_math=False,
    )
