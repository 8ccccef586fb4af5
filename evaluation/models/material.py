"""A study's own copies of what it shows. Nothing done to a paper or a system reaches them."""

from django.db import models
from django.db.models import Q

from evaluation.models.study import Study
from papers.models import Paper


class StudySystem(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="systems")
    name = models.CharField(max_length=100)
    label = models.CharField(max_length=200)
    version = models.CharField(max_length=100, blank=True)
    is_imported = models.BooleanField(default=False)
    is_baseline = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["study", "name"], name="one_system_per_name"),
            models.UniqueConstraint(
                fields=["study"], condition=Q(is_baseline=True), name="one_baseline"
            ),
        ]

    def __str__(self) -> str:
        return self.label


class Source(models.Model):
    """A text that is summarised: a paper of the library, or one that an import brought."""

    class Origin(models.TextChoices):
        LIBRARY = "library"
        IMPORT = "import"
        PRACTICE = "practice"

    study = models.ForeignKey(Study, models.CASCADE, related_name="sources")
    key = models.CharField(max_length=200, help_text="Its id in imports, exports and reports.")
    origin = models.CharField(max_length=10, choices=Origin)
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, blank=True, related_name="+")
    paper_revision = models.PositiveIntegerField(null=True, blank=True, help_text="When copied.")
    title = models.TextField(blank=True)
    discipline = models.CharField(max_length=100, blank=True)
    reference = models.TextField(blank=True, help_text="The author highlights, for ROUGE only.")
    abstract = models.TextField(blank=True)
    sections = models.JSONField(default=list, blank=True, help_text="Headings and paragraphs.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "key"], name="one_source_per_key")]

    def __str__(self) -> str:
        return self.title or self.key


class Item(models.Model):
    """One page of rating: a source and a summary of it."""

    class Kind(models.TextChoices):
        REAL = "real"
        PRACTICE = "practice"
        WRONG_PAPER = "wrong_paper", "Another paper's summary"
        REPETITION = "repetition", "One point repeated"

    study = models.ForeignKey(Study, models.CASCADE, related_name="items", db_index=False)
    source = models.ForeignKey(Source, models.CASCADE, related_name="items")
    system = models.ForeignKey(StudySystem, models.CASCADE, null=True, related_name="items")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.REAL)
    lines = models.JSONField(default=list)
    problem = models.TextField(blank=True, help_text="In a draft, why the summary is missing.")
    was_trained_on = models.BooleanField(default=False)
    answers = models.JSONField(default=dict, blank=True, help_text="For a practice item.")
    batch = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Real items that share it go to the same raters."
    )

    class Meta:
        indexes = [models.Index(fields=["study", "kind", "batch"])]
        constraints = [
            models.UniqueConstraint(fields=["source", "system"], name="one_summary_per_system"),
            models.CheckConstraint(
                condition=Q(kind="real", system__isnull=False)
                | (~Q(kind="real") & Q(system=None, batch=None)),
                name="only_real_items_have_a_system",
            ),
        ]

    def __str__(self) -> str:
        return f"Item {self.pk}"


class PendingImport(models.Model):
    """A file that has been previewed and waits for the admin's word."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    file_name = models.CharField(max_length=255)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.file_name
