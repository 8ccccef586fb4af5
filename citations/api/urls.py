from django.urls import include, path

from citations.api import paper, projects, work

paper_patterns = [
    path("citances/", paper.Citances.as_view(), name="citances"),
    path("citances/csv/", paper.CitancesTable.as_view(), name="citances_csv"),
    path("citances/<int:citance_id>/", paper.OneCitance.as_view(), name="citance"),
    path("citance-sources/", paper.Sources.as_view(), name="citance_sources"),
    path("citance-sources/<int:source_id>/", paper.OneSource.as_view(), name="citance_source"),
    path("citation-matching/", paper.Matching.as_view(), name="citation_matching"),
]

CITANCE = "papers/<int:paper_id>/citances/<int:number>/"
project_patterns = [
    path("", projects.OneProject.as_view(), name="linking_project"),
    path("join-link/", projects.JoinLink.as_view(), name="linking_join_link"),
    path("papers/", projects.Papers.as_view(), name="linking_papers"),
    path("papers/<int:paper_id>/", projects.OnePaper.as_view(), name="linking_paper"),
    path(f"{CITANCE}ruling/", projects.Ruling.as_view(), name="linking_ruling"),
    path("annotators/", projects.Annotators.as_view(), name="linking_annotators"),
    path("annotators/<int:number>/", projects.OneAnnotator.as_view(), name="linking_annotator"),
    path("citances/", projects.Cases.as_view(), name="linking_citances"),
    path("results/", projects.Results.as_view(), name="linking_results"),
    path("gold/", projects.Gold.as_view(), name="linking_gold"),
    path("answers/", projects.AnswersTable.as_view(), name="linking_answers"),
]

work_patterns = [
    path("", work.Places.as_view(), name="linking_work"),
    path("<int:project_id>/papers/<int:paper_id>/", work.Paper.as_view(), name="linking_task"),
    path(f"<int:project_id>/{CITANCE}", work.OwnAnswer.as_view(), name="linking_answer"),
]

urlpatterns = [
    path("linking-projects/", projects.Projects.as_view(), name="linking_projects"),
    path("linking-projects/<int:project_id>/", include(project_patterns)),
    path("linking-work/", include(work_patterns)),
    path("citation-matchers/", paper.Matchers.as_view(), name="citation_matchers"),
    path("citation-topics/", paper.Topics.as_view(), name="citation_topics"),
    path("papers/<int:paper_id>/", include(paper_patterns)),
]
