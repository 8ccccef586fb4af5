from django.urls import path
from rest_framework.routers import SimpleRouter

from evaluation.api.raters import RaterDataView, RaterViewSet
from evaluation.api.studies import StudyViewSet
from evaluation.api.work import WorkViewSet

router = SimpleRouter(use_regex_path=False)
router.register("work", WorkViewSet, basename="work")
router.register("studies", StudyViewSet)
router.register("studies/<int:study_id>/raters", RaterViewSet)

urlpatterns = [
    *router.urls,
    path("rater-data/<int:user_id>/", RaterDataView.as_view(), name="rater-data"),
]
