"""Real faults in a real site: nothing acknowledged is lost, and nothing is done twice."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import redis

from tests.deployment.people import Admin, Rater
from tests.factories import paper_as_text
from tests.live_site import PATIENCE_SECONDS, LiveSite, is_alive, wait_until

PAPERS = 12
_serial = itertools.count()


class Lab:
    """A site, its admin, and a record of all that the site has acknowledged."""

    def __init__(self, site):
        self.site, self.admin, self.files = site, Admin(site), {}
        self.papers = self.upload(PAPERS)
        self.admin.wait_for_jobs()

    def upload(self, count):
        contents = [paper_as_text(f"Trees of street {next(_serial)}") for _ in range(count)]
        papers = self.admin.upload(contents)
        self.files |= dict(zip(papers, contents, strict=True))
        return papers

    def check_papers(self):
        self.admin.wait_for_jobs()
        assert {paper["id"] for paper in self.admin.everything("papers/")} == set(self.files)
        for paper, content in self.files.items():
            assert self.admin.web.get(f"/api/v1/papers/{paper}/original/").content == content
        made = [(each["paper"], each["system"]) for each in self.admin.everything("summaries/")]
        assert len(set(made)) == len(made)
        assert {paper for paper, _ in made} == set(self.files)

    @contextmanager
    def mid_study(self):
        """Four people rate during the block, and keep some work until it ends."""
        study = self.admin.launch_study(self.papers)
        raters = [Rater(self.site, study) for _ in range(4)]
        block_ended = threading.Event()

        def work(rater):
            rater.rate(PAPERS)
            block_ended.wait(PATIENCE_SECONDS)
            rater.rate(2 * PAPERS)

        with ThreadPoolExecutor(len(raters)) as pool:
            working = [pool.submit(work, rater) for rater in raters]
            try:
                wait_until(lambda: all(rater.saved for rater in raters), "the first ratings")
                yield raters
            finally:
                block_ended.set()
        for future in working:
            future.result()
        assert self.admin.rating_faults(study["id"], raters) == []
        assert {failure for rater in raters for failure in rater.failures} & {400, 500} == set()

    def freeze_workers_mid_job(self):
        """Returns the workers, suspended, and the ids of the jobs that they hold."""
        workers = self.site.children("worker")
        for _ in range(50):
            for worker in workers:
                worker.suspend()
            if held := self.admin.get("jobs/", status="running")["results"]:
                return workers, [job["id"] for job in held]
            for worker in workers:
                worker.resume()
            self.upload(4)
        raise AssertionError("No worker was ever caught in a job.")


@pytest.fixture(scope="module")
def laptop(tmp_path_factory, impatient):
    with LiveSite(tmp_path_factory.mktemp("laptop"), **impatient) as site:
        yield Lab(site)


@pytest.fixture(scope="module")
def server(unstarted_server):
    unstarted_server.up()
    return Lab(unstarted_server)


@pytest.fixture(params=["laptop", "server"])
def lab(request):
    return request.getfixturevalue(request.param)


def kill(processes):
    for process in processes:
        process.kill()
    wait_until(lambda: not any(map(is_alive, processes)), "the processes to die")


def test_workers_killed_in_mid_job(lab):
    workers, held = lab.freeze_workers_mid_job()
    kill(workers)
    if hasattr(lab.site, "start_workers"):  # Docker's part. On a laptop, `serve` does it.
        lab.site.start_workers()
    lab.check_papers()
    assert {lab.admin.get(f"jobs/{job}/")["status"] for job in held} == {"done"}


def test_the_web_server_killed_in_mid_study(laptop):
    with laptop.mid_study():
        laptop.upload(2)
        kill(laptop.site.children("gunicorn"))
    assert "The web server stopped" in laptop.site.log
    laptop.check_papers()


def test_the_web_container_killed_in_mid_study(server):
    with server.mid_study():
        server.upload(2)
        kill(server.site.children("gunicorn") + server.site.children("serve"))
        server.site.start()
    server.check_papers()


def test_rating_and_uploading_go_on_while_redis_is_down(server):
    with ExitStack() as outage, server.mid_study() as raters:
        server.site.redis.crash()
        outage.callback(server.site.redis.start)
        server.upload(2)
    assert [rater.failures for rater in raters] == [[]] * len(raters)
    assert "No worker was woken" in server.site.log
    server.check_papers()


def test_redis_flushed_with_work_waiting(server):
    workers = server.site.children("worker")
    for worker in workers:
        worker.suspend()
    server.upload(PAPERS)
    with redis.Redis.from_url(server.site.redis.url) as broker:
        assert broker.llen("quick") > 0
        broker.flushall()
    for worker in workers:
        worker.resume()
    server.check_papers()


def test_postgresql_crashes_in_mid_study_and_mid_job(server):
    with server.mid_study():
        workers, _ = server.freeze_workers_mid_job()
        server.site.postgres.crash()
        for worker in workers:
            worker.resume()
        for path in ("/health/", "/papers/", "/api/v1/papers/"):
            reply = server.admin.web.get(path)
            assert (reply.status_code, "database" in reply.text) == (503, True)
        server.site.postgres.start()
    server.check_papers()
    assert all(map(is_alive, workers))


def test_a_backup_taken_in_mid_study_is_whole(laptop, tmp_path, impatient):
    with laptop.mid_study() as raters:
        before = {key for rater in raters for key in list(rater.saved)}
        laptop.site.command("backup", tmp_path / "backup.zip")
    copy = LiveSite(tmp_path / "copy", "--no-workers", **impatient)
    copy.command("restore", tmp_path / "backup.zip")
    with copy:
        admin = Admin(copy, laptop.admin.credentials)
        study = admin.get("studies/")["results"][0]["id"]
        ratings = admin.everything(f"studies/{study}/ratings/")
        assert before <= {rating["comment"] for rating in ratings}
        assert all(len(rating["history"]) == 1 for rating in ratings)
        assert admin.web.get("/papers/").status_code == 200  # The session survived too.
