"""Take one paper's citances from a list of them, or from zipped CL-SciSumm topics."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from rapidfuzz import fuzz

from citations.corpus import read_citances
from citations.corpus.topics import ANNOTATION_FOLDER, PAPER_FOLDER, SCISUMMNET_CITANCES, paper_rank
from citations.finder.cited import letters
from citations.values import Citance, Record
from papers.document import Document
from papers.errors import InputError
from papers.reading import read_guarded, unpack

_SAME_PAPER = 80
_OPENING_SENTENCES = 12
_MAX_NOTES = 20

Files = dict[str, bytes]


@dataclass(frozen=True, slots=True)
class Archive:
    """An upload's files, sorted by what they are. Topics go by their folders."""

    papers: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    topics: dict[str, Files] = field(default_factory=lambda: defaultdict(dict))
    """Each topic's lists of citances."""
    loose: Files = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def open_archive(data: bytes, name: str) -> Archive:
    archive = Archive()
    for member, content in unpack(data, name):
        path = PurePosixPath(member.replace("\\", "/"))
        if isinstance(content, InputError):
            archive.notes.append(f"{member}: {content}")
        elif path.parent.name == PAPER_FOLDER:
            folder = path.parent.parent
            found = [(path.name, content), *filter(None, [archive.papers.get(str(folder))])]
            archive.papers[str(folder)] = min(found, key=lambda f: paper_rank(f[0], folder.name))
        elif path.parent.name == ANNOTATION_FOLDER:
            archive.topics[str(path.parent.parent)][path.name] = content
        elif path.name == SCISUMMNET_CITANCES:
            archive.topics[str(path.parent)][path.name] = content
        elif not archive.topics:
            archive.loose[path.name] = content
    return archive


def read_lists(data: bytes, name: str, cited: Document) -> tuple[list[Citance], list[str]]:
    """The citances, and notes on what was left out."""
    archive = open_archive(data, name)
    citances, notes = _read_files(_own_topic(archive, cited) if archive.topics else archive.loose)
    notes = archive.notes + notes
    if len(notes) > _MAX_NOTES:
        notes[_MAX_NOTES:] = [f"{len(notes) - _MAX_NOTES} more notes like these are not shown."]
    return citances, notes


def _own_topic(archive: Archive, cited: Document) -> Files:
    topics, papers = archive.topics, archive.papers
    if len(topics) == 1 and topics.keys().isdisjoint(papers):
        return next(iter(topics.values()))
    about = ""
    for topic, files in topics.items():
        if topic in papers:
            name, content = papers[topic]
            document = read_guarded(content, name)
            if _is_same_paper(document, cited):
                return files
            about = document.title or name
    subject = (
        f"This topic is about “{about}”" if len(topics) == 1 else "These topics are about others"
    )
    raise InputError(
        f"{subject}, not this paper. To use its citances all the same, import the file in its "
        f"{ANNOTATION_FOLDER} folder."
    )


def _is_same_paper(one: Document, other: Document) -> bool:
    """By title or by opening, since either may be missing or garbled."""
    if one.title and fuzz.ratio(letters(one.title), letters(other.title)) >= _SAME_PAPER:
        return True
    openings = (
        letters(" ".join(sentence.text for sentence in document.sentences[:_OPENING_SENTENCES]))
        for document in (one, other)
    )
    return fuzz.ratio(*openings) >= _SAME_PAPER


def _read_files(files: Files) -> tuple[list[Citance], list[str]]:
    records: list[Record] = []
    notes = []
    for name, content in files.items():
        try:
            read = read_citances(content, name)
        except InputError as error:
            notes.append(str(error))
        else:
            records += read.records
            notes += read.problems
    if any(record.answer for record in records):
        notes.insert(0, "The file's own answers are not used: each citance is matched afresh.")
    return [record.citance for record in records], notes
