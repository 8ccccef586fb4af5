"""Reads files in a child process, so that a hang, a leak or a crash costs only that file.

The child is a fresh interpreter, not a fork: that is safe beside threads and torch, and allowed
in a daemonic Celery worker. It is kept between files, so only the first pays for its start.
"""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from papers.document import Document
from papers.document_json import document_from_json
from papers.errors import InputError, NeedsOcrError
from papers.reading import limits

OUT_OF_MEMORY = 86
"""The child's exit status."""


class GuardedReader:
    """One child process, which is replaced whenever a file has brought it down."""

    def __init__(
        self,
        seconds: int = limits.MAX_SECONDS,
        wall_seconds: float = limits.MAX_WALL_SECONDS,
        memory_bytes: int = limits.MAX_MEMORY_BYTES,
    ) -> None:
        self._seconds = seconds
        self._wall_seconds = wall_seconds
        self._memory_bytes = memory_bytes
        self._lock = threading.Lock()
        self._child: tuple[subprocess.Popen[bytes], Connection] | None = None

    @property
    def pid(self) -> int | None:
        return self._child[0].pid if self._child else None

    def read(self, data: bytes, name: str = "", *, allow_ocr: bool = True) -> Document:
        limits.check_size(len(data))
        with self._lock:
            try:
                reply = self._ask(data, name, allow_ocr)
            except BaseException:
                self.close()  # or its late reply would answer the next file
                raise
            if reply["retire"]:
                self.close()
        if "error" in reply:
            raise (NeedsOcrError if reply.get("needs_ocr") else InputError)(reply["error"])
        return document_from_json(reply["document"])

    def close(self) -> None:
        if self._child:
            (process, connection), self._child = self._child, None
            connection.close()
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # the group, for OCR's processes
            process.wait()

    def disown(self) -> None:
        """After a fork, the child and the lock are still the other process's."""
        self._lock = threading.Lock()
        self._child = None

    def _ask(self, data: bytes, name: str, allow_ocr: bool) -> dict:
        if self._child and self._child[0].poll() is not None:
            self.close()
        process, connection = self._child = self._child or self._start()
        try:
            connection.send_bytes(json.dumps([name, allow_ocr]).encode())
            connection.send_bytes(data)
            if not connection.poll(self._wall_seconds):
                raise InputError(_too_slow(self._wall_seconds))
            return json.loads(connection.recv_bytes())
        except (EOFError, ConnectionError) as error:
            raise InputError(self._cause(process.wait())) from error

    def _start(self) -> tuple[subprocess.Popen[bytes], Connection]:
        ours, theirs = socket.socketpair()
        arguments = map(str, (theirs.fileno(), self._seconds, self._memory_bytes))
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",  # each thread's buffers count against the memory cap
        }
        with ours, theirs:
            process = subprocess.Popen(
                [sys.executable, "-m", "papers.reading.guard_child", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=environment,
                cwd=Path(__file__).parents[2],  # so that it imports this copy of the package
                start_new_session=True,
            )
            ours.setblocking(True)
            return process, Connection(ours.detach())

    def _cause(self, status: int) -> str:
        if status == -signal.SIGXCPU:
            return _too_slow(self._seconds)
        if status == OUT_OF_MEMORY:
            megabytes = self._memory_bytes // limits.MEGABYTE
            return f"Reading this file needs more than the limit of {megabytes:,} MB of memory."
        return "The reader crashed on this file, which is probably damaged."


def _too_slow(seconds: float) -> str:
    return f"Reading this file takes longer than the limit of {seconds:g} seconds."


_reader = GuardedReader()
atexit.register(_reader.close)
os.register_at_fork(after_in_child=_reader.disown)


def read_guarded(data: bytes, name: str = "", *, allow_ocr: bool = True) -> Document:
    """`read_bytes` under the caps in `limits`. Whatever goes wrong is an InputError."""
    return _reader.read(data, name, allow_ocr=allow_ocr)
