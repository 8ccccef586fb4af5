import uuid
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from papers.document import Document
from papers.document_json import document_from_json
from papers.searching import search_words
from scisumm_site.accounts.models import User


def original_path(paper: "Paper", file_name: str) -> str:
    """A name of our own: the user's is kept in the database, never on the disk."""
    name = uuid.uuid4().hex
    return f"papers/{name[:2]}/{name}"


class PaperQuerySet(models.QuerySet["Paper"]):
    def visible_to(self, user: User) -> Self:
        if user.is_admin:
            return self.all()
        if not user.is_researcher:
            return self.none()
        shared = Paper.objects.filter(shared_with=user)
        collected = Paper.objects.filter(collections__in=Collection.objects.visible_to(user))
        return self.filter(Q(owner=user) | Q(pk__in=shared) | Q(pk__in=collected))

    def editable_by(self, user: User) -> Self:
        return self.all() if user.is_admin else self.visible_to(user).filter(owner=user)

    def ready(self) -> Self:
        return self.filter(is_ready=True)

    def matching(self, query: str) -> Self:
        """Papers whose title, authors, abstract, keywords, DOI or file name hold every word."""
        return self.filter(*(Q(search_text__contains=word) for word in search_words(query)))

    def listed_for(
        self, user: User, query: str = "", collection: "Collection | None" = None
    ) -> Self:
        papers = self.visible_to(user).matching(query).defer("search_text")
        return papers.filter(collections=collection) if collection else papers


class Paper(models.Model):
    """An uploaded file. Once read, its fields repeat what lists need from its Document."""

    owner = models.ForeignKey(User, models.PROTECT, related_name="papers")
    shared_with = models.ManyToManyField(User, related_name="shared_papers", blank=True)
    original = models.FileField(upload_to=original_path)
    file_name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    is_ready = models.BooleanField(default=False, help_text="The file has been read.")
    revision = models.PositiveIntegerField(
        default=0, help_text="Counts changes to what systems read."
    )
    title = models.TextField(blank=True)
    byline = models.TextField(blank=True)
    doi = models.CharField(max_length=255, blank=True, db_index=True)
    discipline = models.CharField(max_length=100, blank=True)
    has_author_highlights = models.BooleanField(default=False)
    has_warnings = models.BooleanField(default=False)
    title_key = models.CharField(max_length=255, blank=True, db_index=True)
    search_text = models.TextField(blank=True)

    objects = PaperQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "sha256"], name="one_copy_of_a_file_per_owner")
        ]

    def __str__(self) -> str:
        return self.title or self.file_name

    def get_absolute_url(self) -> str:
        return reverse("papers:paper", args=[self.pk])

    @cached_property
    def document(self) -> Document:
        """Only a ready paper has one."""
        return document_from_json(self.content.document)

    def is_editable_by(self, user: User) -> bool:
        return user.is_admin or (user.is_researcher and self.owner_id == user.pk)


class PaperContent(models.Model):
    """The full text, in a table of its own so that lists of papers stay light."""

    paper = models.OneToOneField(Paper, models.CASCADE, primary_key=True, related_name="content")
    document = models.JSONField()

    def __str__(self) -> str:
        return str(self.paper)


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible_to(self, user: User) -> Self:
        if user.is_admin:
            return self.all()
        shared = Collection.objects.filter(shared_with=user)
        return self.filter(Q(owner=user) | Q(pk__in=shared)) if user.is_researcher else self.none()

    def editable_by(self, user: User) -> Self:
        return self.all() if user.is_admin else self.visible_to(user).filter(owner=user)


class Collection(models.Model):
    owner = models.ForeignKey(User, models.PROTECT, related_name="collections")
    name = models.CharField(max_length=200)
    papers = models.ManyToManyField(Paper, related_name="collections", blank=True)
    shared_with = models.ManyToManyField(User, related_name="shared_collections", blank=True)

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "name"], name="one_collection_per_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("papers:collection", args=[self.pk])

    def is_editable_by(self, user: User) -> bool:
        return user.is_admin or (user.is_researcher and self.owner_id == user.pk)
