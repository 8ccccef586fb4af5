"""The script that docs/api.md shows, against the real server and workers."""

import os
import subprocess
import sys
import zipfile

from evaluation.models import Study
from scisumm_site.accounts.services import create_api_token
from tests.evaluation.studies.building import Person
from tests.factories import make_user
from tests.live_site import PATIENCE_SECONDS, LiveSite
from tests.shared_data import ROOT


def make_admin_token():
    return create_api_token(make_user("admin", is_admin=True), "script")


def rate_everything():
    for score in (2, 3, 3):
        Person(Study.objects.get()).finish(score, score, score, score)


def test_the_script_goes_from_files_to_a_report(tmp_path):
    papers = sorted((ROOT / "scisumm_site/example/papers").iterdir())[:2]
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4")
    script, report = ROOT / "docs/examples/run_study.py", tmp_path / "report.zip"

    with (
        LiveSite(tmp_path) as site,
        subprocess.Popen(
            [sys.executable, script, site.url, report, broken, *papers],
            env=os.environ | {"SCISUMM_TOKEN": site.call(make_admin_token)},
            stdout=subprocess.PIPE,
            text=True,
        ) as run,
    ):
        try:
            assert run.stdout.readline().startswith(f"Left out {broken}: ")
            assert run.stdout.readline().startswith(f"Send raters to {site.url}/")
            site.call(rate_everything)
            assert run.wait(PATIENCE_SECONDS) == 0
        finally:
            run.kill()

    assert len(zipfile.ZipFile(report).read("ratings.csv").splitlines()) == 1 + 2 * 2 * 3 * 4
