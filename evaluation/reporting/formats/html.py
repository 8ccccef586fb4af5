"""HTML: sections for the site's page, and one self-contained file."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import groupby

from evaluation.reporting.building import Report
from evaluation.reporting.formats.latex import table_latex
from evaluation.reporting.layout.blocks import Block, Case, Cell, Paragraph, Section, Table
from evaluation.reporting.layout.outline import overview, sections
from evaluation.reporting.pictures.drawing import Figure
from evaluation.reporting.pictures.svg import escape, panel_svg
from evaluation.reporting.wording import count

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def section_html(section: Section, *, on_site: bool = True) -> str:
    """What goes inside the section's element. On the site, long tables start closed."""
    parts = [f"<h2>{escape(section.heading)}</h2>"]
    for kind, blocks in groupby(section.blocks, type):
        html = "\n".join(_block(block, on_site) for block in blocks)
        parts.append(f'<div class="cases">{html}</div>' if kind is Case else html)
    return "\n".join(parts)


def report_html(report: Report) -> bytes:
    """The tables that the site folds away go into an appendix, so that all of it prints."""
    styles = files("evaluation") / "static" / "reports"
    css = "".join((styles / name).read_text("utf-8") for name in ("sheet.css", "report.css"))
    parts = _with_appendix(sections(report))
    contents = "".join(f'<a href="#{part.slug}">{escape(part.heading)}</a>' for part in parts)
    body = "\n".join(
        f'<section id="{part.slug}">{section_html(part, on_site=False)}</section>' for part in parts
    )
    title = escape(report["title"])
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<style>{css}</style>
</head>
<body>
<main class="report">
<header><h1>{title}</h1><p class="note">{overview(report)}</p></header>
<nav class="contents" aria-label="Contents">{contents}</nav>
{body}
</main>
</body>
</html>
""".encode()


def _with_appendix(parts: Sequence[Section]) -> list[Section]:
    kept, appendix = [], []
    for part in parts:
        moved = [block for block in part.blocks if isinstance(block, Table) and block.folded]
        blocks = [block for block in part.blocks if block not in moved]
        if moved:
            captions = "; ".join(table.caption for table in moved)
            blocks.append(Paragraph(f"In the appendix: {captions}.", style="aside"))
        kept.append(Section(part.slug, part.heading, blocks))
        appendix += moved
    return kept + [Section("appendix", "Appendix", appendix)] * bool(appendix)


def _block(block: Block, on_site: bool) -> str:
    match block:
        case Paragraph():
            lead = f"<strong>{escape(block.lead)}</strong> " if block.lead else ""
            text = escape(block.text).replace("|", "|<wbr>")
            return f"<p{_class(block.style)}>{lead}{text}</p>"
        case Figure():
            return (
                f"<figure><figcaption><h3>{escape(block.caption)}</h3>{_note(block.explanation)}"
                f'</figcaption><div class="panels">{"".join(map(panel_svg, block.panels))}</div>'
                "</figure>"
            )
        case Case():
            summary = f"<blockquote>{escape(block.summary)}</blockquote>" if block.summary else ""
            return (
                f"<article><h3>{escape(block.heading)}</h3>{_note(block.scores.caption)}{summary}"
                f"{_table(block.scores, block.heading)}{_note(block.scores.notes)}</article>"
            )
    caption, table, notes = escape(block.caption), _table(block, block.caption), _note(block.notes)
    if on_site:
        table = (
            f'<button type="button" class="link copy" data-copy="{escape(table_latex(block))}" '
            f'aria-label="Copy LaTeX: {caption}">Copy LaTeX</button>{table}'
        )
    if not block.folded:
        return f'<div class="exhibit"><h3>{caption}</h3>{table}{notes}</div>'
    if on_site:
        rows = count(len(block.rows), "row")
        return f"<details><summary>{caption} ({rows})</summary>{notes}{table}</details>"
    return f'<div class="exhibit long"><h3>{caption}</h3>{notes}{table}</div>'


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>' if text else ""


def _table(table: Table, label: str) -> str:
    head = "".join(
        f'<th scope="col"{_class(numeric and "number")}>{escape(heading)}</th>'
        for heading, numeric in zip(table.headings, table.numeric, strict=True)
    )
    body = []
    for first, rows in groupby(table.shown_rows, lambda row: row[0]):
        for at, row in enumerate(rows):
            # A repeated row heading is kept for screen readers, and hidden from the eye.
            heading = f'<th scope="row"><span>{escape(str(first))}</span></th>'
            cells = "".join(_cell(cell, table) for cell in row[1:])
            body.append(f"<tr{_class(at > 0 and 'continued')}>{heading}{cells}</tr>")
    return (
        f'<div class="scroller" tabindex="0" role="group" aria-label="{escape(label)}">'
        f"<table{_class(table.inline_intervals and 'inline')}><thead><tr>{head}</tr></thead>"
        f"<tbody>{''.join(body)}</tbody></table></div>"
    )


def _cell(cell: Cell, table: Table) -> str:
    if isinstance(cell, str):
        return f"<td>{escape(cell)}</td>"
    text = f"<b>{escape(cell.text)}</b>" if cell.strong else escape(cell.text)
    if cell.footnote:
        text += f'<sup title="{escape(cell.footnote)}">{table.marks[cell.footnote]}</sup>'
    interval = f" <small>{cell.interval}</small>" if cell.interval else ""
    return f'<td class="number">{text}{interval}</td>'


def _class(name: str | bool) -> str:
    return f' class="{name}"' if name else ""
