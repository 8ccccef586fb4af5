"""The report's main parts, for a terminal."""

import re
from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from evaluation.reporting.building import Report
from evaluation.reporting.layout.blocks import Cell, Paragraph, Table
from evaluation.reporting.layout.outline import overview, sections

_SECTIONS = ("findings", "systems", "planning", "rouge", "agreement", "excluded", "methods")
_WIDEST = 100


def print_report(report: Report, console: Console) -> None:
    width = min(console.width, _WIDEST)
    console.print(_text(overview(report), "dim"), width=width)
    for section in sections(report):
        if section.slug not in _SECTIONS:
            continue
        console.print(_text(f"\n{section.heading.upper()}\n", "bold"))
        for block in section.blocks:
            if isinstance(block, Paragraph):
                lead = _text(block.lead and f"{block.lead} ", "bold")
                line = Text.assemble(lead, _text(block.text))
                console.print(line, width=width, soft_wrap=block.style == "code", end="\n\n")
            elif isinstance(block, Table) and not block.folded:
                console.print(_text(block.caption, "bold"))
                console.print(_grid(block))
                console.print(_text(block.notes, "dim"), width=width, end="\n\n")
    console.print("Add --out DIR for figures, raters, every comparison and all the exports.")


def _text(text: str, style: str = "") -> Text:
    return Text(re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), style)


def _grid(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading, numeric in zip(table.headings, table.numeric, strict=True):
        grid.add_column(_text(heading), justify="right" if numeric else "left", overflow="fold")
    for first, rows in groupby(table.shown_rows, lambda row: row[0]):
        for at, row in enumerate(rows):
            grid.add_row(*(_cell(cell, table) for cell in ["" if at else first, *row[1:]]))
    return grid


def _cell(cell: Cell, table: Table) -> Text:
    if isinstance(cell, str):
        return _text(cell)
    mark = f" ({table.marks[cell.footnote]})" if cell.footnote else ""
    interval = _text(cell.interval and f"\n{cell.interval.replace(' to ', '…')}", "dim")
    return Text.assemble(_text(cell.text + mark, "bold" * cell.strong), interval)
