from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from evaluation.models.study import Study
from papers.models import Job
from scisumm_site.accounts.models import User


class UploadQuerySet(models.QuerySet["Upload"]):
    def visible_to(self, user: User) -> Self:
        uploads = self.defer("packed_file").select_related("owner")
        return uploads if user.is_admin else uploads.filter(owner=user)


class Upload(models.Model):
    """A table of ratings that were collected elsewhere."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="rating_uploads")
    title = models.CharField(max_length=200, blank=True, help_text="Empty means the file's name.")
    scale = models.CharField(
        max_length=20,
        blank=True,
        help_text="Such as 1-5. Empty means the lowest to the highest score in the file.",
    )
    baseline = models.CharField(
        max_length=200,
        blank=True,
        help_text="The system, if any, that holds the author highlights or other references.",
    )
    file_name = models.CharField(max_length=255)
    file_size = models.PositiveIntegerField()
    packed_file = models.BinaryField(help_text="The file as it came, compressed with zlib.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = UploadQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title or self.file_name

    def get_absolute_url(self) -> str:
        return reverse("reports:upload", args=[self.pk])


class StoredReport(models.Model):
    """The latest report on a study or an upload. It can be deleted: it is then built again."""

    study = models.OneToOneField(Study, models.CASCADE, null=True, blank=True, related_name="+")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, blank=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    fingerprint = models.TextField(blank=True, help_text="Of the ratings and code that made it.")
    built_at = models.DateTimeField(null=True, blank=True)
    # Not JSON columns, because PostgreSQL's would reorder the dimensions.
    packed_report = models.BinaryField(default=b"")
    packed_dataset = models.BinaryField(default=b"", help_text="So exports match the figures.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(study__isnull=True) ^ Q(upload__isnull=True),
                name="report_has_one_subject",
            )
        ]

    def __str__(self) -> str:
        return f"Report on {self.study or self.upload}"
