from typing import Self

from django.db import models
from django.db.models import Q

from papers.models.paper import Paper
from scisumm_site.accounts.models import User


class JobQuerySet(models.QuerySet["Job"]):
    def visible_to(self, user: User) -> Self:
        if user.is_admin:
            return self.all()
        return self.filter(Q(owner=user, paper=None) | Q(paper__in=Paper.objects.visible_to(user)))

    def unfinished(self) -> Self:
        return self.filter(status__in=[Job.Status.QUEUED, Job.Status.RUNNING])


class Job(models.Model):
    """Background work. This row is the truth about it; the broker only wakes workers."""

    class Status(models.TextChoices):
        QUEUED = "queued", "Waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    class Queue(models.TextChoices):
        QUICK = "quick"
        LONG = "long"

    kind = models.CharField(max_length=100)
    arguments = models.JSONField(default=dict, blank=True)
    key = models.CharField(max_length=64, db_index=True, help_text="Same work, same key.")
    label = models.TextField()
    owner = models.ForeignKey(User, models.CASCADE, related_name="jobs")
    paper = models.ForeignKey(Paper, models.CASCADE, null=True, blank=True, related_name="jobs")
    queue = models.CharField(max_length=10, choices=Queue)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(null=True, blank=True, help_text="From 0 to 1, if known.")
    message = models.TextField(blank=True, help_text="What it is doing, or why it failed.")
    result = models.JSONField(default=dict, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    claim = models.UUIDField(null=True, blank=True, help_text="Held by the worker that runs it.")
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["status", "queue", "id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=Q(status="queued", attempts=0), name="work_waits_once"
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def is_finished(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)
