from django.db import models
from django.urls import reverse

from scisumm_site.accounts.models import User, new_secret


class Joinable(models.Model):
    """Work that people join by a secret link, which can be replaced or revoked."""

    join_token = models.CharField(max_length=64, unique=True, null=True, default=new_secret)  # noqa: DJ001

    class Meta:
        abstract = True

    def renew_link(self) -> None:
        self.join_token = new_secret()
        self.save(update_fields=["join_token"])

    def revoke_link(self) -> None:
        self.join_token = None
        self.save(update_fields=["join_token"])


class ReturnLink(models.Model):
    """A guest's own way back in, from another browser or after their sign-in has expired."""

    user = models.OneToOneField(User, models.CASCADE, related_name="return_link")
    token = models.CharField(max_length=64, unique=True, default=new_secret)

    def __str__(self) -> str:
        return f"Return link of {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("rating:return", args=[self.token])
