from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from papers import access, downloads
from papers.api import serializers as shapes
from papers.extract import Options
from papers.models import Paper
from papers.services import intake, library, summaries
from papers.systems import default_system, get_system
from scisumm_site.accounts.access import IsResearcher, api_user
from scisumm_site.api import FILE_RESPONSE, validated


@extend_schema_view(list=extend_schema(parameters=[shapes.PaperFilterSerializer]))
class PaperViewSet(viewsets.ReadOnlyModelViewSet[Paper]):
    """The papers that you own or that are shared with you, newest first."""

    permission_classes = [IsResearcher]
    queryset = Paper.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Paper]:
        wanted = validated(shapes.PaperFilterSerializer, self.request.query_params)
        user, collection = api_user(self.request), None
        if "collection" in wanted:
            collection = access.collection_to_read(user, wanted["collection"])
        papers = Paper.objects.listed_for(user, wanted["q"], collection)
        return papers.prefetch_related("owner", "jobs")

    def get_serializer_class(self) -> type[Serializer[Any]]:
        return shapes.PaperSerializer if self.action == "list" else shapes.PaperDetailSerializer

    @extend_schema(
        request=shapes.AddPapersSerializer,
        responses={202: shapes.AddedSerializer},
    )
    def create(self, request: Request) -> Response:
        """Add papers. Each file, identifier and text gets a receipt; follow its job."""
        user, given = api_user(request), validated(shapes.AddPapersSerializer, request.data)
        collection = None
        if "collection" in given:
            collection = access.collection_to_edit(user, given["collection"])
        receipts = intake.add_all(
            user, given["files"], given["identifiers"], given["text"], collection
        )
        body = shapes.AddedSerializer({"receipts": receipts}).data
        return Response(body, status.HTTP_202_ACCEPTED)

    @extend_schema(request=shapes.PaperChangesSerializer)
    @transaction.atomic
    def partial_update(self, request: Request, pk: int) -> Response:
        """Correct or share a paper."""
        user = api_user(request)
        paper = access.paper_to_edit(user, pk)
        changes = validated(shapes.PaperChangesSerializer, request.data)
        if "shared_with" in changes:
            library.share(user, paper, changes.pop("shared_with"))
        library.correct_paper(user, paper, **changes)
        return Response(self.get_serializer(paper).data)

    def destroy(self, request: Request, pk: int) -> Response:
        user = api_user(request)
        library.delete_papers(user, [get_object_or_404(Paper.objects.editable_by(user), pk=pk)])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=shapes.DocumentSerializer)
    @action(detail=True)
    def document(self, request: Request, pk: int) -> Response:
        """The paper's text, sentence by sentence."""
        paper = access.paper_to_read(api_user(request), pk)
        return Response(shapes.DocumentSerializer(paper.document).data)

    @extend_schema(responses=FILE_RESPONSE)
    @action(detail=True)
    def original(self, request: Request, pk: int) -> FileResponse:
        """The file as it was uploaded."""
        return downloads.original_file(self.get_object())

    @extend_schema(request=shapes.SummaryRequestSerializer, responses={202: shapes.JobSerializer})
    @action(detail=True, methods=["post"])
    def summarize(self, request: Request, pk: int) -> Response:
        """Ask for a summary. The finished job's `result.summary` is its id."""
        user = api_user(request)
        paper = access.paper_to_read(user, pk)
        wanted = validated(shapes.SummaryRequestSerializer, request.data)
        system = get_system(wanted.pop("system")) if "system" in wanted else default_system()
        job = summaries.request_summary(user, paper, system, Options(**wanted))
        return Response(shapes.JobSerializer(job).data, status.HTTP_202_ACCEPTED)
