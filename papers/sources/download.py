"""Fetches one paper, or many into a folder."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from papers.errors import InputError
from papers.sources import arxiv, europe_pmc
from papers.sources.http import ServiceUnavailableError
from papers.sources.identifiers import Identifier, parse_identifier

_MAX_OUTAGES_IN_A_ROW = 3


@dataclass(frozen=True, slots=True)
class Download:
    identifier: str
    path: Path | None = None
    was_present: bool = False
    error: str = ""


def fetch_paper(identifier: str | Identifier) -> tuple[str, bytes]:
    """Return a file name and the file: JATS from Europe PMC, or a PDF from arXiv."""
    wanted = parse_identifier(str(identifier))
    match wanted.scheme:
        case "arxiv":
            return wanted.file_name, arxiv.pdf(wanted.value)
        case "doi":
            return wanted.file_name, europe_pmc.full_text(europe_pmc.pmcid_of(wanted.value))
        case "pmcid":
            return wanted.file_name, europe_pmc.full_text(wanted.value)


def download_papers(identifiers: Iterable[str | Identifier], folder: Path) -> Iterator[Download]:
    """Fetch those that the folder lacks, so that an interrupted download can be run again.

    A paper that fails does not stop the rest, but a service that stays down does.
    """
    folder.mkdir(parents=True, exist_ok=True)
    outages = 0
    for identifier in map(str, identifiers):
        try:
            download = _download(identifier, folder)
        except InputError as error:
            outages = outages + 1 if isinstance(error, ServiceUnavailableError) else 0
            if outages == _MAX_OUTAGES_IN_A_ROW:
                raise
            download = Download(identifier, error=str(error))
        if download.path and not download.was_present:
            outages = 0
        yield download


def _download(identifier: str, folder: Path) -> Download:
    path = folder / parse_identifier(identifier).file_name
    if path.exists():
        return Download(identifier, path, was_present=True)
    partial = path.with_name(f".{path.name}.part")
    partial.write_bytes(fetch_paper(identifier)[1])
    partial.replace(path)
    return Download(identifier, path)
