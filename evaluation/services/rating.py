"""What a rater does. Each action is one transaction, and may be repeated safely."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import UUIDField
from django.http import Http404
from django.utils import timezone

from evaluation.models import Assignment, Item, Rater, Revision, Study
from evaluation.selectors import screens
from evaluation.selectors.screens import Screen, Stage
from evaluation.services import dealing, quality, seats
from evaluation.services.locks import raters_for_update
from papers.errors import InputError
from scisumm_site import statements
from scisumm_site.accounts.models import User
from scisumm_site.statements import Hole, Instance

Standing, State = Assignment.Standing, Assignment.State
_RATER_FIELDS = [field.attname for field in Rater._meta.concrete_fields]

_lock_rater = Instance(
    raters_for_update().filter(user=Hole("user"), study=Hole("study")),
    "study",
    defer=["instructions", "practice", "selection_note"],
)
_shown_by_token = Instance(
    Assignment.objects.filter(token=Hole("token", UUIDField()), rater=Hole("rater")).exclude(
        number=None
    ),
    "item",
)
_with_texts = Instance(Assignment.objects.filter(pk=Hole("pk")), "item", "source")


@dataclass(frozen=True)
class Answer:
    scores: Mapping[str, int]
    comment: str = ""
    seconds: float | None = None
    """How long the page was in view. Without it, the time since the summary was dealt is used."""
    key: uuid.UUID = field(default_factory=uuid.uuid4)
    """The same for each attempt at sending the same answer."""


def current(user: User, study_id: int) -> Screen:
    """The summary to rate now, or why there is none."""
    with _acting(user, study_id) as rater:
        return _next_screen(rater)


def submit(user: User, study_id: int, token: uuid.UUID, answer: Answer) -> Screen:
    """Save a rating or a revision, and give what comes next."""
    with _acting(user, study_id) as rater:
        assignment = _shown(rater, token)
        rater.study.rubric.check_scores(answer.scores)
        if _is_new(assignment, answer):
            _record(rater, assignment, answer)
        return _next_screen(rater, feedback=screens.feedback(assignment))


def skip(user: User, study_id: int, token: uuid.UUID, reason: str) -> Screen:
    """Pass a summary on to someone else, and with it the rest of its batch."""
    if not reason.strip():
        raise InputError("Say why you are skipping it.")
    with _acting(user, study_id) as rater:
        assignment = _shown(rater, token)
        if assignment.item.kind == Item.Kind.PRACTICE:
            raise InputError("A practice summary cannot be skipped.")
        if assignment.state == State.OPEN and not (rater.study.is_closed or rater.is_excluded):
            if assignment.batch is not None:
                seats.give_up(rater, assignment.batch)
            assignment.state, assignment.skip_reason = State.SKIPPED, reason.strip()
            assignment.is_due = False
            assignment.save(update_fields=["state", "skip_reason", "is_due"])
            rater.skipped += 1
        return _next_screen(rater)


def save_draft(user: User, study_id: int, token: uuid.UUID, answer: Answer, revision: int) -> None:
    """Keep an unfinished answer, unless a submission has overtaken the `revision` it began from."""
    with _acting(user, study_id) as rater:
        assignment = _shown(rater, token)
        rater.study.rubric.check_scores(answer.scores, complete=False)
        if assignment.revision == revision:
            draft = {"scores": answer.scores, "comment": answer.comment, "seconds": answer.seconds}
            statements.update(Assignment, assignment.pk, draft=draft)


def give_consent(user: User, study_id: int) -> Screen:
    with _acting(user, study_id) as rater:
        if rater.study.consent and not rater.study.is_draft:
            rater.consented_at = rater.consented_at or timezone.now()
        return _next_screen(rater)


@contextmanager
def _acting(user: User, study_id: int) -> Iterator[Rater]:
    """Hold the rater's row, renew their lease, and at the end save what changed on it."""
    with transaction.atomic():
        rater = _lock_rater(user=user.pk, study=study_id) if study_id < 2**63 else None
        if rater is None:
            raise Http404
        before = {name: getattr(rater, name) for name in _RATER_FIELDS}
        rater.active_at = timezone.now()
        yield rater
        after = {name: getattr(rater, name) for name in _RATER_FIELDS}
        changes = {name: value for name, value in after.items() if value != before[name]}
        statements.update(Rater, rater.pk, **changes | {"active_at": rater.active_at})


def _shown(rater: Rater, token: uuid.UUID) -> Assignment:
    assignment = _shown_by_token(token=token, rater=rater.pk)
    if assignment is None:
        raise Http404
    return assignment


def _is_new(assignment: Assignment, answer: Answer) -> bool:
    if assignment.state != State.RATED:
        return True
    return not (
        assignment.item.kind == Item.Kind.PRACTICE  # Its answers have been shown.
        or (assignment.scores, assignment.comment) == (answer.scores, answer.comment)
        or assignment.revisions.filter(key=answer.key).exists()
    )


def _record(rater: Rater, assignment: Assignment, answer: Answer) -> None:
    earlier = assignment.scores
    if earlier and rater.study.is_closed:
        raise InputError("The study has closed, so this rating can no longer be changed.")
    if earlier and rater.is_excluded:
        raise InputError("Your part has ended, so this rating can no longer be changed.")
    now = timezone.now()
    elapsed = max((now - (assignment.shown_at or now)).total_seconds(), 0)
    seconds = round(elapsed if answer.seconds is None else min(answer.seconds, elapsed), 2)
    if assignment.state == State.SKIPPED:
        rater.skipped -= 1
    changes = {
        "state": State.RATED,
        "is_due": False,
        "draft": None,
        "scores": dict(answer.scores),
        "comment": answer.comment,
        "revision": assignment.revision + 1,
    } | ({} if earlier else {"seconds": seconds, "skip_reason": ""})
    for name, value in changes.items():
        setattr(assignment, name, value)
    statements.update(Assignment, assignment.pk, **changes)
    given = {"key": answer.key, "scores": assignment.scores, "comment": answer.comment}
    statements.insert([Revision(assignment_id=assignment.pk, seconds=seconds, **given)])
    rater.changes += 1
    quality.take_note(rater, assignment, earlier)


def _next_screen(rater: Rater, feedback: list[screens.Feedback] | None = None) -> Screen:
    stage, assignment = _barrier(rater), None
    if stage is None:
        if (pk := dealing.deal(rater)) is not None:
            stage, assignment = Stage.RATING, _with_texts(pk=pk)
        else:
            stage = Stage.WAITING if dealing.may_get_more(rater) else Stage.DONE
    return screens.screen(rater, stage, assignment, feedback)


def _barrier(rater: Rater) -> Stage | None:
    study = rater.study
    if rater.is_excluded or rater.failed_practice:
        return Stage.ENDED
    if study.status != Study.Status.RUNNING:
        return Stage.CLOSED if study.is_closed else Stage.PAUSED
    return Stage.CONSENT if study.consent and rater.consented_at is None else None
