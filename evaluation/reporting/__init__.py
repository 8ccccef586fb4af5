"""Reports on ratings, with no Django in them: reading, building, and every export.

dataset = pseudonymous(read_ratings(Path("ratings.csv").read_bytes(), scale=Scale(1, 4)))
report = build_report(dataset)
Path("report.html").write_bytes(exports(report, lambda: dataset)["report.html"].write())
"""

from evaluation.reporting.building import Report, build_report
from evaluation.reporting.dataset import Dataset, RatedPaper, pseudonymous
from evaluation.reporting.files import Export, exports
from evaluation.reporting.reading.scores import read_ratings

__all__ = [
    "Dataset",
    "Export",
    "RatedPaper",
    "Report",
    "build_report",
    "exports",
    "pseudonymous",
    "read_ratings",
]
