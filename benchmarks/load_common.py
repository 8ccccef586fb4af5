"""What the benchmarks of a live site share."""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.deployment.people import Admin
from tests.live_site import LiveSite
from tests.services import Service
from tests.shared_data import SHARED

SET_UPS = ("server", "laptop")
FILES_PER_UPLOAD = 50


@contextmanager
def running_site(set_up: str, *arguments: str) -> Iterator[LiveSite]:
    with ExitStack() as stack:
        environment = {}
        if set_up == "server":
            environment["DATABASE_URL"] = stack.enter_context(Service("postgres")).url
            environment["REDIS_URL"] = stack.enter_context(Service("redis")).url
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        yield stack.enter_context(LiveSite(folder, *arguments, **environment))


def parse_with_papers(parser: argparse.ArgumentParser) -> tuple[argparse.Namespace, list[Path]]:
    """The command line's options, and the real papers that it points at."""
    parser.add_argument("--folder", type=Path, default=SHARED / "data" / "highlights")
    options = parser.parse_args()
    files = sorted(options.folder.resolve().rglob("*.xml"))
    if not files:
        parser.error(f"{options.folder} holds no XML papers.")
    return options, files


def upload_batch(admin: Admin, files: Sequence[Path]) -> None:
    for first in range(0, len(files), FILES_PER_UPLOAD):
        admin.upload(map(Path.read_bytes, files[first : first + FILES_PER_UPLOAD]), ".xml")


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)
