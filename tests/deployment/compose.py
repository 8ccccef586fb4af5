"""docker-compose.yml's own commands, environment and health checks, run as processes."""

import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import yaml

from tests.live_site import LiveSite, wait_until
from tests.services import Service
from tests.shared_data import ROOT

WORKERS = ("quick-worker", "long-worker")
INNERMOST_VARIABLE = re.compile(r"\$\{(\w+):[-?]([^${}]*)\}")


def compose_services(variables):
    text = (ROOT / "docker-compose.yml").read_text()
    while "${" in text:
        text = INNERMOST_VARIABLE.sub(lambda found: variables.get(found[1], found[2]), text)
    return yaml.safe_load(text)["services"]


class ComposedSite(LiveSite):
    """Only addresses and paths differ from the file: all are moved to loopback and `folder`."""

    def __init__(self, folder, **environment):
        super().__init__(folder, **environment)
        self.postgres, self.redis = Service("postgres"), Service("redis")
        self.stack = ExitStack()

    def __enter__(self):
        with ExitStack() as stack:
            database = urlsplit(stack.enter_context(self.postgres).url)
            broker = urlsplit(stack.enter_context(self.redis).url)
            dot_env = {"POSTGRES_PASSWORD": database.password, "LONG_WORKERS": "1"}
            self.services = compose_services(dot_env)
            for name, value in self.services["web"]["environment"].items():
                if value and name != "SCISUMM_URL":
                    value = value.replace(
                        "postgres:5432/scisumm", f"127.0.0.1:{database.port}/postgres"
                    )
                    self.environment[name] = value.replace("redis:6379", broker.netloc)
            self.arguments = [*self._arguments("web")[1:], "--host=127.0.0.1"]
            stack.push(super().__exit__)
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *failure):
        self.stack.__exit__(*failure)

    def up(self):
        self.start()
        self._wait_until_healthy("web")
        self.start_workers()

    def start_workers(self):
        for name in WORKERS:
            (self.folder / name).unlink(missing_ok=True)
            for _ in range(self.services[name].get("scale", 1)):
                self.spawn(*self._arguments(name))
        for name in WORKERS:
            self._wait_until_healthy(name)

    def _wait_until_healthy(self, name):
        kind, *words = (
            self._local(name, word) for word in self.services[name]["healthcheck"]["test"]
        )
        if kind == "CMD-SHELL":
            words = ["sh", "-c", *words]
        command = [sys.executable if word == "python" else word for word in words]
        wait_until(
            lambda: subprocess.run(command, capture_output=True).returncode == 0,
            f"{name} to be healthy",
        )

    def _arguments(self, name):
        program, *arguments = shlex.split(self.services[name]["command"])
        assert program == "scisumm"
        return [self._local(name, argument) for argument in arguments]

    def _local(self, name, text):
        text = text.replace("127.0.0.1:8000", f"127.0.0.1:{self.port}")
        return text.replace("/tmp/alive", str(self.folder / name))
