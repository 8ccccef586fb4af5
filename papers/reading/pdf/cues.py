"""What the wording of a line says about its part in a paper."""

import re

from papers.reading.pdf.lines import BULLET

_FUNCTION_WORDS = frozenset(
    """a an and are as at be been but by can for from had has have in is it not of on or our that
    the their these this to was we were when which will with""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_SENTENCE_END = re.compile(r"[.?!:。][)\]”’\"']*\s?(\[?[\d,–\- ]{1,20}\]?|[*†‡])?$")
_ABBREVIATION = re.compile(r"\b(et al|e\.g|i\.e|Figs?|Eqs?|[Rr]efs?|vs|cf)\.$")

LIST_ITEM = re.compile(rf"(?P<bullet>{BULLET}\s*|[-–—]\s+)|\(?(\d{{1,2}}|[a-z]|[ivx]+)[.)]\s")
NUMBERING = re.compile(
    r"(?P<number>(Chapter |CHAPTER )?\d{1,2}(\.\d{1,2}){0,3}|[A-H](\.\d{1,2})+|[IVX]{1,4}(?=\.)"
    r"|[A-H](?=\.))[.:]?\s*(\|\s*)?(?=[^\W\d_]|[“‘\"]|\d+[A-Za-z-])"
)
_CAPTION = re.compile(
    r"(?i:(supplementary |supplemental |extended data |appendix )?"
    r"(f ?i ?g(\.|\b| ?u ?r ?e)|t ?a ?b ?l ?e|tab\.|scheme|algorithm|listing|box|chart|plate))"
    r"\s*([A-Z]\.?)?(\d+([.-]\d+)?[a-z]?|[IVX]+\b)\s*(?P<rest>.*)"
)
_CAPTION_OPENS = re.compile(
    r"$|[:|]|\.(?! ?(show|present|illustrat|depict|summari|list|give|display)(e?s|ed)\b)"
    r"|[–—-](?![a-z\d]\b)|[A-Z\d]|(?i:\(?cont)|\(?[a-z]\)? [A-Z]"
)
APPENDIX = re.compile(r"(?i:appendi|annex)|[A-H](\.\d)?\.? [A-Z][a-z]+ ?\w*( |$)")
IMPRINT = re.compile(
    r"©|\bCopyright\b|(?i:all rights reserved|creative ?commons|open[- ]access article"
    r"|correspond(ing author|ence( to|:| should| may))|\be-?mail( address(es)?)?:"
    r"|contributed equally"
    r"|^(how to cite|cite this|to cite this|citation:|(academic |handling )?edit(or:|ed by))"
    r"|^(article )?history:|^publisher.s note|permission to make digital|certified by peer review)"
    r"|^(Manuscript r|R)eceived\b.{0,30}\d{4}|^(Accepted|Published|Submitted)\b.{0,25}\d{4}"
    r"|\w@[\w-]+\.\w"
)
"""Dates, licences and addresses."""
INSTITUTION = re.compile(
    r"(?i)\b(universi|depart[ae]?ment|dept\b|institut|college|school|facult|laborator|hospital"
    r"|cent(er|re)\b|academy|division|corporation|research\b|inc\.|ltd)"
)


def function_words(text: str) -> int:
    return sum(word in _FUNCTION_WORDS for word in text.split())


def word_count(text: str) -> int:
    return len(_WORD.findall(text))


def letter_share(text: str) -> float:
    """The share of the ink that is spent on words."""
    return sum(map(len, _WORD.findall(text))) / (len(text) - text.count(" ") or 1)


def reads_as_prose(text: str) -> bool:
    """Mostly words, and not mostly names. Holds in other languages than English too."""
    words = _WORD.findall(text)
    lower = sum(not word[0].isupper() for word in words)
    wordy = lower >= 0.4 * len(words) or function_words(text) > max(4, 0.15 * len(words))
    return len(words) >= 4 and wordy and letter_share(text) > 0.4


def ends_sentence(text: str) -> bool:
    tail = text[-30:]
    match = _SENTENCE_END.search(tail)
    if not match or _ABBREVIATION.search(tail):
        return False
    is_decimal = match[1] and tail[match.start() - 1 : match.start()].isdigit()
    return not is_decimal


def announces(text: str) -> bool:
    """Whether it ends in a colon, perhaps with a citation after it."""
    return text.rstrip("0123456789,–-[] ").endswith(":")


def breaks_off(text: str) -> bool:
    """Whether it ends as no sentence or heading can."""
    return text.endswith(("-", ",", "(")) or text.rsplit(" ", 1)[-1] in _FUNCTION_WORDS


def caption_rest(text: str) -> str | None:
    """What follows "Figure 2" in a caption; None if this is no caption ("Figure 2 shows")."""
    match = _CAPTION.match(text)
    if not match or not text[0].isupper():
        return None
    return match["rest"] if _CAPTION_OPENS.match(match["rest"]) else None
