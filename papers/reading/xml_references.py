"""A reference list's entry from markup that may tag all, some or none of its parts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from papers.document import Reference
from papers.reading.references import find_year, parse_reference
from papers.reading.runs import tidy
from papers.reading.xml_tree import Element, all_text, first_text

_NAMES = {"name", "string-name", "author", "editor", "persName"}
_STYLES = {"italic", "bold", "sup", "sub", "inf", "sc", "small-caps", "hi"}
_LAST_PAGES = {"lpage", "last-page"}
_STRAY_COMMA = re.compile(r", *(?=[,.;:)]|$)|(?<=[a-z]{2}[.?]),")
_IDENTIFIERS = {"pub-id", "idno"}


def reference_from(
    entry: Element, citation: Element, *, surnames: Iterable[Element], year: str, title: str
) -> Reference:
    printed = _STRAY_COMMA.sub("", tidy("".join(_printed(citation))))
    entry_id = entry.get("id") or entry.get("{http://www.w3.org/XML/1998/namespace}id")
    label = tidy(first_text(entry, "label")).strip("[]().")
    parsed = parse_reference(printed, entry_id or citation.get("id", ""), label)
    return replace(
        parsed,
        surnames=tuple(tidy(all_text(surname)) for surname in surnames) or parsed.surnames,
        year=find_year(year) or parsed.year,
        title=tidy(title) or parsed.title,
    )


def _printed(element: Element) -> Iterator[str]:
    """Fully tagged entries leave their punctuation to the typesetter, so supply some."""
    yield element.text or ""
    for child in element:
        if child.tag == "label" or child.get("pub-id-type", "doi") != "doi":
            yield child.tail or ""
            continue
        text = "".join(_printed(child))
        tail = child.tail or ""
        following = child.getnext()
        if child.tag in _IDENTIFIERS:
            yield f" {text}{tail}"
        elif child.tag in _STYLES or tail.strip() or not text.strip():
            yield text + tail
        elif following is None:
            yield text.rstrip() + tail
        elif following.tag in _LAST_PAGES:
            yield text.strip() + "–"
        else:
            yield text.strip() + (" " if element.tag in _NAMES else ", ")
