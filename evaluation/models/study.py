import copy
from datetime import datetime, timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from evaluation.design import defaults
from evaluation.design.rubric import Rubric
from evaluation.models.links import Joinable
from papers.extract import DEFAULT_SENTENCES
from papers.models import Job
from scisumm_site.accounts.models import User


def default_rubric() -> dict[str, Any]:
    return defaults.RUBRIC.to_json()


def default_practice() -> list[dict[str, Any]]:
    return copy.deepcopy(defaults.PRACTICE)


def _between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Study(Joinable):
    class Status(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        PAUSED = "paused"
        CLOSED = "closed"

    name = models.CharField(
        max_length=200, help_text="For admins and reports. Raters never see it."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    is_simulated = models.BooleanField(default=False, help_text="No person gave its ratings.")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    launched_at = models.DateTimeField(null=True, blank=True)

    # Material
    selection_note = models.TextField(blank=True, help_text="How its papers were chosen.")
    sentences = models.PositiveSmallIntegerField(
        "sentences a summary",
        default=DEFAULT_SENTENCES,
        validators=_between(1, 10),
        help_text="For SciSumm's own systems.",
    )
    body_only = models.BooleanField(
        "keep SciSumm's systems from quoting the abstract", default=False
    )
    preparation = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")

    # What raters see
    public_title = models.CharField(
        "title that raters see", max_length=200, default=defaults.PUBLIC_TITLE
    )
    instructions = models.TextField(default=defaults.INSTRUCTIONS, blank=True)
    consent = models.TextField(
        "consent text", blank=True, help_text="If given, raters must agree to it before they start."
    )
    stored_rubric = models.JSONField(default=default_rubric)
    show_abstract = models.BooleanField("show the abstract", default=True)
    show_full_text = models.BooleanField("show the full text", default=True)

    # Assignment
    ratings_per_summary = models.PositiveSmallIntegerField(
        default=3, validators=_between(1, 50), help_text="Each from a different person."
    )
    same_raters = models.BooleanField(
        "the same people rate all of a paper's summaries",
        default=True,
        help_text="So that a harsh rater is not mistaken for a weak system.",
    )
    planned_raters = models.PositiveSmallIntegerField(
        "number of raters",
        null=True,
        blank=True,
        validators=_between(1, 1000),
        help_text="An equal share is kept for each. Leave it empty to let whoever comes go on "
        "until the work runs out.",
    )
    cap = models.PositiveIntegerField(
        "cap per rater",
        null=True,
        blank=True,
        validators=_between(1, 10**6),
        help_text="The most summaries that one person may rate. Empty means no cap.",
    )
    lease_minutes = models.PositiveIntegerField(
        "lease, in minutes",
        default=60,
        validators=_between(1, 10**6),
        help_text="After this long away, a rater's unfinished work may go to someone else.",
    )

    # Quality
    has_practice = models.BooleanField("begin with a practice round", default=False)
    practice = models.JSONField(default=default_practice, blank=True)
    pass_mark = models.PositiveSmallIntegerField(
        "pass mark, in percent",
        default=70,
        validators=_between(0, 100),
        help_text="The share of practice scores that must be in the accepted range.",
    )
    check_every = models.PositiveSmallIntegerField(
        "one attention check in every",
        null=True,
        blank=True,
        validators=_between(2, 1000),
        help_text="Summaries. Empty means no checks.",
    )
    max_failed_checks = models.PositiveSmallIntegerField(
        "exclude at this many failed checks", null=True, blank=True, validators=_between(1, 100)
    )
    min_seconds = models.PositiveSmallIntegerField(
        "exclude if most ratings take under",
        null=True,
        blank=True,
        validators=_between(1, 3600),
        help_text="Seconds, judged from the tenth rating on.",
    )
    max_identical_run = models.PositiveSmallIntegerField(
        "exclude at this many identical answers in a row",
        null=True,
        blank=True,
        validators=_between(3, 1000),
    )

    # Crowd platforms
    participant_parameter = models.SlugField(
        default="PROLIFIC_PID",
        blank=True,
        db_index=False,
        help_text="The part of the join link that carries a participant's id.",
    )
    completion_code = models.SlugField(
        blank=True, db_index=False, help_text="Shown to a rater who has finished."
    )
    screened_out_code = models.SlugField(
        blank=True,
        db_index=False,
        help_text="Shown after a failed practice round or an exclusion, or if no work is left.",
    )

    # Tallies, which outlive erased raters or spare a count
    summary_count = models.PositiveIntegerField(default=0, help_text="Set at launch.")
    largest_batch = models.PositiveIntegerField(default=0, help_text="Set at launch.")
    raters_joined = models.PositiveIntegerField(default=0)
    ratings_erased = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "studies"
        constraints = [
            models.CheckConstraint(condition=Q(ratings_per_summary__gte=1), name="study_rates"),
            models.CheckConstraint(
                condition=Q(planned_raters=None) | Q(planned_raters__gte=F("ratings_per_summary")),
                name="study_plans_enough_raters",
                violation_error_message="Plan at least as many raters as ratings per summary.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("studies:study", args=[self.pk])

    @property
    def rubric(self) -> Rubric:
        return Rubric.from_json(self.stored_rubric)

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.CLOSED

    @property
    def ratings_wanted(self) -> int:
        return self.summary_count * self.ratings_per_summary

    @property
    def lease_start(self) -> datetime:
        """A rater last seen before this has lost the right to their unfinished work."""
        return timezone.now() - timedelta(minutes=self.lease_minutes)

    @property
    def join_path(self) -> str | None:
        return reverse("rating:join", args=[self.join_token]) if self.join_token else None
