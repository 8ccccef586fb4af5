import re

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
