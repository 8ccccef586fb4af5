"""Claiming and running jobs."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from papers.jobs.queueing import waiting_in
from papers.jobs.registry import HANDLERS
from papers.models import Job
from papers.progress import Progress
from scisumm_site.errors import DATABASE_AWAY, as_refusal

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_PROGRESS_WRITES = 0.3


def run_next(queue: str) -> bool:
    """Run the queue's oldest waiting job, and say whether there was one."""
    job = _claim_next(queue)
    if job is None:
        return False
    # Every write checks the claim, so a worker that was given up on cannot overwrite its successor.
    claimed = Job.objects.filter(pk=job.pk, claim=job.claim, status=Job.Status.RUNNING)
    try:
        with _heartbeat(claimed):
            result = HANDLERS[job.kind](job, _progress_writer(claimed))
        claimed.update(status=Job.Status.DONE, progress=1, message="", result=result or {})
    except Exception as error:
        if as_refusal(error) is DATABASE_AWAY:
            raise  # Not the job's fault. The sweep takes it up again.
        claimed.update(status=Job.Status.FAILED, message=_reason(job, error))
    except (SystemExit, KeyboardInterrupt):
        # An orderly stop is not the job's fault. Never 0 attempts, which marks new work.
        claimed.update(
            status=Job.Status.QUEUED, attempts=max(1, job.attempts - 1), progress=None, message=""
        )
        raise
    return True


def run_pending() -> None:
    """Run every waiting job here and now, for scripts and tests that have no worker."""
    while any(run_next(queue) for queue in Job.Queue):
        pass


def _claim_next(queue: str) -> Job | None:
    while (job_id := waiting_in(queue).values_list("pk", flat=True).first()) is not None:
        claim = uuid.uuid4()
        waiting_in(queue).filter(pk=job_id).update(
            status=Job.Status.RUNNING,
            claim=claim,
            attempts=F("attempts") + 1,
            heartbeat_at=timezone.now(),
        )
        if job := Job.objects.filter(pk=job_id, claim=claim).first():
            return job
    return None


def _reason(job: Job, error: Exception) -> str:
    if refusal := as_refusal(error):
        return _storable(refusal.message)
    logger.error("Job %s (%s) failed", job.pk, job.kind, exc_info=error)
    return f"An unexpected error ({type(error).__name__}). The server's log has the details."


def _storable(message: str) -> str:
    """Messages quote users' files and file names."""
    return message.replace("\0", "").encode(errors="replace").decode()


def _progress_writer(claimed: QuerySet[Job]) -> Progress:
    last_write = -SECONDS_BETWEEN_PROGRESS_WRITES

    def write(message: str, share: float | None) -> None:
        nonlocal last_write
        # A step of unknown length may be the last word for a long while, so it is never skipped.
        if share is None or time.monotonic() - last_write >= SECONDS_BETWEEN_PROGRESS_WRITES:
            last_write = time.monotonic()
            claimed.update(message=_storable(message), progress=share)

    return write


@contextmanager
def _heartbeat(claimed: QuerySet[Job]) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(settings.JOB_LEASE_SECONDS / 4):
            with suppress(DatabaseError, InterfaceError):  # The next beat reconnects.
                claimed.update(heartbeat_at=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
