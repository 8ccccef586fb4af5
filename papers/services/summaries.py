"""Making, finding and saving summaries."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction

from papers.errors import InputError
from papers.extract import Extract, Options, Pick
from papers.full_text import sentence_headings
from papers.jobs import enqueue
from papers.models import Job, Paper, Summary
from papers.progress import Progress, no_progress
from papers.systems import System
from scisumm_site.accounts.models import User

SUMMARIZE_JOB = "papers.summarize"
DEFAULT_OPTIONS = Options()
MAX_SENTENCES = 20


def find_summary(
    paper: Paper, system: System, options: Options = DEFAULT_OPTIONS
) -> Summary | None:
    """The stored summary by this system's present version, if there is one."""
    return paper.summaries.filter(
        system=system.name, version=system.version, editor=None, **asdict(_used(system, options))
    ).first()


def ensure_summary(
    paper: Paper,
    system: System,
    options: Options = DEFAULT_OPTIONS,
    progress: Progress = no_progress,
) -> Summary:
    """Find the summary or make it now. After a fallback, its `system` is not the one asked for."""
    if not paper.is_ready:
        raise InputError("This paper has not been read yet.")
    options = _used(system, options)
    while (summary := find_summary(paper, system, options)) is None:
        extract = system.summarize(paper, options, progress)
        with transaction.atomic():
            latest = Paper.objects.select_for_update().get(pk=paper.pk)
            if latest.revision == paper.revision:
                return store_summary(paper, extract, options)
        paper = latest  # It was corrected while the system ran.
    return summary


def store_summary(paper: Paper, extract: Extract, options: Options = DEFAULT_OPTIONS) -> Summary:
    """Keep an extract, in place of any earlier one by the same system and options."""
    summary, _ = paper.summaries.update_or_create(
        system=extract.system,
        editor=None,
        **asdict(options),
        defaults={
            "version": extract.version,
            "stored_picks": [asdict(pick) for pick in extract.picks],
            "stored_scores": {str(key): round(float(x), 5) for key, x in extract.scores.items()},
            "note": extract.note,
        },
    )
    return summary


def request_summary(
    user: User,
    paper: Paper,
    system: System,
    options: Options = DEFAULT_OPTIONS,
    queue: str = Job.Queue.QUICK,
) -> Job:
    """Have a worker make the summary. The job's result holds its id."""
    return enqueue(
        SUMMARIZE_JOB,
        _job_arguments(system, options),
        owner=user,
        paper=paper,
        label=f"Summarise with {system.label}",
        queue=queue,
    )


def summary_or_job(
    paper: Paper, system: System, options: Options = DEFAULT_OPTIONS
) -> tuple[Summary | None, Job | None]:
    """What to show for a system: its summary or its fallback's, else the job that is making it."""
    # Read first: a job that ends between the two queries has stored its summary by then.
    job = paper.jobs.filter(kind=SUMMARIZE_JOB, arguments=_job_arguments(system, options)).first()
    if summary := find_summary(paper, system, options):
        return summary, None
    if job and job.status == Job.Status.DONE:
        return paper.summaries.filter(pk=job.result["summary"]).first(), None
    return None, job


def save_own_version(
    user: User, based_on: Summary, lines: Iterable[tuple[str, int | None]]
) -> Summary:
    """Keep a person's highlights, each with its source sentence's id, in place of their last."""
    headings = sentence_headings(based_on.paper.document)
    picks = [
        Pick(tidy, source, headings[source]) if source in headings else Pick(tidy)
        for text, source in lines
        if (tidy := " ".join(text.replace("\0", "").split()))
    ]
    if not 1 <= len(picks) <= MAX_SENTENCES:
        raise InputError(f"Write from 1 to {MAX_SENTENCES} highlights.")
    summary, _ = based_on.paper.summaries.update_or_create(
        editor=user,
        defaults={
            "system": based_on.system,
            "version": based_on.version,
            "sentences": len(picks),
            "stored_picks": [asdict(pick) for pick in picks],
            "stored_scores": based_on.stored_scores,
        },
    )
    return summary


def _job_arguments(system: System, options: Options) -> dict[str, str | int | bool]:
    return {"system": system.name, **asdict(_used(system, options))}


def _used(system: System, options: Options) -> Options:
    return options if system.takes_options else DEFAULT_OPTIONS
