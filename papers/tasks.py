"""The Celery task. A message carries no work, only a nudge to look in the database."""

import logging

from celery import shared_task
from django.db import Error

from papers.jobs import run_next

logger = logging.getLogger(__name__)


@shared_task
def work(queue: str) -> None:
    try:
        while run_next(queue):  # A backlog keeps moving even if its own messages were lost.
            pass
    except Error as error:
        logger.warning("The database failed; jobs wait for the next sweep: %s", error)
