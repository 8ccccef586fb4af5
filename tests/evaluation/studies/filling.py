"""Fills a large study with simulated ratings, far faster than raters could."""

import random
from collections import defaultdict

from django.utils import timezone

from evaluation.models import Assignment, Rater, Revision, Slot
from evaluation.services import joining
from tests.evaluation.studies.building import DIMENSIONS


def fill(study, ratings, raters):
    """Seat `raters` new raters at the first batches, and rate those until there are `ratings`."""
    chance, now = random.Random(0), timezone.now()
    people = [joining.join(study) for _ in range(raters)]
    items, slots, held, assignments = defaultdict(list), defaultdict(list), defaultdict(list), []
    for batch, item in study.items.filter(kind="real").values_list("batch", "pk"):
        items[batch].append(item)
    for batch, *slot in study.slots.order_by("position").values_list("batch", "pk", "seat"):
        slots[batch].append(slot)
    for batch, seats in slots.items():
        if len(assignments) >= ratings:
            break
        for (slot, seat), rater in zip(seats, chance.sample(people, len(seats)), strict=True):
            held[rater].append(slot)
            for item in items[batch]:
                rater.shown = rater.rated = rater.shown + 1
                assignments.append(
                    Assignment(
                        study_id=study.pk,
                        rater_id=rater.pk,
                        item_id=item,
                        batch=batch,
                        seat=seat,
                        seats=len(seats),
                        standing="counted",
                        state="rated",
                        is_due=False,
                        number=rater.shown,
                        shown_at=now,
                        scores={name: chance.randint(1, 4) for name in DIMENSIONS},
                        seconds=chance.uniform(20, 90),
                        revision=1,
                    )
                )
    Assignment.objects.bulk_create(assignments, batch_size=2000)
    Revision.objects.bulk_create(
        (Revision(assignment_id=a.pk, scores=a.scores, seconds=a.seconds) for a in assignments),
        batch_size=2000,
    )
    for rater, taken in held.items():
        Slot.objects.filter(pk__in=taken).update(rater=rater)
        rater.active_at = now
    Rater.objects.bulk_update(people, ["shown", "rated", "active_at"])
    return people
