"""Tells the several abstracts of a JATS or Elsevier article apart."""

import re
from collections.abc import Sequence

from papers.reading.article_xml import Walker
from papers.reading.builder import BULLETS
from papers.reading.headings import Role, heading_role
from papers.reading.xml_tree import Element, all_text

_HIGHLIGHTS_TYPE = re.compile(r"highlight|key.?(point|message)|bullet")
_MAIN_TYPE = re.compile(r"|author|abstract|main|normal|standard|(un)?structured")
_SIDE_TYPE = re.compile(r"graphic|teaser|toc|editor|video|precis|stereochem")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def read_abstracts(walker: Walker, abstracts: Sequence[Element]) -> None:
    """Read the highlights, and the one abstract that is the authors' own for their peers."""
    candidates = []
    for abstract in abstracts:
        declared = (abstract.get("abstract-type") or abstract.get("class") or "").lower()
        role = heading_role(walker.heading(abstract))
        if "editor" in declared:
            continue
        if role is Role.HIGHLIGHTS or _HIGHLIGHTS_TYPE.search(declared):
            walker.read_as(abstract, Role.HIGHLIGHTS)
        elif _SIDE_TYPE.search(declared):
            _read_side_abstract(walker, abstract)
        else:
            rank = (
                role is not Role.LEFT_OUT,
                abstract.get(_XML_LANG, "en").lower().startswith("en"),
                bool(_MAIN_TYPE.fullmatch(declared)),
                len(all_text(abstract)),
            )
            candidates.append((rank, abstract))
    main = max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None
    for _, abstract in candidates:
        if abstract is main:
            walker.read_as(abstract, Role.ABSTRACT)
        else:
            walker.read_if_highlights(abstract)


def _read_side_abstract(walker: Walker, abstract: Element) -> None:
    titled = any(heading_role(walker.heading(part)) is Role.HIGHLIGHTS for part in abstract)
    if not titled and len(re.findall(f"[{BULLETS}]", all_text(abstract))) > 1:
        walker.read_as(abstract, Role.HIGHLIGHTS)
    else:
        walker.read_if_highlights(abstract)
