"""Parses XML without ever loading a DTD or expanding an entity, and looks things up in it."""

import re
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from papers.errors import InputError

Element: TypeAlias = etree._Element

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]{0,200}>")
_ENTITY_DECLARATION = re.compile(r"""<!ENTITY\s+(\w+)\s+(?:"([^"<]*)"|'([^'<]*)')""")
_ENTITY = re.compile(
    r"&(?!(?:amp|lt|gt|quot|apos);|#\d{1,7};|#x[0-9a-fA-F]{1,6};)(?:([\w.]{1,40});)?"
    r"|<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)"
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MAX_EXPANSION = 1_000_000
_BOMB = "The XML defines entities that expand to much more text (an entity bomb)."


def parse_xml(text: str) -> Element:
    """Return the root, with every tag reduced to its local name."""
    text = _without_entities(_FORBIDDEN.sub(" ", _DECLARATION.sub("", text, count=1)))
    # Recovery is on only so that an undeclared prefix is forgiven: other errors are refused.
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        recover=True,
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    for error in parser.error_log:
        if error.type_name == "ERR_NO_MEMORY":
            raise MemoryError
        if error.level_name == "FATAL":
            raise InputError(_describe(error.line, error.message.strip(), text))
    if root is None:
        raise InputError("The XML holds no element.")
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2].rpartition(":")[2] or "unnamed"
    return root


def _describe(line: int, message: str, text: str) -> str:
    if "Premature end" in message or not text.rstrip().endswith(">"):
        return "The XML ends too early: the file is truncated. Download or export it again."
    if "depth" in message:
        return "The XML is nested too deeply to be a paper."
    return f"The XML is malformed at line {line}: {message}."


def _without_entities(text: str) -> str:
    """Write named characters such as "&alpha;" as numbers, since no DTD is read to define them."""
    declared = {name: a or b for name, a, b in _ENTITY_DECLARATION.findall(text)}
    if declared:
        nested = any(_ENTITY.search(value) for value in declared.values())
        if (
            nested
            or sum(len(declared.get(m[1], "")) for m in _ENTITY.finditer(text)) > _MAX_EXPANSION
        ):
            raise InputError(_BOMB)

    def resolve(match: re.Match[str]) -> str:
        if match[1] is None:
            return "&amp;" if match[0] == "&" else match[0]
        characters = html5.get(f"{match[1]};", "")
        return declared.get(match[1]) or "".join(f"&#{ord(c)};" for c in characters)

    return _ENTITY.sub(resolve, text)


def all_text(element: Element | None, separator: str = "") -> str:
    if element is None:
        return ""
    return " ".join(separator.join(element.itertext()).split())  # type: ignore[arg-type]


def first(element: Element, *paths: str) -> Element | None:
    """The element at the first of these paths that has one."""
    return next((found for path in paths if (found := element.find(path)) is not None), None)


def first_text(element: Element, *paths: str) -> str:
    return next((text for path in paths if (text := all_text(element.find(path)))), "")
