from django.urls import include, path

from citations.api import paper

paper_patterns = [
    path("citances/", paper.Citances.as_view(), name="citances"),
    path("citances/csv/", paper.CitancesTable.as_view(), name="citances_csv"),
    path("citances/<int:citance_id>/", paper.OneCitance.as_view(), name="citance"),
    path("citance-sources/", paper.Sources.as_view(), name="citance_sources"),
    path("citance-sources/<int:source_id>/", paper.OneSource.as_view(), name="citance_source"),
    path("citation-matching/", paper.Matching.as_view(), name="citation_matching"),
]

urlpatterns = [
    path("citation-matchers/", paper.Matchers.as_view(), name="citation_matchers"),
    path("papers/<int:paper_id>/", include(paper_patterns)),
]
