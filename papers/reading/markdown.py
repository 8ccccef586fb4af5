"""Markdown, with the front matter, formulae and citations that Pandoc adds to it."""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from papers.document import Document
from papers.reading import limits
from papers.reading.builder import DocumentBuilder
from papers.reading.flow import Block, is_standard_heading, read_flow
from papers.reading.headings import Role
from papers.reading.plain import LATEX
from papers.reading.references import find_year
from papers.reading.runs import Citation, Formula, Run, superscript

_OPENING = re.compile(r"\s*(?:#{1,6}[ \xa0]+\S|---\n\w+:|.{1,300}\n={3,}\n)")
_HEADING = re.compile(r"\n\n#{1,6}[ \xa0]+\S.{0,200}\n")
_FRONT_MATTER = re.compile(r"\s*---\n(\w+:.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*|\[\^[^\]\n]{1,40}\]", re.MULTILINE)
_ATTRIBUTES = re.compile(r" ?\{[#.\-][^{}]{0,80}\}$")
_PANDOC_CITATION = re.compile(r"\[(?:[^\[\]@]{0,30} )?-?@\w[^\[\]]{0,300}\](?!\()")


def looks_like_markdown(text: str) -> bool:
    return bool(_OPENING.match(text)) or len(_HEADING.findall(text)) > 2


def read_markdown(text: str) -> Document:
    limits.check_length(len(text))
    builder = DocumentBuilder("markdown")
    text = text.replace("\xa0", " ")  # after "#" or "-", only a plain space counts
    if front := _FRONT_MATTER.match(text):
        _read_front_matter(builder, front[1])
        text = text[front.end() :]
    read_flow(builder, _parse(text))
    return builder.build()


def _parse(text: str) -> list[Block]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "verbatim", _formula_or_citation)
    return list(_blocks(parser.parse(_FOOTNOTE.sub("", text))))


def _read_front_matter(builder: DocumentBuilder, source: str) -> None:
    try:
        fields = yaml.load(source, yaml.BaseLoader)  # builds only strings, lists and dicts
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        fields = None
    if not isinstance(fields, dict):
        builder.warn("The front matter is not valid YAML, so it was left out.")
        return

    def field(*names: str) -> list[str]:
        return next((_strings(fields[name]) for name in names if name in fields), [])

    builder.title = " ".join(block.text for block in _parse(" ".join(field("title"))))
    builder.doi = " ".join(field("doi"))
    builder.journal = " ".join(field("journal"))
    builder.year = find_year(" ".join(field("date", "year")))
    builder.authors = field("author", "authors")
    keywords = field("keywords")
    builder.add_keywords(keywords[0] if len(keywords) == 1 else keywords)
    for highlight in field("highlights"):
        builder.add_highlight(highlight)
    with builder.section("", role=Role.ABSTRACT):
        for block in _parse("\n\n".join(field("abstract"))):
            if block.level or is_standard_heading(block.text):
                builder.add_heading(block.text, 2)
            else:
                builder.add_paragraph(block.runs)


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    named = [item.get("name") if isinstance(item, dict) else item for item in items]
    return list(dict.fromkeys(item for item in named if isinstance(item, str)))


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
