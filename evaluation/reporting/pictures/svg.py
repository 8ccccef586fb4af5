"""Figures as SVG. Colours are attributes, which a page's stylesheet may override by class."""

import html
import re

from evaluation.reporting.pictures.drawing import COLOURS, Box, Dot, Figure, Line, Panel, Shape

_FONT = 'font-family="Helvetica, Arial, sans-serif"'


def escape(text: str) -> str:
    """For HTML and XML, neither of which may hold control characters."""
    return html.escape(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "", text))


def panel_svg(panel: Panel) -> str:
    """An element for a page."""
    return (
        f'<svg viewBox="0 0 {panel.width:g} {panel.height:g}" role="img" '
        f'aria-label="{escape(panel.description)}">{_shapes(panel)}</svg>'
    )


def figure_svg(figure: Figure, signature: str) -> bytes:
    """A file. Its white ground keeps it legible in a dark viewer."""
    width, height = figure.size
    panels = "".join(
        f'<g transform="translate({x:g} {y:g})">{_shapes(panel)}</g>'
        for panel, x, y in figure.placed()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" {_FONT}><title>{escape(figure.caption)}</title>'
        f"<desc>{escape(figure.explanation)} {escape(signature)}</desc>"
        f'<rect width="100%" height="100%" fill="#fff"/>{panels}</svg>\n'
    ).encode()


def _shapes(panel: Panel) -> str:
    return "".join(map(_shape, panel.shapes))


def _shape(shape: Shape) -> str:
    colour = COLOURS[shape.colour]
    if isinstance(shape, Line):
        dashes = ' stroke-dasharray="3 3"' * shape.dashed
        return (
            f'<path d="M{shape.x1:.1f} {shape.y1:.1f}L{shape.x2:.1f} {shape.y2:.1f}" '
            f'class="{shape.colour}" stroke="{colour}" stroke-width="{shape.width}"{dashes}/>'
        )
    paint = f'class="{shape.colour}" fill="{colour}"'
    if isinstance(shape, Dot):
        return f'<circle cx="{shape.x:.1f}" cy="{shape.y:.1f}" r="{shape.radius}" {paint}/>'
    place = f'x="{shape.x:.1f}" y="{shape.y:.1f}"'
    if isinstance(shape, Box):
        tooltip = f"<title>{escape(shape.tooltip)}</title>" if shape.tooltip else ""
        return (
            f'<rect {place} width="{shape.width:.1f}" height="{shape.height:.1f}" {paint} '
            f'fill-opacity="{shape.opacity:.2f}">{tooltip}</rect>'
        )
    weight = ' font-weight="bold"' * shape.bold
    turn = f' transform="rotate(-90 {shape.x:.1f} {shape.y:.1f})"' * shape.upright
    return (
        f'<text {place} {paint} font-size="{shape.size:.1f}" text-anchor="{shape.anchor}"'
        f"{weight}{turn}>{escape(shape.text)}</text>"
    )
