"""The background jobs of studies."""

from evaluation.services import drafts, preparing
from papers.jobs import job_handler
from papers.models import Job
from papers.progress import Progress


@job_handler(drafts.PREPARE_JOB)
def prepare(job: Job, progress: Progress) -> None:
    preparing.prepare(job.arguments["study"], progress)
