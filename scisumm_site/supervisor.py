"""Keeps child processes running for as long as this one lives, and no longer."""

import logging
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
SECONDS_TO_STOP = 8
LONGEST_PAUSE_SECONDS = 30


@dataclass
class Child:
    """`python -m ...` in a process group of its own, which ends when we do."""

    name: str
    arguments: Sequence[str]
    environment: Mapping[str, str]
    inherited_files: Sequence[int] = ()
    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _pause: float = field(default=0, init=False)
    _start_at: float = field(default=0, init=False)

    def keep_running(self) -> None:
        now = time.monotonic()
        if self._process is None:
            if now >= self._start_at:
                self._start()
        elif (status := self._process.poll()) is not None:
            logger.warning("The %s stopped (status %s). Starting it again.", self.name, status)
            self.kill()
            was_healthy = now - self._start_at > LONGEST_PAUSE_SECONDS
            self._pause = (
                0.25 if was_healthy else min(2 * self._pause or 0.25, LONGEST_PAUSE_SECONDS)
            )
            self._start_at = now + self._pause

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def kill(self, grace_seconds: float = 0) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace_seconds)
            self._watchdog.communicate()
            self._process.kill()
            self._process.wait()
            self._process = None

    def _start(self) -> None:
        # The watchdog kills the whole group when its input closes, as it does even after kill -9.
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", "trap '' HUP TERM; read _; kill -KILL 0"],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        self._process = subprocess.Popen(
            [sys.executable, "-m", *self.arguments],
            stdin=subprocess.DEVNULL,
            env=self.environment,
            pass_fds=self.inherited_files,
            process_group=self._watchdog.pid,
            cwd=Path(__file__).parents[1],  # So that it imports this copy of the package.
        )
        self._start_at = time.monotonic()


def supervise(children: Sequence[Child]) -> None:
    """Run the children until a stop signal comes."""
    received: list[int] = []
    for stop_signal in STOP_SIGNALS:
        ignored_by_nohup = (
            stop_signal == signal.SIGHUP and signal.getsignal(stop_signal) == signal.SIG_IGN
        )
        if not ignored_by_nohup:
            signal.signal(stop_signal, lambda number, _frame: received.append(number))
    try:
        while not received:
            for child in children:
                child.keep_running()
            time.sleep(0.2)
    finally:
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for child in children:
            child.kill(grace_seconds=max(0, deadline - time.monotonic()))
