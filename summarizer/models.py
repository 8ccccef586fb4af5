from pathlib import Path

from django.db import models

from papers.models import Job


class TrainedModel(models.Model):
    """A model that an admin added. It is a system once a worker has shown that it runs."""

    name = models.SlugField(max_length=50, unique=True, help_text="The system's name.")
    label = models.CharField(max_length=50)
    description = models.CharField(max_length=300, blank=True)
    file = models.FileField(upload_to="models")
    version = models.CharField(max_length=40)
    paper_count = models.PositiveIntegerField(help_text="Papers that it was trained on.")
    is_ready = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.label

    @property
    def path(self) -> Path:
        return Path(self.file.path)

    @property
    def error(self) -> str:
        """Why the check failed, if it did."""
        return self.job.message if self.job and self.job.status == Job.Status.FAILED else ""
