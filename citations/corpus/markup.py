"""The `<S>` elements in which the corpus wraps sentences."""

import html
import re
import unicodedata
from xml.sax.saxutils import escape

# A closing tag sometimes lacks its ">". Other angle brackets are text: "length < 40".
_TAG = re.compile(r"<S(?:\s+s?sid[^<>]*)?\s*>|</S\b\s*>?|</?(?:PAPER|ABSTRACT|SECTION)\b[^<>]*>")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w+;)")
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def strip_markup(text: str) -> str:
    """Text on one line, without tags, escapes or control characters."""
    return one_line(_ENTITY.sub(lambda found: html.unescape(f"&{found[1]}"), _TAG.sub(" ", text)))


def one_line(text: str) -> str:
    return " ".join(_NOT_XML.sub(" ", text).split())


def ascii_escaped(text: str) -> str:
    """ASCII that XML reads back as `text`, and that holds no field separator."""
    escaped = escape(unicodedata.normalize("NFC", one_line(text)), {'"': "&quot;", "|": "&#124;"})
    # Readers of this corpus undo double escapes, so text that looks like one is spelt otherwise.
    escaped = re.sub(r"&amp;(?=#?\w+;)", "&#38;", escaped)
    return escaped.encode("ascii", "xmlcharrefreplace").decode()


def sentence_element(sentence_id: int, text: str) -> str:
    return f'<S sid="{sentence_id}">{ascii_escaped(text)}</S>'
