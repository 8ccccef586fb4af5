from typing import Any

from django.db import models

from citations.systems import DEFAULT_MATCHER
from citations.values import Candidate, Citance, Facet, Link, Style
from papers.models import Paper


class Source(models.Model):
    """Where some of a paper's citances came from, and how the reading went."""

    class Kind(models.TextChoices):
        PASTED = "pasted", "Pasted"
        LIST = "list", "Imported"
        CITING = "citing", "Citing paper"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="citance_sources")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.TextField()
    upload = models.CharField(
        max_length=100, blank=True, help_text="A file, kept until it is read."
    )
    library_paper = models.ForeignKey(
        Paper, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    cited_as = models.CharField(max_length=200, blank=True)
    is_read = models.BooleanField(default=False)
    repeated = models.PositiveIntegerField(default=0, help_text="Citances that the paper had.")
    notes = models.JSONField(default=list, blank=True, help_text="How it went, in sentences.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class LinkedCitance(models.Model):
    """A citance with the system's answer for it."""

    text = models.TextField()
    citing = models.TextField(blank=True, help_text="The citing paper.")
    marker = models.TextField(blank=True, help_text="How the text refers to the cited paper.")
    stored_link = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @property
    def value(self) -> Citance:
        return Citance(self.text, self.citing, self.marker)

    @property
    def around_marker(self) -> tuple[str, str, str]:
        """The text before the marker, the marker, and the rest."""
        return self.text.partition(self.marker) if self.marker else (self.text, "", "")

    @property
    def link(self) -> Link | None:
        stored: dict[str, Any] | None = self.stored_link
        if stored is None:
            return None
        return Link(
            tuple(Candidate(*pair) for pair in stored["chosen"]),
            tuple(map(Facet, stored["facets"])),
            tuple(Candidate(*pair) for pair in stored["runners_up"]),
        )

    def set_link(self, link: Link) -> None:
        def pairs(candidates: tuple[Candidate, ...]) -> list[tuple[int, float]]:
            return [(int(c.sentence_id), round(float(c.confidence), 4)) for c in candidates]

        self.stored_link = {
            "format_version": 1,
            "chosen": pairs(link.chosen),
            "facets": list(link.facets),
            "runners_up": pairs(link.runners_up),
        }


class PaperCitance(LinkedCitance):
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="citances")
    source = models.ForeignKey(Source, models.CASCADE, related_name="citances")
    key = models.CharField(max_length=64, help_text="Same wording, same key.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["paper", "key"], name="one_copy_of_a_citance_per_paper")
        ]


class Matching(models.Model):
    """How a paper's citances are to be matched and summarised, and what last matched them."""

    paper = models.OneToOneField(Paper, models.CASCADE, primary_key=True, related_name="+")
    matcher = models.CharField(max_length=100, default=DEFAULT_MATCHER)
    style = models.CharField(max_length=20, default=Style.HUMAN.value)
    used_matcher = models.CharField(max_length=100, blank=True, help_text="After any fallback.")
    version = models.CharField(max_length=100, blank=True)
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.matcher} for paper {self.paper_id}"
