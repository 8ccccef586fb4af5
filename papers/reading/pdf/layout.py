"""What stands on a page. Lengths are points, with y growing down the page as it is read."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

MAX_GRAPHICS = 400
"""Of one kind that are compared with a page's text. A plot may have a million."""


class Font(NamedTuple):
    name: str
    bold: bool = False
    italic: bool = False
    math: bool = False
    typewriter: bool = False


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def overlap(self, other: "Box") -> float:
        """The width that the two share; negative when they stand apart."""
        return min(self.right, other.right) - max(self.left, other.left)

    def holds(self, other: "Box", slack: float = 3) -> bool:
        return (
            self.left - slack <= other.left
            and other.right <= self.right + slack
            and self.top - slack <= other.top
            and other.bottom <= self.bottom + slack
        )


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(slots=True)
class Run:
    """Neighbouring characters of one font, size and baseline."""

    text: str
    font: Font
    size: float
    left: float
    right: float
    baseline: float


class Line:
    """Runs side by side. Its font, size and baseline are those of most of its characters."""

    __slots__ = ("baseline", "box", "font", "gaps", "runs", "size", "text")

    def __init__(self, runs: list[Run], gaps: int = 0) -> None:
        self.runs = runs
        self.gaps = gaps
        """How many spaces in it are much wider than a word space."""
        self.text = "".join(run.text for run in runs).strip()
        main = runs[0] if len(runs) == 1 else _main_run(runs)
        self.font, self.size, self.baseline = main.font, main.size, main.baseline
        self.box = Box(
            min(run.left for run in runs),
            self.baseline - 0.75 * self.size,
            max(run.right for run in runs),
            self.baseline + 0.2 * self.size,
        )

    def is_raised(self, run: Run) -> bool:
        return run.size < 0.9 * self.size and self.baseline - run.baseline > 0.15 * self.size

    @property
    def fonts(self) -> set[Font]:
        """The fonts of its words, leaving aside symbols and numbers."""
        worded = {run.font for run in self.runs if not run.font.math and _WORD.search(run.text)}
        return worded or {self.font}


_WORD = re.compile(r"[^\W\d_]{2}")


def _main_run(runs: list[Run]) -> Run:
    # Small capitals and scripts must not set the size, nor a lone large bracket.
    characters: Counter[tuple[Font, float]] = Counter()
    for run in runs:
        characters[run.font, run.size] += len(run.text)
    style = max(characters, key=lambda style: characters[style] * style[1] ** 2)
    return max((run for run in runs if (run.font, run.size) == style), key=lambda r: len(r.text))


@dataclass(slots=True)
class Page:
    number: int
    """Counted from 0."""
    width: float
    height: float
    lines: list[Line]
    rules: list[Box] = field(default_factory=list)
    """Horizontal strokes."""
    drawings: list[Box] = field(default_factory=list)
    """Images, frames, shaded panels and other vector art."""
    dots: list[Box] = field(default_factory=list)
    """Marks small enough to be the bullets of a list."""
    scanned: bool = False
    """An image covers the page, so any text on it was guessed by OCR, as were its fonts."""


class Kind(Enum):
    TEXT = auto()
    """Running text, in whatever type."""
    HEADING = auto()
    FLOAT = auto()
    """A caption, or part of a table or figure."""
    FORMULA = auto()


@dataclass(slots=True, eq=False)
class Paragraph:
    """Lines that belong together in one column of one page."""

    lines: list[Line]
    page: Page
    block: Box
    """The unbroken stretch of lines that it was cut from."""
    kind: Kind = Kind.TEXT
    panel: Box | None = None
    """The frame or shading that it stands in."""
    run_in: bool = False
    """A heading that the text follows on the same line."""
    text: str = field(init=False)
    box: Box = field(init=False)
    font: Font = field(init=False)
    size: float = field(init=False)

    def __post_init__(self) -> None:
        self.text = " ".join(line.text for line in self.lines)
        self.box = enclosing(line.box for line in self.lines)
        main = _main_run([run for line in self.lines for run in line.runs])
        self.font = main.font
        by_size = sorted(self.lines, key=lambda line: line.size)
        self.size = by_size[len(by_size) // 2].size if self.page.scanned else main.size

    @property
    def is_gapped(self) -> bool:
        """Whether most lines have a wide space in them, as the rows of a table do."""
        return sum(line.gaps > 0 for line in self.lines) > 0.6 * len(self.lines)

    def has_size(self, size: float) -> bool:
        return same_size(self.size, size, self.page)

    def looks_like(self, other: "Paragraph") -> bool:
        return self.has_size(other.size) and (self.font == other.font or self.page.scanned)


def same_size(one: float, other: float, page: Page) -> bool:
    return abs(one - other) <= (0.17 if page.scanned else 0.045) * max(one, other)


def beneath(label: Paragraph, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """What follows a label, leaving aside the neighbouring columns above and beside it."""
    after = paragraphs[paragraphs.index(label) + 1 :][:150]
    if label.run_in:
        return after
    under = (
        p
        for p in after
        if p.page is label.page
        and p.box.bottom > label.box.top
        and (p.box.overlap(label.box) > 0 or 0 < p.box.left - label.box.right < 3 * p.size)
    )
    first = min(under, key=lambda p: p.box.top, default=None)
    is_near = first is not None and first.box.top - label.box.bottom < 4 * label.size
    return after[after.index(first) :] if first and is_near else after
