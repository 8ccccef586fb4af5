"""How people become a study's raters."""

from django.db import transaction
from django.utils import timezone

from evaluation.models import Rater, Study
from evaluation.selectors import unblinding
from evaluation.services.locks import locked, locked_draft
from evaluation.work import show_my_work
from papers.errors import InputError
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User
from scisumm_site.accounts.services import create_guest


@transaction.atomic
def join(
    study: Study,
    user: User | None = None,
    *,
    name: str = "",
    participant_id: str = "",
    consents: bool = False,
) -> Rater:
    """Join by the study's link. Without a `user`, the rater gets a new guest account.

    A participant id always leads to the same rater, so a crowd worker can come back from any
    browser and cannot take part twice.
    """
    study = locked(study)
    if participant_id:
        if known := study.raters.filter(participant_id=participant_id).first():
            if known.user != user and not (known.user.is_guest and known.user.is_active):
                raise InputError("This participant id belongs to an account. Sign in to go on.")
            return known
        if user and user.is_guest:
            user = None  # The id opens this account, so it must open no other work.
    if user and (known := study.raters.filter(user=user).first()):
        return known
    if study.is_draft or study.is_closed:
        raise InputError(f"This study {'has closed' if study.is_closed else 'has not begun yet'}.")
    if study.consent and not consents:
        raise InputError("You can take part only if you agree to the consent text.")
    return _enrol(
        study,
        user or create_guest(),
        given_name=name,
        participant_id=participant_id,
        consented_at=timezone.now() if study.consent else None,
    )


@transaction.atomic
def add_rater(actor: User, study: Study, user: User) -> Rater:
    """Put the study on an account's "My work" page."""
    study = locked(study)
    if study.is_closed:
        raise InputError("This study has closed.")
    if known := study.raters.filter(user=user).first():
        return known
    rater = _enrol(study, user)
    audit.record(actor, "added rater", f"{rater} of {study}")
    return rater


@transaction.atomic
def remove_rater(actor: User, rater: Rater) -> None:
    """Take someone off a draft. After launch they can only be excluded."""
    audit.record(actor, "removed rater", f"{rater} of {locked_draft(rater.study)}")
    rater.delete()


@transaction.atomic
def set_link(actor: User, study: Study, *, is_active: bool) -> None:
    """Make a new join link or have none. Those who have joined stay."""
    if is_active:
        study.renew_link()
    else:
        study.revoke_link()
    audit.record(actor, "renewed join link" if is_active else "revoked join link", study)


def _enrol(study: Study, user: User, **details: object) -> Rater:
    study.raters_joined += 1
    study.save(update_fields=["raters_joined"])
    show_my_work(user)
    reason = unblinding.reasons_by_user(study, [user]).get(user.pk, "") if user.has_library else ""
    return study.raters.create(user=user, number=study.raters_joined, unblinded=reason, **details)
