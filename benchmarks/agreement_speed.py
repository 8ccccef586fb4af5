"""Times the whole report, with 1,000 resamples, from a CSV of simulated ratings to HTML.

Each case runs in a process of its own, so that its peak memory can be read.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.agreement_simulation import Design
from evaluation.reporting import build_report, pseudonymous, read_ratings
from evaluation.reporting.formats.html import report_html
from evaluation.stats import Rating, Scale
from papers.tables import write_csv

FOUR = ("Simplicity", "Informativeness", "Relevance", "Diversity")
MEGABYTES = 500
CASES = {
    "100 items, 3 raters, 4 dimensions": (Design(systems=1, raters=3), 100, FOUR, 0.5),
    "the same, as 25 papers by 4 systems": (Design(systems=4, raters=3), 25, FOUR, 0.5),
    "100,000 by 1,000 raters, 5 a summary": (Design(5, 1000, 5), 1000, FOUR, 10),
    "the same, of 50,000 papers": (Design(1, 1000, 2), 50_000, FOUR[:1], 10),
    "the same, all raters on all items": (Design(1, 1000, 1000), 25, FOUR, 10),
}


def measure(data: bytes) -> tuple[float, float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    report_html(build_report(pseudonymous(read_ratings(data, scale=Scale(1, 4)))))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - wall, time.process_time() - cpu, megabytes


def table(design: Design, papers: int, dimensions: tuple[str, ...]) -> bytes:
    return write_csv(Rating._fields, design.rows(papers, dimensions))


def main() -> int:
    missed = False
    # Even the table is made elsewhere: a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, (design, papers, dimensions, seconds) in CASES.items():
            data = pool.submit(table, design, papers, dimensions).result()
            wall, cpu, megabytes = pool.submit(measure, data).result()
            missed |= wall > seconds or megabytes > MEGABYTES
            print(
                f"{name:38} {wall:5.2f} s (CPU {cpu:.2f}; target {seconds})"
                f"  {megabytes:4.0f} MB (target {MEGABYTES})"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
