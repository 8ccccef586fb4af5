"""Polite, bounded requests to one service."""

import fcntl
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from time import sleep

import httpx

from papers.errors import InputError
from papers.reading import limits
from papers.version import VERSION

_ATTEMPTS = 4
_MAX_REDIRECTS = 3
_MAX_WAIT_SECONDS = 60
_MAX_DOWNLOAD_SECONDS = 300
_TIMEOUT = httpx.Timeout(30, connect=10)
_ABSENT = (404, 410)
_TRY_AGAIN = (408, 429, 500, 502, 503, 504)


class ServiceUnavailableError(InputError):
    """The service, not the request, is at fault, so the same request may work later."""


class _TransientError(Exception):
    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    default_url: str
    variable: str
    """The environment variable that puts a mirror or a mock in its place."""
    interval: float
    """Seconds between requests."""
    other_hosts: tuple[str, ...] = ()
    """Its own hosts, to which it may redirect."""

    @property
    def url(self) -> httpx.URL:
        return httpx.URL((os.environ.get(self.variable) or self.default_url).rstrip("/") + "/")

    def get(
        self, path: str, is_whole: Callable[[bytes], bool], params: Mapping[str, str] | None = None
    ) -> bytes | None:
        """The reply, or None if there is no such thing. One that is not whole is asked again."""
        url = self.url.join(path).copy_merge_params(params or {})
        attempt = 0
        while True:
            try:
                body = self._follow(url)
                if body is None or is_whole(body):
                    return body
                raise _TransientError("its reply was empty or not what was asked for")
            except _TransientError as error:
                attempt += 1
                if attempt == _ATTEMPTS or error.retry_after > _MAX_WAIT_SECONDS:
                    raise ServiceUnavailableError(
                        f"{self.name} is not available: {error}. Try again later."
                    ) from error
                sleep(max(error.retry_after, 2 ** (attempt - 1)))

    def _follow(self, url: httpx.URL) -> bytes | None:
        headers = {"User-Agent": f"SciSumm/{VERSION}"}
        try:
            with httpx.Client(headers=headers, timeout=_TIMEOUT) as client:
                for _ in range(1 + _MAX_REDIRECTS):
                    with self._turn(), client.stream("GET", url) as response:
                        if response.next_request is None:
                            return self._body(response)
                        url = self._own(response.next_request.url)
        except httpx.TimeoutException as error:
            raise _TransientError("it did not answer in time") from error
        except httpx.HTTPError as error:
            raise _TransientError("the connection failed (is this machine online?)") from error
        raise InputError(f"{self.name} redirected the request too many times.")

    def _own(self, url: httpx.URL) -> httpx.URL:
        origins = {(self.url.scheme, self.url.netloc)}
        origins |= {("https", host.encode()) for host in self.other_hosts}
        if (url.scheme, url.netloc) not in origins:
            raise InputError(f"{self.name} redirected to another site, which is not followed.")
        return url

    def _body(self, response: httpx.Response) -> bytes | None:
        status = response.status_code
        if status in _ABSENT:
            return None
        if status in _TRY_AGAIN:
            raise _TransientError(f"it answered HTTP {status}", _retry_after(response))
        if not response.is_success:
            # 403 is how both services turn away a client that they have blocked.
            kind = ServiceUnavailableError if status == 403 else InputError
            raise kind(f"{self.name} refused the request (HTTP {status}).")
        deadline = time.monotonic() + _MAX_DOWNLOAD_SECONDS
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            limits.check_size(len(body))
            if time.monotonic() > deadline:
                raise ServiceUnavailableError(f"{self.name} is too slow. Try again later.")
        return bytes(body)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One request at a time, `interval` apart, among all of this user's processes."""
        name = f"scisumm-{os.getuid()}-{self.url.host}-{self.url.port or 0}.lock"
        flags = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW
        with os.fdopen(os.open(Path(tempfile.gettempdir(), name), flags, 0o600)) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            last = os.fstat(lock.fileno())
            if last.st_size and (wait := last.st_mtime + self.interval - time.time()) > 0:
                sleep(min(wait, self.interval))
            try:
                yield
            finally:
                os.pwrite(lock.fileno(), b"\n", 0)  # its modification time is the record


def _retry_after(response: httpx.Response) -> float:
    value = response.headers.get("Retry-After", "")
    try:
        if value.isdigit():
            return float(value)
        return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0
