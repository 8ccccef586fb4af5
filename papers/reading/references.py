"""What can be told from the printed entry of a reference list."""

import re

from papers.document import Reference
from papers.reading.runs import tidy

__all__ = ["find_doi", "find_year", "parse_reference"]

PARTICLE = r"(?:[Vv][ao]n|[Dd]e[lrn]?|[Dd][aiu]|[Dd]os|[Ll][ae]|te[rn]|[Ee]l)"
UPPER = "A-ZÀ-ÖØ-ÞĆČĐİŁŘŚŞŠŻŽ"
YEAR = r"(?:1[89]|20)\d\d"

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]{1,200}")
_YEAR = re.compile(rf"(?<![\d/\-–]){YEAR}(?![\d–])")
_LABEL = re.compile(r"\[([\w+]{1,12})\] ?|\((\d{1,3})\) |(\d{1,4})[.)] ?(?=\D)|(\d{1,3}) (?=\D)")
_INITIALS = re.compile(rf"(?:[{UPPER}]\.?-?){{1,3}}|Jr\.?")
_AUTHORS_END = re.compile(rf"\(?\b{YEAR}|et al\b|[:“\"‘]|(?<=[^\W{UPPER}]{{2}})\. ")
_VANCOUVER = re.compile(
    rf"(?:[^,.;:]{{2,40}} [{UPPER}]{{1,3}}, )*[^,.;:]{{2,40}} [{UPPER}]{{1,3}}\. "
)
_BEFORE_TITLE = re.compile(rf"(?:et al)?[\s.,:(]*(?:{YEAR}[a-z]?)?[\s.,:)“\"‘]*")
_MAX_NAME_WORDS = 4


def find_doi(text: str) -> str:
    match = _DOI.search(text)
    if not match:
        return ""
    doi = match[0].rstrip(".,;:>〉]")
    return doi.removesuffix(")") if doi.count(")") > doi.count("(") else doi


def find_year(text: str) -> int | None:
    match = _YEAR.search(text) or re.match(rf"{YEAR}\b", text.strip())
    return int(match[0]) if match else None


def parse_reference(text: str, id: str, label: str = "") -> Reference:  # noqa: A002
    """Read the label, authors, year, title and DOI of an entry in any common style."""
    text = tidy(text)
    if not label and (numbered := _LABEL.match(text)):
        label, text = numbered[numbered.lastindex or 0], text[numbered.end() :]
    head = text[:1000]
    if vancouver := _VANCOUVER.match(head):
        end = vancouver.end()
    else:
        end = found.start() if (found := _AUTHORS_END.search(head)) else len(head)
    before_title = _BEFORE_TITLE.match(head, end)
    title = (
        re.split(r"[.”\"](?: |$)|(?<=\?) ", head[before_title.end() :])[0] if before_title else ""
    )
    return Reference(
        id=id,
        text=text,
        label=label,
        surnames=_surnames(head[:end]),
        year=find_year(_DOI.sub("", text)),
        title=title.strip(" ,") if title.count(" ") >= 2 else "",
        doi=find_doi(text),
    )


def _surnames(authors: str) -> tuple[str, ...]:
    surnames = []
    for name in re.split(r"[,;&]|\band\b", authors):
        words = [word.strip(".") for word in name.split() if not _INITIALS.fullmatch(word)]
        words = [word for word in words if word]
        if not words:
            continue
        capitalised = all(word[0].isupper() or re.fullmatch(PARTICLE, word) for word in words)
        if len(words) > _MAX_NAME_WORDS or not capitalised:
            break
        surnames.append(words[-1])
    return tuple(surnames)
