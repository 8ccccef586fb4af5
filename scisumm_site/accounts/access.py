"""Role checks for pages (decorators) and the API (permission classes)."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from scisumm_site.accounts.models import User

if TYPE_CHECKING:
    from rest_framework.views import APIView

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    """The type of a request that has passed one of the decorators below."""

    user: User
    htmx: HtmxDetails


def _requiring(is_allowed: Callable[[User], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: SignedInRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                # A redirect would put the sign-in page inside the fragment that htmx asked for.
                if request.htmx:
                    return HttpResponseClientRefresh()
                return redirect_to_login(request.get_full_path())
            if not is_allowed(request.user):
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return guarded

    return decorate


signed_in = _requiring(lambda user: True)
account_required = _requiring(lambda user: not user.is_guest)
researcher_required = _requiring(lambda user: user.has_library)
admin_required = _requiring(lambda user: user.is_admin)


class IsResearcher(BasePermission):
    message = "This needs the researcher or admin role."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return isinstance(request.user, User) and request.user.has_library


class IsAdmin(BasePermission):
    message = "This needs the admin role."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return isinstance(request.user, User) and request.user.is_admin


def api_user(request: Request) -> User:
    """The user of an API request that has passed its permission classes."""
    return cast(User, request.user)


def client_address(request: HttpRequest) -> str:
    """The address that our own proxies saw; entries before theirs can be forged."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(forwarded) and forwarded[-settings.PROXY_COUNT]:
        return forwarded[-settings.PROXY_COUNT].strip()
    return request.META.get("REMOTE_ADDR", "")
