"""Which function does each kind of job."""

from collections.abc import Callable
from typing import Any

from papers.models import Job
from papers.progress import Progress

Handler = Callable[[Job, Progress], dict[str, Any] | None]
HANDLERS: dict[str, Handler] = {}


def job_handler(kind: str) -> Callable[[Handler], Handler]:
    """Register the function that does jobs of this kind.

    It may be run again after a crash, so it must be idempotent. What it returns becomes
    `Job.result`, and an `InputError` that it raises becomes the job's reason for failing.
    """

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register
