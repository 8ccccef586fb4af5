"""An admin and raters who use a live site over HTTP."""

import random
from collections import defaultdict

import httpx

from tests.live_site import PATIENCE_SECONDS, wait_until

DIMENSIONS = ("Simplicity", "Informativeness", "Relevance", "Diversity")
NO_THROTTLE = {"SCISUMM_API_RATE": "1000000/second"}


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

    def everything(self, path, **query):
        pages = [self.get(path, page_size=500, **query)]
        while pages[-1]["next"]:
            pages.append(self.get(path, page=len(pages) + 1, page_size=500, **query))
        return [row for page in pages for row in page["results"]]

    def launch_study(self, papers):
        systems = ["lead", "author-highlights"]
        study = self.post("studies/", name="Trial", papers=papers, systems=systems)
        self.wait_for_jobs()
        return self.post(f"studies/{study['id']}/launch/")

    def rating_faults(self, study_id, raters):
        """Where the stored ratings are not just those acknowledged, once each, k to a summary."""
        study = self.get(f"studies/{study_id}/")
        stored = self.everything(f"studies/{study_id}/ratings/", counted=True)
        acknowledged = {key: scores for rater in raters for key, scores in rater.saved.items()}
        people = defaultdict(set)
        for rating in stored:
            people[rating["item"], rating["system"]].add(rating["rater"])
        k = study["ratings_per_summary"]
        summaries = self.get(f"studies/{study_id}/progress/")["wanted"] // k
        checks = {
            "lost or changed": {r["comment"]: r["scores"] for r in stored} != acknowledged,
            "duplicated": sum(len(r["history"]) for r in stored) != len(acknowledged),
            "not k each": [len(each) for each in people.values()] != [k] * summaries,
        }
        return [fault for fault, is_found in checks.items() if is_found]


class Rater:
    """A guest who joins by the link and sends what the rating page sends."""

    def __init__(self, site, study):
        self.web = browser_for(site)
        self.api = f"/api/v1/work/{study['id']}/"
        self.saved = {}
        self.failures = []
        join_path = httpx.URL(study["join_url"]).path
        self.web.get(join_path).raise_for_status()
        assert self._send(join_path).is_redirect
        self.look()

    @property
    def has_work(self):
        return self.screen["item"] is not None

    def look(self):
        self.screen = self._send(f"{self.api}next/").raise_for_status().json()

    def try_rating(self):
        """Send one answer. If it is not acknowledged, the next try sends the same again."""
        key = self.screen["item"]["id"]
        choices = random.Random(key)
        scores = {dimension: choices.randint(1, 4) for dimension in DIMENSIONS}
        answer = {"scores": scores, "key": key, "comment": key}
        try:
            reply = self.send_answer(f"{self.api}items/{key}/rating/", answer)
        except httpx.TransportError as error:
            self.failures.append(type(error).__name__)
            return False
        if reply.is_success:
            self.saved[key], self.screen = scores, reply.json()
        else:
            self.failures.append(reply.status_code)
        return reply.is_success

    def send_answer(self, path, answer):
        return self._send(path, json=answer)

    def rate(self, most):
        for _ in range(most):
            if self.has_work:
                wait_until(self.try_rating, "a rating to be acknowledged")

    def _send(self, path, **content):
        headers = {"X-CSRFToken": self.web.cookies["csrftoken"]}
        return self.web.post(path, headers=headers, **content)
