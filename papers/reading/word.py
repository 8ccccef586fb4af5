"""Word's DOCX, read as it would print with all tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass

from papers.document import Document
from papers.errors import InputError
from papers.reading.archives import read_member
from papers.reading.builder import BULLETS, DocumentBuilder
from papers.reading.encoding import decode
from papers.reading.flow import Block, is_standard_heading, read_flow
from papers.reading.headings import Role, heading_role
from papers.reading.runs import Formula, Run, superscript
from papers.reading.xml_tree import Element, all_text, parse_xml

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_UNPRINTED = {"del", "moveFrom", "pPr", "rPr", "drawing", "pict", "object", "AlternateContent"}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LEFT_OUT_STYLES = re.compile(r"caption|toc \d|table of figures|source code|footnote")
_OFF = {"0", "false", "off"}


@dataclass(frozen=True, slots=True)
class _Style:
    name: str = ""
    level: int = 0
    is_list: bool = False


def is_docx(archive: zipfile.ZipFile) -> bool:
    return any(map(_MAIN_PART.fullmatch, archive.namelist()))


def read_docx(archive: zipfile.ZipFile) -> Document:
    """Only the two parts that hold text are unpacked, so images cost nothing."""
    body = _part(archive, next(filter(_MAIN_PART.fullmatch, archive.namelist()))).find("body")
    if body is None:
        raise InputError("The Word file is damaged: it has no body.")
    has_styles = "word/styles.xml" in archive.namelist()
    styles = _styles(_part(archive, "word/styles.xml")) if has_styles else {}
    builder = DocumentBuilder("docx")
    blocks: list[Block] = []
    for paragraph in _paragraphs(body):
        style = styles.get(_value(paragraph.find("pPr/pStyle")), _Style())
        block = _block(paragraph, style)
        if style.name == "title" and not builder.title:
            builder.title = block.text
        elif style.name == "abstract" and not is_standard_heading(block.text):
            blocks += [Block("Abstract"), block]
        elif not _LEFT_OUT_STYLES.search(style.name):
            blocks += _split_heading(block)
    read_flow(builder, blocks)
    return builder.build()


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    return parse_xml(decode(read_member(archive, archive.getinfo(name))))


def _value(element: Element | None, name: str = "val") -> str:
    attributes = [] if element is None else element.items()
    return next((str(v) for key, v in attributes if str(key).rpartition("}")[2] == name), "")


def _is_on(element: Element | None) -> bool:
    return element is not None and _value(element) not in _OFF


def _outline_level(holder: Element) -> int:
    level = _value(holder.find("pPr/outlineLvl"))
    return int(level) + 1 if re.fullmatch("[0-8]", level) else 0


def _styles(root: Element) -> dict[str, _Style]:
    """Names, unlike ids, are English in every language of Word."""
    styles: dict[str, _Style] = {}
    for style in root.findall("style"):
        name = _value(style.find("name")).lower()
        parent = styles.get(_value(style.find("basedOn")), _Style())
        named = re.fullmatch(r"heading ?([1-9])", name)
        level = int(named[1]) if named else _outline_level(style) or parent.level
        is_list = style.find("pPr/numPr") is not None
        styles[_value(style, "styleId")] = _Style(name, level, is_list)
    return styles


def _paragraphs(container: Element) -> Iterator[Element]:
    for child in container:
        if child.tag == "p":
            yield child
            if (box := child.find(".//txbxContent")) is not None:
                yield from _boxed(box)
        elif child.tag == "tbl":
            for cell in child.findall("tr/tc"):
                yield from _boxed(cell)
        elif child.tag not in _UNPRINTED:
            yield from _paragraphs(child)


def _boxed(box: Element) -> list[Element]:
    """Templates set the abstract and highlights in text boxes and tables; the rest are floats."""
    paragraphs = box.findall("p")
    if len(paragraphs) < 2:
        return []
    role = heading_role(Block(list(_runs(paragraphs[0]))).text)
    return paragraphs if role in (Role.ABSTRACT, Role.HIGHLIGHTS, Role.KEYWORDS) else []


def _block(paragraph: Element, style: _Style) -> Block:
    runs = list(_runs(paragraph))
    printed = [run for run in paragraph.iter("r") if all_text(run.find("t"))]
    is_bulleted = Block(runs).text.startswith(tuple(BULLETS))
    return Block(
        runs,
        level=_outline_level(paragraph) or style.level,
        is_item=style.is_list or is_bulleted or paragraph.find("pPr/numPr") is not None,
        is_bold=all(_is_on(run.find("rPr/b")) for run in printed),
    )


def _split_heading(block: Block) -> list[Block]:
    """Shift-Enter after a heading keeps it in the paragraph of its text."""
    runs = list(block.runs)
    if "\n" in runs and not block.level:
        heading, rest = Block(runs[: runs.index("\n")]), Block(runs[runs.index("\n") :])
        if is_standard_heading(heading.text):
            return [heading, rest]
    return [block]


def _runs(element: Element) -> Iterator[Run]:
    for child in element:
        if child.tag == "t":
            raised = _value(element.find("rPr/vertAlign")) == "superscript"
            yield superscript(child.text or "") if raised else child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag == "oMath":
            yield Formula("".join(piece.text or "" for piece in child.iter("t")))
        elif child.tag not in _UNPRINTED and not _is_on(child.find("rPr/vanish")):
            yield from _runs(child)
