from django.contrib import admin
from django.http import HttpRequest

from citations.models import Annotator, Matching, Project


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin[Project]):
    list_display = ["name", "is_open"]
    fields = ["name", "instructions", "is_open", "shows_suggestions", "assigns_on_joining"]
    search_fields = ["name"]


@admin.register(Annotator)
class AnnotatorAdmin(admin.ModelAdmin[Annotator]):
    """For giving a guest's answers to the account that they use now."""

    list_display = ["pseudonym", "project", "user"]
    fields = ["project", "number", "user", "given_name"]
    readonly_fields = ["project", "number"]  # Their answers belong to that project's papers.
    raw_id_fields = ["user"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Matching)
class MatchingAdmin(admin.ModelAdmin[Matching]):
    """For looking and deleting. The paper's page changes one, and matches again when it does."""

    list_display = ["paper", "matcher", "used_matcher", "style", "version"]
    list_filter = ["used_matcher", "version"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Matching | None = None) -> bool:
        return False
