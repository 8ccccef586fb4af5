"""The package as pip installs it, away from the checkout. It borrows our dependencies."""

import json
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.factories import ABSTRACT, BODY
from tests.live_site import PATIENCE_SECONDS, ROOT, LiveSite
from tests.requirements import require_program

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", *arguments, *OFFLINE], check=True)


def wheel(folder):
    pip(sys.executable, "wheel", ROOT, f"--wheel-dir={folder}")
    return next(folder.glob("*.whl"))


def git_url(folder):
    require_program("git")
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout.")
    return f"git+{ROOT.as_uri()}"


def install(source, folder):
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    pip(folder / "bin" / "python", "install", "--ignore-installed", "--no-compile", source)
    return packages


def files_under(base, folder):
    paths = (path for path in (base / folder).rglob("*") if path.is_file())
    return {path.relative_to(base) for path in paths if "__pycache__" not in path.parts}


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_serves_and_summarises(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    installed = install(source(tmp_path), tmp_path / "environment")
    if source is wheel:  # Git has only what is committed.
        for package in PACKAGES:
            assert files_under(ROOT, package) - files_under(installed, package) == set()
        for assets in ("templates", "static"):
            assert files_under(ROOT, assets) == files_under(installed / "scisumm_site", assets)

    site = LiveSite(tmp_path / "elsewhere", "--no-workers", PYTHONPATH="", HF_HUB_OFFLINE="1")
    site.program = [tmp_path / "environment" / "bin" / "scisumm"]
    with site, httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS, trust_env=False) as web:
        page = web.get(site.first_admin_url).raise_for_status()
        assets = re.findall(r'"(/static/[^"]+)"', page.text)
        assert {web.get(asset).status_code for asset in assets} == {200}
        assert Path(site.children("gunicorn")[0].cwd()) == installed.resolve()

    parts = ["Street trees", "Abstract", " ".join(ABSTRACT)]
    for (heading, _), sentences in BODY.items():
        parts += [heading, " ".join(sentences)]
    (site.folder / "paper.txt").write_text("\n\n".join(parts))
    summary = json.loads(site.command("summarize", "paper.txt", "--json").stdout)
    assert (summary["system"], len(summary["sentences"])) == ("ranker", 4)


def test_every_dependency_is_pinned_to_a_public_version():
    lines = (ROOT / "constraints.txt").read_text().splitlines()[1:]
    pins = dict(re.fullmatch(r"([a-z0-9-]+)==([\w.]+)", line).groups() for line in lines)
    extras = PROJECT["project"]["optional-dependencies"].values()
    for names in (PROJECT["project"]["dependencies"], *extras):
        for requirement in map(Requirement, names):
            version = pins.get(canonicalize_name(requirement.name))
            assert version, f"{requirement.name} is not pinned: run `make constraints`"
            assert requirement.specifier.contains(version, prereleases=True)
