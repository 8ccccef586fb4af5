from django.urls import URLPattern, URLResolver, include, path

from citations.views import adding, annotating, outcomes, paper, projects, topics

paper_patterns = [
    path("", paper.citations_tab, name="paper"),
    path("match/", paper.match, name="match"),
    path("download/", paper.download, name="download"),
    path("<int:citance_id>/remove/", paper.remove_citance, name="remove_citance"),
    path("add/", adding.add, name="add"),
    path("add/library/", adding.library_choices, name="library_choices"),
    path("sources/<int:source_id>/remove/", adding.remove_source, name="remove_source"),
]

CITANCE = "papers/<int:paper_id>/citances/<int:number>/"
project_patterns = [
    path("", projects.overview, name="project"),
    path("settings/", projects.settings, name="settings"),
    path("delete/", projects.delete, name="delete"),
    path("join-link/", projects.join_link, name="join_link"),
    path("papers/", projects.add_papers, name="add_papers"),
    path("papers/<int:paper_id>/remove/", projects.remove_paper, name="remove_paper"),
    path("annotators/", projects.add_annotators, name="add_annotators"),
    path("assign/", projects.assign, name="assign"),
    path("results/", outcomes.results, name="results"),
    path("citances/", outcomes.citances, name="citances"),
    path(CITANCE, outcomes.settle, name="settle"),
    path(f"{CITANCE}withdraw/", outcomes.withdraw, name="withdraw"),
    path("gold/", outcomes.gold, name="gold"),
    path("answers/", outcomes.all_answers, name="answers"),
    path("work/", annotating.overview, name="work"),
    path(f"work/{CITANCE}", annotating.link, name="link"),
]

linking_patterns: list[URLPattern | URLResolver] = [
    path("", projects.project_list, name="list"),
    path("new/", projects.new, name="new"),
    path("paper-choices/", projects.choices, name="paper_choices"),
    path("join/<slug:token>/", annotating.join, name="join"),
    path("<int:project_id>/", include(project_patterns)),
]

urlpatterns = [
    path("papers/import-topics/", topics.import_topics, name="citation_topics"),
    path("linking/", include((linking_patterns, "linking"))),
    path("papers/<int:paper_id>/citations/", include((paper_patterns, "citations"))),
]
