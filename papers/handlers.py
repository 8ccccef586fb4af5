"""The background jobs of the library."""

from typing import Any

from papers.extract import Options
from papers.jobs import job_handler
from papers.models import Job, Paper
from papers.progress import Progress
from papers.services import summaries
from papers.systems import get_system


@job_handler(summaries.SUMMARIZE_JOB)
def summarize(job: Job, progress: Progress) -> dict[str, Any]:
    system = get_system(job.arguments["system"])
    options = Options(job.arguments["sentences"], job.arguments["body_only"])
    summary = summaries.ensure_summary(Paper.objects.get(jobs=job), system, options, progress)
    return {"summary": summary.pk}
