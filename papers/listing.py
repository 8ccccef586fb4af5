"""What a list of papers shows about each, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass

from papers.models import Job, Paper
from papers.services.intake import READ_JOB
from papers.services.library import find_duplicates
from scisumm_site.accounts.models import User


@dataclass(frozen=True)
class Entry:
    paper: Paper
    job: Job | None
    """The job that is working on it, or the one that failed to read it."""
    duplicate_of: Paper | None


def list_entries(user: User, papers: Sequence[Paper]) -> list[Entry]:
    jobs = Job.objects.filter(paper__in=[paper.pk for paper in papers])
    noteworthy = jobs.unfinished() | jobs.filter(kind=READ_JOB, status=Job.Status.FAILED)
    job_of = {job.paper_id: job for job in noteworthy}
    duplicates = find_duplicates(user, papers)
    return [Entry(paper, job_of.get(paper.pk), duplicates.get(paper.pk)) for paper in papers]
