"""Launching, pausing and closing a study."""

from random import Random

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from evaluation.design.checks import Sample, make_checks
from evaluation.design.formatting import normalise
from evaluation.design.planning import plan_seats
from evaluation.models import Item, PendingImport, Slot, Source, Study
from evaluation.selectors.readiness import Readiness
from evaluation.services import seats
from evaluation.services.drafts import add_note
from evaluation.services.locks import lock_all_raters, locked, locked_draft
from papers.errors import InputError
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

Status = Study.Status
CHECKS_OF_EACH_KIND = 50


@transaction.atomic
def launch(actor: User, study: Study, *, keep_incomplete: bool = False) -> Study:
    """Freeze the texts, the rubric and the rules, and lay out k seats for every summary."""
    study = locked_draft(study)
    readiness = Readiness(study, keep_incomplete)
    if readiness.obstacles:
        raise InputError(" ".join(readiness.obstacles))
    if readiness.incomplete:
        fate = "kept if they had any" if keep_incomplete else "left out"
        note = f"Papers that lacked some system's summary ({readiness.incomplete}) were {fate}."
        add_note(study, note)
    study.items.exclude(problem="").delete()
    left_out = set(study.sources.values_list("pk", flat=True)) - readiness.sizes.keys()
    study.sources.filter(pk__in=left_out).delete()
    study.systems.filter(~Exists(Item.objects.filter(system=OuterRef("pk")))).delete()
    PendingImport.objects.filter(study=study).delete()

    random = Random()
    _lay_out_seats(study, random)
    if study.check_every:
        _add_checks(study, list(readiness.sizes), random)
    if study.has_practice:
        _add_practice(study)
    study.status, study.launched_at = Status.RUNNING, timezone.now()
    study.save()
    audit.record(actor, "launched study", study)
    return study


@transaction.atomic
def pause(actor: User, study: Study) -> Study:
    """No new summaries are dealt. An answer to one that is already on screen is still saved."""
    return _move(actor, study, "paused", Status.PAUSED, [Status.RUNNING])


@transaction.atomic
def resume(actor: User, study: Study) -> Study:
    study = _move(actor, study, "resumed", Status.RUNNING, [Status.PAUSED])
    lock_all_raters(study)
    study.raters.exclude(active_at=None).update(active_at=timezone.now())  # A fresh lease for all.
    return study


@transaction.atomic
def close(actor: User, study: Study) -> Study:
    """An answer that arrives later is kept, and not counted."""
    study = _move(actor, study, "closed", Status.CLOSED, [Status.RUNNING, Status.PAUSED])
    lock_all_raters(study)
    seats.withdraw_unanswered(study)
    return study


@transaction.atomic
def release_shares(actor: User, study: Study) -> Study:
    """Stop keeping work for planned raters, for when fewer come than were expected."""
    study = locked(study)
    if study.is_draft or not study.planned_raters:
        raise InputError("No work is being kept for planned raters.")
    lock_all_raters(study)
    seats.return_to_pool(study.slots.filter(rater=None))
    study.raters.update(share=None)
    study.planned_raters = None
    study.save(update_fields=["planned_raters"])
    audit.record(actor, "released planned shares", study)
    return study


def _move(actor: User, study: Study, action: str, to: str, allowed_from: list[Status]) -> Study:
    study = locked(study)
    if study.status not in allowed_from:
        raise InputError(f"A {study.status} study cannot be {action}.")
    study.status = to
    study.save(update_fields=["status"])
    audit.record(actor, f"{action} study", study)
    return study


def _lay_out_seats(study: Study, random: Random) -> None:
    study.items.update(batch=F("source" if study.same_raters else "pk"))
    sizes: dict[int, int] = {}
    sources = {}
    for batch, source in study.items.values_list("batch", "source"):
        assert batch is not None
        sizes[batch], sources[batch] = sizes.get(batch, 0) + 1, source
    k = study.ratings_per_summary
    Slot.objects.bulk_create(
        (
            Slot(
                study_id=study.pk,
                source_id=sources[seat.batch],
                size=sizes[seat.batch],
                seats=k,
                **seat._asdict(),
            )
            for seat in plan_seats(sizes, k, study.planned_raters, bool(study.cap), random)
        ),
        batch_size=2000,
    )
    study.summary_count, study.largest_batch = sum(sizes.values()), max(sizes.values())


def _add_checks(study: Study, sources: list[int], random: Random) -> None:
    chosen = random.sample(sources, min(len(sources), CHECKS_OF_EACH_KIND))
    rows = list(
        study.items.filter(source__in=chosen).values_list("source", "source__title", "lines")
    )
    random.shuffle(rows)
    samples = list({row[0]: Sample(*row) for row in rows}.values())
    Item.objects.bulk_create(
        Item(study=study, source_id=check.source, kind=trap, lines=check.lines)
        for trap in study.rubric.traps
        for check in make_checks(samples, trap, random)
    )


def _add_practice(study: Study) -> None:
    for number, exercise in enumerate(study.practice, 1):
        source = study.sources.create(
            key=f" practice {number}",  # No imported id begins with a space.
            origin=Source.Origin.PRACTICE,
            title=exercise["title"],
            abstract=exercise["abstract"],
        )
        study.items.create(
            source=source,
            kind=Item.Kind.PRACTICE,
            lines=normalise(exercise["summary"]),
            answers=exercise["answers"],
        )


MOVES = {"pause": pause, "resume": resume, "close": close, "release-shares": release_shares}
