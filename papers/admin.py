from django.contrib import admin

from papers.models import Collection, Job, Paper


@admin.register(Paper)
class PaperAdmin(admin.ModelAdmin[Paper]):
    list_display = ["__str__", "owner", "is_ready"]
    fields = ["owner", "file_name"]
    raw_id_fields = ["owner"]
    search_fields = ["search_text"]


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin[Collection]):
    list_display = ["name", "owner"]
    raw_id_fields = ["owner", "papers", "shared_with"]


@admin.register(Job)
class JobAdmin(admin.ModelAdmin[Job]):
    list_display = ["label", "status", "queue", "attempts", "created_at"]
    list_filter = ["status", "queue", "kind"]
    raw_id_fields = ["owner", "paper"]
