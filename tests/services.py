"""Throwaway PostgreSQL and Redis servers, through scripts/services."""

import shutil
import subprocess
import tempfile

from tests.live_site import ROOT


class Service:
    """`with Service("redis") as redis:` gives `redis.url`, which survives a restart."""

    def __init__(self, name):
        self.name = name

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix=f"scisumm-{self.name}-")
        try:
            self.start()
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    @property
    def is_installed(self):
        return subprocess.call([ROOT / "scripts" / "services", "has", self.name]) == 0

    def start(self):
        self.url = self._run("start")

    def stop(self):
        self._run("stop")

    def crash(self):
        self._run("crash")

    def _run(self, action):
        command = [ROOT / "scripts" / "services", action, self.name, self.folder]
        return subprocess.check_output(command, text=True).strip()
