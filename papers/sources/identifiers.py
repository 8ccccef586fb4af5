"""PMCIDs, DOIs and arXiv ids, as people paste them."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, unquote

from papers.errors import InputError
from papers.reading.references import find_doi
from papers.reading.runs import tidy

_FLAGS = re.IGNORECASE | re.ASCII
_SITE = r"(?:https?://)?(?:[\w-]+\.){0,3}"
_PMCID = re.compile(
    rf"(?:pmcid:? ?|{_SITE}(?:ncbi\.nlm\.nih\.gov|europepmc\.org)/[\w/]*?)?"
    r"PMC[ /:]?(\d{1,9})(?:\.\d)?(?:[/?#]\S*)?",
    _FLAGS,
)
_ARXIV = re.compile(
    rf"(?:arxiv:? ?|{_SITE}arxiv\.org/(?:abs|pdf|html)/)?"
    r"(?:(?P<new>\d\d(?:0[1-9]|1[0-2])\.\d{4,5})|(?P<archive>[a-z-]+)(?:\.[a-z]{2})?/(?P<old>\d{7}))"
    r"(?P<version>v\d{1,2})?(?:\.pdf)?(?:[/?#]\S*| ?\[[\w.-]+\])?",
    _FLAGS,
)
_DOI = re.compile(rf"(?:doi:? ?)?(?:{_SITE}doi\.org/)?(10\.\d{{4,9}}/[^\s\"\\]{{1,200}})", _FLAGS)
_ARXIV_DOI = "10.48550/arxiv."


@dataclass(frozen=True, slots=True)
class Identifier:
    scheme: Literal["pmcid", "doi", "arxiv"]
    value: str

    def __str__(self) -> str:
        """The usual spelling, which `parse_identifier` reads back."""
        return f"arXiv:{self.value}" if self.scheme == "arxiv" else self.value

    @property
    def file_name(self) -> str:
        stem = quote(self.value.replace("/", "_"), safe="()")[:200]
        return f"arxiv-{stem}.pdf" if self.scheme == "arxiv" else f"{stem}.xml"


def parse_identifier(text: str) -> Identifier:
    """Read an identifier or its page's address. No address given here is ever requested."""
    typed = tidy(text)[:400].strip("<>\"'“”").rstrip(".,;")
    if doi := _DOI.fullmatch(unquote(typed) if "doi.org/" in typed else typed):
        value = find_doi(doi[1]).lower()
        if value and not value.startswith(_ARXIV_DOI):
            return Identifier("doi", value)
        typed = value.removeprefix(_ARXIV_DOI)
    if pmcid := _PMCID.fullmatch(typed):
        return Identifier("pmcid", f"PMC{pmcid[1]}")
    if arxiv := _ARXIV.fullmatch(typed):
        number = arxiv["new"] or f"{arxiv['archive']}/{arxiv['old']}"
        return Identifier("arxiv", (number + (arxiv["version"] or "")).lower())
    hint = " A bare number may be a PMID, which is not the PMCID." if typed.isdigit() else ""
    raise InputError(
        f"“{tidy(text)[:80]}” is not a PMCID (PMC1234567), a DOI (10.1234/example) "
        f"or an arXiv id (2101.00001).{hint}"
    )
