"""Score distributions, means with intervals, and the rater-by-rater map."""

import math
from collections.abc import Callable, Sequence

from evaluation.reporting.building import Report
from evaluation.reporting.pictures.drawing import (
    Box,
    Colour,
    Dot,
    Figure,
    Line,
    Panel,
    Text,
    text_width,
)
from evaluation.reporting.wording import decimal, shortened

_WIDTH, _TITLE, _ROW = 340, 26, 18
_LABEL_LENGTH, _LABEL_WIDTH = 24, 130
_SHORT_SCALE = 11
_RATERS_WITH_NUMBERS = 10


def _panel(dimension: str, what: str, height: float) -> Panel:
    title = Text(0, 14, _fitted(dimension, _WIDTH * 0.75), size=13, bold=True)
    return Panel(f"{what} on {dimension}", _WIDTH, height, [title])


def _fitted(text: str, width: float = _LABEL_WIDTH) -> str:
    candidates = (shortened(text, length) for length in range(2 * _LABEL_LENGTH, 5, -1))
    return next(short for short in candidates if text_width(short) <= width)


def _label_rows(panel: Panel, names: Sequence[str], top: float, step: float = _ROW) -> float:
    """Write the names down the left side, and return where the plot may begin."""
    labels = [_fitted(name) for name in names]
    right = max(map(text_width, labels))
    for at, label in enumerate(labels):
        panel.add(Text(right, top + (at + 0.5) * step + 4, label, "end"))
    return right + 8


def _points(report: Report) -> range:
    scale = report["settings"]["scale"]
    return range(scale["low"], scale["high"] + 1)


def _ticks(points: range) -> range:
    return points[:: math.ceil(len(points) / _SHORT_SCALE)]


def distributions(report: Report) -> Figure:
    points, floor, tallest = _points(report), 122, 78
    counts = {name: figures["distribution"] for name, figures in report["dimensions"].items()}
    shares = {name: [n / max(sum(ns), 1) for n in ns] for name, ns in counts.items()}
    top = max(max(values) for values in shares.values()) or 1
    step, panels = _WIDTH / len(points), []
    for name, values in shares.items():
        panel = _panel(name, "The share of ratings with each score", floor + 20)
        for at, (score, share) in enumerate(zip(points, values, strict=True)):
            height, middle = tallest * share / top, (at + 0.5) * step
            tip = f"{counts[name][at]:,} ratings of {score}"
            panel.add(Box(middle - 0.35 * step, floor - height, 0.7 * step, height, tooltip=tip))
            if len(points) <= _SHORT_SCALE:
                label = "<1%" if 0 < share < 0.005 else f"{share:.0%}"
                panel.add(Text(middle, floor - height - 4, label, "middle", "muted"))
            if score in _ticks(points):
                anchor_at = min(max(middle, 6), _WIDTH - 11)
                panel.add(Text(anchor_at, floor + 15, str(score), "middle"))
        panel.add(Line(0, floor, _WIDTH, floor, "muted"))
        panels.append(panel)
    explanation = "The share of all ratings that gave each score."
    return Figure("Score distributions", explanation, panels)


def distributions_by_system(report: Report) -> Figure | None:
    points, systems = _points(report), report["systems"]
    if len(systems) < 2 or not 1 < len(points) <= _SHORT_SCALE:
        return None
    shades = [0.2 + 0.8 * (at / (len(points) - 1)) for at in range(len(points))]
    bottom, panels = _TITLE + len(systems) * _ROW, []
    for name, figures in report["dimensions"].items():
        panel = _panel(name, "Each system’s share of each score", bottom + 24)
        left = _label_rows(panel, systems, _TITLE)
        for row, system in enumerate(systems):
            counts, x = figures["by_system"].get(system, {}).get("distribution", ()), left
            for score, shade, n in zip(points, shades, counts, strict=False):
                width, tip = (_WIDTH - left) * n / sum(counts), f"{system}: {n:,} × {score}"
                y = _TITLE + row * _ROW + 2
                panel.add(Box(x, y, max(width - 1, width / 2), _ROW - 4, "accent", shade, tip))
                x += width
        for at, (score, shade) in enumerate(zip(points, shades, strict=True)):
            x = _WIDTH - (len(points) - at) * 30
            panel.add(Box(x, bottom + 8, 10, 10, opacity=shade))
            panel.add(Text(x + 13, bottom + 17, str(score), colour="muted"))
        panels.append(panel)
    explanation = "Each bar is all of one system’s ratings, from the lowest score to the highest."
    return Figure("Score distributions by system", explanation, panels)


def means(report: Report) -> Figure:
    systems, baseline = report["systems"], report["settings"]["baseline"]
    ends = [
        part["mean"][end]
        for figures in report["dimensions"].values()
        for part in figures["by_system"].values()
        for end in ("low", "value", "high")
        if part["mean"][end] is not None
    ]
    points = range(math.floor(min(ends) + 1e-9), math.ceil(max(ends) - 1e-9) + 1)
    bottom, panels = _TITLE + len(systems) * _ROW, []
    for name, figures in report["dimensions"].items():
        panel = _panel(name, "Each system’s mean score and interval", bottom + 20)
        place = _axis(panel, points, _label_rows(panel, systems, _TITLE) + 4, bottom)
        for row, system in enumerate(systems):
            if system not in figures["by_system"]:
                continue
            mean, y = figures["by_system"][system]["mean"], _TITLE + (row + 0.5) * _ROW
            colour: Colour = "warm" if system == baseline else "accent"
            x = place(mean["value"])
            if system == baseline:
                panel.add(Line(x, _TITLE, x, bottom, colour, dashed=True))
            if mean["low"] is not None:
                panel.add(Line(place(mean["low"]), y, place(mean["high"]), y, colour, 1.75))
            panel.add(Dot(x, y, colour, 3))
            panel.add(Text(_WIDTH, y + 4, decimal(mean["value"]), "end", "muted"))
        panels.append(panel)
    explanation = "Each system’s mean score, with a 95% interval that resamples papers."
    if points != _points(report):
        explanation += " The axis shows only part of the scale."
    if baseline:
        explanation += f" The dashed line marks {baseline}."
    if len(systems) > 1:
        explanation += " Overlapping intervals can hide a real gap: see the paired comparisons."
    return Figure("Mean scores with intervals", explanation, panels)


def _axis(panel: Panel, points: range, left: float, bottom: float) -> Callable[[float], float]:
    def place(score: float) -> float:
        return left + (_WIDTH - 42 - left) * (score - points[0]) / max(len(points) - 1, 1)

    for score in _ticks(points)[:: 2 if len(points) > _SHORT_SCALE else 1]:
        panel.add(Line(place(score), _TITLE, place(score), bottom))
        panel.add(Text(place(score), bottom + 14, str(score), "middle", "muted"))
    return place


def rater_map(report: Report) -> Figure | None:
    raters, dimensions = report["busiest_raters"], report["dimensions"]
    if not any(figures["rater_pairs"] for figures in dimensions.values()):
        return None
    panels = [_map_panel(name, f["rater_pairs"], raters) for name, f in dimensions.items()]
    explanation = (
        "Weighted κ between two raters: the stronger the colour, the closer they agree. Orange "
        "with a minus sign is worse than chance, a dot is undefined, and a gap means that the two "
        "share no summary. A pair with few summaries in common can be far off."
    )
    if len(raters) < report["counts"]["raters"]:
        explanation += f" These are the {len(raters)} raters with most ratings."
    return Figure("Agreement between pairs of raters", explanation, panels)


def _map_panel(dimension: str, pairs: list[Report], raters: list[str]) -> Panel:
    """The lower triangle: every rater but the first has a row, and all but the last a column."""
    label_width = max(text_width(_fitted(rater)) for rater in raters)
    step = min((_WIDTH - label_width - 8) / (len(raters) - 1), 44)
    upright, bottom = label_width > step, _TITLE + (len(raters) - 1) * step
    height = bottom + (label_width + 8 if upright else 20)
    panel = _panel(dimension, "Weighted kappa between pairs of raters", height)
    left = _label_rows(panel, raters[1:], _TITLE, step)
    for at, rater in enumerate(raters[:-1]):
        x, label = left + (at + 0.5) * step, _fitted(rater)
        if upright:
            panel.add(Text(x + 4, bottom + 5, label, "end", upright=True))
        else:
            panel.add(Text(x, bottom + 14, label, "middle"))
    numbered = len(raters) <= _RATERS_WITH_NUMBERS
    for pair in pairs:
        if set(pair["raters"]) <= set(raters):
            column, row = sorted(map(raters.index, pair["raters"]))
            corner = (left + column * step, _TITLE + (row - 1) * step)
            _map_cell(panel, pair, *corner, step - 1, numbered)
    for at, kappa in enumerate(() if numbered else (1, 0.5, 0, -0.5)):
        y = _TITLE + at * 14
        panel.add(Box(_WIDTH - 44, y, 11, 11, *_shade(kappa, numbered)))
        panel.add(Text(_WIDTH, y + 9, f"{kappa:.1f}".replace("-", "−"), "end", "muted"))
    return panel


def _shade(kappa: float, numbered: bool) -> tuple[Colour, float]:
    # No more than half strength under a number, which must stay legible in both themes.
    return "warm" if kappa < 0 else "accent", 0.08 + abs(kappa) * (0.45 if numbered else 0.85)


def _map_cell(panel: Panel, pair: Report, x: float, y: float, side: float, numbered: bool) -> None:
    kappa, middle = pair["kappa"]["value"], (x + side / 2, y + side / 2)
    if kappa is None:
        panel.add(Dot(*middle, "muted", 1.2))
        return
    tip = f"{' and '.join(pair['raters'])}: {decimal(kappa)} on {pair['shared']:,} summaries"
    panel.add(Box(x, y, side, side, *_shade(kappa, numbered), tip))
    if numbered or kappa < 0:
        label = decimal(kappa) if numbered else "−"
        panel.add(
            Text(
                middle[0],
                middle[1] + 3.5,
                label,
                "middle",
                size=min(side / 3.1, 11) if numbered else 10,
            )
        )
