"""Building links and following them safely."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def absolute_url(request: HttpRequest, path: str) -> str:
    """Prefer the public address: an admin may be browsing through a tunnel or on localhost."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def redirect_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """Go to the page of ours that the form's `next` field names, else to `fallback`."""
    target = request.POST.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if is_ours else fallback)
