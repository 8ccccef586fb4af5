import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rich.console import Console

from evaluation.reporting import Report, build_report, exports, pseudonymous, read_ratings
from evaluation.reporting.formats.terminal import print_report
from evaluation.reporting.planning import plan
from evaluation.reporting.reading.scores import DEFAULT_TITLE
from evaluation.stats import Resampling, Scale
from papers.commands import Record, SciSummCommand, describe, terminal_progress
from papers.errors import InputError
from papers.progress import no_progress

_RATINGS_WORTH_PROGRESS = 20_000


class Command(SciSummCommand):
    help = (
        "Measure raters' agreement and compare systems, from a long or wide table of ratings in "
        "CSV, TSV, XLSX or JSON Lines. A long table has the columns item, rater and score, and "
        "may have system, dimension, discipline and comment."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="RATINGS_FILE", help="each gets its own report")
        add("--scale", metavar="1-4", help="default: the file's own, else the scores' range")
        add("--json", action="store_true", help="print the whole report as one line of JSON")
        add("--out", type=Path, metavar="DIR", help="write the HTML report and every export here")
        add("--baseline", metavar="SYSTEM", help="the system that holds the author highlights")
        add("--gap", type=float, help="also give the papers needed to detect this gap, in points")
        add("--rater-names", action="store_true", help="show names instead of R1, R2...")
        add("--title", default=DEFAULT_TITLE)
        add("--resamples", type=int, default=Resampling.resamples, help="default: %(default)s")
        add("--seed", type=int, default=Resampling.seed, help="default: %(default)s")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        if options["out"] and len(files) > 1:
            raise InputError("--out takes one ratings file at a time.")
        self.scale = Scale.parse(options["scale"]) if options["scale"] else None
        self.resampling = Resampling(options["resamples"], options["seed"])
        records = (self._record(file, options, named=len(files) > 1) for file in files)
        self.print_records(records, as_json=options["json"], render=_render)

    def _record(self, file: Path, options: dict[str, Any], *, named: bool) -> Record:
        try:
            return ({"file": str(file)} if named else {}) | self._report(file, options)
        except (InputError, OSError) as error:
            if options["json"]:
                self.stderr.write(f"{file}: {describe(error)}")
            return {"file": str(file), "error": describe(error)}

    def _report(self, file: Path, options: dict[str, Any]) -> Report:
        dataset = read_ratings(file.read_bytes(), options["title"], self.scale, options["baseline"])
        if not options["rater_names"]:
            dataset = pseudonymous(dataset)
        with terminal_progress() as progress:
            long = len(dataset.ratings) >= _RATINGS_WORTH_PROGRESS
            report = build_report(dataset, self.resampling, progress if long else no_progress)
        report["planning"] = plan(report, options["gap"])
        if folder := options["out"]:
            files = exports(report, lambda: dataset)
            if file.resolve() in [(folder / name).resolve() for name in files]:
                raise InputError("An export would overwrite this file. Choose another --out.")
            folder.mkdir(parents=True, exist_ok=True)
            for name, export in files.items():
                (folder / name).write_bytes(export.write())
            self.stderr.write(f"Wrote {folder / 'report.html'} and {len(files) - 1} more.", str)
        return report


def _render(report: Record) -> str:
    console = Console(width=None if sys.stdout.isatty() else 120)
    with console.capture() as captured:
        if "file" in report:
            console.print(report["file"], markup=False, style="bold")
        print_report(report, console)
    return captured.get().encode(console.encoding, "replace").decode(console.encoding)
