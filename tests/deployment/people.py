"""An admin and raters who use a live site over HTTP."""

import httpx

from tests.live_site import PATIENCE_SECONDS, wait_until

SETTINGS_FOR_SCRIPTS = {"SCISUMM_API_RATE": "1000000/second", "HF_HUB_OFFLINE": "1"}


def browser_for(site, **options):
    return httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS, trust_env=False, **options)


class Admin:
    def __init__(self, site, credentials=None):
        self.credentials = credentials or site.call("tests.deployment.inside.add_admin")
        self.token, session = self.credentials
        self.web = browser_for(
            site,
            headers={"Authorization": f"Bearer {self.token}", "Connection": "close"},
            cookies={"sessionid": session},
        )

    def get(self, path, **query):
        return self.web.get(f"/api/v1/{path}", params=query).raise_for_status().json()

    def post(self, path, **body):
        reply = self.web.post(f"/api/v1/{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def try_upload(self, contents, suffix=".txt"):
        files = [("files", (f"paper{suffix}", content)) for content in contents]
        return self.web.post("/api/v1/papers/", files=files)

    def upload(self, contents, suffix=".txt"):
        """Returns the papers' ids."""
        receipts = self.try_upload(contents, suffix).raise_for_status().json()["receipts"]
        assert not any(receipt["error"] for receipt in receipts), receipts
        return [receipt["paper"] for receipt in receipts]

    def count(self, path, **query):
        return self.get(path, page_size=1, **query)["count"]

    def unfinished_jobs(self):
        # Finished ones first: a job adds its successor before it ends, so none can slip between.
        finished = self.count("jobs/", status="done") + self.count("jobs/", status="failed")
        return self.count("jobs/") - finished

    def wait_for_jobs(self):
        wait_until(lambda: not self.unfinished_jobs(), "every job to end")
        assert self.get("jobs/", status="failed")["results"] == []
