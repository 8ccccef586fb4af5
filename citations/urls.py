from django.urls import include, path

from citations.views import adding, paper

paper_patterns = [
    path("", paper.citations_tab, name="paper"),
    path("match/", paper.match, name="match"),
    path("download/", paper.download, name="download"),
    path("<int:citance_id>/remove/", paper.remove_citance, name="remove_citance"),
    path("add/", adding.add, name="add"),
    path("add/library/", adding.library_choices, name="library_choices"),
    path("sources/<int:source_id>/remove/", adding.remove_source, name="remove_source"),
]

urlpatterns = [
    path("papers/<int:paper_id>/citations/", include((paper_patterns, "citations"))),
]
