"""Taking up again the jobs whose worker or message was lost."""

import logging
import time
from datetime import timedelta
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from papers.jobs.queueing import waiting_in, wake_worker
from papers.models import Job

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


def sweep() -> None:
    deadline = timezone.now() - timedelta(seconds=settings.JOB_LEASE_SECONDS)
    lost = Job.objects.filter(status=Job.Status.RUNNING, heartbeat_at__lt=deadline)
    if lost.exists():  # Even an update of no row takes SQLite's one write lock.
        lost.filter(attempts__gte=MAX_ATTEMPTS).update(
            status=Job.Status.FAILED,
            message=f"Its worker stopped {MAX_ATTEMPTS} times, perhaps for lack of memory.",
        )
        lost.update(
            status=Job.Status.QUEUED, progress=None, message="Its worker stopped; trying again"
        )
    for queue in Job.Queue:
        if waiting_in(queue).exists():
            wake_worker(queue)


def sweep_for_ever(alive_file: Path | None) -> NoReturn:
    """Every worker does this in a thread, so recovery needs no scheduler and no free worker."""
    pause = settings.JOB_LEASE_SECONDS / 3
    while True:
        try:
            sweep()
            if alive_file:
                alive_file.touch()
        except (Error, OSError) as error:
            logger.warning("The sweep failed, and will be tried again: %s", error)
        connection.close()
        asleep_at = time.time()
        time.sleep(pause)
        if time.time() - asleep_at > 2 * pause:
            time.sleep(pause)  # The laptop slept: let running jobs send a heartbeat first.
