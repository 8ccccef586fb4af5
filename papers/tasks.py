"""The Celery tasks. A message carries no work, only a nudge to look in the database."""

from celery import shared_task

from papers.jobs import running


@shared_task
def work(queue: str) -> None:
    if running.run_next(queue):
        # Keeps a backlog moving even if its own messages were lost.
        running.wake_if_waiting(queue)


@shared_task
def sweep() -> None:
    running.sweep()
