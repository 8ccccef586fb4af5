"""The background jobs of citation linking."""

from typing import Any

from citations.models import FrozenPaper
from citations.services import matching, projects, sources, topics
from papers.jobs import job_handler
from papers.models import Job, Paper
from papers.progress import Progress


@job_handler(matching.REFRESH_JOB)
def refresh(job: Job, progress: Progress) -> dict[str, Any]:
    paper = Paper.objects.get(jobs=job)
    sources.read_waiting(paper, progress)
    summary = matching.refresh(paper, progress)
    return {"citances": paper.citances.count(), "summary": summary.pk if summary else None}


@job_handler(topics.IMPORT_JOB)
def import_topics(job: Job, progress: Progress) -> dict[str, Any]:
    return topics.import_topics(job, progress)


@job_handler(projects.SUGGEST_JOB)
def suggest(job: Job, progress: Progress) -> None:
    # The paper may have left its project while the job waited.
    for paper in FrozenPaper.objects.filter(pk=job.arguments["frozen_paper"]):
        projects.suggest(paper, progress)
