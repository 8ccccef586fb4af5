from functools import cached_property

from django.db import models
from django.urls import reverse

from citations.models.citances import LinkedCitance
from citations.systems import DEFAULT_MATCHER
from citations.values import Answer, Facet
from evaluation.models.links import Joinable
from papers.document import Document
from papers.document_json import document_from_json
from papers.models import Job, Paper
from scisumm_site.accounts.models import User


class Project(Joinable):
    """Annotators link the citances of some papers to the sentences that they cite."""

    name = models.CharField(max_length=200)
    instructions = models.TextField(blank=True, help_text="Shown to annotators beside their work.")
    shows_suggestions = models.BooleanField(
        "show the system's suggestions",
        default=False,
        help_text="Linking is quicker, but the answers lean towards the system's.",
    )
    assigns_on_joining = models.BooleanField(
        "give every paper to people who join by the link",
        default=True,
        help_text="Otherwise they wait until you assign them some.",
    )
    matcher = models.CharField(max_length=100, default=DEFAULT_MATCHER)
    is_open = models.BooleanField(
        "open", default=True, help_text="Answers can be given or changed."
    )

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("linking:project", args=[self.pk])

    @property
    def join_path(self) -> str | None:
        return reverse("linking:join", args=[self.join_token]) if self.join_token else None


class FrozenPaperManager(models.Manager["FrozenPaper"]):
    def get_queryset(self) -> models.QuerySet["FrozenPaper"]:
        return super().get_queryset().defer("stored_document")


class FrozenPaper(models.Model):
    """A project's own copy of a paper. Nothing done later to the original reaches it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="papers")
    original = models.ForeignKey(Paper, models.SET_NULL, null=True, blank=True, related_name="+")
    title = models.TextField()
    topic_id = models.CharField(max_length=100, help_text="Its folder in the exported gold.")
    stored_document = models.JSONField()
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    used_matcher = models.CharField(max_length=100, blank=True, help_text="After any fallback.")
    version = models.CharField(max_length=100, blank=True)
    note = models.TextField(blank=True)

    objects = FrozenPaperManager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["project", "original"], name="one_copy_per_project"),
            models.UniqueConstraint(fields=["project", "topic_id"], name="one_topic_per_id"),
        ]

    def __str__(self) -> str:
        return self.title

    @cached_property
    def document(self) -> Document:
        return document_from_json(self.stored_document)


class FrozenCitance(LinkedCitance):
    paper = models.ForeignKey(FrozenPaper, models.CASCADE, related_name="citances")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["paper_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["paper", "number"], name="one_citance_per_number")
        ]


class Annotator(models.Model):
    """One person in one project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="annotators")
    user = models.ForeignKey(User, models.PROTECT, related_name="linking_places")
    number = models.PositiveIntegerField()
    given_name = models.CharField(max_length=100, blank=True)
    papers = models.ManyToManyField(FrozenPaper, related_name="annotators", blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["project", "user"], name="one_annotator_per_person"),
            models.UniqueConstraint(fields=["project", "number"], name="one_annotator_per_number"),
        ]

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def pseudonym(self) -> str:
        return f"A{self.number}"

    @property
    def name(self) -> str:
        """Who they are, as far as we know. Exports use the pseudonym."""
        return (self.given_name or "a guest") if self.user.is_guest else self.user.username


class Choice(models.Model):
    """Sentences and facets, both sorted. Both are empty when no sentence fits the citance."""

    sentence_ids = models.JSONField(default=list, blank=True)
    facets = models.JSONField(default=list, blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return ", ".join(map(str, [*self.sentence_ids, *self.facets])) or "No sentence fits"

    @property
    def answer(self) -> Answer:
        return Answer(tuple(self.sentence_ids), tuple(map(Facet, self.facets)))


class Annotation(Choice):
    citance = models.ForeignKey(FrozenCitance, models.CASCADE, related_name="annotations")
    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="annotations")
    saw_suggestion = models.BooleanField(default=False)

    class Meta:
        ordering = ["citance_id", "annotator_id"]
        constraints = [
            models.UniqueConstraint(
                fields=["citance", "annotator"], name="one_answer_per_annotator"
            )
        ]


class Ruling(Choice):
    """An admin's decision. It is the gold, whatever the annotators answer."""

    citance = models.OneToOneField(FrozenCitance, models.CASCADE, related_name="ruling")
