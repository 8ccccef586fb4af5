"""The web server's settings."""

import gc
import resource

OPEN_FILES = 10_000

worker_class = "gthread"
threads = 4
preload_app = True
keepalive = 5
graceful_timeout = 3
loglevel = "warning"
control_socket_disable = True
limit_request_line = 8190


def on_starting(server: object) -> None:
    """Each file of an upload is open at once, and macOS allows only 256 unless asked."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(OPEN_FILES, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def when_ready(server: object) -> None:
    """Or each full collection walks all that was imported, and stalls every request meanwhile."""
    gc.collect()
    gc.freeze()
