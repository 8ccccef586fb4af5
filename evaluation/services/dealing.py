"""Finding a rater's next summary. Each query reads a bounded window, whatever the study's size.

Callers hold the rater's row, as `seats` describes, and save it afterwards.
"""

from collections import defaultdict
from contextlib import suppress
from random import SystemRandom
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from evaluation.design.ordering import pairing_costs, pick_next
from evaluation.design.rubric import Trap
from evaluation.models import Assignment, Item, Rater, Slot
from evaluation.services import seats

PAPERS_IN_HAND = 3
WINDOW = 48
SOURCES_REMEMBERED = 8
ATTEMPTS_AT_A_BUSY_WINDOW = 5

_random = SystemRandom()


class _Due(NamedTuple):
    pk: int
    source: int
    number: int | None


class _Free(NamedTuple):
    pk: int
    batch: int
    seat: int
    source: int
    unrated: int
    position: int


def deal(rater: Rater) -> int | None:
    """The id of the assignment to show. Until it is answered, every call gives the same one."""
    queue = _queue(rater)
    if shown := [due for due in queue if due.number]:
        return min(shown, key=lambda due: due.number or 0).pk
    if rater.study.has_practice and not rater.is_qualified:
        return _show(rater, min(queue or _begin_practice(rater)))
    while _wants_more(rater, queue, PAPERS_IN_HAND) and _take_batch(rater, queue):
        queue = _queue(rater)
    if not queue:
        return None
    if check := _check_if_due(rater, queue):
        return _show(rater, check)
    return _show(rater, queue[pick_next([d.source for d in queue], rater.recent_sources, _random)])


def may_get_more(rater: Rater) -> bool:
    """Whether any work that the rater could do is held by, or kept for, someone else."""
    room = _room(rater, [])
    if room <= 0:
        return False
    slots = _slots_open_to(rater).filter(unrated__lte=room)
    unfinished = Assignment.objects.due().filter(study=rater.study_id).values("batch")
    return slots.filter(rater=None).exists() or slots.filter(batch__in=unfinished).exists()


def _queue(rater: Rater) -> list[_Due]:
    due = Assignment.objects.filter(study_id=rater.study_id, rater_id=rater.pk, is_due=True)
    return [_Due(*row) for row in due.values_list("pk", "item__source_id", "number")]


def _show(rater: Rater, due: _Due) -> int:
    if due.number is None:
        rater.shown += 1
        Assignment.objects.filter(pk=due.pk).update(number=rater.shown, shown_at=timezone.now())
    rater.recent_sources = [*rater.recent_sources, due.source][-SOURCES_REMEMBERED:]
    return due.pk


def _wants_more(rater: Rater, queue: list[_Due], papers: int) -> bool:
    # The next batch must find enough other summaries in hand to stand between its own.
    return len({due.source for due in queue}) < papers or len(queue) < rater.study.largest_batch


def _room(rater: Rater, queue: list[_Due]) -> int:
    cap = rater.study.cap
    return rater.study.largest_batch if cap is None else cap - rater.rated - len(queue)


def _take_batch(rater: Rater, queue: list[_Due]) -> bool:
    """From the rater's planned share, else from the pool, else from someone who has left."""
    if _room(rater, queue) <= 0:
        return False
    if _join_lane(rater) and _take_one(rater, queue, _free_slots(rater, rater.lane or 0)):
        return True
    for _ in range(ATTEMPTS_AT_A_BUSY_WINDOW):
        window = _free_slots(rater, Slot.POOL) or (
            _free_slots(rater, Slot.POOL) if _reclaim(rater, queue) else []
        )
        if not window:
            return False
        rater.cursor = window[0].position
        # When little is left, hold only what keeps summaries apart, and leave the rest for others.
        if len(window) < WINDOW and not _wants_more(rater, queue, PAPERS_IN_HAND - 1):
            return False
        if all(slot.unrated > _room(rater, queue) for slot in window):
            return False
        if _take_one(rater, queue, _by_pairing(rater, window)):
            return True
    return False


def _slots_open_to(rater: Rater) -> QuerySet[Any]:
    """Each with `unrated`: how much of the rater's cap it would use."""
    slots = Slot.objects.filter(*seats.open_to(rater), study_id=rater.study_id)
    if rater.study.cap is None:
        return slots.annotate(unrated=F("size"))
    rated = rater.assignments.filter(batch=OuterRef("batch"), state=Assignment.State.RATED)
    count = Subquery(rated.values("batch").annotate(count=Count("pk")).values("count"))
    return slots.annotate(unrated=F("size") - Coalesce(count, 0))


def _free_slots(rater: Rater, lane: int) -> list[_Free]:
    slots = (
        _slots_open_to(rater)
        .filter(
            lane=lane,
            rater=None,
            position__gte=rater.cursor if lane == Slot.POOL else 0,
        )
        .order_by("position", "pk")
    )
    return [_Free(*row) for row in slots.values_list(*_Free._fields)[:WINDOW]]


def _by_pairing(rater: Rater, window: list[_Free]) -> list[_Free]:
    study = rater.study
    if study.raters_joined <= study.ratings_per_summary:
        return window
    batches = {slot.batch for slot in window}
    seated = Slot.objects.filter(study_id=study.pk, batch__in=batches.union(rater.recent_batches))
    partners = defaultdict(list)
    for batch, partner in seated.values_list("batch", "rater_id"):
        if partner not in (None, rater.pk):
            partners[batch].append(partner)
    costs = pairing_costs(batches, rater.recent_batches, partners, study.raters_joined - 1)
    if study.cap:
        return sorted(window, key=lambda slot: (len(partners[slot.batch]), costs[slot.batch]))
    return sorted(window, key=lambda slot: costs[slot.batch])


def _take_one(rater: Rater, queue: list[_Due], ranked: list[_Free]) -> bool:
    nearby = {due.source for due in queue} | set(rater.recent_sources[-2:])
    for slot in sorted(ranked, key=lambda slot: slot.source in nearby):
        if slot.unrated <= _room(rater, queue) and seats.claim(rater, slot.pk):
            seats.assign(rater, slot.batch, slot.seat)
            return True
    return False


def _join_lane(rater: Rater) -> bool:
    """Give the rater a planned share if they have none and one is left. Whether they have one."""
    planned = rater.study.planned_raters
    if not planned or rater.lane is not None:
        return bool(planned)
    raters = Rater.objects.filter(study=rater.study_id)
    for lane in sorted(set(range(1, planned + 1)) - set(raters.values_list("lane", flat=True))):
        with suppress(IntegrityError), transaction.atomic():
            raters.filter(pk=rater.pk).update(lane=lane)
            slots = Slot.objects.filter(study=rater.study_id, lane=lane, rater=None)
            rater.lane, rater.share = lane, slots.aggregate(total=Sum("size"))["total"]
            return True
    return False


def _reclaim(rater: Rater, queue: list[_Due]) -> bool:
    """Put some abandoned work back in the pool: an untouched share first, which wastes none."""
    away = (
        seats.raters_for_update(skip_locked=True)
        .filter(study=rater.study_id, active_at__lt=rater.study.lease_start)
        .exclude(pk=rater.pk)
    )
    usable = _slots_open_to(rater).filter(unrated__lte=_room(rater, queue))
    if rater.study.planned_raters:
        kept = usable.filter(lane=OuterRef("lane"), rater=None)
        if absentee := away.filter(Exists(kept)).first():
            seats.release_share(absentee)
            return True
    for holder, batch in _lapsed_batches(rater):
        absentee = away.filter(pk=holder).first()
        # With their row held, look again: another rater may have got here first.
        if absentee and usable.filter(rater=absentee, batch=batch).exists():
            seats.give_up(absentee, batch)
            return True
    return False


def _lapsed_batches(rater: Rater) -> QuerySet[Assignment, tuple[int, int | None]]:
    """Those with the most still to do come first."""
    lapsed = Assignment.objects.due().filter(
        *seats.open_to(rater),
        study=rater.study_id,
        batch__isnull=False,
        rater__active_at__lt=rater.study.lease_start,
    )
    ranked = lapsed.values("rater", "batch").annotate(left=Count("pk")).order_by("-left")
    return ranked.values_list("rater", "batch")[:WINDOW]


def _begin_practice(rater: Rater) -> list[_Due]:
    items = rater.study.items.filter(kind=Item.Kind.PRACTICE).order_by("pk")
    return [_give_extra(rater, *row) for row in items.values_list("pk", "source")]


def _check_if_due(rater: Rater, queue: list[_Due]) -> _Due | None:
    """One check at a random place in each run of `check_every` real summaries."""
    every = rater.study.check_every
    if not every:
        return None
    if rater.next_check_at is None:
        rater.next_check_at = _random.randrange(1, every)
    if rater.rated < rater.next_check_at:
        return None
    stretch = rater.rated // every
    rater.next_check_at = (stretch + 1) * every + _random.randrange(1, every)
    seen = rater.assignments.filter(item=OuterRef("pk"))
    unseen = rater.study.items.filter(~Exists(seen), kind__in=list(Trap))
    kind = list(Trap)[(stretch + rater.number) % len(Trap)]
    nearby = {due.source for due in queue} | set(rater.recent_sources[-2:])
    ranked = sorted(
        (
            (source in rater.recent_sources[-1:], source in nearby, each != kind, _random.random()),
            pk,
            source,
        )
        for pk, source, each in unseen.values_list("pk", "source", "kind")
    )
    return _give_extra(rater, *ranked[0][1:]) if ranked else None


def _give_extra(rater: Rater, item: int, source: int) -> _Due:
    assignment = rater.assignments.create(
        study_id=rater.study_id, item_id=item, standing=Assignment.Standing.QUALITY
    )
    return _Due(assignment.pk, source, None)
