"""A folder of papers. Each is read once into a work folder; only its name stays in memory."""

import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from papers.document import Document
from papers.document_json import document_from_json, document_to_json
from papers.errors import InputError
from papers.nlp.rouge import words
from papers.progress import Progress, no_progress
from papers.reading import SUFFIXES, read_paths
from papers.reading.archives import is_clutter
from papers.tables import Column, read_table
from papers.version import VERSION
from summarizer.highlights.files import replacing
from summarizer.highlights.model_file import identities

FOLDS = 5
HIGHLIGHTS = "highlights"
_MANIFEST = "manifest.tsv"
_VALIDATION_SHARE = 0.125


@dataclass(frozen=True, slots=True)
class Paper:
    key: str
    """A digest of its Document."""
    title: str
    doi: str
    fold: int
    kind: str
    """Only papers of kind "highlights" are scored; others (say "keypoints") are trained on."""


class Corpus:
    """The papers that have author highlights, from a folder and those below it.

    An optional manifest.tsv gives each `file` a `fold` and a `kind`.
    """

    def __init__(self, folder: Path, work: Path, progress: Progress = no_progress) -> None:
        self.work = work
        self.papers: list[Paper] = []
        self.skipped: dict[str, str] = {}
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        manifest = _read_manifest(folder / _MANIFEST)
        files = _paper_files(folder)
        seen: set[str] = set()
        for done, path in enumerate(files):
            progress(f"Reading {len(files)} files", done / len(files))
            for member, entry in self._entries(path).items():
                name = path.relative_to(folder).as_posix() + member
                if "error" in entry:
                    self.skipped[name] = entry["error"]
                    continue
                names = identities(entry["doi"], entry["title"]) | {entry["key"]}
                if seen & names:
                    self.skipped[name] = "It repeats another paper."
                    continue
                seen |= names
                fold, kind = manifest.get(name, (_fold_of(name), HIGHLIGHTS))
                self.papers.append(Paper(**entry, fold=fold, kind=kind))

    def document(self, paper: Paper) -> Document:
        stored = (self.work / "documents" / paper.key).read_bytes()
        return document_from_json(json.loads(zlib.decompress(stored)))

    def outside(self, fold: int | None) -> list[Paper]:
        return [paper for paper in self.papers if paper.fold != fold]

    def scored(self, fold: int) -> list[Paper]:
        return [paper for paper in self.papers if paper.fold == fold and paper.kind == HIGHLIGHTS]

    def _entries(self, path: Path) -> dict[str, dict[str, str]]:
        """What each paper in a file is, by its name within the file; only a ZIP has several."""
        try:
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256").digest()
        except OSError as error:
            return {"": {"error": f"{error.strerror}."}}
        index = self.work / "files" / fingerprint(VERSION, content)
        if index.exists():
            return json.loads(index.read_text())
        entries = {
            label.removeprefix(str(path)): self._store(document)
            for label, document in read_paths([path])
        }
        if any("key" in entry for entry in entries.values()):
            with replacing(index) as partial:
                partial.write_text(json.dumps(entries))
        return entries

    def _store(self, document: Document | InputError) -> dict[str, str]:
        if isinstance(document, InputError):
            return {"error": str(document)}
        if not any(map(words, document.author_highlights)):
            return {"error": "It has no author highlights to learn from."}
        if not document.body:
            return {"error": "It has no body text."}
        stored = json.dumps(document_to_json(document))
        key = fingerprint(stored)
        with replacing(self.work / "documents" / key) as partial:
            partial.write_bytes(zlib.compress(stored.encode(), 1))
        return {"key": key, "title": document.title, "doi": document.doi}


def _paper_files(folder: Path) -> list[Path]:
    """The work folder may be among them, as none of its files has a suffix."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not is_clutter(path.relative_to(folder).as_posix())
    ]


def inner_split(papers: Sequence[Paper], seed: int) -> tuple[list[Paper], list[Paper]]:
    """Papers to fit, and an eighth to validate on."""
    mixed = sorted(papers, key=lambda paper: fingerprint(seed, paper.doi, paper.title))
    held = max(1, round(len(mixed) * _VALIDATION_SHARE))
    return mixed[held:], mixed[:held]


def card_papers(papers: Sequence[Paper]) -> list[dict[str, str]]:
    return [{"doi": paper.doi, "title": paper.title} for paper in papers]


def fingerprint(*parts: object) -> str:
    """Names stored work after all that it depends on, so that only the same work is resumed."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _read_manifest(path: Path) -> dict[str, tuple[int, str]]:
    """Each listed file's fold and kind."""
    if not path.exists():
        return {}
    columns = [Column("file"), Column("fold", required=False), Column("kind", required=False)]
    listed = {}
    try:
        for row in read_table(path.read_bytes(), columns).rows:
            if row["fold"] and not row["fold"].isdecimal():
                raise row.error("a fold must be a whole number.")
            fold = int(row["fold"] or _fold_of(row["file"]))
            listed[row["file"]] = fold, row["kind"].lower() or HIGHLIGHTS
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return listed


def _fold_of(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace")) % FOLDS
