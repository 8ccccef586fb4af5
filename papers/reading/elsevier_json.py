"""An article of the Elsevier OA CC-BY corpus (Kershaw and Koeling, 2020)."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from papers.document import Document, Reference
from papers.errors import InputError
from papers.reading.builder import DocumentBuilder
from papers.reading.references import find_doi, find_year
from papers.reading.runs import Citation, Run, tidy

_Object = dict[str, Any]
_MARKER = re.compile(r"[\[(]?\d[\d,;–\- ]*[\])]?|\D{2,}(?:1[89]|20)\d\d.*")


def read_elsevier_json(text: str) -> Document:
    article = _load(text)
    metadata = _object(article.get("metadata")) or article  # exports often flatten it
    builder = DocumentBuilder("elsevier-json")
    builder.title = _string(metadata.get("title"))
    builder.doi = _string(metadata.get("doi"))
    builder.year = find_year(_string(metadata.get("pub_year")))
    builder.authors = [_name(_object(author)) for author in _list(metadata.get("authors"))]
    codes = map(_string, _list(metadata.get("asjc")))
    builder.subject_codes = [code for code in codes if re.fullmatch("[0-9]{4}", code)]
    builder.add_keywords(map(_string, _list(metadata.get("keywords"))))
    builder.add_abstract(" ".join(s["sentence"] for s in _sentences(article.get("abstract"))))
    for highlight in _sentences(article.get("author_highlights")):
        builder.add_highlight(highlight["sentence"])
    _read_body(builder, _sentences(article["body_text"]))
    entries = _object(article.get("bib_entries"))
    for key in sorted(entries, key=lambda key: (len(key), key)):
        builder.add_reference(_reference(key, _object(entries[key])))
    return builder.build()


def _load(text: str) -> _Object:
    try:
        article = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise InputError("This file holds several JSON records. Save each alone.") from error
        raise InputError(f"The JSON is malformed or truncated at line {error.lineno}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError("The JSON is nested too deeply, or holds an endless number.") from error
    if not isinstance(article, dict) or "body_text" not in article:
        raise InputError(
            "This JSON is not an article of the Elsevier OA CC-BY corpus: it has no body_text."
        )
    return article


def _sentences(value: object) -> list[_Object]:
    """The corpus lists them in no particular order."""
    items = [value] if isinstance(value, str) else _list(value)
    records = [{"sentence": item} if isinstance(item, str) else _object(item) for item in items]
    kept = [record for record in records if isinstance(record.get("sentence"), str)]
    return sorted(kept, key=lambda record: _integer(record.get("startOffset")))


def _read_body(builder: DocumentBuilder, sentences: list[_Object]) -> None:
    open_path: list[tuple[str, str]] = []
    for path, group in groupby(sentences, key=_path):
        shared = 0
        while shared < min(len(path), len(open_path)) and path[shared] == open_path[shared]:
            shared += 1
        builder.close_section(shared + 1)
        for level, (_, heading) in enumerate(path[shared:], shared + 1):
            builder.add_heading(heading, level)
        open_path = path
        paragraph: list[Run] = []
        for sentence in group:
            paragraph += [*_runs(sentence), " "]
            if not sentence["sentence"].rstrip().endswith((".", "?", "!")):
                builder.add_paragraph(paragraph)
                paragraph = []
        builder.add_paragraph(paragraph)


def _path(sentence: _Object) -> list[tuple[str, str]]:
    parents = map(_object, _list(sentence.get("parents")))
    path = [(_string(parent.get("id")), _string(parent.get("title"))) for parent in parents]
    return [*path, (_string(sentence.get("secId")), _string(sentence.get("title")))]


def _runs(sentence: _Object) -> Iterator[Run]:
    """Offsets count from the sentence or the article, and are trusted only if a marker is there."""
    text: str = sentence["sentence"]
    cited: dict[tuple[int, int], list[str]] = {}
    for key, offsets in _object(sentence.get("refoffsets")).items():
        start, end = (_integer(_object(offsets).get(name)) for name in ("startOffset", "endOffset"))
        for origin in (_integer(sentence.get("startOffset")), 0):
            a, b = start - origin, end - origin
            inside_word = a > 0 and text[a - 1 : a + 1].isalnum()
            if 0 <= a < b <= len(text) and not inside_word and _MARKER.fullmatch(text, a, b):
                cited.setdefault((a, b), []).append(key)
                break
    position = 0
    for (start, end), keys in sorted(cited.items()):
        if start >= position:
            yield from (text[position:start], Citation(text[start:end], tuple(keys)))
            position = end
    yield text[position:]


def _reference(key: str, entry: _Object) -> Reference:
    authors = [_object(author) for author in _list(entry.get("authors"))]
    title, year = tidy(_string(entry.get("title"))), _string(entry.get("pub_year"))
    return Reference(
        id=tidy(key),
        text=". ".join(filter(None, (", ".join(map(_name, authors)), tidy(year), title))),
        surnames=tuple(tidy(_string(author.get("last"))) for author in authors),
        year=find_year(year),
        title=title,
        doi=find_doi(tidy(_string(entry.get("doi")))),
    )


def _name(author: _Object) -> str:
    return tidy(
        f"{_string(author.get('first') or author.get('initial'))} {_string(author.get('last'))}"
    )


def _string(value: object) -> str:
    return value if isinstance(value, str) else str(_integer(value) or "")


def _integer(value: object) -> int:
    """Exports write 12 as "12" or 12.0 too."""
    digits = isinstance(value, str | int | float) and re.fullmatch(r"(\d{1,9})(?:\.0)?", str(value))
    return int(digits[1]) if digits else 0


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _object(value: object) -> _Object:
    return value if isinstance(value, dict) else {}
