"""Which seats a rater could take, and which have been abandoned."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from evaluation.models import Assignment, Rater, Slot
from evaluation.services import seats
from scisumm_site.statements import Hole, Rows

WINDOW = 48
_MOST_BATCHES = WINDOW + seats.BATCHES_REMEMBERED


class Vacancy(NamedTuple):
    pk: int
    batch: int
    seat: int
    source: int
    position: int
    unrated: int
    """How much of the rater's cap it would use: less than all, if they once held it."""


def _slots_open_to(rater: int | Hole, study: int | Hole) -> QuerySet[Any]:
    """Those of batches that the rater neither holds nor has skipped."""
    theirs = Assignment.objects.filter(rater=rater, batch=OuterRef("batch"))
    rated = theirs.filter(state=Assignment.State.RATED).values("batch").annotate(n=Count("pk"))
    return Slot.objects.filter(
        ~Exists(Slot.objects.filter(rater=rater, batch=OuterRef("batch"))),
        ~Exists(theirs.filter(state=Assignment.State.SKIPPED)),
        study=study,
    ).annotate(unrated=F("size") - Coalesce(Subquery(rated.values("n")), 0))


_first_free = Rows(
    _slots_open_to(Hole("rater"), Hole("study"))
    .filter(rater=None, lane=Hole("lane"), position__gte=Hole("start"))
    .order_by("position", "pk")
    .values_list(*Vacancy._fields)[:WINDOW],
    keep_plan=False,  # One made while nobody had rated would scan every answer for each slot.
)
_seated = Rows(
    Slot.objects.filter(
        study=Hole("study"), batch__in=[Hole(f"batch{at}") for at in range(_MOST_BATCHES)]
    ).values_list("batch", "rater")
)


def first_free(rater: Rater, lane: int) -> list[Vacancy]:
    start = rater.cursor if lane == Slot.POOL else 0
    rows = _first_free(rater=rater.pk, study=rater.study_id, lane=lane, start=start)
    return [Vacancy(*row) for row in rows]


def partners(rater: Rater, window: list[Vacancy]) -> dict[int, list[int]]:
    """The other raters seated at each batch of the window, and at the rater's own latest ones."""
    batches = [*{slot.batch for slot in window}, *rater.recent_batches]
    holes = {f"batch{at}": batches[at % len(batches)] for at in range(_MOST_BATCHES)}
    found = defaultdict(list)
    for batch, partner in _seated(study=rater.study_id, **holes):
        if partner not in (None, rater.pk):
            found[batch].append(partner)
    return found


def any_may_come(rater: Rater, room: int) -> bool:
    """Whether any work that fits the rater is held by, or kept for, someone else."""
    slots = _usable(rater, room)
    if slots.filter(rater=None).exists():
        return True
    # Fetched first: given a subquery, PostgreSQL tests every slot of the study before it.
    unfinished = Assignment.objects.due().filter(study=rater.study_id).values_list("batch")
    return slots.filter(batch__in=[batch for (batch,) in unfinished.distinct()]).exists()


def reclaim(rater: Rater, room: int) -> bool:
    """Put some abandoned work back in the pool: an untouched share first, which wastes none."""
    study = rater.study
    away = Rater.objects.filter(study=study, active_at__lt=study.lease_start).exclude(pk=rater.pk)
    if not away.exists():
        return False
    held = away.select_for_update(no_key=True, skip_locked=True)
    usable = _usable(rater, room)
    kept = usable.filter(lane=OuterRef("lane"), rater=None)
    if study.planned_raters and (absentee := held.filter(Exists(kept)).first()):
        seats.release_share(absentee)
        return True
    lapsed = Assignment.objects.due().filter(
        Exists(usable.filter(batch=OuterRef("batch"))), study=study, rater__in=away
    )
    # Those with the most still to do come first.
    ranked = lapsed.values_list("rater", "batch").annotate(left=Count("pk")).order_by("-left")
    for holder, batch, _ in ranked[:WINDOW]:
        absentee = held.filter(pk=holder).first()
        # With their row held, look again: another rater may have got here first.
        if absentee and absentee.slots.filter(batch=batch).exists():
            seats.give_up(absentee, batch)
            return True
    return False


def _usable(rater: Rater, room: int) -> QuerySet[Any]:
    return _slots_open_to(rater.pk, rater.study_id).filter(unrated__lte=room)
