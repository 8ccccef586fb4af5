import signal
import socket

import httpx
import pytest

from tests.live_site import PATIENCE_SECONDS, LiveSite, is_alive, wait_until


def status(url):
    return httpx.get(url, timeout=PATIENCE_SECONDS, trust_env=False).status_code


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def site(started):
    if started.server.poll() is not None:
        started.start()
    assert status(f"{started.url}/health/") == 200
    return started


def test_a_first_start_prints_a_working_link_and_little_else(site):
    assert status(site.first_admin_url) == 200
    assert status(f"{site.url}/static/css/base.css") == 200
    assert len(site.log.splitlines()) == 3


def test_it_listens_only_on_loopback(site):
    listening = [c.laddr for c in site.children()[0].net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", site.port)]


def test_a_taken_port_is_explained(site):
    second = site.command("serve", f"--port={site.port}", check=False)
    assert second.returncode == 1
    assert f"Port {site.port} is taken" in second.stderr
    assert "Traceback" not in second.stderr


def test_an_unreachable_database_is_explained(tmp_path):
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        url = f"postgres://someone@127.0.0.1:{never_listens.getsockname()[1]}/lab"
        start = LiveSite(tmp_path, DATABASE_URL=url).command("serve", "--port=0", check=False)
    assert "The database lab cannot be opened" in start.stderr
    assert "Traceback" not in start.stderr


@pytest.mark.parametrize(("stop", "exit_status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_no_process_outlives_the_command(site, stop, exit_status):
    wait_until(lambda: len(site.children("gunicorn")) == 3, "the web processes")
    family = site.children()
    assert len(site.children("worker")) == 2
    site.server.send_signal(stop)
    assert site.server.wait(PATIENCE_SECONDS) == exit_status
    wait_until(lambda: not any(map(is_alive, family)), "every process to end", seconds=10)
    assert "Traceback" not in site.log
