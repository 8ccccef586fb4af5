from django.urls import include, path

from papers.views import collections, details, highlights, jobs, library

paper_patterns = [
    path("papers/", library.paper_list, name="library"),
    path("papers/add/", library.add, name="add"),
    path("papers/selection/", library.act_on_selection, name="act_on_selection"),
    path("papers/<int:paper_id>/", highlights.paper_page, name="paper"),
    path("papers/<int:paper_id>/summarize/", highlights.summarize, name="summarize"),
    path("papers/<int:paper_id>/compare/", highlights.compare, name="compare"),
    path("papers/<int:paper_id>/details/", details.details, name="details"),
    path("papers/<int:paper_id>/share/", details.share, name="share"),
    path("papers/<int:paper_id>/delete/", details.delete, name="delete"),
    path("papers/<int:paper_id>/original/", details.original, name="original"),
    path("summaries/<int:summary_id>/edit/", highlights.edit, name="edit_highlights"),
    path(
        "summaries/<int:summary_id>/delete/",
        highlights.delete_own_version,
        name="delete_own_version",
    ),
    path(
        "summaries/<int:summary_id>/highlights.<slug:extension>",
        highlights.download,
        name="download_summary",
    ),
    path("collections/", collections.create, name="create_collection"),
    path("collections/<int:collection_id>/", library.paper_list, name="collection"),
    path("collections/<int:collection_id>/add/", library.add, name="add_to_collection"),
    path("collections/<int:collection_id>/edit/", collections.update, name="update_collection"),
    path("collections/<int:collection_id>/delete/", collections.delete, name="delete_collection"),
    path(
        "collections/<int:collection_id>/highlights.<slug:extension>",
        collections.download,
        name="download_collection",
    ),
]

job_patterns = [
    path("", jobs.job_list, name="list"),
    path("<int:job_id>/progress/", jobs.progress, name="progress"),
    path("<int:job_id>/retry/", jobs.retry, name="retry"),
    path("<int:job_id>/dismiss/", jobs.dismiss, name="dismiss"),
]

urlpatterns = [
    path("", include((paper_patterns, "papers"))),
    path("jobs/", include((job_patterns, "jobs"))),
]
