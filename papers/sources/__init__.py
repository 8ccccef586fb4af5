"""Downloads papers from Europe PMC and arXiv, and from nowhere else. No Django is in here."""

from papers.sources.download import download_papers, fetch_paper
from papers.sources.europe_pmc import search_open_access
from papers.sources.http import ServiceUnavailableError
from papers.sources.identifiers import Identifier, parse_identifier

__all__ = [
    "Identifier",
    "ServiceUnavailableError",
    "download_papers",
    "fetch_paper",
    "parse_identifier",
    "search_open_access",
]
