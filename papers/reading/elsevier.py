"""Elsevier's full-text XML, bare or in the wrappers of its article API."""

from papers.document import Document, Reference
from papers.errors import InputError
from papers.reading.abstracts import read_abstracts
from papers.reading.article_xml import Vocabulary, Walker
from papers.reading.builder import DocumentBuilder
from papers.reading.references import find_year
from papers.reading.xml_references import reference_from
from papers.reading.xml_tree import Element, first, first_text

_KEYWORD_CLASSES = {"keyword", "idt"}


def read_elsevier(root: Element) -> Document:
    builder = DocumentBuilder("elsevier-xml")
    entries = list(root.iter("bib-reference"))
    walker = Walker(builder, _vocabulary({entry.get("id", "") for entry in entries}))
    builder.doi = first_text(root, ".//item-info/doi", ".//doi")
    builder.journal = first_text(root, ".//srctitle", ".//publicationName")
    builder.year = find_year(first_text(root, ".//cover-date-year", ".//coverDate"))
    head = first(root, ".//head", ".//simple-head")
    if head is None:
        raise InputError(
            "This Elsevier record holds no article, only its metadata. Download the full text."
        )
    _read_head(builder, walker, head)
    for sections in root.findall(".//body/sections"):
        walker.read(sections)
    for box in root.findall(".//floats/textbox"):
        walker.read_if_highlights(box)
    for entry in entries:
        builder.add_reference(_reference(entry))
    return builder.build()


def _vocabulary(reference_ids: set[str]) -> Vocabulary:
    def cited_ids(element: Element) -> tuple[str, ...] | None:
        if element.tag not in {"cross-ref", "cross-refs"}:
            return None
        return tuple(i for i in element.get("refid", "").split() if i in reference_ids) or None

    return Vocabulary(
        sections={"section", "abstract-sec"},
        headings=("section-title", "caption/simple-para", "textbox-head/title"),
        paragraphs={"para", "simple-para"},
        lists={"list"},
        boxes={"textbox"},
        formulae={"math", "chem"},
        display_formulae={"formula"},
        left_out={
            *("figure", "inline-figure", "table", "e-component", "float-anchor", "link"),
            *("label", "footnote", "def-list", "acknowledgment", "alt-text", "source"),
        },
        spaces={"hsp", "vsp", "br"},
        cited_ids=cited_ids,
    )


def _read_head(builder: DocumentBuilder, walker: Walker, head: Element) -> None:
    titles = (head.find("title"), head.find("subtitle"))
    builder.title = ": ".join(filter(None, map(walker.text, titles)))
    builder.authors = [
        f"{first_text(author, 'given-name')} {first_text(author, 'surname')}"
        for author in head.findall("author-group/author")
    ]
    for group in head.findall("keywords"):
        if group.get("class", "keyword") in _KEYWORD_CLASSES:
            builder.add_keywords(map(walker.text, group.findall("keyword/text")))
    read_abstracts(walker, head.findall("abstract"))


def _reference(entry: Element) -> Reference:
    citation = first(entry, "reference", "other-ref")
    return reference_from(
        entry,
        entry if citation is None else citation,
        surnames=entry.findall("reference/contribution/authors//surname"),
        year=first_text(entry, ".//date"),
        title=first_text(entry, ".//maintitle"),
    )
