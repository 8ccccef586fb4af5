"""The CL-SciSumm and ScisummNet format, read by pattern because much of it is not well-formed."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from papers.document import Document
from papers.reading.builder import DocumentBuilder
from papers.reading.headings import Role, heading_role, split_number
from papers.reading.runs import tidy

_TAG = re.compile(
    r"""<(/?)(S|SECTION|SUBSECTION|ABSTRACT|PAPER)((?:\s(?:"[^"\n]{0,500}"|[^<>]){0,500}?)?)>"""
)
_SID = re.compile(r"""\bsid\s*=\s*["']?\s*(\d{1,9})""")
_TITLE = re.compile(r'\btitle\s*=\s*"(.*?)"\s*(?:number\s*=|/?$)', re.DOTALL)
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10};)")
_INTRODUCTION = re.compile(r"(?:[1I]\.? ?)?(?:Introduction|INTRODUCTION)\b(?! of| to)")
_MAX_ABSTRACT_SENTENCES = 20
_USUAL_ABSTRACT_SENTENCES = 6


@dataclass(slots=True)
class _Part:
    tag: str
    heading: str = ""
    sentences: list[tuple[int, str]] = field(default_factory=list)


def read_clscisumm(text: str) -> Document:
    """Every sentence keeps its `sid`, and none is left out, since annotations may point at any."""
    builder = DocumentBuilder("cl-scisumm")
    parts = _parts(text)
    opening = parts[0].sentences
    if opening and opening[0][0] in {0, -1}:
        builder.title = opening.pop(0)[1]
    _number_the_rest(parts)
    for part in parts:
        if part.tag == "ABSTRACT":
            _add_abstract(builder, part.sentences)
            continue
        subsection = part.tag == "SUBSECTION" or "." in split_number(part.heading)[0].rstrip(".")
        is_abstract = heading_role(part.heading) is Role.ABSTRACT
        role = Role.ABSTRACT if is_abstract else Role.BODY
        builder.add_heading(part.heading, 2 if subsection else 1, role=role)
        builder.add_numbered(part.sentences)
        if is_abstract:
            builder.close_section()
    if not re.search(r"</PAPER>\s*$", text[-100:]):
        builder.warn("The file ends before its closing tag, so it may be truncated.")
    return builder.build()


def _parts(text: str) -> list[_Part]:
    parts = [_Part("PAPER")]
    for tag, content in _tags(text):
        closing, name, attributes = tag.groups()
        if name == "S" and not closing:
            sid = _SID.search(attributes)
            if sentence := _unescape(content):
                parts[-1].sentences.append((int(sid[1]) if sid else -1, sentence))
        elif name == "ABSTRACT" and closing:
            parts.append(_Part("SECTION"))
        elif name != "PAPER" and not closing:
            title = _TITLE.search(attributes)
            parts.append(_Part(name, _unescape(title[1] if title else content)))
    return parts


def _tags(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each tag, with the text between it and the next."""
    tags = list(_TAG.finditer(text))
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(text)], strict=False):
        yield tag, text[tag.end() : end]


def _unescape(text: str) -> str:
    return tidy(_ENTITY.sub(lambda match: html.unescape(f"&{match[1]}"), text))


def _number_the_rest(parts: list[_Part]) -> None:
    """A sentence with an empty or repeated sid gets one above all of the file's."""
    highest = max((sid for part in parts for sid, _ in part.sentences), default=0)
    seen = {-1}
    for part in parts:
        for place, (sid, text) in enumerate(part.sentences):
            if sid in seen:
                highest = max(highest, 0) + 1
                part.sentences[place] = (highest, text)
            seen.add(sid)


def _add_abstract(builder: DocumentBuilder, sentences: list[tuple[int, str]]) -> None:
    starts = (place for place, (_, text) in enumerate(sentences) if _INTRODUCTION.match(text))
    end = next(starts, len(sentences))
    if end > _MAX_ABSTRACT_SENTENCES:
        end = _USUAL_ABSTRACT_SENTENCES
        builder.warn(
            f"The file's abstract runs on into the paper; its first {end} sentences were kept."
        )
    with builder.section("", role=Role.ABSTRACT):
        builder.add_numbered(sentences[:end])
    if sentences[end:]:
        builder.add_heading("Introduction")
        builder.add_numbered(sentences[end:])
