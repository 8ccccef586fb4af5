"""Turns refusals that a view did not handle into a message, for pages and the API alike."""

import errno
from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from papers.errors import InputError


@dataclass(frozen=True)
class Refusal:
    status: HTTPStatus
    message: str


def as_refusal(error: Exception) -> Refusal | None:
    if isinstance(error, InputError):
        return Refusal(HTTPStatus.BAD_REQUEST, str(error))
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Refusal(
            HTTPStatus.INSUFFICIENT_STORAGE,
            "The server's disk is full, so this was not saved. Free some space and try again.",
        )
    return None


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_refusal(error)
        if refusal is None:
            return None
        return render(request, "refusal.html", {"message": refusal.message}, status=refusal.status)
