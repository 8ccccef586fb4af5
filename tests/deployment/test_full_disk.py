import errno
import os
import subprocess
from pathlib import Path

import pytest

from tests.deployment.people import Admin
from tests.factories import paper_as_text
from tests.live_site import LiveSite

MEGABYTE = 2**20


@pytest.fixture
def site(tmp_path, impatient):
    """Its data and temporary files are on a small tmpfs, in a namespace that needs no root."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = 'mount -t tmpfs -o size=24m tmpfs "$0" && echo mounted && read _'
    holder = subprocess.Popen(
        ["sh", "-c", 'exec unshare --map-root-user --mount sh -c "$0" "$1"', mount, disk],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    with holder:
        if not holder.stdout.readline():
            pytest.skip("This system does not let us mount a tmpfs in a user namespace.")
        site = LiveSite(tmp_path, SCISUMM_DATA=disk / "data", TMPDIR=disk, **impatient)
        enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        site.program = [*enter, *site.program]
        site.disk = Path(f"/proc/{holder.pid}/root{disk}")
        with site:
            yield site


def fill(path, leaving):
    with path.open("ab", buffering=0) as filler, pytest.raises(OSError) as full:  # noqa: PT011
        list(map(filler.write, [bytes(MEGABYTE)] * 30))
    assert full.value.errno == errno.ENOSPC
    os.truncate(path, path.stat().st_size - leaving)


def paper_of(megabytes):
    return paper_as_text(f"A paper of {megabytes} MB").ljust(megabytes * MEGABYTE)


def test_a_full_disk_refuses_uploads_and_loses_nothing(site):
    admin = Admin(site)
    admin.upload([paper_of(0)])
    admin.wait_for_jobs()
    filler = site.disk / "filler"

    fill(filler, leaving=MEGABYTE // 2)
    # Django holds the first in memory, and writes the second to a temporary file as it arrives.
    for size in (1, 3):
        reply = admin.try_upload([paper_of(size)])
        assert (reply.status_code, "disk is full" in reply.json()["detail"]) == (507, True)
    admin.web.get("/papers/")
    form = {"csrfmiddlewaretoken": admin.web.cookies["csrftoken"]}
    page = admin.web.post("/papers/add/", data=form, files={"files": ("big.txt", paper_of(3))})
    assert (page.status_code, "disk is full" in page.text) == (507, True)
    assert sum(path.is_file() for path in (site.disk / "data" / "files").rglob("*")) == 1

    fill(filler, leaving=0)
    replies = [admin.web.post("/api/v1/collections/", json={"name": n}) for n in range(300)]
    saved = sum(reply.status_code == 201 for reply in replies)
    assert {reply.status_code for reply in replies[saved:]} <= {201, 507}
    assert replies[-1].status_code == 507

    filler.unlink()
    admin.upload([paper_of(1)])
    admin.wait_for_jobs()
    assert admin.count("collections/") == saved
    assert (admin.count("papers/"), admin.count("summaries/")) == (2, 2)
