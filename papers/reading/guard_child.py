"""The child process of `papers.reading.guard`: reads each file it is sent, under its caps."""

import json
import math
import os
import resource
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from papers.document_json import document_to_json
from papers.errors import InputError, NeedsOcrError
from papers.reading.formats import read_bytes
from papers.reading.guard import OUT_OF_MEMORY

_WATCH_SECONDS = 0.05


def serve(connection: Connection, seconds: int, memory_bytes: int) -> None:
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_AS, memory_bytes)
    busy = threading.Event()
    threading.Thread(target=_watch, args=(busy, os.getppid(), memory_bytes), daemon=True).start()
    while True:
        name, allow_ocr = json.loads(connection.recv_bytes())
        data = connection.recv_bytes()
        _limit(resource.RLIMIT_CPU, math.ceil(time.process_time()) + seconds)
        busy.set()
        reply = _read(data, name, allow_ocr)
        busy.clear()
        reply["retire"] = _peak_memory() > memory_bytes / 4
        connection.send_bytes(json.dumps(reply).encode())


def _read(data: bytes, name: str, allow_ocr: bool) -> dict[str, object]:
    try:
        return {"document": document_to_json(read_bytes(data, name, allow_ocr=allow_ocr))}
    except InputError as error:
        return {"error": str(error), "needs_ocr": isinstance(error, NeedsOcrError)}
    except MemoryError:
        raise
    except Exception as error:
        fault = f"{type(error).__name__}: {str(error)[:200]}"
        return {"error": f"The reader failed on this file, which may be damaged ({fault})."}


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError, OSError):  # refused on macOS, or above a stricter limit
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _watch(busy: threading.Event, parent: int, memory_bytes: int) -> None:
    """Caps memory where the system does not (macOS), and stops work that nobody waits for."""
    while busy.wait():
        if _peak_memory() > memory_bytes:
            os._exit(OUT_OF_MEMORY)
        if os.getppid() != parent:
            os.killpg(os.getpid(), signal.SIGKILL)
        time.sleep(_WATCH_SECONDS)


def _peak_memory() -> int:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # Linux carries ru_maxrss over from the parent, which may hold torch.
    return 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])


if __name__ == "__main__":
    descriptor, seconds, memory_bytes = map(int, sys.argv[1:])
    try:
        with suppress(EOFError, ConnectionError):
            serve(Connection(descriptor), seconds, memory_bytes)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
