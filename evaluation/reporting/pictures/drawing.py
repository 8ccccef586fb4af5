"""Shapes on a panel, in points from its top left corner."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

Colour = Literal["ink", "muted", "grid", "accent", "warm"]
Anchor = Literal["start", "middle", "end"]

COLOURS: dict[Colour, str] = {
    "ink": "#1e2526",
    "muted": "#566062",
    "grid": "#dedbd2",
    "accent": "#0b6b68",
    "warm": "#b3541e",
}
"""For paper. On a page, report.css gives each name a light and a dark colour."""

FONT_SIZE = 11
_PANELS_ACROSS, _GUTTER = 2, 24


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: Colour = "accent"
    opacity: float = 1
    tooltip: str = ""


@dataclass(frozen=True)
class Line:
    x1: float
    y1: float
    x2: float
    y2: float
    colour: Colour = "grid"
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    colour: Colour = "accent"
    radius: float = 3.5


@dataclass(frozen=True)
class Text:
    """`y` is the baseline."""

    x: float
    y: float
    text: str
    anchor: Anchor = "start"
    colour: Colour = "ink"
    size: float = FONT_SIZE
    bold: bool = False
    upright: bool = False


Shape = Box | Line | Dot | Text


@dataclass
class Panel:
    description: str
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)


@dataclass(frozen=True)
class Figure:
    """One panel for each dimension."""

    caption: str
    explanation: str
    panels: Sequence[Panel]

    @property
    def size(self) -> tuple[float, float]:
        corners = [(x + panel.width, y + panel.height) for panel, x, y in self.placed()]
        return max(x for x, _ in corners) + _GUTTER, max(y for _, y in corners) + _GUTTER

    def placed(self) -> Iterator[tuple[Panel, float, float]]:
        """Each panel with its corner, on one sheet."""
        width = max(panel.width for panel in self.panels) + _GUTTER
        height = max(panel.height for panel in self.panels) + _GUTTER
        for at, panel in enumerate(self.panels):
            row, column = divmod(at, _PANELS_ACROSS)
            yield panel, _GUTTER + column * width, _GUTTER + row * height


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """An upper estimate, since the font is the viewer's."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" or c in "MW@" for c in text)
    capitals = sum(c.isupper() for c in text)
    return size * (0.6 * len(text) + 0.4 * wide + 0.12 * capitals)
