"""Fills a large study with simulated ratings, far faster than raters could."""

import random
from collections import defaultdict

from django.db import transaction
from django.utils import timezone

from evaluation.models import Assignment, Rater, Revision, Slot
from evaluation.services import joining
from scisumm_site.accounts.models import User
from tests.evaluation.studies.building import DIMENSIONS, running_study
from tests.factories import ABSTRACT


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


@transaction.atomic
def seed(items, ratings):
    """For the benchmark: a study's id and link, and a hundred items' texts.

    The papers next in line get a full text of 40 kB. The others' would never be read.
    """
    admin = User.objects.create_user("benchmark", is_admin=True)
    study = running_study(admin, papers=items // 2, systems=2, is_simulated=True)
    if ratings:
        fill(study, ratings, raters=200)
    next_up = study.slots.filter(rater=None).order_by("position").values_list("source", flat=True)
    abstract = " ".join(ABSTRACT * 6)
    sections = [{"heading": "Results", "paragraphs": [abstract] * 6}] * 6
    study.sources.filter(pk__in=list(next_up[:1000])).update(abstract=abstract, sections=sections)
    shown = study.items.values_list("source__title", "lines")[:100]
    texts = [" ".join([title, abstract, *lines]) for title, lines in shown]
    return {"id": study.pk, "join_url": study.join_path}, texts
