import re

import pytest

from tests.live_site import ROOT, LiveSite


def test_check_deploy_is_clean_behind_https(tmp_path):
    site = LiveSite(tmp_path, SCISUMM_URL="https://scisumm.example.org")
    check = site.command("check", "--deploy", "--fail-level=WARNING")
    assert "no issues (0 silenced)" in check.stdout


def test_every_setting_is_documented_and_reaches_the_containers():
    source = (ROOT / "scisumm_site" / "settings.py").read_text()
    variables = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))
    assert "DATABASE_URL" in variables
    documented = re.findall(r"^\| `(\w+)`", (ROOT / "docs" / "deployment.md").read_text(), re.M)
    passed_on = re.findall(r"^    ([A-Z_]+):", (ROOT / "docker-compose.yml").read_text(), re.M)
    assert variables - set(documented) == set()
    assert variables - set(passed_on) == {"SCISUMM_DEBUG"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCISUMM_URL", "scisumm.example.org"),
        ("SCISUMM_URL", "https://example.org/scisumm"),
        ("DATABASE_URL", "lab:hunter2@localhost/scisumm"),
        ("DATABASE_URL", "sqlite:///elsewhere.db"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "smtp.example.org"),
        ("SCISUMM_API_RATE", "100"),
        ("SCISUMM_JOB_LEASE", "5m"),
        ("SCISUMM_JOB_LEASE", "0"),
        ("SCISUMM_PROXIES", "yes"),
        ("SCISUMM_TIME_ZONE", "Madrid"),
        ("SCISUMM_LOG_LEVEL", "loud"),
        ("SCISUMM_DATA", f"{__file__}/data"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, name, value):
    check = LiveSite(tmp_path, **{name: value}).command("check", check=False)
    [line] = check.stderr.splitlines()
    assert check.returncode == 1
    assert name in line
    assert "hunter2" not in line


def test_blank_settings_take_their_defaults(tmp_path):
    blank = dict.fromkeys(["SCISUMM_JOB_LEASE", "SCISUMM_PROXIES", "SCISUMM_API_RATE"], "")
    site = LiveSite(tmp_path, SCISUMM_LOG_LEVEL="info", **blank)
    shown = site.command("diffsettings").stdout
    assert "JOB_LEASE_SECONDS = 30 " in shown
    assert "1200/minute" in shown
