"""The stored form of a Document. Released format versions must stay readable."""

from dataclasses import asdict
from typing import Any

from papers.document import CitationMarker, Document, Reference, Section, SectionKind, Sentence
from papers.errors import InputError

FORMAT_VERSION = 1


def document_to_json(document: Document) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, **asdict(document)}


def document_from_json(stored: dict[str, Any]) -> Document:
    fields = _with_tuples(stored)
    if fields.pop("format_version") > FORMAT_VERSION:
        raise InputError("This paper was stored by a newer SciSumm. Upgrade to open it.")
    fields["abstract"] = tuple(map(_sentence, stored["abstract"]))
    fields["sections"] = tuple(map(_section, stored["sections"]))
    fields["references"] = tuple(Reference(**_with_tuples(each)) for each in stored["references"])
    return Document(**fields)


def _section(stored: dict[str, Any]) -> Section:
    sentences = tuple(map(_sentence, stored["sentences"]))
    return Section(stored["heading"], SectionKind(stored["kind"]), sentences, stored["level"])


def _sentence(stored: dict[str, Any]) -> Sentence:
    markers = tuple(CitationMarker(**_with_tuples(each)) for each in stored["citations"])
    return Sentence(**{**stored, "citations": markers})


def _with_tuples(stored: dict[str, Any]) -> dict[str, Any]:
    return {
        name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()
    }
