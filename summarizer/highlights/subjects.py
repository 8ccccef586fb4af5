"""A paper's ASJC codes, and the broad discipline that results are reported by."""

from papers.disciplines import is_subject_code
from papers.document import Document
from papers.journals import codes_for_journal

_AREAS = {
    "Biology": "11 13 24 28 30",
    "Computing": "17 18 26",
    "Medicine": "27 29 34 35 36",
    "Physical": "15 16 19 21 22 23 25 31",
    "Social": "12 14 20 32 33",
}
_UNKNOWN = "Unknown"


def subject_codes(document: Document) -> tuple[str, ...]:
    """The paper's own codes, else its journal's."""
    own = tuple(filter(is_subject_code, document.subject_codes))
    return own or codes_for_journal(document.journal)


def discipline(document: Document) -> str:
    """The discipline of the paper's first code."""
    first = "".join(subject_codes(document))[:2]
    return next((name for name, areas in _AREAS.items() if first in areas.split()), _UNKNOWN)
