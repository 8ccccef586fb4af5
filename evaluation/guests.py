"""People who join by a link, with no password."""

from django.http import HttpRequest

from evaluation.models import ReturnLink
from scisumm_site.accounts.models import User
from scisumm_site.accounts.services import create_guest, sign_in
from scisumm_site.links import absolute_url

GUEST_SESSION_SECONDS = 90 * 24 * 3600


def admit(request: HttpRequest) -> User:
    """Whoever is signed in, or else a new guest, now signed in. Call it on a POST only."""
    if isinstance(request.user, User):
        return request.user
    guest = create_guest()
    sign_guest_in(request, guest)
    return guest


def sign_guest_in(request: HttpRequest, guest: User) -> None:
    sign_in(request, guest)
    request.session.set_expiry(GUEST_SESSION_SECONDS)


def return_url(request: HttpRequest, user: User) -> str | None:
    """The link that signs this guest in again anywhere. People with a password have none."""
    if not user.is_guest:
        return None
    link, _ = ReturnLink.objects.get_or_create(user=user)
    return absolute_url(request, link.get_absolute_url())
