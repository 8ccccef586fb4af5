"""Adding zipped CL-SciSumm topics to the library, each as a paper with its citances."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from citations.corpus.topics import ANNOTATION_FOLDER, PAPER_FOLDER
from citations.finder.lists import Files, open_archive
from citations.models import Source
from citations.services import matching
from citations.services.sources import saved_upload
from papers.errors import InputError
from papers.jobs import enqueue
from papers.models import Job, Paper
from papers.progress import Progress
from papers.reading.limits import check_size
from papers.services import files, intake
from scisumm_site.accounts.models import User

IMPORT_JOB = "citations.import_topics"
_NO_CITANCES = f"Its paper was added without citances, as there is no file in {ANNOTATION_FOLDER}."


def request_import(user: User, upload: UploadedFile) -> Job:
    check_size(upload.size or 0)
    with saved_upload(upload.read()) as path:
        arguments = {"path": path, "name": upload.name}
        return enqueue(IMPORT_JOB, arguments, owner=user, label=f"Import {upload.name}")


def latest_import(user: User) -> Job | None:
    return user.jobs.filter(kind=IMPORT_JOB).first()


def import_topics(job: Job, progress: Progress) -> dict[str, Any]:
    """The papers' ids, and notes on what was left out. Other jobs read and match each paper."""
    if job.result:
        return job.result
    archive = open_archive(files.read_saved_file(job.arguments["path"]), job.arguments["name"])
    papers, notes = [], list(archive.notes)
    folders = sorted(archive.papers | archive.topics)
    for done, folder in enumerate(folders):
        progress(f"Adding {folder}", done / len(folders))
        try:
            if folder not in archive.papers:
                raise InputError(f"There is no paper in {PAPER_FOLDER}.")
            papers.append(_add(job.owner, *archive.papers[folder], archive.topics[folder]).pk)
            if not archive.topics[folder]:
                notes.append(f"{folder}: {_NO_CITANCES}")
        except InputError as error:
            notes.append(f"{folder}: {error}")
    if not (folders or notes):
        notes.append(
            f"{job.arguments['name']} holds no topic. Each is a folder with {PAPER_FOLDER} and "
            f"{ANNOTATION_FOLDER} in it."
        )
    job.result = {"papers": papers, "notes": notes}
    # Recorded before the archive goes, so that a second run does not look for it.
    with transaction.atomic():
        job.save(update_fields=["result"])
        files.delete_on_commit(job.arguments["path"])
    return job.result


@transaction.atomic
def _add(owner: User, name: str, data: bytes, lists: Files) -> Paper:
    receipt = intake.add_file(owner, name, data)
    if receipt.paper is None:
        raise InputError(receipt.error or "Its paper is itself a ZIP.")
    paper = matching.lock(receipt.paper)
    for list_name, content in lists.items():
        with saved_upload(content) as path:
            paper.citance_sources.create(kind=Source.Kind.LIST, name=list_name, upload=path)
    # A paper that is still to be read asks for this itself, once it has its text.
    if paper.is_ready:
        matching.request_refresh(owner, paper)
    return paper
