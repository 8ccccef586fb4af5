from drf_spectacular.utils import extend_schema
from rest_framework import mixins, parsers, serializers, viewsets
from rest_framework.routers import SimpleRouter

from scisumm_site.accounts.access import IsAdmin, api_user
from summarizer import services
from summarizer.models import TrainedModel


class TrainedModelSerializer(serializers.ModelSerializer[TrainedModel]):
    file = serializers.FileField(write_only=True, help_text="As `scisumm train` wrote it.")
    error = serializers.CharField(read_only=True, help_text="Why its check failed, if it did.")

    class Meta:
        model = TrainedModel
        read_only_fields = ["name", "version", "paper_count", "is_ready", "job", "created_at"]
        fields = ["file", "label", "description", "error", *read_only_fields]


@extend_schema(tags=["models"])
class TrainedModelViewSet(
    mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet
):
    """Models that admins have added. Once `is_ready`, `name` is a system like any other."""

    queryset = TrainedModel.objects.select_related("job")
    serializer_class = TrainedModelSerializer
    permission_classes = [IsAdmin]
    parser_classes = [parsers.MultiPartParser]
    lookup_field = "name"
    lookup_value_regex = "[-a-zA-Z0-9_]+"

    def perform_create(self, serializer: serializers.BaseSerializer[TrainedModel]) -> None:
        serializer.instance = services.add_model(
            api_user(self.request), **serializer.validated_data
        )

    def perform_destroy(self, instance: TrainedModel) -> None:
        services.remove_model(api_user(self.request), instance)


router = SimpleRouter()
router.register("models", TrainedModelViewSet, basename="model")
urlpatterns = router.urls
