"""Read CL-SciSumm and ScisummNet topic folders."""

from collections.abc import Iterable
from pathlib import Path

from citations.corpus.citances import read_citances
from citations.corpus.markup import strip_markup
from citations.values import Record, Style, Topic
from papers.document import Document
from papers.errors import InputError
from papers.reading import read_file
from papers.reading.encoding import decode

PAPER_FOLDER = "Reference_XML"
ANNOTATION_FOLDER = "annotation"
SUMMARY_FOLDER = "summary"
SCISUMMNET_CITANCES = "citing_sentences.json"
TITLE_ID = 0


def topic_folders(corpus: Path) -> list[Path]:
    """The topics in a corpus folder, or the folder itself if it is one topic."""
    if not corpus.is_dir():
        raise InputError(f"{corpus} is not a folder.")
    if _is_topic(corpus):
        return [corpus]
    folders = [folder for folder in _visible(corpus.iterdir()) if _is_topic(folder)]
    if not folders:
        raise InputError(
            f"{corpus} holds no topic. Each is a folder with {PAPER_FOLDER}/ and "
            f"{ANNOTATION_FOLDER}/ in it."
        )
    return folders


def read_topic(folder: Path) -> Topic:
    """Read a reference paper, its citances, and any answers and summaries."""
    name = folder.resolve().name
    papers = _files(folder / PAPER_FOLDER)
    if not papers:
        raise InputError(f"{name}: there is no paper in {PAPER_FOLDER}/.")
    paper = min(papers, key=lambda path: paper_rank(path.name, name))
    try:
        document = read_file(paper)
    except InputError as error:
        raise InputError(f"{paper.name}: {error}") from error
    sources = _files(folder / ANNOTATION_FOLDER) or list(folder.glob(SCISUMMNET_CITANCES))
    if not sources:
        raise InputError(f"{name}: there is no citance file in {ANNOTATION_FOLDER}/.")
    records: list[Record] = []
    problems: list[str] = []
    for source in sources:
        read = read_citances(source.read_bytes(), source.name)
        records += read.records
        problems += read.problems
    problems += _unreachable_answers(name, document, records)
    summaries = {
        style: text
        for style, path in summary_files(folder).items()
        if (text := strip_markup(decode(path.read_bytes())))
    }
    return Topic(name, document, tuple(records), summaries, tuple(problems))


def paper_rank(file_name: str, topic: str) -> tuple[bool, bool]:
    """Of several files in a topic's paper folder, the lowest is its paper."""
    path = Path(file_name)
    return path.suffix != ".xml", path.stem != topic


def summary_files(folder: Path) -> dict[Style, Path]:
    """A topic's reference summaries, whose names follow no one rule."""
    name = folder.resolve().name
    # Mistyped ids are common, but a stray copy of another topic's summary must lose.
    files = sorted(_files(folder / SUMMARY_FOLDER), key=lambda path: name not in path.name)
    found = {}
    for style in Style:
        if named := [path for path in files if style in path.name.replace(name, "").lower()]:
            found[style] = named[0]
    unnamed = [path for path in files if path.name == f"{name}.summary.xml"]
    if unnamed:
        found.setdefault(Style.COMMUNITY, unnamed[0])
    return found


def _unreachable_answers(name: str, document: Document, records: list[Record]) -> list[str]:
    known = {sentence.id for sentence in document.sentences}
    return [
        f"{name}, citance {record.citance.number}: its answer names "
        + ("the title" if sentence_id == TITLE_ID else f"a missing sentence, {sentence_id}")
        + ", which counts as a miss."
        for record in records
        if record.answer
        for sentence_id in record.answer.sentence_ids
        if sentence_id not in known
    ]


def _is_topic(folder: Path) -> bool:
    return (folder / PAPER_FOLDER).is_dir() or (folder / ANNOTATION_FOLDER).is_dir()


def _files(folder: Path) -> list[Path]:
    return [path for path in _visible(folder.glob("*")) if path.is_file()]


def _visible(paths: Iterable[Path]) -> list[Path]:
    """Without what file managers and editors leave behind."""
    return sorted(
        path
        for path in paths
        if not path.name.startswith((".", "~$", "__MACOSX"))
        and not path.name.endswith(("~", "Thumbs.db", "desktop.ini"))
    )
