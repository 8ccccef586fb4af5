from django.db import models

from evaluation.models import Study
from papers.models import Collection, Job, Paper
from scisumm_site.accounts.models import User


class Example(models.Model):
    """What was loaded for one person, so that exactly that can be removed."""

    owner = models.OneToOneField(User, models.CASCADE, related_name="example")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    papers = models.ManyToManyField(Paper, related_name="+")
    cited_paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="+")
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Example project of {self.owner}"
