"""A running study's progress and its raters' quality, in a fixed number of bounded queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from statistics import fmean, median
from typing import Any

from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from evaluation.models import Assignment, Item, Rater, Slot, Source, Study
from evaluation.selectors import unblinding

RECENT = 50
RATERS_A_PAGE = 25

# From where a figure is worth a look. These flag a rater; only the study's own rules exclude.
FEWEST_TO_FLAG = 5
FAST_SECONDS = 10
FLAT_SHARE = 0.8
LONG_RUN = 6
FAR_SHARE_OF_SCALE = 0.4


@dataclass(frozen=True)
class StudyProgress:
    wanted: int
    counted: int
    held: int
    """Dealt to a rater and not yet rated."""
    kept: int
    """Planned for a rater, and not yet dealt."""
    unassigned: int
    uncounted: int
    """Late, replaced or excluded."""
    skipped: int


@dataclass(frozen=True)
class RaterQuality:
    """Speed, flatness and distance are over the rater's last `RECENT` pages."""

    rater: Rater
    status: str
    median_seconds: float | None
    flat_share: float | None
    """Of answers that give every dimension the same score."""
    distance: float | None
    """The mean gap between their score and the others' mean, for one summary and dimension."""
    flags: list[str]
    unblinded: str


def studies_with_progress() -> QuerySet[Any]:
    counted = Assignment.objects.counted().filter(study=OuterRef("pk")).values("study")
    total = Subquery(counted.annotate(total=Count("*")).values("total"))
    return Study.objects.annotate(counted=Coalesce(total, 0))


def study_progress(study: Study) -> StudyProgress:
    groups = study.assignments.values_list("state", "standing").annotate(Count("pk"))
    counts = defaultdict(int, {(state, standing): n for state, standing, n in groups})
    reserved = study.slots.filter(rater=None, lane__gt=Slot.POOL)
    kept = reserved.aggregate(total=Sum("size", default=0))["total"]
    counted, held = counts["rated", "counted"], counts["open", "counted"]
    return StudyProgress(
        wanted=study.ratings_wanted,
        counted=counted,
        held=held,
        kept=kept,
        unassigned=study.ratings_wanted - counted - held - kept,
        uncounted=counts["rated", "surplus"] + counts["rated", "excluded"],
        skipped=sum(n for (state, _), n in counts.items() if state == "skipped"),
    )


def rater_quality(study: Study, raters: Sequence[Rater]) -> list[RaterQuality]:
    """`raters` come with their users."""
    if not raters:
        return []
    recent = Assignment.objects.filter(
        reduce(or_, (Q(rater=rater, number__gt=rater.shown - RECENT) for rater in raters))
    )
    answers, peers = defaultdict(list), defaultdict(list)
    for rater, item, batch, scores, seconds in recent.values_list(
        "rater", "item", "batch", "scores", "seconds"
    ):
        if scores and batch is not None:
            answers[rater].append((item, scores, seconds))
    same_items = Assignment.objects.counted().filter(item__in=recent.values("item"))
    for item, rater, scores in same_items.values_list("item", "rater", "scores"):
        peers[item].append((rater, scores))
    busy = set(study.assignments.due().filter(rater__in=raters).values_list("rater", flat=True))
    reasons = unblinding.reasons_by_rater(study, raters)
    return [
        _assess(study, r, answers[r.pk], peers, _status(study, r, r.pk in busy), reasons)
        for r in raters
    ]


def latest_skips(study: Study) -> QuerySet[Assignment]:
    skipped = study.assignments.filter(state=Assignment.State.SKIPPED)
    return with_details(skipped).order_by("-shown_at")[:10]


def sources_with_summaries(study: Study) -> QuerySet[Source]:
    items = Item.objects.filter(kind=Item.Kind.REAL).select_related("system").order_by("system")
    sources = study.sources.exclude(origin=Source.Origin.PRACTICE).defer("sections", "abstract")
    return sources.prefetch_related(Prefetch("items", items)).order_by("pk")


def with_details(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    """For lists that an admin reads."""
    long_texts = ("item__source__sections", "item__source__abstract")
    return assignments.select_related("rater", "item__source", "item__system").defer(*long_texts)


def _assess(
    study: Study,
    rater: Rater,
    answers: list[tuple[int, dict[str, int], Any]],
    peers: dict[int, list[tuple[int, dict[str, int]]]],
    status: str,
    reasons: dict[str, str],
) -> RaterQuality:
    gaps = []
    for item, scores, _ in answers:
        if others := [theirs for other, theirs in peers[item] if other != rater.pk]:
            means = {name: sum(theirs[name] for theirs in others) / len(others) for name in scores}
            gaps.append(fmean([abs(scores[name] - means[name]) for name in scores]))
    flat = [len(set(scores.values())) == 1 for _, scores, _ in answers if len(scores) > 1]
    seconds = median(seconds for *_, seconds in answers) if answers else None
    flat_share, distance = (fmean(values) if values else None for values in (flat, gaps))
    span = study.stored_rubric["high"] - study.stored_rubric["low"]
    is_enough = len(answers) >= FEWEST_TO_FLAG
    flags = {
        "fast": is_enough and (seconds or 0) < (study.min_seconds or FAST_SECONDS),
        "straight-lining": (is_enough and (flat_share or 0) >= FLAT_SHARE)
        or rater.longest_run >= LONG_RUN,
        "failed checks": rater.checks_failed > 0,
        "far from the others": len(gaps) >= FEWEST_TO_FLAG
        and (distance or 0) >= FAR_SHARE_OF_SCALE * span,
    }
    raised = [name for name, is_raised in flags.items() if is_raised]
    unblinded = reasons.get(rater.pseudonym, "")
    return RaterQuality(rater, status, seconds, flat_share, distance, raised, unblinded)


def _status(study: Study, rater: Rater, has_work: bool) -> str:
    if rater.is_excluded:
        return "excluded"
    if rater.failed_practice:
        return "failed practice"
    if rater.active_at is None:
        return "not started"
    if study.is_closed:
        return "finished"
    if not has_work:
        return "finished for now"
    if rater.active_at < study.lease_start:
        return "away"
    return "practising" if study.has_practice and not rater.is_qualified else "rating"
