"""The background jobs of the library."""

from typing import Any

from django.db import transaction

from papers.extract import Options
from papers.jobs import job_handler
from papers.models import Job, Paper
from papers.progress import Progress
from papers.services import files, intake, summaries
from papers.systems import get_system


@job_handler(intake.READ_JOB)
def read(job: Job, progress: Progress) -> None:
    intake.read_paper(Paper.objects.get(jobs=job), job.queue)


@job_handler(intake.UNPACK_JOB)
def unpack(job: Job, progress: Progress) -> dict[str, Any]:
    if not job.result:
        job.result = {"papers": [paper.pk for paper in intake.unpack_archive(job, progress)]}
        # Recorded before the archive goes, so that a second run does not look for it.
        with transaction.atomic():
            job.save(update_fields=["result"])
            files.delete_on_commit(job.arguments["path"])
    return job.result


@job_handler(intake.FETCH_JOB)
def fetch(job: Job, progress: Progress) -> dict[str, Any]:
    paper = intake.download_paper(job).paper
    return {"papers": [paper.pk] if paper else []}


@job_handler(summaries.SUMMARIZE_JOB)
def summarize(job: Job, progress: Progress) -> dict[str, Any]:
    system = get_system(job.arguments["system"])
    options = Options(job.arguments["sentences"], job.arguments["body_only"])
    summary = summaries.ensure_summary(Paper.objects.get(jobs=job), system, options, progress)
    return {"summary": summary.pk}
