"""Finding a rater's next summary. Each query reads a bounded window, whatever the study's size.

Callers hold the rater's row, as `seats` describes, and save it afterwards.
"""

from contextlib import suppress
from random import SystemRandom
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Sum
from django.utils import timezone

from evaluation.design.ordering import pairing_costs, pick_next
from evaluation.design.rubric import Trap
from evaluation.models import Assignment, Item, Rater, Slot
from evaluation.services import seats, vacancies
from evaluation.services.vacancies import Vacancy
from scisumm_site import statements
from scisumm_site.statements import Hole, Rows

PAPERS_IN_HAND = 3
SOURCES_REMEMBERED = 8
ATTEMPTS_AT_A_BUSY_WINDOW = 5

_random = SystemRandom()


class _Due(NamedTuple):
    pk: int
    source: int
    number: int | None


_due_rows = Rows(
    Assignment.objects.due()
    .filter(study=Hole("study"), rater=Hole("rater"))
    .values_list("pk", "item__source", "number")
)


def deal(rater: Rater) -> int | None:
    """The id of the assignment to show. Until it is answered, every call gives the same one."""
    queue = _queue(rater)
    if shown := [due for due in queue if due.number]:
        return min(shown, key=lambda due: due.number or 0).pk
    if rater.study.has_practice and not rater.is_qualified:
        if not (queue or may_get_more(rater)):
            return None  # There is nothing left to practise for.
        return _show(rater, min(queue or _begin_practice(rater)))
    while _wants_more(rater, queue, PAPERS_IN_HAND) and _take_batch(rater, queue):
        queue = _queue(rater)
    if not queue:
        return None
    if check := _check_if_due(rater, queue):
        return _show(rater, check)
    return _show(rater, queue[pick_next([d.source for d in queue], rater.recent_sources, _random)])


def may_get_more(rater: Rater) -> bool:
    """For a rater who was dealt nothing: whether it is worth coming back."""
    room = _room(rater, [])
    return room > 0 and vacancies.any_may_come(rater, room)


def _queue(rater: Rater) -> list[_Due]:
    return [_Due(*row) for row in _due_rows(study=rater.study_id, rater=rater.pk)]


def _show(rater: Rater, due: _Due) -> int:
    if due.number is None:
        rater.shown += 1
        statements.update(Assignment, due.pk, number=rater.shown, shown_at=timezone.now())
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
    room = _room(rater, queue)
    if room <= 0:
        return False
    if (lane := _own_lane(rater)) and _take_one(rater, queue, vacancies.first_free(rater, lane)):
        return True
    for _ in range(ATTEMPTS_AT_A_BUSY_WINDOW):
        window = vacancies.first_free(rater, Slot.POOL)
        if window:
            rater.cursor = window[0].position
        # When little is left, hold only what keeps summaries apart, and leave the rest for others.
        if len(window) < vacancies.WINDOW and not _wants_more(rater, queue, PAPERS_IN_HAND - 1):
            return False
        if any(slot.unrated <= room for slot in window):
            if _take_one(rater, queue, _by_pairing(rater, window)):
                return True
        elif window or not vacancies.reclaim(rater, room):
            return False
    return False


def _by_pairing(rater: Rater, window: list[Vacancy]) -> list[Vacancy]:
    study = rater.study
    if study.raters_joined <= study.ratings_per_summary:
        return window
    partners = vacancies.partners(rater, window)
    batches = {slot.batch for slot in window}
    costs = pairing_costs(batches, rater.recent_batches, partners, study.raters_joined - 1)
    if study.cap:  # The least covered first, for the reason that `plan_seats` gives.
        return sorted(window, key=lambda slot: (len(partners[slot.batch]), costs[slot.batch]))
    return sorted(window, key=lambda slot: costs[slot.batch])


def _take_one(rater: Rater, queue: list[_Due], ranked: list[Vacancy]) -> bool:
    nearby = {due.source for due in queue} | set(rater.recent_sources[-2:])
    for slot in sorted(ranked, key=lambda slot: slot.source in nearby):
        if slot.unrated <= _room(rater, queue) and seats.claim(rater, slot.pk):
            seats.assign(rater, slot.batch, slot.seat)
            return True
    return False


def _own_lane(rater: Rater) -> int | None:
    """The rater's planned share. They are given one here if they have none and one is left."""
    planned = rater.study.planned_raters
    if not planned or rater.lane:
        return planned and rater.lane
    raters = Rater.objects.filter(study=rater.study_id)
    for lane in sorted(set(range(1, planned + 1)) - set(raters.values_list("lane", flat=True))):
        with suppress(IntegrityError), transaction.atomic():
            raters.filter(pk=rater.pk).update(lane=lane)
            slots = Slot.objects.filter(study=rater.study_id, lane=lane, rater=None)
            rater.lane, rater.share = lane, slots.aggregate(total=Sum("size"))["total"]
            break
    return rater.lane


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
