from django.db import models
from django.db.models import Q

from evaluation.models.study import Study
from scisumm_site.accounts.models import User


class Rater(models.Model):
    """One person in one study. Whoever changes their assignments locks this row first."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="raters")
    user = models.ForeignKey(User, models.PROTECT, related_name="raters")
    number = models.PositiveIntegerField()
    given_name = models.CharField(max_length=100, blank=True)
    participant_id = models.CharField(max_length=100, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)
    consented_at = models.DateTimeField(null=True, blank=True)
    active_at = models.DateTimeField(null=True, blank=True, help_text="The lease runs from here.")
    unblinded = models.TextField(blank=True, help_text="How they could know a summary's system.")

    practice_score = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Percent.")
    is_qualified = models.BooleanField(
        default=False, help_text="Passed the practice, or was let in."
    )
    excluded_at = models.DateTimeField(null=True, blank=True)
    exclusion_reason = models.TextField(blank=True)
    excluded_by_rule = models.BooleanField(default=False)
    is_exempt = models.BooleanField(default=False, help_text="Reinstated, so rules pass them by.")

    # Their place in the work
    lane = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Their planned share.")
    share = models.PositiveIntegerField(null=True, blank=True, help_text="Summaries in that lane.")
    cursor = models.PositiveIntegerField(default=0, help_text="No pool slot before it suits them.")
    recent_sources = models.JSONField(default=list, blank=True, help_text="The latest last.")
    recent_batches = models.JSONField(default=list, blank=True)
    next_check_at = models.PositiveIntegerField(null=True, blank=True)

    # Tallies, so that neither a save nor the dashboard has to count
    shown = models.PositiveIntegerField(default=0)
    rated = models.PositiveIntegerField(default=0, help_text="Real summaries only.")
    skipped = models.PositiveIntegerField(default=0)
    hasty = models.PositiveIntegerField(default=0, help_text="Rated in under the least time.")
    checks_answered = models.PositiveIntegerField(default=0)
    checks_failed = models.PositiveIntegerField(default=0)
    last_scores = models.JSONField(default=dict, blank=True)
    identical_run = models.PositiveIntegerField(default=0)
    longest_run = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0, help_text="Rises with each change of theirs.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "user"], name="one_rater_per_person"),
            models.UniqueConstraint(fields=["study", "number"], name="one_rater_per_number"),
            models.UniqueConstraint(fields=["study", "lane"], name="one_rater_per_lane"),
            models.UniqueConstraint(
                fields=["study", "participant_id"],
                condition=~Q(participant_id=""),
                name="one_rater_per_participant",
            ),
            models.CheckConstraint(
                condition=Q(excluded_at=None) | ~Q(exclusion_reason=""),
                name="exclusion_has_a_reason",
            ),
        ]

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def pseudonym(self) -> str:
        return f"R{self.number}"

    @property
    def name(self) -> str:
        """Who they are, as far as we know. Reports use the pseudonym."""
        account = "" if self.user.is_guest else self.user.username
        return self.participant_id or account or self.given_name

    @property
    def is_excluded(self) -> bool:
        return self.excluded_at is not None

    @property
    def failed_practice(self) -> bool:
        return self.practice_score is not None and not self.is_qualified
