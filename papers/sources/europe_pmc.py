"""Europe PMC's Articles REST API: https://europepmc.org/RestfulWebService"""

import json
import re
from collections.abc import Iterator
from typing import Any

from papers.errors import InputError
from papers.sources.http import Service
from papers.sources.identifiers import Identifier

_SERVICE = Service(
    "Europe PMC",
    "https://www.ebi.ac.uk/europepmc/webservices/rest",
    "SCISUMM_EUROPE_PMC_URL",
    interval=0.2,
)
_PAGE_SIZE = 1000
_NOT_OPEN = "Only its open-access articles can be fetched: add this paper's PDF instead."

_Record = dict[str, Any]


def full_text(pmcid: str) -> bytes:
    """The article as JATS."""
    body = _SERVICE.get(f"{pmcid}/fullTextXML", _is_article)
    if body is None:
        raise InputError(f"Europe PMC has no full text for {pmcid}. {_NOT_OPEN}")
    return body


def pmcid_of(doi: str) -> str:
    records = [r for r in _search(f'DOI:"{doi}"', pages=1) if str(r.get("doi")).lower() == doi]
    if not records:
        raise InputError(f"Europe PMC does not know the DOI {doi}. Add the paper's PDF instead.")
    for record in records:
        if pmcid := _open_pmcid(record):
            return pmcid
    raise InputError(f"Europe PMC lists {doi}, but without open full text. {_NOT_OPEN}")


def search_open_access(query: str) -> Iterator[Identifier]:
    """Every open-access article that a query in Europe PMC's syntax finds, a page at a time."""
    if not query.strip():
        raise InputError("The query is empty.")
    seen = set()
    for record in _search(f"({query}) AND OPEN_ACCESS:y AND IN_EPMC:y"):
        if (pmcid := _open_pmcid(record)) and pmcid not in seen:
            seen.add(pmcid)
            yield Identifier("pmcid", pmcid)


def _open_pmcid(record: _Record) -> str:
    pmcid = str(record.get("pmcid"))
    return pmcid if re.fullmatch("PMC[0-9]+", pmcid) and record.get("isOpenAccess") != "N" else ""


def _search(query: str, pages: int | None = None) -> Iterator[_Record]:
    """The last page is empty, has no next cursor, or repeats its own."""
    cursors = ["*"]
    while True:
        params = {"query": query, "format": "json", "pageSize": str(_PAGE_SIZE)}
        body = _SERVICE.get("search", _is_page, {**params, "cursorMark": cursors[-1]})
        page: _Record = json.loads(body) if body else {"errMsg": "it has no search at this address"}
        if "errMsg" in page:
            raise InputError(f"Europe PMC rejected the search: {str(page['errMsg'])[:300]}")
        records = page["resultList"]["result"]
        yield from (record for record in records if isinstance(record, dict))
        cursor = page.get("nextCursorMark")
        if not records or not cursor or cursor in cursors or len(cursors) == pages:
            return
        cursors.append(cursor)


def _is_page(body: bytes) -> bool:
    """Errors come with status 200, and under load so does a reply that holds only a version."""
    try:
        page = json.loads(body)
        return isinstance(page, dict) and (
            "errMsg" in page or isinstance(page["resultList"]["result"], list)
        )
    except (ValueError, KeyError, TypeError):
        return False


def _is_article(body: bytes) -> bool:
    return b"<front" in body and b"</article>" in body[-1000:]
