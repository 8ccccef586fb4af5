"""The server set-up. test_faults.py runs it too."""

import json
import os
import shutil
import subprocess

import pytest

from tests.deployment import inside
from tests.deployment.compose import compose_services
from tests.live_site import LiveSite
from tests.shared_data import ROOT


def test_a_laptops_data_moves_to_the_server_whole(tmp_path, unstarted_server):
    laptop = LiveSite(tmp_path)
    laptop.command("migrate")
    laptop.call(inside.fill_every_app)
    laptop.command("backup", tmp_path / "laptop.zip")

    unstarted_server.command("restore", tmp_path / "laptop.zip")

    moved = unstarted_server.call(inside.digest_of_everything)
    assert moved == laptop.call(inside.digest_of_everything)


def test_docker_compose_reads_the_file_as_we_do_and_demands_a_password():
    if not (compose := shutil.which("docker-compose")):
        pytest.skip("docker-compose is not installed")

    def config(**variables):
        command = [compose, "--env-file", os.devnull, "config", "--format=json"]
        return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)

    assert "POSTGRES_PASSWORD" in config().stderr
    services = json.loads(config(POSTGRES_PASSWORD="chosen").stdout)["services"]
    for name, ours in compose_services({"POSTGRES_PASSWORD": "chosen"}).items():
        assert services[name].get("environment") == ours.get("environment")
        assert services[name]["healthcheck"]["test"] == ours["healthcheck"]["test"]
    published = [port["host_ip"] for each in services.values() for port in each.get("ports", [])]
    assert published == ["127.0.0.1"]
