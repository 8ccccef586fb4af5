"""Who rates what. The constraints here hold "exactly k different people for each summary"."""

import uuid
from typing import Self

from django.db import models
from django.db.models import F, Q

from evaluation.models.material import Item, Source
from evaluation.models.rater import Rater
from evaluation.models.study import Study


class Slot(models.Model):
    """One of the k seats at a batch: a paper's summaries, or a single summary."""

    POOL = 0
    """The lane of slots that are kept for nobody."""
    RETURNED = 2**31 - 1
    """The position of a slot that was given back. No rater's cursor passes it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="slots", db_index=False)
    source = models.ForeignKey(Source, models.CASCADE, related_name="+")
    batch = models.PositiveBigIntegerField()
    size = models.PositiveSmallIntegerField(help_text="Summaries in the batch.")
    seat = models.PositiveSmallIntegerField()
    seats = models.PositiveSmallIntegerField()
    lane = models.PositiveSmallIntegerField(default=POOL)
    position = models.PositiveIntegerField()
    rater = models.ForeignKey(
        Rater, models.SET_NULL, null=True, related_name="slots", db_index=False
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["study", "lane", "position", "id"],
                condition=Q(rater=None),
                name="free_slots",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["study", "batch", "seat"], name="one_slot_per_seat"),
            models.UniqueConstraint(
                fields=["rater", "batch"],
                condition=Q(rater__isnull=False),
                name="one_seat_per_rater",
            ),
            models.CheckConstraint(condition=Q(seat__lt=F("seats")), name="slot_within_k"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} of batch {self.batch}"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def due(self) -> Self:
        """Those that their rater still has to answer."""
        return self.filter(is_due=True)

    def counted(self) -> Self:
        """The ratings that the statistics use."""
        return self.filter(standing=Assignment.Standing.COUNTED, state=Assignment.State.RATED)


class Assignment(models.Model):
    """An item given to a rater, with their present answer."""

    class State(models.TextChoices):
        OPEN = "open"
        RATED = "rated"
        SKIPPED = "skipped"

    class Standing(models.TextChoices):
        COUNTED = "counted"
        SURPLUS = "surplus", "Not counted: its seat was given up or went to someone else"
        EXCLUDED = "excluded", "Not counted: the rater is excluded"
        QUALITY = "quality", "Not counted: practice or an attention check"

    token = models.UUIDField(default=uuid.uuid4, unique=True, help_text="The only id raters see.")
    study = models.ForeignKey(Study, models.CASCADE, related_name="assignments", db_index=False)
    rater = models.ForeignKey(Rater, models.CASCADE, related_name="assignments", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="assignments", db_index=False)
    batch = models.PositiveBigIntegerField(null=True, blank=True)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    seats = models.PositiveSmallIntegerField(default=0)
    standing = models.CharField(max_length=10, choices=Standing)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    is_due = models.BooleanField(default=True)

    number = models.PositiveIntegerField(null=True, blank=True, help_text="Its turn, once shown.")
    shown_at = models.DateTimeField(null=True, blank=True)
    draft = models.JSONField(null=True, blank=True)
    scores = models.JSONField(default=dict, blank=True)
    comment = models.TextField(blank=True)
    skip_reason = models.TextField(blank=True)
    seconds = models.FloatField(null=True, blank=True, help_text="Until the first answer.")
    revision = models.PositiveIntegerField(default=0)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["study", "state", "standing"]),
            models.Index(fields=["study", "rater"], condition=Q(is_due=True), name="due_work"),
            models.Index(fields=["rater", "batch"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["item", "rater"], name="one_answer_per_person"),
            models.UniqueConstraint(fields=["rater", "number"], name="one_item_per_turn"),
            models.UniqueConstraint(
                fields=["item", "seat"], condition=Q(standing="counted"), name="one_count_per_seat"
            ),
            models.CheckConstraint(
                condition=~Q(standing="counted") | Q(seat__isnull=False, seat__lt=F("seats")),
                name="counted_within_k",
            ),
            models.CheckConstraint(
                condition=Q(is_due=False) | Q(state="open", standing__in=["counted", "quality"]),
                name="only_open_work_is_due",
            ),
        ]

    def __str__(self) -> str:
        return str(self.token)

    @property
    def has_unsaved_change(self) -> bool:
        draft = self.draft
        return bool(draft and (draft["scores"], draft["comment"]) != (self.scores, self.comment))

    @property
    def is_failed_check(self) -> bool:
        return bool(self.scores) and self.study.rubric.falls_for(self.item.kind, self.scores)


class Revision(models.Model):
    """One submission of an answer. The latest is also on the assignment."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="revisions", db_index=False
    )
    key = models.UUIDField(default=uuid.uuid4, help_text="A repeated request repeats it.")
    scores = models.JSONField()
    comment = models.TextField(blank=True)
    seconds = models.FloatField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "key"], name="one_revision_per_request")
        ]

    def __str__(self) -> str:
        return f"Revision {self.pk}"
