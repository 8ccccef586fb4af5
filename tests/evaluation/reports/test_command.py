import io
import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.evaluation.reports.samples import CSV
from tests.shared_data import ROOT

CONTRACT = (
    "percent_agreement alpha_nominal alpha_ordinal alpha_interval fleiss_kappa gwet_ac1 gwet_ac2"
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "ratings.csv").write_bytes(CSV)
    return tmp_path / "ratings.csv"


def run(*arguments, out=None):
    out = out or io.StringIO()
    call_command("agreement", *map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_json_follows_the_contract(file):
    figures = json.loads(run(file, "--scale", "1-4", "--json"))["dimensions"]["score"]
    assert (figures["items"], figures["raters"], figures["ratings"]) == (4, 2, 8)
    assert figures["percent_agreement"]["value"] == 0.75
    for name in CONTRACT.split():
        assert figures[name]["low"] < figures[name]["value"] < figures[name]["high"]
    assert figures["icc_a_1"] == {
        "value": None,
        "reason": "Fewer than 5 summaries were scored by every rater.",
    }


def test_the_declared_scale_reaches_gwets_coefficient(file):
    figures = json.loads(run(file, "--scale", "1-7", "--json"))["dimensions"]["score"]
    chance = (1 - (2**2 + 2**2 + 3**2 + 1) / 64) / 6
    assert figures["gwet_ac1"]["value"] == pytest.approx((0.75 - chance) / (1 - chance))


def test_raters_are_pseudonymous_unless_asked(file):
    assert '"second"' not in run(file, "--json")
    assert '"second"' in run(file, "--json", "--rater-names")


def test_plain_output_says_which_scale_it_assumed(file):
    text = " ".join(run(file).split())
    assert "taken to be 1 to 4" in text
    assert "75.0%" in text


def test_a_bad_file_does_not_stop_the_others(file):
    out = io.StringIO()
    with pytest.raises(CommandError, match="1 of 2"):
        run(file.with_name("absent.csv"), file, "--json", out=out)
    failed, done = map(json.loads, out.getvalue().splitlines())
    assert "No such file" in failed["error"]
    assert (done["file"], done["counts"]["ratings"]) == (str(file), 8)


def test_out_writes_the_exports_and_never_over_its_input(file, tmp_path):
    run(file, "--out", tmp_path / "report")
    assert {"report.html", "tables.tex", "means.pdf"} < {p.name for p in tmp_path.glob("report/*")}
    with pytest.raises(CommandError):
        run(file, "--out", tmp_path)
    assert file.read_bytes() == CSV


def test_it_starts_without_heavy_libraries_or_a_database(file, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    script = (
        "import sys; from scisumm_site.cli import main; main();"
        "heavy = {'torch', 'sklearn', 'matplotlib', 'nltk', 'scisumm_site.settings'};"
        "assert not heavy & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, "agreement", file, "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    assert json.loads(done.stdout)["counts"]["ratings"] == 8
