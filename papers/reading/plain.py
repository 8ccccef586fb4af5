"""A sentence as models get it: without citation markers, formulae and markup."""

import re
import unicodedata

from papers.reading.runs import SUPERSCRIPT_DIGITS, MarkedText, tidy

_GAP = "\x01"
_YEAR_ONWARDS = re.compile(r",? ?[(\[]? ?\b(?:1[89]|20)\d\d.*| ?\[\d.*")
LATEX = re.compile(
    r"\$\$[^$]{1,2000}\$\$|\$(?=[^\s\d$])[^$]{1,400}(?<!\s)\$(?!\d)|\\\(.{1,400}?\\\)"
)
_TAG = re.compile(r"</?(?:i|b|em|strong|sub|sup|inf|italic|bold|span|br|p)(?: [^<>]{0,200})?/?>")
_GAPS = re.compile(rf"{_GAP}(?:(?:[\s,;\-–—−⁻]|and\b|&){{0,8}}{_GAP})+")
_LEAD_IN = r"(?:see|also|e\.? ?g\.?|i\.e\.|cf\.?|[Rr]efs?\.?|reviewed|review|in|by|for|a|example)"
_EMPTY_BRACKETS = re.compile(
    rf" ?[(\[](?:{_LEAD_IN}|[\s,;:]){{0,16}}{_GAP}"
    rf"(?:[\s,;.{_GAP}]|e\.g\.|pp?\. ?[\d–-]{{1,9}}){{0,16}}[)\]]"
)
_REPAIRS = [
    (re.compile(rf"\b[Rr]efs?\.? ?(?={_GAP})"), ""),
    (re.compile(rf"[,;] ?{_GAP}(?= ?[)\],;])"), ""),
    (re.compile(rf"(?<=[(\[]){_GAP}[,;] ?"), ""),
    (re.compile(rf" ?{_GAP} ?(?=[.,;:!?)\]]|$)"), ""),
    (re.compile(_GAP), " "),
    (re.compile(r"[,;:]+(?=[.,;](?: |$))|^[.,;: ]+"), ""),
]
_POWER = re.compile(rf"(?<=\d)(?=[⁻⁺{SUPERSCRIPT_DIGITS}])")


def plain_text(sentence: MarkedText) -> str:
    text = sentence.text
    cuts = [(start, end, _GAP) for start, end in sentence.formulae]
    cuts += [(m.start, m.end, _remainder(text, m.start, m.end)) for m in sentence.citations]
    pieces = []
    position = 0
    for start, end, replacement in sorted(cuts):
        pieces += [text[position:start], replacement]
        position = max(position, end)
    text = _TAG.sub("", LATEX.sub(_GAP, "".join(pieces) + text[position:]))
    if _GAP in text:
        text = _GAPS.sub(_GAP, _EMPTY_BRACKETS.sub(_GAP, _GAPS.sub(_GAP, text)))
        text = _EMPTY_BRACKETS.sub(_GAP, text)
        for pattern, replacement in _REPAIRS:
            text = pattern.sub(replacement, text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _POWER.sub("^", text))
    return tidy(text)


def _remainder(text: str, start: int, end: int) -> str:
    """Authors who are part of the sentence stay: "Lee (2010) found" becomes "Lee found"."""
    marker = text[start:end]
    before = text[max(0, start - 1000) : start]
    enclosed = max(map(before.rfind, "([")) > max(map(before.rfind, ")]"))
    if enclosed or not marker[0].isalpha():
        return _GAP
    authors = _YEAR_ONWARDS.sub("", marker)
    unclosed = marker.count("(") > marker.count(")")  # markup that ends before the ")"
    return f"{authors} ({_GAP}" if unclosed else authors
