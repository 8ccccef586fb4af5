import errno
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from papers import jobs
from papers.errors import InputError
from papers.jobs.queueing import QUICK_JOBS_PER_PERSON
from papers.jobs.registry import HANDLERS
from papers.models import Job
from tests.factories import make_user


@pytest.fixture
def owner(db):
    return make_user("owner", is_researcher=True)


@pytest.fixture
def handler():
    with mock.patch.dict(HANDLERS, test=mock.Mock(return_value={"answer": 42})):
        yield HANDLERS["test"]


@pytest.fixture
def messages():
    with mock.patch("papers.jobs.queueing.current_app") as app:
        yield app.send_task


def add(owner, number=0, **options):
    return jobs.enqueue("test", {"number": number}, owner=owner, label="A test", **options)


def state(job):
    job.refresh_from_db()
    return job.status


def lose_worker(job, attempts=1):
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Job.objects.filter(pk=job.pk).update(
        status="running", attempts=attempts, heartbeat_at=an_hour_ago
    )


def test_jobs_run_oldest_first_and_keep_their_result(owner, handler):
    added = [add(owner, number) for number in range(3)]
    jobs.run_pending()
    assert [call.args[0] for call in handler.call_args_list] == added
    assert (state(added[0]), added[0].result) == ("done", {"answer": 42})


def test_the_same_work_waits_once_but_can_be_done_again(owner, handler):
    first = add(owner)
    assert add(owner) == first
    jobs.run_pending()
    assert add(owner) != first


def test_a_batch_overflows_to_the_long_queue_and_holds_up_nobody_else(owner, handler):
    batch = [add(owner, number) for number in range(QUICK_JOBS_PER_PERSON + 2)]
    assert [job.queue for job in batch[-3:]] == ["quick", "long", "long"]
    assert add(make_user("other"), "upload").queue == "quick"


def test_asking_for_one_job_of_a_batch_brings_it_forward(owner, handler):
    job = add(owner, queue="long")
    assert add(owner) == job
    assert jobs.run_next("quick")
    assert state(job) == "done"


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (InputError("Page 3 is \0blank\ud800."), "Page 3 is blank?."),
        (OSError(errno.ENOSPC, "No space"), "The server's disk is full"),
        (KeyError("a secret"), "An unexpected error (KeyError)"),
    ],
)
def test_a_failure_gives_a_reason_spares_the_rest_and_can_be_retried(owner, handler, error, reason):
    handler.side_effect = [error, None, None]
    failing, following = add(owner, 1), add(owner, 2)
    jobs.run_pending()
    assert (state(failing), state(following)) == ("failed", "done")
    assert failing.message.startswith(reason)
    jobs.retry(failing)
    jobs.run_pending()
    assert (state(failing), failing.message) == ("done", "")


def test_a_retry_does_not_duplicate_waiting_work(owner, handler):
    handler.side_effect = InputError("No.")
    job = add(owner)
    jobs.run_pending()
    add(owner)
    with pytest.raises(InputError, match="already waiting"):
        jobs.retry(job)


def test_a_lost_database_is_not_the_jobs_failure(owner, handler):
    handler.side_effect = OperationalError("server closed the connection")
    job = add(owner)
    with pytest.raises(OperationalError):
        jobs.run_next("quick")
    assert state(job) == "running"


def test_orderly_stops_never_use_up_a_jobs_attempts(owner, handler):
    handler.side_effect = SystemExit
    job = add(owner)
    for _ in range(5):
        with pytest.raises(SystemExit):
            jobs.run_next("quick")
    assert (state(job), job.attempts) == ("queued", 1)


def test_the_sweep_retries_a_lost_job_but_not_for_ever(owner, handler):
    lost, hopeless = add(owner, 1), add(owner, 2)
    lose_worker(lost)
    lose_worker(hopeless, attempts=3)
    jobs.sweep()
    assert (state(lost), state(hopeless)) == ("queued", "failed")
    assert "worker stopped 3 times" in hopeless.message


def test_a_worker_that_was_given_up_on_cannot_overwrite_its_successor(owner, handler):
    def stall_then_fail(job, progress):
        lose_worker(job)
        jobs.sweep()
        handler.side_effect = None
        jobs.run_pending()
        progress("Late", 0.5)
        raise InputError("Late")

    handler.side_effect = stall_then_fail
    job = add(owner)
    jobs.run_next("quick")
    assert (state(job), job.message) == ("done", "")


def test_progress_is_visible_while_the_job_runs(owner, handler):
    def work(job, progress):
        progress("Reading", 0.25)
        seen = [Job.objects.values_list("message", "progress").get()]
        progress("Downloading", None)
        return {"seen": [*seen, Job.objects.values_list("message", "progress").get()]}

    handler.side_effect = work
    add(owner)
    jobs.run_pending()
    assert Job.objects.get().result["seen"] == [["Reading", 0.25], ["Downloading", None]]


def test_workers_are_woken_only_after_the_commit(transactional_db, owner, messages):
    with transaction.atomic():
        add(owner)
        messages.assert_not_called()
    messages.assert_called_once()


def test_a_job_outlives_a_dead_broker(transactional_db, owner, messages):
    messages.side_effect = ConnectionError
    job = add(owner)
    messages.reset_mock(side_effect=True)
    jobs.sweep()
    assert state(job) == "queued"
    messages.assert_called_once_with("papers.tasks.work", args=["quick"], queue="quick")


def test_the_heartbeat_keeps_a_slow_job_from_the_sweep(transactional_db, owner, handler, settings):
    settings.JOB_LEASE_SECONDS = 2

    def work(job, progress):
        lose_worker(job)
        recent = Job.objects.filter(heartbeat_at__gt=job.heartbeat_at)
        deadline = time.monotonic() + 20
        while not recent.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        jobs.sweep()

    handler.side_effect = work
    job = add(owner)
    jobs.run_next("quick")
    assert (state(job), job.attempts) == ("done", 1)


def in_parallel(function, threads=6):
    start = threading.Barrier(threads)

    def run(_):
        start.wait()
        try:
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(run, range(threads)))


def test_racing_workers_run_each_job_once(transactional_db, owner, handler):
    added = [add(owner, number) for number in range(30)]
    in_parallel(jobs.run_pending)
    assert Counter(call.args[0] for call in handler.call_args_list) == Counter(added)


def test_racing_requests_add_one_job(transactional_db, owner):
    assert set(in_parallel(lambda: add(owner))) == {Job.objects.get()}
