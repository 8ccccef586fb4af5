"""Taking and giving up seats. Callers are in a transaction and hold the rater's row.

On PostgreSQL a rater waits for their own row alone: slots and other raters are locked with SKIP
LOCKED, so raters never queue behind each other and cannot deadlock. SQLite runs one transaction at
a time anyway.
"""

from django.db.models import Exists, OuterRef, QuerySet

from evaluation.models import Assignment, Item, Rater, Slot, Study
from scisumm_site import statements
from scisumm_site.statements import Hole, Rows

Standing, State = Assignment.Standing, Assignment.State
BATCHES_REMEMBERED = 60

_lock_free_slot = Rows(
    Slot.objects.filter(pk=Hole("slot"), rater=None)
    .select_for_update(skip_locked=True)
    .values_list("pk")
)
_items_of_batch = Rows(
    Item.objects.filter(study=Hole("study"), kind=Item.Kind.REAL, batch=Hole("batch")).values_list(
        "pk", Exists(Assignment.objects.filter(item=OuterRef("pk"), rater=Hole("rater")))
    )
)


def claim(rater: Rater, slot_id: int) -> bool:
    """Whether the slot was still free, and is now the rater's."""
    if not _lock_free_slot(slot=slot_id):
        return False
    statements.update(Slot, slot_id, rater=rater.pk)
    return True


def assign(rater: Rater, batch: int, seat: int) -> None:
    """Give the rater the summaries of a batch at which they have just claimed a seat."""
    items = _items_of_batch(study=rater.study_id, batch=batch, rater=rater.pk)
    if any(was_theirs for _, was_theirs in items):
        # Someone who lost this batch and gets it back keeps the answers that they gave.
        earlier = rater.assignments.filter(batch=batch)
        earlier.update(standing=Standing.COUNTED, seat=seat)
        earlier.filter(state=State.OPEN).update(is_due=True)
    else:
        same = {"study_id": rater.study_id, "rater_id": rater.pk, "batch": batch, "seat": seat}
        seats = rater.study.ratings_per_summary
        statements.insert(
            [
                Assignment(item_id=item, seats=seats, standing=Standing.COUNTED, **same)
                for item, _ in items
            ]
        )
    rater.recent_batches = [*rater.recent_batches, batch][-BATCHES_REMEMBERED:]
    rater.changes += 1


def give_up(rater: Rater, batch: int | None = None, standing: str = Standing.SURPLUS) -> None:
    """Reopen the rater's seat at one batch, or all their seats. Their ratings stay, uncounted."""
    scope = {} if batch is None else {"batch": batch}
    rater.assignments.filter(standing=Standing.COUNTED, **scope).update(
        standing=standing, is_due=False
    )
    return_to_pool(rater.slots.filter(**scope))
    rater.cursor = 0
    rater.changes += 1
    rater.save(update_fields=["cursor", "changes"])


def withdraw_unanswered(study: Study) -> None:
    """So that no later answer counts."""
    unanswered = study.assignments.due().filter(standing=Standing.COUNTED)
    unanswered.update(standing=Standing.SURPLUS, is_due=False)


def return_to_pool(slots: QuerySet[Slot]) -> None:
    slots.update(rater=None, lane=Slot.POOL, position=Slot.RETURNED)


def release_share(rater: Rater) -> None:
    """Let anyone take what was planned for this rater and is still untouched."""
    if rater.lane is not None:
        return_to_pool(Slot.objects.filter(study=rater.study_id, lane=rater.lane, rater=None))
