"""Kombu's filesystem transport, made safe for several processes that may be killed at any time."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Bindings stay in memory: a half-written file of them would stop every later start.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.folder = Path(self.data_folder_out)
        self.folder.mkdir(parents=True, exist_ok=True)

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # Kombu creates a message's file before filling it, and a worker that reads it then dies.
        draft = self.folder / f"{time.time_ns()}_{uuid.uuid4()}"
        try:
            draft.write_text(dumps(payload))
            draft.rename(f"{draft}.{queue}.msg")
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # Kombu takes a message by moving it to /tmp, which two workers can both do.
        for path in sorted(self.folder.glob(f"*.{queue}.msg")):
            with suppress(FileNotFoundError, ValueError):  # Taken, or emptied by a power cut.
                content = path.read_bytes()
                path.unlink()
                return loads(content)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
