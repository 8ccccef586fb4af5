"""Every change to accounts, invitations and tokens."""

import hashlib
import secrets

from axes.utils import reset as reset_lockout
from django.contrib.auth import login
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from papers.errors import InputError
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import ApiToken, Invitation, User, new_secret
from scisumm_site.accounts.sessions import BACKEND


def active_admins() -> QuerySet[User]:
    return User.objects.filter(is_admin=True, is_active=True)


def open_invitations() -> QuerySet[Invitation]:
    invitations = Invitation.objects.filter(expires_at__gt=timezone.now())
    return invitations.exclude(created_by=None) if active_admins().exists() else invitations


def first_admin_invitation() -> Invitation | None:
    """The one-time link of a site that has no admin yet."""
    if active_admins().exists():
        return None
    return open_invitations().filter(created_by=None).first() or Invitation.objects.create(
        is_admin=True, is_researcher=True, note="First admin"
    )


@transaction.atomic
def invite(actor: User, invitation: Invitation) -> None:
    invitation.created_by = actor
    invitation.save()
    audit.record(actor, "invited", invitation, ", ".join(invitation.role_names))


@transaction.atomic
def revoke_invitation(actor: User, invitation: Invitation) -> None:
    audit.record(actor, "revoked invitation", invitation)
    invitation.delete()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    deleted, _ = open_invitations().filter(pk=invitation.pk).delete()
    if not deleted:
        raise InputError("This invitation has just been used or revoked. Ask for a new one.")
    user.is_researcher = invitation.is_researcher
    user.is_annotator = invitation.is_annotator
    user.is_admin = invitation.is_admin
    # Only the person who set the site up may use Django's admin, which bypasses our rules.
    user.is_staff = user.is_superuser = invitation.created_by is None
    try:
        user.save()
    except IntegrityError:
        raise InputError("Someone has just taken that username. Choose another.") from None


def create_guest() -> User:
    """An annotator who joined by a link and has no password."""
    return User.objects.create_user(
        f"guest-{secrets.token_hex(6)}", is_annotator=True, is_guest=True
    )


def sign_in(request: HttpRequest, user: User) -> None:
    """Start a session for someone who proved who they are with a link, not a password."""
    login(request, user, backend=BACKEND)


@transaction.atomic
def update_person(actor: User, person: User) -> None:
    """Save changed roles, or a deactivation."""
    admin_ids = active_admins().select_for_update().values_list("pk", flat=True)
    before = User.objects.select_for_update().get(pk=person.pk)
    if person.email != before.email:
        _refuse_to_take_over(actor, before)
        audit.record(actor, "changed email address", person)
    if before.is_admin and not person.is_admin:
        # A collection gives access to its papers, and an admin may collect anyone's.
        for collection in person.collections.all():
            collection.papers.remove(*collection.papers.exclude(owner=person))
    if not (person.is_admin and person.is_active):
        if list(admin_ids) == [person.pk]:
            raise InputError("The site needs one active admin. Make someone else an admin first.")
        person.is_staff = person.is_superuser = False
        Invitation.objects.filter(created_by=person).delete()
    person.save()
    state = ", ".join(person.role_names) or "no role"
    audit.record(actor, "changed account", person, state if person.is_active else "deactivated")


def password_reset_path(actor: User, person: User) -> str:
    """A link that an admin passes on by hand, for sites that send no email."""
    _refuse_to_take_over(actor, person)
    audit.record(actor, "made password reset link", person)
    reset_lockout(username=person.username)
    encoded_id = urlsafe_base64_encode(str(person.pk).encode())
    token = default_token_generator.make_token(person)
    return reverse("accounts:password_reset_confirm", args=[encoded_id, token])


def _refuse_to_take_over(actor: User, person: User) -> None:
    """Whoever can set this password can use Django's admin, which bypasses our rules."""
    if person.is_superuser and not actor.is_superuser:
        raise InputError(
            f"Only {person}, who set the site up, can change how that account signs in. "
            f"For a forgotten password, run `scisumm changepassword {person}` on the server."
        )


def change_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def create_api_token(user: User, name: str) -> str:
    """Return the token's secret, which is not stored and cannot be shown again."""
    secret = f"scisumm_{new_secret()}"
    ApiToken.objects.create(user=user, name=name, digest=token_digest(secret))
    return secret
