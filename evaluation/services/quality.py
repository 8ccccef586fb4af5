"""Practice marks, attention checks, and excluding and reinstating raters."""

from collections import Counter
from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from evaluation.models import Assignment, Item, Rater
from evaluation.selectors import screens
from evaluation.services import seats
from evaluation.services.locks import lock_all_raters, locked, raters_for_update
from papers.errors import InputError
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

RATINGS_BEFORE_SPEED_IS_JUDGED = 10
Standing = Assignment.Standing


def take_note(rater: Rater, assignment: Assignment, earlier: Mapping[str, int]) -> None:
    """Bring a held rater's tallies up to date with a new answer, and apply the study's rules."""
    study, kind = rater.study, assignment.item.kind
    if kind == Item.Kind.PRACTICE:
        _mark_practice(rater)
        return
    if kind != Item.Kind.REAL:
        rater.checks_answered += not earlier
        rater.checks_failed += study.rubric.falls_for(kind, assignment.scores)
        rater.checks_failed -= bool(earlier) and study.rubric.falls_for(kind, earlier)
    elif not earlier:
        rater.rated += 1
        rater.hasty += (assignment.seconds or 0) < (study.min_seconds or 0)
        is_repeat = assignment.scores == rater.last_scores
        rater.identical_run = rater.identical_run + 1 if is_repeat else 1
        rater.longest_run = max(rater.longest_run, rater.identical_run)
        rater.last_scores = assignment.scores
    if not (rater.is_excluded or rater.is_exempt or study.is_closed) and (rule := _broken(rater)):
        _exclude(rater, rule, by_rule=True)


@transaction.atomic
def exclude(actor: User, rater: Rater, reason: str) -> None:
    """Their ratings stay but no longer count, and their seats reopen."""
    if not reason.strip():
        raise InputError("Give a reason for the exclusion. The report will show it.")
    rater = raters_for_update().get(pk=rater.pk)
    if rater.is_excluded:
        raise InputError(f"{rater} is already excluded.")
    _exclude(rater, reason.strip(), by_rule=False)
    audit.record(actor, "excluded rater", f"{rater} of {rater.study}", reason.strip())


@transaction.atomic
def reinstate(actor: User, rater: Rater) -> None:
    """Undo an exclusion. Whoever took over a seat of theirs keeps their ratings, uncounted.

    If the replacement's ratings stayed instead, excluding and reinstating a dissenter would
    remove them from the report without a trace.
    """
    study = locked(rater.study)
    raters = lock_all_raters(study)
    rater = raters[rater.pk]
    if not rater.is_excluded:
        raise InputError(f"{rater} is not excluded.")
    set_aside = rater.assignments.filter(standing=Standing.EXCLUDED)
    begun = set_aside.filter(state=Assignment.State.RATED).values_list("batch", "seat")
    for (batch, seat), rated in Counter(begun).items():
        assert batch is not None  # Only real summaries are ever counted.
        # Any free seat will do; failing that, the one that was theirs.
        slot = min(
            study.slots.filter(batch=batch),
            key=lambda slot: (slot.rater_id is not None, slot.seat != seat),
        )
        if slot.rater_id is not None:
            if rated < slot.size:
                continue  # Half a paper displaces nobody.
            seats.give_up(raters[slot.rater_id], slot.batch)
        seats.claim(rater, slot.pk)
        seats.assign(rater, slot.batch, slot.seat)
    if study.is_closed:
        seats.withdraw_unanswered(study)
    set_aside.update(standing=Standing.SURPLUS)
    rater.excluded_at, rater.exclusion_reason, rater.excluded_by_rule = None, "", False
    rater.is_exempt, rater.active_at = True, timezone.now()
    rater.changes += 1
    rater.save()
    audit.record(actor, "reinstated rater", f"{rater} of {study}")


@transaction.atomic
def let_in(actor: User, rater: Rater) -> None:
    """Admit a rater who failed the practice round."""
    rater = raters_for_update().get(pk=rater.pk)
    if not rater.failed_practice:
        raise InputError(f"{rater} has not failed the practice round.")
    rater.is_qualified = True
    rater.changes += 1
    rater.save()
    audit.record(actor, "waived practice round", f"{rater} of {rater.study}")


def _mark_practice(rater: Rater) -> None:
    exercises = list(rater.assignments.filter(item__kind=Item.Kind.PRACTICE).select_related("item"))
    if all(exercise.scores for exercise in exercises):
        marks = [mark["is_accepted"] for each in exercises for mark in screens.feedback(each) or ()]
        rater.practice_score = 100 * sum(marks) // len(marks)
        rater.is_qualified = rater.practice_score >= rater.study.pass_mark


def _broken(rater: Rater) -> str:
    study = rater.study
    if study.max_failed_checks and rater.checks_failed >= study.max_failed_checks:
        return f"Failed {rater.checks_failed} of {rater.checks_answered} attention checks."
    if rater.rated >= RATINGS_BEFORE_SPEED_IS_JUDGED and 2 * rater.hasty > rater.rated:
        return f"Gave {rater.hasty} of {rater.rated} ratings in under {study.min_seconds} seconds."
    if study.max_identical_run and rater.identical_run >= study.max_identical_run:
        return f"Gave the same answer {rater.identical_run} times in a row."
    return ""


def _exclude(rater: Rater, reason: str, *, by_rule: bool) -> None:
    seats.give_up(rater, standing=Standing.EXCLUDED)
    seats.release_share(rater)
    rater.excluded_at, rater.exclusion_reason = timezone.now(), reason
    rater.excluded_by_rule = by_rule
    rater.save(update_fields=["excluded_at", "exclusion_reason", "excluded_by_rule"])
