"""MathML as one line of text, for display."""

from papers.reading.xml_tree import Element

_LAYOUTS = {
    "msub": "{}_{}",
    "munder": "{}_{}",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
    "mfrac": "{}/{}",
    "mroot": "{}^(1/{})",
}
_SEPARATORS = {"mtable": "; ", "mtr": " "}
_UNPRINTED = {"annotation", "annotation-xml", "mphantom"}
_RELATIONS = frozenset("=<>≤≥≈≠≡∼→∈∝⩽⩾")


def linearise(element: Element) -> str:
    tag = element.tag
    if tag in _UNPRINTED:
        return ""
    if tag == "mspace":
        return " "
    if len(element) == 0:
        text = element.text or ""
        if tag == "mtext":
            return text
        return f" {text.strip()} " if text.strip() in _RELATIONS else text.strip()
    parts = [linearise(child) for child in element]
    if (layout := _LAYOUTS.get(tag)) and layout.count("{}") == len(parts):
        base = _grouped(parts[0]) if tag == "mfrac" else parts[0]
        return layout.format(base, *map(_grouped, parts[1:])).replace("^′", "′")
    if tag == "mfenced":
        return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
    text = _SEPARATORS.get(tag, "").join(parts)
    return f"√{_grouped(text)}" if tag == "msqrt" else text


def _grouped(text: str) -> str:
    text = text.strip()
    return text if len(text) <= 1 or text.isalnum() else f"({text})"
