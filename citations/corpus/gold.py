"""Write a topic in the layout of the CL-SciSumm training set."""

import re
from collections.abc import Iterable
from pathlib import Path

from citations.corpus import citances as columns
from citations.corpus.markup import ascii_escaped, sentence_element
from citations.corpus.topics import ANNOTATION_FOLDER, PAPER_FOLDER, SUMMARY_FOLDER, TITLE_ID
from citations.values import Answer, Record, Topic
from papers.document import Document, Sentence
from papers.errors import InputError


def topic_files(topic: Topic) -> dict[str, bytes]:
    """The topic's files by their paths within a corpus. Sentences keep their ids."""
    if not re.fullmatch(r"\w[\w.-]*", topic.id):
        raise InputError(f"“{topic.id}” cannot name a topic. Use letters, digits and hyphens.")
    texts = {sentence.id: sentence.text for sentence in topic.document.sentences}
    lines = (_line(topic, texts, count, record) for count, record in enumerate(topic.records, 1))
    files = {
        f"{PAPER_FOLDER}/{topic.id}.xml": _paper_xml(topic.document),
        f"{ANNOTATION_FOLDER}/{topic.id}.ann.txt": "\n\n".join(lines),
    }
    for style, text in topic.summaries.items():
        files[f"{SUMMARY_FOLDER}/{topic.id}.{style}.txt"] = text
    return {f"{topic.id}/{path}": f"{text}\n".encode() for path, text in files.items()}


def write_topic(topic: Topic, corpus: Path) -> None:
    for path, data in topic_files(topic).items():
        (corpus / path).parent.mkdir(parents=True, exist_ok=True)
        (corpus / path).write_bytes(data)


def answer_fields(answer: Answer | None, texts: dict[int, str]) -> dict[str, str]:
    """An answer as the last three columns of a run."""
    ids, facets = (answer.sentence_ids, answer.facets) if answer else ((), ())
    return {
        columns.OFFSETS: ",".join(f"'{sentence_id}'" for sentence_id in ids),
        columns.CITED_TEXT: "".join(sentence_element(at, texts.get(at) or "?") for at in ids),
        columns.FACETS: ",".join(facet.official for facet in facets),
    }


def _line(topic: Topic, texts: dict[int, str], count: int, record: Record) -> str:
    citance, answer = record.citance, record.answer
    fields = {
        columns.NUMBER: ascii_escaped(citance.number) or str(count),
        columns.CITED: f"{topic.id}.xml",
        columns.CITING: f"{ascii_escaped(citance.citing) or f'unnamed-{count}'}.xml",
        "Citation Marker Offset": "['0']",
        columns.MARKER: ascii_escaped(citance.marker),
        "Citation Offset": "['0']",
        columns.TEXT: sentence_element(0, citance.text),
        **answer_fields(answer, texts),
        columns.ANNOTATOR: ascii_escaped(answer.annotator) if answer else "",
    }
    if answer:
        fields[columns.OFFSETS] = f"[{fields[columns.OFFSETS]}]"
    return " ".join(f"{name}: {value} |" for name, value in fields.items())


def _paper_xml(document: Document) -> str:
    title_is_free = all(sentence.id != TITLE_ID for sentence in document.sentences)
    title_id = TITLE_ID if title_is_free else ""
    lines = ["<PAPER>", f'<S sid="{title_id}">{ascii_escaped(document.title)}</S>']
    lines += ["<ABSTRACT>", *_elements(document.abstract), "</ABSTRACT>"]
    for number, section in enumerate(document.sections, 1):
        lines.append(f'<SECTION title="{ascii_escaped(section.heading)}" number="{number}">')
        lines += [*_elements(section.sentences), "</SECTION>"]
    return "\n".join([*lines, "</PAPER>"])


def _elements(sentences: Iterable[Sentence]) -> list[str]:
    return [
        f'<S sid="{sentence.id}" ssid="{place}">{ascii_escaped(sentence.text)}</S>'
        for place, sentence in enumerate(sentences, 1)
    ]
