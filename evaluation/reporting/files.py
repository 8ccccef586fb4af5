"""Every file that a report can be saved as."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from evaluation.reporting.building import Report
from evaluation.reporting.dataset import Dataset
from evaluation.reporting.formats import ratings, results
from evaluation.reporting.formats.html import report_html
from evaluation.reporting.formats.latex import report_latex
from evaluation.reporting.pictures import figures
from evaluation.reporting.pictures.drawing import Figure
from evaluation.reporting.pictures.svg import figure_svg
from papers.tables import Sheet, write_csv

_MEDIA_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".pdf": "application/pdf",
    ".svg": "image/svg+xml",
    ".tex": "application/x-tex",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


@dataclass(frozen=True)
class Export:
    name: str
    group: str
    label: str
    write: Callable[[], bytes]


def media_type(name: str) -> str:
    return _MEDIA_TYPES[PurePath(name).suffix]


def exports(report: Report, dataset: Callable[[], Dataset]) -> dict[str, Export]:
    """The files by name. Nothing is written, nor `dataset` called, until one is asked for."""

    def signed(table: Callable[[Report], Sheet]) -> bytes:
        sheet = table(report)
        rows = ([*row, report["signature"]] for row in sheet.rows)
        return write_csv([*sheet.headings, "signature"], rows)

    def plain(sheet: Sheet) -> bytes:
        return write_csv(sheet.headings, sheet.rows)

    tables = {
        "agreement": results.agreement,
        "means": results.means,
        "comparisons": results.comparisons,
    }
    files = [
        Export("report.html", "Report", "HTML, to print or send", partial(report_html, report)),
        Export("report.xlsx", "Report", "Excel", lambda: results.workbook(report, dataset())),
        Export("report.json", "Report", "JSON", partial(_json, report)),
        Export("tables.tex", "Report", "LaTeX tables", partial(report_latex, report)),
        Export("ratings.csv", "Ratings", "long CSV", lambda: plain(ratings.long_table(dataset()))),
        Export(
            "ratings-wide.csv", "Ratings", "wide CSV", lambda: plain(ratings.wide_table(dataset()))
        ),
        *(Export(f"{n}.csv", "Results as CSV", n, partial(signed, t)) for n, t in tables.items()),
        Export(
            "rater-pairs.csv",
            "Results as CSV",
            "rater pairs",
            lambda: plain(results.rater_pairs(report, dataset())),
        ),
        *_pictures(report),
    ]
    return {export.name: export for export in files}


def bundle(files: Sequence[Export]) -> Export:
    def write() -> bytes:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for export in files:
                archive.writestr(export.name, export.write())
        return out.getvalue()

    return Export("all.zip", "Report", "everything, zipped", write)


def _json(report: Report) -> bytes:
    return json.dumps(report, indent=1, allow_nan=False).encode() + b"\n"


def _pictures(report: Report) -> list[Export]:
    drawn = {
        "means": figures.means(report) if report["systems"] else None,
        "distributions": figures.distributions(report),
        "distributions-by-system": figures.distributions_by_system(report),
        "rater-map": figures.rater_map(report),
    }
    return [
        Export(
            f"{name}.{kind.lower()}",
            figure.caption,
            kind,
            partial(write, figure, report["signature"]),
        )
        for name, figure in drawn.items()
        if figure
        for kind, write in (("SVG", figure_svg), ("PDF", _pdf))
    ]


def _pdf(figure: Figure, signature: str) -> bytes:
    from evaluation.reporting.pictures.pdf import figure_pdf  # Matplotlib is slow to import.

    return figure_pdf(figure, signature)
