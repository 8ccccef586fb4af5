from argparse import ArgumentParser
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from papers.commands import Record, SciSummCommand
from papers.errors import InputError
from papers.reading.encoding import decode
from papers.sources import Identifier, download_papers, search_open_access
from papers.sources.download import Download


class Command(SciSummCommand):
    help = "Download papers from Europe PMC and arXiv. Run it again to go on where it stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("identifiers", nargs="*", metavar="ID", help="a PMCID, open-access DOI or arXiv id")
        add("--from-file", type=Path, metavar="FILE", help="a list of identifiers, one a line")
        add("--query", help="a Europe PMC search whose open-access results are downloaded")
        add("--limit", type=int, default=100, help="the most results of --query (default: 100)")
        add("--out", type=Path, default=Path(), metavar="DIR", help="default: this folder")
        add("--json", action="store_true", help="print one JSON line a paper")

    def handle(self, *args: Any, **options: Any) -> None:
        downloads = download_papers(_wanted(options), options["out"])
        self.print_records(map(_record, downloads), as_json=options["json"], render=_render)


def _wanted(options: dict[str, Any]) -> Iterable[str | Identifier]:
    wanted: list[str | Identifier] = [*options["identifiers"]]
    if options["from_file"]:
        lines = map(str.strip, decode(options["from_file"].read_bytes()).splitlines())
        wanted += [line for line in lines if line and not line.startswith("#")]
    if options["query"] is not None:
        if options["limit"] < 1:
            raise InputError("--limit must be 1 or more.")
        found = list(islice(search_open_access(options["query"]), options["limit"]))
        if not found:
            raise InputError("Europe PMC found no open-access article for this query.")
        wanted += found
    if not wanted:
        raise InputError("Give at least one identifier, --from-file or --query.")
    return wanted


def _record(download: Download) -> Record:
    if download.error:
        return {"file": download.identifier, "error": download.error}
    return {
        "file": str(download.path),
        "identifier": download.identifier,
        "was_present": download.was_present,
    }


def _render(record: Record) -> str:
    return record["file"] + (" (already there)" if record["was_present"] else "")
