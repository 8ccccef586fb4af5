from rest_framework.routers import SimpleRouter

from papers.api.collections import CollectionViewSet
from papers.api.jobs import JobViewSet
from papers.api.papers import PaperViewSet
from papers.api.summaries import SummaryViewSet, SystemViewSet

router = SimpleRouter(use_regex_path=False)
router.register("papers", PaperViewSet)
router.register("collections", CollectionViewSet)
router.register("summaries", SummaryViewSet)
router.register("systems", SystemViewSet, basename="system")
router.register("jobs", JobViewSet)

urlpatterns = router.urls
