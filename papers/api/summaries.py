from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from papers import downloads
from papers.api import serializers as shapes
from papers.models import Summary
from papers.services import summaries
from papers.systems import all_systems
from scisumm_site.accounts.access import IsResearcher, api_user
from scisumm_site.api import FILE_RESPONSE, validated


@extend_schema_view(list=extend_schema(parameters=[shapes.SummaryFilterSerializer]))
class SummaryViewSet(viewsets.ReadOnlyModelViewSet[Summary]):
    """Stored summaries. `POST /papers/ID/summarize/` makes one."""

    permission_classes = [IsResearcher]
    queryset = Summary.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Summary]:
        wanted = validated(shapes.SummaryFilterSerializer, self.request.query_params)
        return Summary.objects.visible_to(api_user(self.request)).filter(**wanted)

    def get_serializer_class(self) -> type[Serializer[Any]]:
        return shapes.SummarySerializer if self.action == "list" else shapes.SummaryDetailSerializer

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete your own version."""
        get_object_or_404(Summary, pk=pk, editor=api_user(request)).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=shapes.OwnVersionSerializer)
    @action(detail=True, methods=["post"])
    def edit(self, request: Request, pk: int) -> Response:
        """Save changed highlights as your own version, in place of any earlier one."""
        based_on = self.get_object()
        picks = validated(shapes.OwnVersionSerializer, request.data)["picks"]
        lines = [(pick["text"], pick["sentence_id"]) for pick in picks]
        own = summaries.save_own_version(api_user(request), based_on, lines)
        return Response(self.get_serializer(own).data)

    @extend_schema(parameters=[shapes.ExportFormatSerializer], responses=FILE_RESPONSE)
    @action(detail=True)
    def download(self, request: Request, pk: int) -> FileResponse:
        summary = self.get_object()
        extension = validated(shapes.ExportFormatSerializer, request.query_params)["format"]
        return downloads.highlights_file([summary], summary.paper, extension)


class SystemViewSet(viewsets.ViewSet):
    permission_classes = [IsResearcher]

    @extend_schema(responses=shapes.SystemSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The summarising systems, the default first."""
        return Response(shapes.SystemSerializer(all_systems().values(), many=True).data)
