from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from papers import jobs
from papers.api import serializers as shapes
from papers.models import Job
from papers.services import intake
from scisumm_site.accounts.access import IsResearcher, api_user
from scisumm_site.api import validated


@extend_schema_view(list=extend_schema(parameters=[shapes.JobFilterSerializer]))
class JobViewSet(viewsets.ReadOnlyModelViewSet[Job]):
    """Background work. A job ends `done`, or `failed` with its reason in `message`."""

    permission_classes = [IsResearcher]
    serializer_class = shapes.JobSerializer
    queryset = Job.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Job]:
        wanted = validated(shapes.JobFilterSerializer, self.request.query_params)
        return Job.objects.visible_to(api_user(self.request)).filter(**wanted)

    def destroy(self, request: Request, pk: int) -> Response:
        """Dismiss a failed download or unpacking."""
        intake.dismiss(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: int) -> Response:
        """Run a failed job again."""
        job = self.get_object()
        jobs.retry(job)
        return Response(self.get_serializer(job).data)
