from django.urls import include, path

from evaluation.views import studies, work

study_patterns = [
    path("", studies.study_list, name="list"),
    path("<int:study_id>/", studies.study, name="study"),
]

rating_patterns = [
    path("", work.home, name="home"),
    path("return/<slug:token>/", work.come_back, name="return"),
]

urlpatterns = [
    path("studies/", include((study_patterns, "studies"))),
    path("work/", include((rating_patterns, "rating"))),
]
