"""The real `scisumm serve` and `scisumm worker` as processes, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.shared_data import ROOT

PATIENCE_SECONDS = 120
SITE_VARIABLES = ("SCISUMM_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")


def wait_until(condition, what, seconds=PATIENCE_SECONDS):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.1)
    return value


def _command_line(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def is_alive(process):
    return bool(_command_line(process))  # A zombie has none.


class LiveSite:
    """A site on a free loopback port, with its data and log under `folder`.

        with LiveSite(tmp_path) as site:
            page.goto(site.first_admin_url)

    `arguments` go to `serve`, and `environment` to every process.
    """

    program = (sys.executable, "-m", "scisumm_site")

    def __init__(self, folder, *arguments, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.arguments = arguments
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)
        }
        self.environment |= {"PYTHONPATH": str(ROOT), "SCISUMM_DATA": str(self.folder / "data")}
        self.environment |= {name: str(value) for name, value in environment.items()}
        self.data_folder = Path(self.environment["SCISUMM_DATA"])
        self.log_path = self.folder / "site.log"
        self.log_path.touch()
        self.port = 0
        self.processes = []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, failure, *_):
        self.stop()
        if failure or "PYTEST_CURRENT_TEST" in os.environ:  # pytest shows it only on failure.
            print(self.log, file=sys.stderr)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def first_admin_url(self):
        return self.url + re.search(r"Create the first admin: \w+://[^/]+(\S+)", self.log)[1]

    def start(self):
        """Start `serve`, on the same port as before if it has run."""
        earlier = len(self.log)
        self.server = self.spawn("serve", *self.arguments, f"--port={self.port}")

        def greeting():
            if self.server.poll() is not None:
                raise RuntimeError(f"scisumm serve stopped:\n{self.log[earlier:]}")
            return re.search(r"SciSumm is at \S+?(?::(\d+))?/ ", self.log[earlier:])

        self.port = int(wait_until(greeting, "the site to start")[1] or self.port)

    def children(self, *words):
        """The site's live processes whose command line has all these words, parents first."""
        found = []
        for process in self.processes:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                found += [parent, *parent.children(recursive=True)]
        return [process for process in found if set(words) <= set(_command_line(process))]

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
        self.processes.clear()

    def command(self, *arguments, check=True):
        """Run `scisumm ARGUMENTS` on this site's data."""
        finished = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=5 * PATIENCE_SECONDS,
        )
        if check and finished.returncode:
            raise RuntimeError(f"scisumm {arguments[0]} failed:\n{finished.stderr}")
        return finished

    def call(self, function, *arguments):
        """Run a function, or its dotted path, inside this site. Values travel as JSON."""
        if callable(function):
            function = f"{function.__module__}.{function.__name__}"
        script = (
            f"import json, {function.rpartition('.')[0]}; "
            f"print(json.dumps({function}(*json.loads({json.dumps(arguments)!r}))))"
        )
        output = self.command("shell", "--no-imports", "--command", script).stdout
        return json.loads(output.splitlines()[-1])

    def spawn(self, *arguments):
        """Start `scisumm ARGUMENTS`, to be stopped with the site."""
        with self.log_path.open("a") as log:
            process = subprocess.Popen(
                [*self.program, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process
