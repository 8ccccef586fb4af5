"""JATS and the NLM formats before it: PubMed Central, Europe PMC, PLOS, eLife and many more."""

from dataclasses import replace

from papers.document import Document, Reference
from papers.errors import InputError
from papers.reading.abstracts import read_abstracts
from papers.reading.article_xml import Vocabulary, Walker
from papers.reading.builder import DocumentBuilder
from papers.reading.references import find_year
from papers.reading.xml_references import reference_from
from papers.reading.xml_tree import Element, all_text, first, first_text


def _cited_ids(element: Element) -> tuple[str, ...] | None:
    if element.tag == "xref" and element.get("ref-type") in {"bibr", "ref"}:
        return tuple(element.get("rid", "").split())
    return None


_VOCABULARY = Vocabulary(
    sections={"sec", "app", "notes"},
    headings=("title", "caption/title"),
    paragraphs={"p"},
    lists={"list"},
    boxes={"boxed-text"},
    formulae={"inline-formula", "math", "tex-math", "chem-struct"},
    display_formulae={"disp-formula", "disp-formula-group", "chem-struct-wrap"},
    left_out={
        *("fig", "fig-group", "graphic", "inline-graphic", "media", "supplementary-material"),
        *("table-wrap", "table-wrap-group", "table", "array", "code", "preformat", "def-list"),
        *("label", "fn", "fn-group", "ack", "glossary", "ref-list", "object-id", "sec-meta"),
        *("permissions", "attrib", "alt-text", "kwd-group", "sig-block"),
    },
    spaces={"break"},
    cited_ids=_cited_ids,
)


def read_jats(root: Element) -> Document:
    articles = [article for article in root.iter("article") if article.find("front") is not None]
    if len(articles) > 1:
        raise InputError(
            f"This file holds {len(articles)} articles. Save each as a file of its own."
        )
    article = articles[0]
    builder = DocumentBuilder("jats")
    walker = Walker(builder, _VOCABULARY)
    if (meta := article.find("front/article-meta")) is not None:
        _read_metadata(builder, walker, meta)
    builder.journal = first_text(article, "front//journal-title", "front//journal-id")
    if (body := article.find("body")) is not None:
        walker.read(body)
    for path in ("front/notes", "back", "floats-group", "floats-wrap"):
        for part in article.findall(path):
            walker.read_if_highlights(part)
    for entry in article.findall("back//ref") or article.findall("body//ref"):
        builder.add_reference(_reference(entry))
    return builder.build()


def _read_metadata(builder: DocumentBuilder, walker: Walker, meta: Element) -> None:
    titles = (meta.find("title-group/article-title"), meta.find("title-group/subtitle"))
    builder.title = ": ".join(filter(None, map(walker.text, titles)))
    builder.doi = first_text(meta, "article-id[@pub-id-type='doi']")
    years = [find_year(all_text(year)) for year in meta.findall("pub-date/year")]
    builder.year = min(filter(None, years), default=None)
    for person in meta.findall("contrib-group/contrib"):
        if person.get("contrib-type", "author") == "author":
            builder.authors.append(_name(person))
    for group in meta.findall("kwd-group"):
        described = group.get("kwd-group-type", "") + first_text(group, "title")
        if "abbr" not in described.lower():
            builder.add_keywords(map(walker.text, group.findall("kwd")))
    read_abstracts(walker, meta.findall("abstract"))


def _name(person: Element) -> str:
    if (group := person.find("collab")) is not None:
        return group.text or ""
    parts = first_text(person, ".//given-names"), first_text(person, ".//surname")
    return " ".join(parts).strip() or first_text(person, "string-name")


def _reference(entry: Element) -> Reference:
    citation = first(entry, ".//mixed-citation", ".//element-citation", "citation", "nlm-citation")
    citation = entry if citation is None else citation
    authors = first(citation, "person-group[@person-group-type='author']")
    reference = reference_from(
        entry,
        citation,
        surnames=(citation if authors is None else authors).findall(".//surname"),
        year=first_text(citation, "year"),
        title=first_text(citation, "article-title", "chapter-title", "source"),
    )
    doi = first_text(citation, "pub-id[@pub-id-type='doi']")
    return replace(reference, doi=doi or reference.doi)
