import secrets
from datetime import datetime, timedelta
from typing import Any

from axes.utils import reset as reset_lockout
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

INVITATION_LIFETIME = timedelta(days=14)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFETIME


class Roles(models.Model):
    is_researcher = models.BooleanField(
        "researcher", default=False, help_text="Adds papers and reads their summaries."
    )
    is_annotator = models.BooleanField(
        "annotator", default=False, help_text="Rates summaries and links citances, as assigned."
    )
    is_admin = models.BooleanField(
        "admin", default=False, help_text="Runs studies, manages people and sees every paper."
    )

    class Meta:
        abstract = True

    @property
    def role_names(self) -> list[str]:
        held = {
            "researcher": self.is_researcher,
            "annotator": self.is_annotator,
            "admin": self.is_admin,
        }
        return [name for name, is_held in held.items() if is_held]


class User(Roles, AbstractUser):
    is_guest = models.BooleanField(
        default=False, help_text="Joined a study by its link, and has no password."
    )

    class Meta:
        ordering = ["username"]

    def __str__(self) -> str:
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        has_new_password = self._password is not None  # type: ignore[attr-defined]
        super().save(*args, **kwargs)
        if has_new_password:  # Whoever forgot the old one has probably locked themselves out.
            reset_lockout(username=self.username)

    @property
    def has_library(self) -> bool:
        return self.is_researcher or self.is_admin


class Invitation(Roles):
    """A link that creates one account. The one with no creator makes the first admin."""

    token = models.CharField(max_length=64, unique=True, default=new_secret)
    note = models.CharField("who it is for", max_length=200, blank=True)
    created_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField(default=invitation_expiry)

    def __str__(self) -> str:
        return self.note or "Invitation"

    def get_absolute_url(self) -> str:
        return reverse("accounts:accept_invitation", args=[self.token])


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField("what it is for", max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    """Something that an admin did. It holds names, not keys, so it outlives what it is about."""

    actor = models.CharField(max_length=150)
    action = models.CharField(max_length=100)
    subject = models.TextField(blank=True)
    detail = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.actor} {self.action} {self.subject}"
