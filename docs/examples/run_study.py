"""Upload papers, launch a blind study, wait for its ratings and download the report.

Usage: SCISUMM_TOKEN=... python run_study.py SITE REPORT.zip PAPER...
"""

import os
import sys
import time
from pathlib import Path

import httpx

site, report_path, *paper_paths = sys.argv[1:]
client = httpx.Client(
    base_url=f"{site}/api/v1/",
    headers={"Authorization": f"Bearer {os.environ['SCISUMM_TOKEN']}"},
    timeout=120,
)


def call(method: str, path: str, **request) -> httpx.Response:
    response = client.request(method, path, **request)
    if response.is_error:
        sys.exit(f"{method} {path}: {response.text}")
    return response


def failure_of(job_id: int) -> str:
    """Wait for a job. Return why it failed, or "" if it did not."""
    while (job := call("GET", f"jobs/{job_id}/").json())["status"] not in ("done", "failed"):
        time.sleep(0.5)
    return job["message"]


paper_ids = []
for path in map(Path, paper_paths):
    upload = call("POST", "papers/", files={"files": (path.name, path.read_bytes())})
    [receipt] = upload.json()["receipts"]
    if error := receipt["error"] or (receipt["job"] and failure_of(receipt["job"])):
        print(f"Left out {path}: {error}")
    else:
        paper_ids.append(receipt["paper"])

design = {"name": "From a script", "papers": paper_ids, "systems": ["lead", "author-highlights"]}
study = call("POST", "studies/", json=design).json()
if error := failure_of(study["job"]):
    sys.exit(error)
study = call("POST", f"studies/{study['id']}/launch/").json()
print(f"Send raters to {study['join_url']}", flush=True)

while True:
    progress = call("GET", f"studies/{study['id']}/progress/").json()
    if progress["counted"] == progress["wanted"]:
        break
    time.sleep(2)

# A long report answers 202 until a worker has built it.
while (report := call("GET", f"studies/{study['id']}/report/files/all.zip")).status_code == 202:
    time.sleep(1)
Path(report_path).write_bytes(report.content)
print(f"Saved {report_path}")
