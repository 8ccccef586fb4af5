"""The background jobs of studies and reports."""

from evaluation.models import StoredReport
from evaluation.services import drafts, preparing
from evaluation.services.reports import keeping
from evaluation.services.reports.subjects import StudySubject, UploadSubject
from papers.jobs import job_handler
from papers.models import Job
from papers.progress import Progress


@job_handler(drafts.PREPARE_JOB)
def prepare(job: Job, progress: Progress) -> None:
    preparing.prepare(job.arguments["study"], progress)


@job_handler(keeping.BUILD_JOB)
def build_report(job: Job, progress: Progress) -> None:
    stored = StoredReport.objects.filter(pk=job.arguments["report"]).first()
    if stored and stored.study:
        keeping.build(stored, StudySubject(stored.study), progress)
    elif stored and stored.upload:
        keeping.build(stored, UploadSubject(stored.upload), progress)
