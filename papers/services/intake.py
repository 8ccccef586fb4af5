"""The ways into the library: a file, a ZIP of files, pasted text or an identifier."""

import hashlib
import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction

from papers.errors import InputError, NeedsOcrError
from papers.jobs import enqueue
from papers.journals import codes_for_journal
from papers.models import Collection, Job, Paper
from papers.models.paper import original_path
from papers.progress import Progress
from papers.reading import limits, read_guarded, unpack
from papers.reading.archives import open_zip
from papers.services import files
from papers.services.content import store_document
from papers.services.summaries import request_summary
from papers.sources import fetch_paper, parse_identifier
from papers.systems import default_system
from scisumm_site.accounts.models import User

READ_JOB = "papers.read"
UNPACK_JOB = "papers.unpack"
FETCH_JOB = "papers.fetch"
PROBLEMS_LISTED = 10
FILES_UNPACKED_QUICKLY = 100  # About a second's work, which others' uploads may wait for.


@dataclass(frozen=True)
class Receipt:
    """What became of one file or identifier. A ZIP or an identifier has a job but no paper yet."""

    name: str
    paper: Paper | None = None
    job: Job | None = None
    is_duplicate: bool = False
    error: str = ""


def add_all(
    owner: User,
    uploads: Sequence[UploadedFile] = (),
    identifiers: Sequence[str] = (),
    text: str = "",
    collection: Collection | None = None,
) -> list[Receipt]:
    """Accept each on its own, so that one refusal does not stop the rest."""
    if not (uploads or identifiers or text):
        raise InputError("Choose a file, or give an identifier or a text.")
    # One byte past the limit shows that a file is too large, without loading it all.
    receipts = [
        add_file(owner, upload.name or "", upload.read(limits.MAX_FILE_BYTES + 1), collection)
        for upload in uploads
    ]
    receipts += [_add_identifier(owner, identifier, collection) for identifier in identifiers]
    if text:
        receipts.append(add_file(owner, "Pasted text.txt", text.encode(), collection))
    return receipts


def add_file(owner: User, name: str, data: bytes, collection: Collection | None = None) -> Receipt:
    """Accept a paper or a ZIP of papers, to be read by a worker."""
    name = _tidy_name(name)
    try:
        limits.check_size(len(data))
    except InputError as error:
        return Receipt(name, error=str(error))
    if not data:
        return Receipt(name, error="The file is empty.")
    _, first_member = next(unpack(data))
    if first_member is data:
        return _add_paper(owner, name, data, collection)
    with files.saved_file(f"archives/{uuid.uuid4().hex}", data) as path:
        arguments = {"path": path, "collection": collection and collection.pk}
        queue = Job.Queue.LONG if _is_batch(data) else Job.Queue.QUICK
        job = enqueue(UNPACK_JOB, arguments, owner=owner, label=f"Unpack {name}", queue=queue)
        return Receipt(name, job=job)


def _is_batch(archive: bytes) -> bool:
    try:
        return len(open_zip(archive).namelist()) > FILES_UNPACKED_QUICKLY
    except InputError:
        return False  # Its job gives the cause.


def _add_identifier(owner: User, identifier: str, collection: Collection | None) -> Receipt:
    try:
        parse_identifier(identifier)
    except InputError as error:
        return Receipt(identifier, error=str(error))
    # The owner is part of the work's identity: two people who ask each get a copy.
    arguments = {
        "identifier": identifier,
        "owner": owner.pk,
        "collection": collection and collection.pk,
    }
    job = enqueue(FETCH_JOB, arguments, owner=owner, label=f"Download {identifier}")
    return Receipt(identifier, job=job)


def read_paper(paper: Paper, queue: str) -> None:
    """Turn the file into a Document and ask for its highlights."""
    if paper.is_ready:
        return
    data = files.read_saved_file(str(paper.original))
    try:
        document = read_guarded(data, paper.file_name, allow_ocr=queue == Job.Queue.LONG)
    except NeedsOcrError:  # It can take minutes, and other uploads must not wait for it.
        enqueue(READ_JOB, owner=paper.owner, paper=paper, label="Read by OCR", queue=Job.Queue.LONG)
        return
    if not document.subject_codes:
        document = replace(document, subject_codes=codes_for_journal(document.journal))
    with transaction.atomic():
        store_document(paper, document)
        request_summary(paper.owner, paper, default_system(), queue=queue)


def unpack_archive(job: Job, progress: Progress) -> list[Paper]:
    receipts: list[Receipt] = []
    problems: list[str] = []
    collection = _collection_of(job)
    for name, content in unpack(files.read_saved_file(job.arguments["path"]), "The archive"):
        progress(f"{len(receipts)} files unpacked", None)
        if isinstance(content, InputError):
            problems.append(f"{_tidy_name(name)}: {content}")
        else:
            receipts.append(_add_paper(job.owner, _tidy_name(name), content, collection))
    if problems:
        unlisted = len(problems) - PROBLEMS_LISTED
        more = [f"And {unlisted} more."] if unlisted > 0 else []
        added = [f"The other {len(receipts)} were added."] if receipts else []
        raise InputError(" ".join(problems[:PROBLEMS_LISTED] + more + added))
    return [receipt.paper for receipt in receipts if receipt.paper]


def download_paper(job: Job) -> Receipt:
    name, data = fetch_paper(job.arguments["identifier"])
    return _add_paper(job.owner, name, data, _collection_of(job))


@transaction.atomic
def dismiss(job: Job) -> None:
    """Forget a ZIP or identifier that failed."""
    if job.status != Job.Status.FAILED or job.kind not in (UNPACK_JOB, FETCH_JOB):
        raise InputError("Only a failed download or unpacking can be dismissed.")
    if job.kind == UNPACK_JOB:
        files.delete_on_commit(job.arguments["path"])
    job.delete()


def _add_paper(owner: User, name: str, data: bytes, collection: Collection | None) -> Receipt:
    digest = hashlib.sha256(data).hexdigest()
    copies = owner.papers.filter(sha256=digest)
    if not copies.exists():
        paper = Paper(owner=owner, file_name=name, sha256=digest)
        try:
            with files.saved_file(original_path(paper, name), data) as path:
                paper.original = path
                paper.save()
                paper.collections.set([collection] if collection else [])
                return Receipt(
                    name, paper, enqueue(READ_JOB, owner=owner, paper=paper, label="Read")
                )
        except IntegrityError:
            if not copies.exists():  # Else a double click got there first.
                raise
    paper = copies.get()
    if collection:
        collection.papers.add(paper)
    return Receipt(name, paper, is_duplicate=True)


def _collection_of(job: Job) -> Collection | None:
    return Collection.objects.filter(pk=job.arguments["collection"]).first()


def _tidy_name(name: str) -> str:
    last_part = re.split(r"[/\\]", name)[-1]
    return "".join(filter(str.isprintable, last_part))[-255:] or "Unnamed file"
