"""The parts of a report. All their text is plain: each format escapes it for itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evaluation.reporting.pictures.drawing import Figure
from evaluation.reporting.wording import decimal, percent, span

MAX_ROWS = 300
_ROWS_IN_VIEW = 24


@dataclass(frozen=True)
class Value:
    """A number in a table."""

    text: str
    interval: str = ""
    strong: bool = False
    footnote: str = ""


Cell = str | Value


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    style: str = ""
    """Empty for the usual, else caution, aside or code."""


@dataclass(frozen=True)
class Table:
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    explanation: str = ""
    detail: bool = False
    """Whether few readers need it, however short it is."""
    inline_intervals: bool = False

    @property
    def folded(self) -> bool:
        return self.detail or len(self.rows) > _ROWS_IN_VIEW

    @cached_property
    def shown_rows(self) -> Sequence[Sequence[Cell]]:
        return self.rows[:MAX_ROWS]

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers."""
        columns = range(len(self.headings))
        return [any(isinstance(row[at], Value) for row in self.shown_rows) for at in columns]

    @cached_property
    def marks(self) -> dict[str, str]:
        """A letter for each footnote."""
        cells = (cell for row in self.shown_rows for cell in row if isinstance(cell, Value))
        footnotes = dict.fromkeys(cell.footnote for cell in cells if cell.footnote)
        return {text: chr(ord("a") + at) for at, text in enumerate(footnotes)}

    @property
    def notes(self) -> str:
        parts = [self.explanation, *(f"({mark}) {text}" for text, mark in self.marks.items())]
        if len(self.rows) > MAX_ROWS:
            parts.append(f"These are {MAX_ROWS} of {len(self.rows):,} rows; the exports have all.")
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Case:
    """One summary, with what its raters said."""

    heading: str
    summary: str
    scores: Table


Block = Paragraph | Table | Figure | Case


@dataclass(frozen=True)
class Section:
    slug: str
    heading: str
    blocks: Sequence[Block]


def estimate(
    found: Mapping[str, Any] | None,
    *,
    as_percent: bool = False,
    signed: bool = False,
    strong: bool = False,
) -> Value:
    if found is None:
        return Value("–")
    if (value := found["value"]) is None:
        return Value("undefined", footnote=found["reason"])
    text = percent(value) if as_percent else decimal(value, signed=signed)
    return Value(text, span(found, as_percent=as_percent), strong, found.get("reason", ""))


def statistic(figures: Mapping[str, Any], name: str) -> Value:
    return estimate(figures[name], as_percent=name.startswith("percent"))


def whole(number: int) -> Value:
    return Value(f"{number:,}")


def optional(number: float | None, write: Callable[[float], str] = decimal) -> Value:
    return Value("–" if number is None else write(number))
