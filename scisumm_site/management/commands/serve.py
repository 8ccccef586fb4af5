import errno
import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from papers.commands import SciSummCommand
from papers.errors import InputError
from papers.models import Job
from scisumm_site import database
from scisumm_site.accounts.services import first_admin_invitation
from scisumm_site.supervisor import Child, supervise

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(SciSummCommand):
    help = "Start the site: a web server and its background workers. Ctrl-C stops them all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument(
            "--port", type=int, default=8000, help="default: %(default)s; 0 takes any free port"
        )
        parser.add_argument(
            "--web-processes", type=int, default=2, metavar="N", help="default: %(default)s"
        )
        workers = parser.add_mutually_exclusive_group()
        workers.add_argument(
            "--long-workers",
            type=int,
            default=1,
            metavar="N",
            help="workers for batches and training, beside the one for uploads (default: 1)",
        )
        workers.add_argument(
            "--no-workers", action="store_true", help="leave the jobs to `scisumm worker`"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if min(options["web_processes"], options["long_workers"]) < 1:
            raise InputError("--web-processes and --long-workers must be at least 1.")
        # Ours, not the web server's, so that requests wait while it starts or restarts.
        with _listen(host, port) as listener:
            address = settings.PUBLIC_URL or _address(host, listener.getsockname()[1])
            environment = os.environ | {"SCISUMM_DATA": str(settings.DATA_DIR)}
            if host not in (*settings.ALLOWED_HOSTS, *EVERY_INTERFACE):
                environment["SCISUMM_URL"] = address
            children = [_web_server(listener, options["web_processes"], environment)]
            if not options["no_workers"]:
                queues = [Job.Queue.QUICK] + [Job.Queue.LONG] * options["long_workers"]
                children += [_worker(queue, environment) for queue in queues]

            database.migrate()
            self._greet(address, host)
            connection.close()
            supervise(children)

    def _greet(self, address: str, host: str) -> None:
        lines = [f"Data folder: {settings.DATA_DIR}"]
        if host in EVERY_INTERFACE and not settings.PUBLIC_URL:
            lines.append("For other machines to reach it, set SCISUMM_URL to the address they use.")
        if invitation := first_admin_invitation():
            lines.append(f"Create the first admin: {address}{invitation.get_absolute_url()}")
        lines.append(f"SciSumm is at {address}/ (Ctrl-C stops it)")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError("--port must be between 0 and 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken, perhaps by a SciSumm that is already running. "
                f"Stop it, or choose another port: --port {port + 1} (make run PORT={port + 1})."
            ) from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def _address(host: str, port: int) -> str:
    if host in EVERY_INTERFACE:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _web_server(listener: socket.socket, processes: int, environment: dict[str, str]) -> Child:
    arguments = [
        "gunicorn",
        "scisumm_site.wsgi",
        "--config=python:scisumm_site.gunicorn",
        f"--bind=fd://{listener.fileno()}",
        f"--workers={processes}",
    ]
    return Child("web server", arguments, environment, inherited_files=[listener.fileno()])


def _worker(queue: str, environment: dict[str, str]) -> Child:
    return Child(f"{queue} worker", ["scisumm_site", "worker", f"--queue={queue}"], environment)
