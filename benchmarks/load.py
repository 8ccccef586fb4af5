"""Simulated raters who each submit every two seconds, over HTTP, to a real site on loopback.

server: 200 raters on PostgreSQL and Redis. laptop: 50 on SQLite, while it summarises a batch.
"""

import argparse
import gc
import json
import random
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import Any

import httpx

from benchmarks.load_common import (
    SET_UPS,
    cpu_seconds,
    parse_with_papers,
    running_site,
    upload_batch,
)
from tests.deployment.people import Admin, Rater
from tests.live_site import LiveSite

RATERS = {"server": 200, "laptop": 50}
SECONDS_BETWEEN_RATINGS = 2
TARGET_P95_MS = 100


class LightRater(Rater):
    """Rates through http.client, since httpx would take a tenth of the machine from the site."""

    def __init__(self, site: LiveSite, study: dict[str, Any]) -> None:
        super().__init__(site, study)
        self._connection = HTTPConnection(httpx.URL(site.url).netloc.decode(), timeout=60)
        self._headers = {
            "Content-Type": "application/json",
            "Cookie": "; ".join(map("=".join, self.web.cookies.items())),
            "X-CSRFToken": self.web.cookies["csrftoken"],
        }
        self.web.close()

    def send_answer(self, path: str, answer: dict[str, Any]) -> httpx.Response:
        try:
            self._connection.request("POST", path, json.dumps(answer).encode(), self._headers)
            reply = self._connection.getresponse()
            return httpx.Response(reply.status, content=reply.read())
        except (OSError, HTTPException) as error:
            self._connection.close()
            raise httpx.TransportError(str(error)) from error


def keep_rating(rater: Rater, first_at: float, most: int) -> list[float]:
    """Milliseconds from when each rating was due, so that a slow reply cannot thin out the load."""
    delays = []
    for turn in range(most):
        if not rater.has_work:
            break
        due = first_at + turn * SECONDS_BETWEEN_RATINGS
        time.sleep(max(0, due - time.monotonic()))
        rater.try_rating()
        delays.append(1000 * (time.monotonic() - due))
    return delays


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set_up", choices=SET_UPS, nargs="?", default="server")
    parser.add_argument("--raters", type=int)
    parser.add_argument("--seconds", type=int, help="default: 60 on a server, 30 on a laptop")
    options, files = parse_with_papers(parser)
    has_batch = options.set_up == "laptop"
    count = options.raters or RATERS[options.set_up]
    turns = (options.seconds or (30 if has_batch else 60)) // SECONDS_BETWEEN_RATINGS
    typical_paper = sorted(files, key=lambda path: path.stat().st_size)[len(files) // 2]

    with running_site(options.set_up) as site, ThreadPoolExecutor(count) as threads:
        admin = Admin(site)
        seed = "benchmarks.load_data.study_of_real_text"
        study = site.call(seed, count * turns, str(typical_paper))
        raters = [LightRater(site, study) for _ in range(count)]
        if has_batch:
            upload_batch(admin, files)
            summarised_before = admin.count("summaries/")

        gc.freeze()  # A pause of ours would count as the site's.
        web = site.children("gunicorn")
        web_cpu, own_cpu, start = cpu_seconds(web), time.process_time(), time.monotonic() + 1
        phases = random.Random(0)
        first_at = [start + phases.uniform(0, SECONDS_BETWEEN_RATINGS) for _ in raters]
        # Work is dealt by paper, so some raters get a little more than the average.
        results = threads.map(partial(keep_rating, most=2 * turns + 20), raters, first_at)
        delays = [delay for result in results for delay in result]
        seconds = time.monotonic() - start
        web_cpu, own_cpu = cpu_seconds(web) - web_cpu, time.process_time() - own_cpu

        errors = Counter(failure for rater in raters for failure in rater.failures)
        faults = admin.rating_faults(study["id"], raters)
        if has_batch:
            summarised = admin.count("summaries/") - summarised_before
            print(f"papers summarised meanwhile: {summarised} of a batch of {len(files)}")
            if not admin.unfinished_jobs():
                faults.append("the batch ended early, so lower --seconds")
            if admin.count("jobs/", status="failed"):
                faults.append("a job failed")

    percentiles = statistics.quantiles(delays, n=100, method="inclusive")
    print(f"{options.set_up}: {count} raters, {len(delays)} ratings in {seconds:.0f} s")
    print(
        f"p95 {percentiles[94]:.0f} ms (target {TARGET_P95_MS}); median {percentiles[49]:.0f}, "
        f"p99 {percentiles[98]:.0f}, slowest {max(delays):.0f}"
    )
    print(f"errors: {dict(errors) or 0} (target 0)")
    print("; ".join(faults) or "each acknowledged rating is stored once, exactly k to a summary")
    print(
        f"CPU a rating: web server {1000 * web_cpu / len(delays):.1f} ms, "
        f"these simulated raters {1000 * own_cpu / len(delays):.1f} ms"
    )
    return int(bool(percentiles[94] > TARGET_P95_MS or errors or faults))


if __name__ == "__main__":
    sys.exit(main())
