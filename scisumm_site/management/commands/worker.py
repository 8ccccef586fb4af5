import os
import signal
import threading
import warnings
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from celery import signals
from celery.exceptions import SecurityWarning, WorkerShutdown
from threadpoolctl import threadpool_limits

from papers.commands import SciSummCommand
from papers.jobs.sweeping import sweep_for_ever
from papers.models import Job
from scisumm_site.celery import app


class Command(SciSummCommand):
    help = "Run one queue's jobs, one at a time. Start more workers to run more at once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", required=True, choices=Job.Queue.values)
        parser.add_argument(
            "--alive-file", type=Path, help="touched each time the database answers, for monitoring"
        )

    def handle(self, *args: Any, queue: Job.Queue, alive_file: Path | None, **options: Any) -> None:
        if alive_file:
            alive_file.touch()
        if queue == Job.Queue.LONG:
            os.nice(5)  # People who wait for a page come first.
        if "OMP_NUM_THREADS" not in os.environ:  # Or workers fight each other for cores.
            os.environ["OMP_NUM_THREADS"] = "1"
            threadpool_limits(1)  # NumPy has already read the environment.
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # They would load every view.
        warnings.simplefilter("ignore", SecurityWarning)  # It is about pickle, which we refuse.
        signals.setup_logging.connect(_keep_our_logging)
        signals.worker_ready.connect(partial(_on_ready, alive_file), weak=False)
        # Solo, because a prefork pool on the filesystem transport idles between tasks.
        worker = app.Worker(
            queues=[queue], pool="solo", concurrency=1, quiet=True, without_heartbeat=True
        )
        worker.start()
        raise SystemExit(worker.exitcode)


def _keep_our_logging(**_: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


def _on_ready(alive_file: Path | None, **_: Any) -> None:
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, _stop_now)
    threading.Thread(target=sweep_for_ever, args=[alive_file], daemon=True).start()


def _stop_now(*_: Any) -> NoReturn:
    """Celery would finish the job first, which can take hours. This hands it back instead."""
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, signal.SIG_DFL)
    raise WorkerShutdown(0)
