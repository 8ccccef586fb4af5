"""Exporting and erasing all that one person has given as a rater."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse

from evaluation.models import Assignment, Rater, StoredReport, Study
from evaluation.selectors import screens
from evaluation.services import seats
from evaluation.services.locks import raters_for_update
from evaluation.work import WORK_KINDS, WorkCard, WorkKind
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

EXPORT_FORMAT_VERSION = 1


def export_person(actor: User, person: User) -> dict[str, Any]:
    """It names no system and marks no check, so it can be handed to a rater in mid-study."""
    audit.record(actor, "exported rater's data", f"account {person.pk}")
    account = {
        "username": person.username,
        "email": person.email,
        "is_guest": person.is_guest,
        "joined_at": person.date_joined,
        "last_signed_in_at": person.last_login,
    }
    work = {name: kind.export(person) for name, kind in WORK_KINDS.items()}
    return {"format_version": EXPORT_FORMAT_VERSION, "account": account, "work": work}


@transaction.atomic
def erase_person(actor: User, person: User) -> None:
    """Delete their answers everywhere, and a guest's account too. Their seats reopen."""
    audit.record(actor, "erased rater's data", f"account {person.pk}")
    # Ours last, since other kinds of work may need to know which studies they were in.
    for kind in sorted(WORK_KINDS.values(), key=lambda kind: kind is STUDIES):
        kind.erase(person)
    if person.is_guest:
        person.delete()


def _cards(user: User) -> list[WorkCard]:
    raters = user.raters.select_related("study").exclude(study__status=Study.Status.DRAFT)
    return [
        WorkCard(
            rater.study.public_title,
            reverse("rating:rate", args=[rater.study_id]),
            f"{screens.progress(rater)['done']} rated · the study is {rater.study.status}",
            is_open=not (rater.study.is_closed or rater.is_excluded or rater.failed_practice),
        )
        for rater in raters.order_by("-pk")
    ]


def _export(user: User) -> list[dict[str, Any]]:
    details = (
        *("pseudonym", "given_name", "participant_id", "joined_at", "consented_at", "active_at"),
        *("practice_score", "checks_failed", "excluded_at", "exclusion_reason"),
    )
    return [
        {"study": rater.study.public_title, "consent_text": rater.study.consent}
        | {name: getattr(rater, name) for name in details}
        | {"answers": _answers(rater)}
        for rater in user.raters.select_related("study").order_by("pk")
    ]


def _answers(rater: Rater) -> list[dict[str, Any]]:
    details = (
        "number",
        "shown_at",
        "state",
        "scores",
        "comment",
        "skip_reason",
        "seconds",
        "draft",
    )
    return [
        {"paper": each.item.source.title, "summary": each.item.lines}
        | {name: getattr(each, name) for name in details}
        | {
            "history": [
                {"at": r.created_at, "scores": r.scores, "comment": r.comment, "seconds": r.seconds}
                for r in each.revisions.all()
            ]
        }
        for each in screens.history(rater).reverse().prefetch_related("revisions")
    ]


def _erase(user: User) -> None:
    # Studies before raters, the order in which every admin's action takes its locks.
    studies = Study.objects.filter(pk__in=user.raters.values("study")).order_by("pk")
    list(studies.select_for_update(no_key=True).values_list("pk"))
    for rater in raters_for_update().filter(user=user).order_by("pk"):
        given = rater.assignments.filter(state=Assignment.State.RATED, batch__isnull=False).count()
        studies.filter(pk=rater.study_id).update(ratings_erased=F("ratings_erased") + given)
        seats.give_up(rater)
        seats.release_share(rater)
        # A stored report holds their scores and comments.
        StoredReport.objects.filter(study=rater.study_id).delete()
        rater.delete()


STUDIES = WorkKind("studies", _cards, _export, _erase)
