"""Files and library papers from which a worker takes citances."""

import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from citations.finder import Cited, find_citances
from citations.finder.lists import read_lists
from citations.models import Source
from citations.services import matching
from citations.services.citances import store
from citations.values import Citance
from papers.document import Document
from papers.errors import InputError
from papers.models import Job, Paper
from papers.progress import Progress
from papers.reading import read_guarded, unpack
from papers.reading.limits import MAX_FILE_BYTES, MEGABYTE
from papers.services.files import read_saved_file, saved_file
from scisumm_site.accounts.models import User

MAX_QUICK_FILES = 3


@dataclass(frozen=True)
class _Reading:
    name: str
    citances: Sequence[Citance] = ()
    notes: Sequence[str] = ()


def import_lists(user: User, paper: Paper, files: Sequence[UploadedFile]) -> Job:
    """Take citances from tables, annotation files or zipped CL-SciSumm topics."""
    if not files:
        raise InputError("Choose a file to import.")
    return _queue(user, paper, files, kind=Source.Kind.LIST)


def search_citing_papers(
    user: User,
    paper: Paper,
    uploads: Sequence[UploadedFile] = (),
    library_papers: Sequence[Paper] = (),
    cited_as: str = "",
) -> Job:
    """Find the sentences that cite `paper` in uploaded papers and in papers of the library."""
    if not (uploads or library_papers):
        raise InputError("Choose at least one citing paper.")
    given: list[UploadedFile | Paper] = [*uploads, *library_papers]
    if Cited.of(paper.document, cited_as).label and _is_batch(given, most=1):
        raise InputError("A reference number holds for one citing paper only. Choose one.")
    return _queue(user, paper, given, kind=Source.Kind.CITING, cited_as=cited_as)


def usual_citation(paper: Paper) -> str:
    """A guess at "Lee and Wu, 2010": from earlier searches, the paper, or its citances."""
    earlier = paper.citance_sources.exclude(cited_as="").values_list("cited_as", flat=True)[:1]
    markers = Counter(paper.citances.exclude(marker="").values_list("marker", flat=True))
    for guess in (*earlier, "", *(marker for marker, _ in markers.most_common())):
        with suppress(InputError):
            if short_form := Cited.of(paper.document, guess).short_form:
                return short_form
    return ""


def read_waiting(paper: Paper, progress: Progress) -> None:
    waiting = list(paper.citance_sources.filter(is_read=False).order_by("pk"))
    for done, source in enumerate(waiting):
        readings = []
        progress(f"Reading {source.name}", done / len(waiting))
        try:
            for reading in _read(source):
                readings.append(reading)
                progress(f"Read {reading.name}", done / len(waiting))
        except InputError as error:
            readings.append(_Reading(source.name, notes=[str(error)]))
        _replace(source, readings)


def saved_upload(data: bytes) -> AbstractContextManager[str]:
    return saved_file(f"citances/{uuid.uuid4().hex}", data)


def _is_batch(given: Sequence[UploadedFile | Paper], most: int) -> bool:
    return len(given) > most or any(str(each).lower().endswith(".zip") for each in given)


def _queue(user: User, paper: Paper, given: Sequence[UploadedFile | Paper], **fields: str) -> Job:
    files = [each for each in given if isinstance(each, UploadedFile)]
    for file in files:
        if (file.size or 0) > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES // MEGABYTE
            raise InputError(f"{file.name} is larger than the limit of {limit} MB.")
    queue = Job.Queue.LONG if _is_batch(given, most=MAX_QUICK_FILES) else Job.Queue.QUICK

    def add(name: object, **where: object) -> Job:
        paper.citance_sources.create(name=str(name), **where, **fields)
        return matching.request_refresh(user, paper, queue)

    for each in given:
        if isinstance(each, Paper):
            with transaction.atomic():
                job = add(each, library_paper=each)
        else:
            with saved_upload(each.read()) as path:
                job = add(each.name, upload=path)
    return job


def _read(source: Source) -> Iterator[_Reading]:
    document = source.paper.document
    cited = Cited.of(document, source.cited_as)
    if not source.upload:
        if source.library_paper is None:
            raise InputError("It was deleted from the library before it could be searched.")
        yield _search(source.name, source.library_paper.document, cited)
        return
    try:
        data = read_saved_file(source.upload)
    except FileNotFoundError:
        raise InputError("The uploaded file is gone. Upload it again.") from None
    if source.kind == Source.Kind.LIST:
        yield _Reading(source.name, *read_lists(data, source.name, document))
        return
    for name, content in unpack(data, source.name):
        try:
            if isinstance(content, InputError):
                raise content
            yield _search(name, read_guarded(content, name), cited)
        except InputError as error:
            yield _Reading(name, notes=[str(error)])


def _search(name: str, citing: Document, cited: Cited) -> _Reading:
    finding = find_citances(citing, cited)
    citing_name = citing.title or PurePosixPath(name).stem
    citances = [Citance(found.text, citing_name, found.marker) for found in finding.passages]
    return _Reading(name, citances, [finding.explanation])


@transaction.atomic
def _replace(waiting: Source, readings: Sequence[_Reading]) -> None:
    """A ZIP becomes one source for each paper in it."""
    matching.lock(waiting.paper)
    deleted, _ = Source.objects.filter(pk=waiting.pk).delete()
    if not deleted:  # Another worker has read it, or its owner has removed it.
        return
    for reading in readings:
        source = Source(
            paper=waiting.paper, kind=waiting.kind, name=reading.name, cited_as=waiting.cited_as
        )
        try:
            store(source, reading.citances, reading.notes)
        except InputError as error:
            store(source, (), [str(error)])
