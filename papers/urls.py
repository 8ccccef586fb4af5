from django.urls import include, path

from papers.views import jobs

job_patterns = [
    path("", jobs.job_list, name="list"),
    path("<int:job_id>/progress/", jobs.progress, name="progress"),
    path("<int:job_id>/retry/", jobs.retry, name="retry"),
]

urlpatterns = [
    path("papers/", include(([path("", jobs.job_list, name="library")], "papers"))),
    path("jobs/", include((job_patterns, "jobs"))),
]
