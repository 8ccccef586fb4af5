"""Keeping a paper's links and citation summary in step with its citances."""

from django.db import transaction
from django.db.models import F

from citations.models import Matching, PaperCitance
from citations.systems import link_citances, summarize
from citations.systems.catalogue import matcher_named
from citations.values import Style
from papers.errors import InputError
from papers.extract import Extract
from papers.jobs import enqueue
from papers.models import Job, Paper, Summary
from papers.progress import Progress
from papers.services.summaries import store_summary
from scisumm_site.accounts.models import User

REFRESH_JOB = "citations.refresh"
SYSTEM_NAMES = {style: f"citations-{style}" for style in Style}


def lock(paper: Paper) -> Paper:
    """Changes to one paper's citances take turns."""
    return Paper.objects.select_for_update().get(pk=paper.pk)


def matching_of(paper: Paper) -> Matching:
    return Matching.objects.filter(paper=paper).first() or Matching(paper=paper)


def summary_of(matching: Matching) -> Summary | None:
    system = SYSTEM_NAMES[Style(matching.style)]
    return Summary.objects.filter(paper=matching.paper_id, system=system, editor=None).first()


def current_job(paper: Paper) -> Job | None:
    """The job that is at work, else the latest one."""
    jobs = paper.jobs.filter(kind=REFRESH_JOB)
    return jobs.filter(status=Job.Status.RUNNING).first() or jobs.first()


def request_refresh(user: User, paper: Paper, queue: str = Job.Queue.QUICK) -> Job:
    """Have a worker read any waiting sources, match the citances and summarise the paper."""
    return enqueue(REFRESH_JOB, owner=user, paper=paper, label="Match citances", queue=queue)


@transaction.atomic
def choose(user: User, paper: Paper, matcher: str, style: Style) -> Job:
    Matching.objects.update_or_create(
        paper=lock(paper), defaults={"matcher": matcher_named(matcher).name, "style": style}
    )
    return request_refresh(user, paper)


def note_change(paper: Paper) -> None:
    """Drop what was made from the earlier citances.

    The new revision also tells draft studies, and summarisers still at work, that theirs is stale.
    """
    Paper.objects.filter(pk=paper.pk).update(revision=F("revision") + 1)
    paper.summaries.filter(system__in=SYSTEM_NAMES.values(), editor=None).delete()


def refresh(paper: Paper, progress: Progress) -> Summary | None:
    """Whatever changes the inputs meanwhile also queues a job, so a stale result is dropped."""
    paper = Paper.objects.get(pk=paper.pk)
    matching, rows = matching_of(paper), list(paper.citances.all())
    if not rows:
        return None
    citances = [row.value for row in rows]
    linking = link_citances(paper.document, citances, matching.matcher, progress=progress)
    extract = summarize(paper.document, citances, Style(matching.style), progress=progress)
    for row, link in zip(rows, linking.links, strict=True):
        row.set_link(link)
    with transaction.atomic():
        if _inputs(lock(paper), matching_of(paper)) != _inputs(paper, matching):
            return None
        PaperCitance.objects.bulk_update(rows, ["stored_link"], batch_size=200)
        matching.used_matcher, matching.version = linking.matcher, linking.version
        matching.note = linking.note
        matching.save()
        return store_summary(paper, extract)


def summarize_from_citances(paper: Paper, style: Style, progress: Progress) -> Extract:
    citances = [row.value for row in paper.citances.all()]
    if not citances:
        raise InputError("This paper has no citances. Add some on its Citations tab.")
    return summarize(paper.document, citances, style, progress=progress)


def _inputs(paper: Paper, matching: Matching) -> object:
    return paper.revision, matching.matcher, matching.style
