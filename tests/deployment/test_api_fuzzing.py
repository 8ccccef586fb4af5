"""Schemathesis, on every operation of the schema, against the real server.

For a longer search: FUZZ_EXAMPLES=100 pytest tests/deployment/test_api_fuzzing.py
"""

import json
import os
import re
import subprocess
import sys

from tests.deployment import inside
from tests.deployment.people import Admin
from tests.live_site import LiveSite

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
ENDS_THINGS = r"^DELETE |/(close|pause|launch|exclude|skip)/$"


def real_parameters(schema, routes):
    """Configuration that aims each operation at rows that exist. Random ids would meet only 404."""
    sections = []
    for template in schema["paths"]:
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template)
        found = next(filter(None, (re.fullmatch(pattern, path) for _, path, _ in routes)))
        values = (f'"path.{name}" = {json.dumps(text)}' for name, text in found.groupdict().items())
        sections.append(
            f'[[operations]]\ninclude-path = "{template}"\nparameters = {{{", ".join(values)}}}\n'
        )
    return "".join(sections)


def fuzz(site, admin, configuration, *selection):
    (site.folder / "schemathesis.toml").write_text(configuration)
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", "schema.json", f"--url={site.url}"),
        f"--header=Authorization: Bearer {admin.token}",
        *("--checks=not_a_server_error", "--suppress-health-check=all", "--warnings=off"),
        *(
            "--generation-deterministic",
            "--max-redirects=0",
            "--request-timeout=120",
            "--no-shrink",
        ),
        *selection,
    ]
    run = subprocess.run(command, cwd=site.folder, capture_output=True, text=True, timeout=1800)
    print(run.stdout)
    assert run.returncode == 0, run.stdout + run.stderr


def test_no_request_causes_a_server_error(tmp_path, impatient):
    # With no workers, nothing that it invents is ever downloaded or trained on.
    with LiveSite(tmp_path, "--no-workers", **impatient) as site:
        credentials, routes = site.call(inside.fill_every_app)
        admin = Admin(site, credentials)
        schema = admin.web.get("/api/schema/", headers={"Accept": "application/json"}).json()
        (tmp_path / "schema.json").write_text(json.dumps(schema))
        aimed = real_parameters(schema, routes)
        effort = [
            "--phases=coverage,fuzzing" if EXAMPLES else "--phases=fuzzing",
            f"--max-examples={EXAMPLES or 8}",
        ]

        fuzz(site, admin, aimed, *effort, f"--exclude-name-regex={ENDS_THINGS}")
        fuzz(site, admin, aimed, *effort, f"--include-name-regex={ENDS_THINGS}")
        if EXAMPLES:
            fuzz(site, admin, "", f"--max-examples={EXAMPLES}")
    assert "Traceback" not in site.log
