from django.contrib import admin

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
    raw_id_fields = ["project", "user"]


@admin.register(Matching)
class MatchingAdmin(admin.ModelAdmin[Matching]):
    list_display = ["paper", "matcher", "used_matcher", "style", "version"]
    list_filter = ["used_matcher", "version"]
    raw_id_fields = ["paper"]
