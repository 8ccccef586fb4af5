"""One look for every summary, and a paper's text without its highlights."""

import html
import re
import unicodedata
from collections.abc import Iterable
from typing import TypedDict

from papers.document import Document
from papers.reading import make_sentences
from papers.reading.headings import Role, heading_role, is_known_heading

_MOST_HIGHLIGHTS, _LONGEST_HIGHLIGHT = 6, 250
_GLYPHS = "•●○◦▪■□►▶▸‣⁃➢➤✓\uf0b7"
_BREAK = re.compile(
    rf"[\r\n\u2028\u2029►▶]|(?:^|(?<=[\s.]))[{_GLYPHS}]|<(?:n|q|/?[ts]|br ?/?|/?li|/?ul|/?p)>"
    r"|<(?:pad|[be]os|\|\w+\|)>|\\n(?![a-z])|(?<=[.!?;]) +[-–*] +(?=[A-Z\d])"
)
_MARKER = re.compile(
    r"^(?:[-–—*+·]\s+|[-–—*·](?=[^\W\d_]{3})|\(?\d{1,2}[.)]\s+|\(?[a-z]\)\s+|#+\s+)+"
)
_EMPHASIS = re.compile(r"(?<!\w)(\*\*|__|\*)(?=\S)([^*\n]{1,300}?)(?<=\S)\1(?!\w)")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,7}|#x[\da-f]{1,6});", re.I)
_STYLE_TAG = re.compile(r"</?(?:b|i|u|em|strong)>", re.I)
_LABEL = re.compile(r"^(?:research |key )?(?:highlights|summary|points|tl;dr)\s*(?::\s*|$)", re.I)
_SPACE_BEFORE = re.compile(r" (?=[,.;:!?](?: |$)|[%)\]]|n't\b|'s\b)|(?<=[(\[]) ")
_TYPOGRAPHY = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff\0", "")
)
_TREEBANK = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "`` ": '"', " ''": '"'}
_TREEBANK_TOKEN = re.compile("|".join(_TREEBANK), re.I)
_PAUSE = re.compile(r" ?— ?| (?:–|--) ")
_TOKENISED_STOP = re.compile(r"(?<=\s[.!?])\s")
_PLAIN_WORD = re.compile(r"[a-z][a-z'-]*(?:[ ,:;.]|$)")


class TextSection(TypedDict):
    heading: str
    paragraphs: list[str]


def normalise(lines: Iterable[str]) -> list[str]:
    """One sentence a line, with no bullet, and with uniform spacing, dashes, capital and stop."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), "\n".join(lines))
    text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    parts = (_bare(part) for line in _BREAK.split(text) for part in _TOKENISED_STOP.split(line))
    return [
        _finished(_MARKER.sub("", sentence.text))  # A list may be numbered within one line.
        for part in parts
        if any(character.isalnum() for character in part)
        for sentence in make_sentences(part)
    ]


def _bare(line: str) -> str:
    line = _EMPHASIS.sub(r"\2", " ".join(_STYLE_TAG.sub("", line).split()))
    line = _LABEL.sub("", _MARKER.sub("", _TREEBANK_TOKEN.sub(_from_treebank, line)))
    return _SPACE_BEFORE.sub("", re.sub("[–−]", "-", _PAUSE.sub(" - ", line)))


def _from_treebank(token: re.Match[str]) -> str:
    return _TREEBANK[token[0].lower()]


def _finished(sentence: str) -> str:
    if _PLAIN_WORD.match(sentence):  # Not "mRNA" or "p53".
        sentence = sentence[0].upper() + sentence[1:]
    sentence = sentence.rstrip(" ,;:")
    return sentence if sentence.rstrip("\"')]").endswith((*".!?。",)) else f"{sentence}."


def sections_of(document: Document) -> list[TextSection]:
    """Paragraphs as plain text, so that no sentence boundary or id can be matched to a summary."""
    sections = []
    for section in document.sections:
        if heading_role(section.heading) is not Role.HIGHLIGHTS:
            paragraphs: dict[int, list[str]] = {}
            for sentence in section.sentences:
                paragraphs.setdefault(sentence.paragraph, []).append(sentence.text)
            texts = [" ".join(sentences) for sentences in paragraphs.values()]
            sections.append(TextSection(heading=section.heading, paragraphs=texts))
    return sections


def text_of(sections: Iterable[TextSection]) -> str:
    """A line for each heading and paragraph."""
    return "\n".join(line for s in sections for line in (s["heading"], *s["paragraphs"]) if line)


def sections_of_text(text: str) -> list[TextSection]:
    """An imported source text, less any list that stands under a Highlights heading."""
    lines = [line.strip() for line in text.replace("\0", "").splitlines()]
    paragraphs, at = [], 0
    while at < len(lines):
        line, at = lines[at], at + 1
        heading = re.split(rf"[:{_GLYPHS}]", line)[0]
        # A whole text may stand on one line, and is then better shown with them than not at all.
        is_short = len(heading) < 40 and len(line) <= _MOST_HIGHLIGHTS * _LONGEST_HIGHLIGHT
        if is_short and heading_role(heading) is Role.HIGHLIGHTS:
            has_begun = any(map(str.isalnum, line[len(heading) :]))
            at = _end_of_list(lines, at, bullets_only=has_begun)
        elif line:
            paragraphs.append(line)
    return [TextSection(heading="", paragraphs=paragraphs)] if paragraphs else []


def _end_of_list(lines: list[str], start: int, *, bullets_only: bool) -> int:
    """A list is a run of bullets, or else a few short lines before a gap or a heading."""
    while start < len(lines) and not lines[start]:
        start += 1
    end = start
    while end < len(lines) and (not lines[end] or _is_bullet(lines[end])):
        end += 1
    if end > start or bullets_only:
        return end
    for end, line in enumerate([*lines[start : start + _MOST_HIGHLIGHTS + 1], ""], start):
        if not line or is_known_heading(line):
            return end if end - start <= _MOST_HIGHLIGHTS else start
        if len(line) > _LONGEST_HIGHLIGHT:
            break
    return start


def _is_bullet(line: str) -> bool:
    return line[0] in _GLYPHS or (line[0] != "#" and bool(_MARKER.match(line)))
