"""Keeping uploads, and building reports once for each state of their ratings."""

import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from evaluation.models import StoredReport, Upload
from evaluation.reporting import Export, Report, build_report, exports
from evaluation.reporting.building import FORMAT
from evaluation.reporting.files import bundle
from evaluation.services.reports.packing import pack, pack_dataset, unpack, unpack_dataset
from evaluation.services.reports.subjects import Subject, UploadSubject
from evaluation.stats import Scale
from papers import jobs
from papers.errors import InputError
from papers.models import Job
from papers.progress import Progress, no_progress
from papers.tables import write_csv
from papers.version import VERSION
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

BUILD_JOB = "evaluation.report"
MAX_UPLOAD_BYTES = 50 * 2**20
# While raters are at work, a long report is out of date before it is finished.
_GOOD_WHILE_LIVE = timedelta(minutes=2)


@dataclass(frozen=True)
class Ready:
    report: Report
    files: dict[str, Export]
    built_at: datetime | None
    is_current: bool


def add_upload(owner: User, file: UploadedFile, **settings: str) -> Upload:
    """A small file's faults are raised here, and nothing is kept; a large one's fail its job."""
    if (file.size or 0) > MAX_UPLOAD_BYTES:
        raise InputError(f"The file is larger than {MAX_UPLOAD_BYTES >> 20} MB.")
    data = file.read()
    upload = Upload(
        owner=owner, file_name=file.name or "", file_size=len(data), packed_file=zlib.compress(data)
    )
    change_upload(upload, **settings)
    return upload


def change_upload(upload: Upload, **settings: str) -> None:
    for name, value in settings.items():
        setattr(upload, name, value)
    if upload.scale:
        Scale.parse(upload.scale)
    subject = UploadSubject(upload)
    if subject.is_quick():
        subject.dataset()
    upload.save(update_fields=list(settings) if upload.pk else None)
    report_on(subject, upload.owner)


@transaction.atomic
def delete_upload(actor: User, upload: Upload) -> None:
    audit.record(actor, "deleted uploaded ratings", upload)
    upload.delete()


def report_on(subject: Subject, viewer: User) -> Ready | Job:
    """The report, or the job that is building it or failed to."""
    if not subject.has_ratings():
        raise InputError("There are no ratings yet.")
    rows = StoredReport.objects.defer("packed_dataset").select_related("job")
    owner: dict[str, Any] = {subject.kind: subject.row}
    stored, _ = rows.get_or_create(**owner)
    wanted = _fingerprint(subject)
    if stored.fingerprint != wanted and subject.is_quick():
        build(stored, subject)
    elif stored.fingerprint != wanted and not (subject.is_live and _is_recent(stored)):
        return _job_for(stored, subject, wanted, viewer)
    report = unpack(stored.packed_report)
    return Ready(
        report,
        _files(report, stored, subject, viewer),
        stored.built_at,
        stored.fingerprint == wanted,
    )


def build(stored: StoredReport, subject: Subject, progress: Progress = no_progress) -> None:
    progress("Reading the ratings", None)
    # The fingerprint comes first, so that a rating saved meanwhile makes the report stale.
    fingerprint, dataset = _fingerprint(subject), subject.dataset()
    built = {
        "fingerprint": fingerprint,
        "packed_report": pack(build_report(dataset, progress=progress)),
        "packed_dataset": pack_dataset(dataset),
        "built_at": timezone.now(),
    }
    vars(stored).update(built)
    # Not save(), which would bring back a report that was deleted meanwhile.
    StoredReport.objects.filter(pk=stored.pk).update(**built)


def _fingerprint(subject: Subject) -> str:
    return f"{VERSION} {FORMAT} {subject.fingerprint()}"


def _is_recent(stored: StoredReport) -> bool:
    return stored.built_at is not None and timezone.now() - stored.built_at < _GOOD_WHILE_LIVE


@transaction.atomic
def _job_for(stored: StoredReport, subject: Subject, wanted: str, viewer: User) -> Job:
    job = stored.job
    failed_on_these = job and job.status == Job.Status.FAILED and job.arguments["for"] == wanted
    if job is None or (job.is_finished and not failed_on_these):
        arguments = {"report": stored.pk, "for": wanted}
        label = f"Report on {subject.row}"
        job = jobs.enqueue(BUILD_JOB, arguments, owner=subject.job_owner(viewer), label=label)
        StoredReport.objects.filter(pk=stored.pk).update(job=job)
    return job


def _files(
    report: Report, stored: StoredReport, subject: Subject, viewer: User
) -> dict[str, Export]:
    def rater_names() -> bytes:
        audit.record(viewer, "downloaded raters' names", subject.row)
        return write_csv(["rater", "name"], subject.rater_names().items())

    files = list(exports(report, cache(lambda: unpack_dataset(stored.packed_dataset))).values())
    names = Export("rater-names.csv", "Private", "who is R1, R2…", rater_names)
    return {export.name: export for export in (*files, bundle(files), names)}
