"""Saving a rating and getting the next item, in a small and a very large study, and in Potato.

It runs the laptop set-up (`scisumm serve`, SQLite) and speaks to it over HTTP.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.potato import PotatoRater, serve_potato
from tests.deployment.people import Rater
from tests.live_site import LiveSite

TARGET_MS = 15
TARGET_SPEED_UP = 4
SAME_WITHIN = 1.25
SMALL, RATERS = 100, 3


@dataclass
class Contender:
    name: str
    raters: list[Rater] | list[PotatoRater]
    servers: list[psutil.Process]
    times: list[float] = field(default_factory=list)
    cpu_ms: float = 0

    def take_turn(self) -> None:
        before = self._cpu_ms()
        for rater in self.raters:
            start = time.perf_counter()
            if not rater.try_rating():
                raise RuntimeError(f"{self.name}: a rating was not saved.")
            self.times.append(1000 * (time.perf_counter() - start))
        self.cpu_ms += self._cpu_ms() - before

    def _cpu_ms(self) -> float:
        return 1000 * sum(sum(server.cpu_times()[:2]) for server in self.servers)


def judge(what: str, figure: float, target: float, *, at_least: bool = False) -> bool:
    is_met = figure >= target if at_least else figure <= target
    verdict = "met" if is_met else "MISSED"
    print(f"{what:58}{figure:8.2f}  target {'≥' if at_least else '≤'} {target}: {verdict}")
    return is_met


def race(contenders: list[Contender]) -> None:
    """In turns, so that whatever else the machine does falls on all alike."""
    for _ in range(SMALL):
        for contender in contenders:
            contender.take_turn()
    for each in contenders:
        print(
            f"{each.name:26} median {median(each.times):6.1f} ms, p95 "
            f"{quantiles(each.times, n=20)[-1]:6.1f} ms, server CPU "
            f"{each.cpu_ms / len(each.times):5.1f} ms a rating"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--items", type=int, default=100_000, help="and ratings, of the large study"
    )
    parser.add_argument("--potato", type=Path, help="its `potato` program, in a venv of its own")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        contenders = []
        # A site for each, so that the small study's tables are small too.
        for items, ratings in ((SMALL, 0), (options.items, options.items)):
            site = LiveSite(folder / str(ratings), "--no-workers")
            stack.enter_context(site)
            study, texts = site.call("tests.evaluation.studies.filling.seed", items, ratings)
            raters = [Rater(site, study) for _ in range(RATERS)]
            contenders.append(Contender(f"SciSumm, {items:,} items", raters, site.children()))
        if options.potato:
            potato = serve_potato(options.potato, folder / "potato", texts, RATERS)
            url, pid = stack.enter_context(potato)
            theirs = [PotatoRater(url, f"rater{number}") for number in range(RATERS)]
            contenders.append(Contender(f"Potato, {SMALL} items", theirs, [psutil.Process(pid)]))
        race(contenders)

        small, large, *other = (median(each.times) for each in contenders)
        met = [
            judge(f"Median at {SMALL} items, ms", small, TARGET_MS),
            judge(f"Median at {options.items:,} items, ms", large, TARGET_MS),
            judge("The larger over the smaller", large / small, SAME_WITHIN),
        ]
        if other:
            met.append(
                judge("Potato over SciSumm", other[0] / small, TARGET_SPEED_UP, at_least=True)
            )
        else:
            print("Potato was not run: give --potato.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
