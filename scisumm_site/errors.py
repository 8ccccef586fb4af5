"""Turns refusals that a view did not handle into a message, for pages and the API alike."""

import errno
import sys
from dataclasses import dataclass
from http import HTTPStatus

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from papers.errors import InputError


@dataclass(frozen=True)
class Refusal:
    status: HTTPStatus
    message: str


DISK_FULL = Refusal(
    HTTPStatus.INSUFFICIENT_STORAGE,
    "The server's disk is full, so this was not saved. Free some space and try again.",
)
DATABASE_AWAY = Refusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    "The database is not answering. What you had already saved is safe. Try again in a moment.",
)
UNSTORABLE = Refusal(
    HTTPStatus.BAD_REQUEST,
    "Some of this text holds a character that cannot be stored (NUL, or half of a surrogate pair).",
)

# By the start of SQLite's error name or PostgreSQL's error code.
DATABASE_REFUSALS = {
    "SQLITE_FULL": DISK_FULL,
    "SQLITE_IOERR_SHMSIZE": DISK_FULL,
    "SQLITE_BUSY": DATABASE_AWAY,
    "53100": DISK_FULL,
    "53300": DATABASE_AWAY,  # Too many connections
    "57P0": DATABASE_AWAY,  # Stopping or starting
    "08": DATABASE_AWAY,  # Connection lost
    "22P05": UNSTORABLE,  # NUL in JSON
}


def as_refusal(error: BaseException | None) -> Refusal | None:
    if isinstance(error, InputError):
        return Refusal(HTTPStatus.BAD_REQUEST, str(error))
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if isinstance(error, DatabaseError | InterfaceError):
        return _database_refusal(error)
    if isinstance(error, UnicodeEncodeError) and error.reason == "surrogates not allowed":
        return UNSTORABLE
    if isinstance(error, ValueError) and "cannot contain NUL" in str(error):  # From psycopg2.
        return UNSTORABLE
    return None


def _database_refusal(error: DatabaseError | InterfaceError) -> Refusal | None:
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "pgcode", None)
    if code is None:  # The server did not get as far as answering.
        return DATABASE_AWAY if isinstance(error, OperationalError | InterfaceError) else None
    return next((DATABASE_REFUSALS[key] for key in DATABASE_REFUSALS if code.startswith(key)), None)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_refusal(error)
        if refusal is None:
            return None
        if refusal.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return _without_database(request, refusal)
        return render(request, "refusal.html", {"message": refusal.message}, status=refusal.status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort. Middleware too meets full disks: the CSRF check reads the upload."""
    if refusal := as_refusal(sys.exception()):
        return _without_database(request, refusal)
    return HttpResponse(render_to_string("500.html"), status=HTTPStatus.INTERNAL_SERVER_ERROR)


def _without_database(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": refusal.message}, status=refusal.status)
    page = render_to_string("refusal.html", {"message": refusal.message})
    return HttpResponse(page, status=refusal.status)
