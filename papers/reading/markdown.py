"""Markdown, with the front matter, formulae and citations that Pandoc adds to it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from papers.document import Document
from papers.reading import limits
from papers.reading.builder import DocumentBuilder
from papers.reading.flow import Block, read_flow
from papers.reading.plain import LATEX
from papers.reading.references import find_year
from papers.reading.runs import Citation, Formula, Run, superscript

_SIGNS = re.compile(r"^#{1,6} +\S|^\S.*\n={3,}$|\A---\n\w+:", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A\s*---\n(\w+:.{0,20000}?)\n(?:---|\.\.\.)\n", re.DOTALL)
_FIELD = re.compile(r"^(\w+):[ \t]*(?:[|>][-+]?)?(.*(?:\n(?:[ \t-].*|$))*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*|\[\^[^\]\n]{1,40}\]", re.MULTILINE)
_ATTRIBUTES = re.compile(r" ?\{[#.\-][^{}]{0,80}\}$")
_PANDOC_CITATION = re.compile(r"\[(?:[^\[\]@]{0,30} )?-?@\w[^\[\]]{0,300}\](?!\()")


def looks_like_markdown(text: str) -> bool:
    return bool(_SIGNS.search(text))


def read_markdown(text: str) -> Document:
    limits.check_length(len(text))
    builder = DocumentBuilder("markdown")
    if front := _FRONT_MATTER.match(text):
        _read_front_matter(builder, front[1])
        text = text[front.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "verbatim", _formula_or_citation)
    read_flow(builder, list(_blocks(parser.parse(_FOOTNOTE.sub("", text)))))
    return builder.build()


def _read_front_matter(builder: DocumentBuilder, yaml: str) -> None:
    """Only the flat fields of a paper's header, which does not call for a YAML parser."""
    fields = {name.lower(): value.strip() for name, value in _FIELD.findall(yaml)}
    builder.title = fields.get("title", "").strip("\"'")
    builder.doi = fields.get("doi", "")
    builder.journal = fields.get("journal", "").strip("\"'")
    builder.year = find_year(fields.get("date") or fields.get("year", ""))
    builder.authors = _items(fields.get("author") or fields.get("authors", ""))
    builder.add_keywords(_items(fields.get("keywords", "")))
    builder.add_abstract(fields.get("abstract", "").strip("\"'"))
    for highlight in _items(fields.get("highlights", "")):
        builder.add_highlight(highlight)


def _items(value: str) -> list[str]:
    items = re.findall(r"(?m)^[ \t]*- +(?:name: *)?(.*)", value) or value.strip("[]").split(",")
    return [item.strip(" \"'") for item in items if item.strip()]


def _formula_or_citation(state: StateInline, silent: bool) -> bool:
    """Keeps the underscores and stars of a formula from being read as emphasis."""
    for kind, pattern in (("formula", LATEX), ("citation", _PANDOC_CITATION)):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push(kind, "", 0).content = match[0]
            state.pos = match.end()
            return True
    return False


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    list_depth = 0
    number = ""
    for opening, token in pairwise(tokens):
        if token.type in ("list_item_open", "list_item_close"):
            list_depth += token.nesting
            number = f"{token.info}. " if token.info else ""
        elif token.type == "inline" and opening.type == "heading_open":
            runs = _runs(token.children or [])
            yield Block(_ATTRIBUTES.sub("", Block(list(runs)).text), level=int(opening.tag[1]))
        elif token.type == "inline" and opening.type == "paragraph_open":
            is_bold = bool(re.fullmatch(r"(\*\*|__)[^*]+\1:?", token.content))
            runs = _runs(token.children or [])
            yield Block([number, *runs], is_item=list_depth > 0, is_bold=is_bold)
            number = ""


def _runs(tokens: list[Token]) -> Iterator[Run]:
    raised = False
    for token in tokens:
        match token.type:
            case "text" | "code_inline":
                yield superscript(token.content) if raised else token.content
            case "softbreak" | "hardbreak":
                yield " "
            case "html_inline":
                raised = token.content == "<sup>"
                yield " " if token.content.startswith("<br") else ""
            case "formula":
                yield Formula(token.content)
            case "citation":
                yield Citation(token.content)
