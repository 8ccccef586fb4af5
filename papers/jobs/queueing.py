"""Putting jobs in line and waking workers."""

import hashlib
import json
import logging
from typing import Any

from celery import current_app
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from papers.errors import InputError
from papers.models import Job, Paper
from scisumm_site.accounts.models import User

logger = logging.getLogger(__name__)

# Past this many waiting jobs, a person's work is a batch and must not hold up others' uploads.
QUICK_JOBS_PER_PERSON = 8


@transaction.atomic
def enqueue(
    kind: str,
    arguments: dict[str, Any] | None = None,
    *,
    owner: User,
    label: str,
    paper: Paper | None = None,
    queue: str = Job.Queue.QUICK,
) -> Job:
    """Add a job, or return the same one if it is already waiting.

    Call it in the transaction that makes the job necessary, so that both happen or neither.
    """
    arguments = arguments or {}
    identity = json.dumps([kind, arguments, paper.pk if paper else None], sort_keys=True)
    waiting = owner.jobs.unfinished().filter(queue=Job.Queue.QUICK)
    if queue == Job.Queue.QUICK and waiting.count() >= QUICK_JOBS_PER_PERSON:
        queue = Job.Queue.LONG
    # Locked, so that no worker starts a waiting job before it can see the caller's changes.
    job, _ = Job.objects.select_for_update().get_or_create(
        key=hashlib.sha256(identity.encode()).hexdigest(),
        status=Job.Status.QUEUED,
        attempts=0,
        defaults={
            "kind": kind,
            "arguments": arguments,
            "owner": owner,
            "label": label,
            "paper": paper,
            "queue": queue,
        },
    )
    if job.queue != queue == Job.Queue.QUICK:  # It was part of a batch; now someone waits for it.
        job.queue = queue
        job.save(update_fields=["queue"])
    wake_worker(job.queue)
    return job


def retry(job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, status=Job.Status.FAILED)
    try:
        with transaction.atomic():
            changed = failed.update(status=Job.Status.QUEUED, attempts=0, message="", progress=None)
    except IntegrityError:
        raise InputError("The same work is already waiting in another job.") from None
    job.refresh_from_db()
    if changed:
        wake_worker(job.queue)


def waiting_in(queue: str) -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.QUEUED, queue=queue).order_by("pk")


def wake_worker(queue: str) -> None:
    def send() -> None:
        try:
            current_app.send_task("papers.tasks.work", args=[queue], queue=queue)
        except Exception as error:  # Each transport has its own errors; the sweep makes up for all.
            logger.warning("No worker was woken; the job waits for the next sweep: %s", error)

    transaction.on_commit(send)
