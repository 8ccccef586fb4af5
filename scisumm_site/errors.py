"""Turns refusals that a view did not handle into a message, for pages and the API alike."""

import errno
import sys
from dataclasses import dataclass
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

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
FILE_GONE = Refusal(
    HTTPStatus.GONE,
    "The stored file is missing from the server's data folder. Add it again, or tell an admin.",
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
    if isinstance(error, FileNotFoundError) and str(settings.MEDIA_ROOT) in str(error):
        return FILE_GONE
    if isinstance(error, DatabaseError | InterfaceError):
        return _database_refusal(error)
    if isinstance(error, UnicodeEncodeError) and error.reason == "surrogates not allowed":
        return UNSTORABLE
    if isinstance(error, ValueError) and "cannot contain NUL" in str(error):  # From psycopg2.
        return UNSTORABLE
    if isinstance(error, RecursionError) and "decoding a JSON" in str(error):
        return Refusal(HTTPStatus.BAD_REQUEST, "The JSON is nested too deeply.")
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


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's limits on a request, which it may meet before any view has run."""
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        message = f"At most {most:,} files can be sent at once. Send fewer, or a ZIP of them."
    elif isinstance(exception, RequestDataTooBig):
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        message = f"The text is longer than the limit of {megabytes} MB. Send it as a file."
    else:
        return defaults.bad_request(request, exception)
    return _without_database(request, Refusal(HTTPStatus.BAD_REQUEST, message))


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
