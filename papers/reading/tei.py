"""TEI as GROBID writes it."""

from dataclasses import replace

from papers.document import Document, Reference
from papers.reading.article_xml import Vocabulary, Walker
from papers.reading.builder import DocumentBuilder
from papers.reading.headings import Outline, Role
from papers.reading.references import find_year
from papers.reading.xml_references import reference_from
from papers.reading.xml_tree import Element, all_text, first, first_text


def _cited_ids(element: Element) -> tuple[str, ...] | None:
    if element.tag == "ref" and element.get("type") == "bibr":
        return tuple(target.lstrip("#") for target in element.get("target", "").split())
    return None


_VOCABULARY = Vocabulary(
    sections={"div"},
    headings=("head",),
    paragraphs={"p"},
    lists={"list"},
    boxes=set(),
    formulae={"math"},
    display_formulae={"formula"},
    left_out={"figure", "table", "note", "label", "listBibl", "fw"},
    spaces={"lb"},
    cited_ids=_cited_ids,
)


def read_tei(root: Element) -> Document:
    builder = DocumentBuilder("tei")
    walker = Walker(builder, _VOCABULARY)
    for sentence in root.iter("s"):  # GROBID puts no space between the sentences it splits
        sentence.tail = f" {sentence.tail or ''}"
    if (header := root.find(".//teiHeader")) is not None:
        _read_header(builder, walker, header)
    outline = Outline()
    for division in root.findall(".//text/body/*"):
        # Divisions lie side by side whatever their level, and one without a head goes on.
        if (head := division.find("head")) is not None and division.tag == "div":
            heading = f"{head.get('n', '')} {walker.text(head)}".strip()
            builder.add_heading(heading, outline.level(heading))
        elif builder.role is Role.HIGHLIGHTS:
            builder.close_section()
        if division.tag not in _VOCABULARY.left_out:
            walker.read(division)
    for back in root.findall(".//text/back"):
        walker.read_if_highlights(back)
    for entry in root.findall(".//text//listBibl/biblStruct"):
        builder.add_reference(_reference(entry))
    return builder.build()


def _read_header(builder: DocumentBuilder, walker: Walker, header: Element) -> None:
    builder.title = walker.text(header.find("fileDesc/titleStmt/title"))
    builder.authors = [
        " ".join(all_text(part) for part in name if part.tag in {"forename", "surname"})
        for name in header.findall(".//sourceDesc//author/persName")
    ]
    builder.journal = first_text(header, ".//sourceDesc//monogr/title[@level='j']")
    builder.doi = first_text(header, ".//sourceDesc//idno[@type='DOI']")
    builder.year = find_year(_date(header))
    for keywords in header.findall("profileDesc/textClass/keywords"):
        builder.add_keywords([all_text(term) for term in keywords] or all_text(keywords))
    for abstract in header.findall("profileDesc/abstract"):
        walker.read_as(abstract, Role.ABSTRACT)


def _date(element: Element) -> str:
    date = first(element, ".//date[@type='published']", ".//imprint/date")
    return "" if date is None else date.get("when") or all_text(date)


def _reference(entry: Element) -> Reference:
    raw = entry.find("note[@type='raw_reference']")
    for date in entry.iter("date"):
        date.text = date.text or date.get("when")
    reference = reference_from(
        entry,
        entry if raw is None else raw,
        surnames=entry.findall(".//author//surname"),
        year=_date(entry),
        title=first_text(entry, "analytic/title", "monogr/title"),
    )
    return replace(reference, doi=first_text(entry, ".//idno[@type='DOI']") or reference.doi)
