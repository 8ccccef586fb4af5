from typing import Self

from django.db import models
from django.db.models import Q

from papers.extract import DEFAULT_SENTENCES, Options, Pick
from papers.models.paper import Paper
from scisumm_site.accounts.models import User


class SummaryQuerySet(models.QuerySet["Summary"]):
    def visible_to(self, user: User) -> Self:
        """A person's own version is theirs alone."""
        return self.filter(
            Q(editor=None) | Q(editor=user), paper__in=Paper.objects.visible_to(user)
        )


class Summary(models.Model):
    """A paper's summary by a system, or a person's own version of one."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="summaries")
    system = models.CharField(max_length=100, help_text="The system that really made it.")
    version = models.CharField(max_length=100)
    sentences = models.PositiveSmallIntegerField(
        default=DEFAULT_SENTENCES, help_text="How many sentences were asked for."
    )
    body_only = models.BooleanField(default=False)
    editor = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    stored_picks = models.JSONField()
    stored_scores = models.JSONField(default=dict, blank=True)
    note = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = SummaryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "summaries"
        constraints = [
            models.UniqueConstraint(
                fields=["paper", "system", "sentences", "body_only"],
                condition=Q(editor=None),
                name="one_summary_per_system_and_options",
            ),
            models.UniqueConstraint(fields=["paper", "editor"], name="one_own_version_per_person"),
        ]

    def __str__(self) -> str:
        return f"{self.system} summary of paper {self.paper_id}"

    @property
    def is_own_version(self) -> bool:
        return self.editor_id is not None

    @property
    def options(self) -> Options:
        return Options(self.sentences, self.body_only)

    @property
    def picks(self) -> list[Pick]:
        return [Pick(**pick) for pick in self.stored_picks]

    @property
    def lines(self) -> list[str]:
        return [pick.text for pick in self.picks]

    @property
    def scores(self) -> dict[int, float]:
        return {int(sentence_id): score for sentence_id, score in self.stored_scores.items()}
