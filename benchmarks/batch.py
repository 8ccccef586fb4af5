"""How much faster two workers read and summarise a batch than one, on PostgreSQL and Redis."""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load_common import cpu_seconds, parse_with_papers, running_site, upload_batch
from tests.deployment.people import Admin

TARGET_SPEED_UP = 1.6
PATIENCE_SECONDS = 1800


@dataclass(frozen=True)
class Run:
    seconds: float
    worker_cpu_seconds: float
    systems: set[str]


def run_batch(files: Sequence[Path], workers: int) -> Run:
    """Timed from the workers' launch, so their start and their loading of the model count."""
    with running_site("server", "--no-workers") as site:
        admin = Admin(site)
        upload_batch(admin, files)
        # Else the first few would need a worker of the quick queue as well.
        site.call("tests.deployment.inside.move_jobs_to_long_queue")

        start = time.monotonic()
        for _ in range(workers):
            site.spawn("worker", "--queue=long")
        while admin.count("jobs/", status="queued") or admin.unfinished_jobs():
            if time.monotonic() - start > PATIENCE_SECONDS:
                raise TimeoutError("The batch did not finish.")
            time.sleep(0.5)
        seconds = time.monotonic() - start

        admin.wait_for_jobs()
        if admin.count("summaries/") != len(files):
            raise RuntimeError("Not every paper has exactly one summary.")
        working = site.children("worker") + site.children("papers.reading.guard_child")
        return Run(
            seconds,
            cpu_seconds(working),
            {summary["system"] for summary in admin.get("summaries/")["results"]},
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=400)
    options, files = parse_with_papers(parser)
    files = files[: options.papers]

    runs = {}
    for workers in (1, 2):
        run = runs[workers] = run_batch(files, workers)
        print(
            f"{len(files)} papers by {', '.join(run.systems)}, {workers} worker(s): "
            f"{run.seconds:.1f} s ({run.worker_cpu_seconds:.1f} s of the workers' CPU)"
        )
    speed_up = runs[1].seconds / runs[2].seconds
    print(f"speed-up {speed_up:.2f} (target {TARGET_SPEED_UP})")
    return int(speed_up < TARGET_SPEED_UP)


if __name__ == "__main__":
    sys.exit(main())
