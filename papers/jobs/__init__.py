"""Background jobs. An app declares its handlers in `<app>/handlers.py`."""

from papers.jobs.queueing import enqueue, retry
from papers.jobs.registry import job_handler
from papers.jobs.running import run_next, run_pending
from papers.jobs.sweeping import sweep

__all__ = ["enqueue", "job_handler", "retry", "run_next", "run_pending", "sweep"]
