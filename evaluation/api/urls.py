from django.urls import path
from rest_framework.routers import SimpleRouter

from evaluation.api.raters import RaterDataView, RaterViewSet
from evaluation.api.reports import ReportDetail, ReportFile, UploadDetail, UploadList
from evaluation.api.studies import StudyFile, StudyViewSet
from evaluation.api.work import WorkViewSet

router = SimpleRouter(use_regex_path=False)
router.register("work", WorkViewSet, basename="work")
router.register("studies", StudyViewSet)
router.register("studies/<int:study_id>/raters", RaterViewSet)

urlpatterns = [
    *router.urls,
    path("studies/<int:pk>/files/<str:name>", StudyFile.as_view(), name="study-file"),
    path("rater-data/<int:user_id>/", RaterDataView.as_view(), name="rater-data"),
    path("rating-uploads/", UploadList.as_view(), name="rating-upload-list"),
    path("rating-uploads/<int:pk>/", UploadDetail.as_view(), name="rating-upload-detail"),
]
for kind, parent in (("study", "studies"), ("upload", "rating-uploads")):
    report = f"{parent}/<int:pk>/report/"
    urlpatterns += [
        path(report, ReportDetail.as_view(kind=kind), name=f"{kind}-report"),
        path(
            report + "files/<str:name>", ReportFile.as_view(kind=kind), name=f"{kind}-report-file"
        ),
    ]
