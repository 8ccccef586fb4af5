"""Each list and dashboard with 10,000 papers and 100,000 simulated ratings: time and queries."""

import argparse
import statistics
import sys
import time

from benchmarks.load_common import SET_UPS, cpu_seconds, parse_with_papers, running_site
from tests.deployment.people import Admin
from tests.live_site import LiveSite

TARGET_MS = 300
LOADS = 5
SMALL_SITE = {"papers": 4, "ratings": 24, "raters": 3}

PAGES = """
    /papers/ /papers/?page={last_page} /papers/?q=the+of /papers/?q=absentword /papers/{paper}/
    /collections/{collection}/ /jobs/ /jobs/?status=failed /models/
    /studies/ /studies/new/ /studies/{study}/ /studies/{study}/live/ /studies/{study}/papers/
    /studies/{study}/systems/ /studies/{study}/raters/1/ /studies/people/{user}/
    /work/ /work/{study}/answers/ /reports/ /reports/studies/{study}/
    /linking/ /linking/new/ /linking/paper-choices/ /linking/{project}/
    /linking/{project}/citances/ /linking/{project}/work/
    /accounts/people/ /accounts/audit-log/
    /api/v1/papers/ /api/v1/collections/ /api/v1/summaries/ /api/v1/jobs/ /api/v1/studies/
    /api/v1/studies/{study}/papers/ /api/v1/studies/{study}/progress/
    /api/v1/studies/{study}/raters/ /api/v1/studies/{study}/ratings/
    /api/v1/studies/{study}/report/ /api/v1/work/{study}/history/
"""


def fill(site: LiveSite, admin: Admin, file: str, papers: int, **study: int) -> list[str]:
    """Returns the pages' addresses, once the study's report has been built."""
    seed = "benchmarks.load_data.fill_site"
    ids = site.call(seed, papers, study["ratings"], study["raters"], file)
    admin.get(f"studies/{ids['study']}/report/")
    admin.wait_for_jobs()
    return PAGES.format(last_page=papers, **ids).split()


def milliseconds_to_load(admin: Admin, path: str) -> float:
    start = time.monotonic()
    admin.web.get(path).raise_for_status()
    return 1000 * (time.monotonic() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set_up", choices=SET_UPS, nargs="?", default="server")
    parser.add_argument("--papers", type=int, default=10_000)
    parser.add_argument("--ratings", type=int, default=100_000)
    options, files = parse_with_papers(parser)
    count_queries = "tests.deployment.inside.count_queries"

    with running_site(options.set_up) as site:
        admin, file = Admin(site), str(files[0])
        few = site.call(count_queries, fill(site, admin, file, **SMALL_SITE))
        paths = fill(site, admin, file, options.papers, ratings=options.ratings, raters=200)
        many = site.call(count_queries, paths)

        print(f"{'median of ' + str(LOADS) + ' loads':42} ms   web CPU   queries (on a tiny site)")
        misses, web = 0, site.children("gunicorn")
        for path, before, after in zip(paths, few, many, strict=True):
            cpu = cpu_seconds(web)
            median = statistics.median(milliseconds_to_load(admin, path) for _ in range(LOADS))
            cpu = 1000 * (cpu_seconds(web) - cpu) / LOADS
            is_miss = median > TARGET_MS or after > before
            misses += is_miss
            print(f"{path:40}{median:5.0f}{cpu:10.0f}{after:10} ({before}){'  MISS' * is_miss}")
    print(f"{misses} of {len(paths)} miss the target: {TARGET_MS} ms, and no more queries")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
