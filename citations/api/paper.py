"""All that a paper's Citations tab does."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from citations import cited_text, downloads
from citations.api import paper_shapes as shapes
from citations.models import Source
from citations.services import citances, matching, sources, topics
from citations.systems import MATCHERS
from citations.values import Citance, Style
from papers.access import paper_to_edit, paper_to_read
from papers.models import Job
from scisumm_site.accounts.access import IsResearcher, api_user
from scisumm_site.api import FILE_RESPONSE, validated

tagged = extend_schema(tags=["citances"])


def _accepted(job: Job) -> Response:
    return Response({"job": job.pk}, status.HTTP_202_ACCEPTED)


@tagged
class Matchers(APIView):
    permission_classes = [IsResearcher]

    @extend_schema(responses=shapes.Matcher(many=True))
    def get(self, request: Request) -> Response:
        """The ways of matching a citance to the sentences that it cites."""
        return Response(shapes.Matcher(list(MATCHERS.values()), many=True).data)


@tagged
class Topics(APIView):
    permission_classes = [IsResearcher]
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.ZippedTopics, responses={202: shapes.CitationJob})
    def post(self, request: Request) -> Response:
        """Add CL-SciSumm topics as papers with citances. The job's result lists the papers."""
        upload = validated(shapes.ZippedTopics, request.data)["file"]
        return _accepted(topics.request_import(api_user(request), upload))


@tagged
class Citances(generics.ListAPIView):
    """A paper's citances, each with the sentences and facets that were matched to it."""

    permission_classes = [IsResearcher]
    serializer_class = shapes.MatchedCitance

    def get_queryset(self) -> Sequence[cited_text.Entry]:  # type: ignore[override]
        paper = paper_to_read(api_user(self.request), self.kwargs["paper_id"])
        return cited_text.entries_of(paper.document, paper.citances.all())

    @extend_schema(request=shapes.NewCitances, responses={201: shapes.AddedCitances})
    def post(self, request: Request, paper_id: int) -> Response:
        """Add citances. A job matches them: follow it at `citation-matching/`."""
        user = api_user(request)
        paper = paper_to_edit(user, paper_id)
        given = [
            Citance(**each) for each in validated(shapes.NewCitances, request.data)["citances"]
        ]
        return Response(asdict(citances.add_citances(user, paper, given)), status.HTTP_201_CREATED)


@tagged
class OneCitance(APIView):
    permission_classes = [IsResearcher]

    @extend_schema(responses={204: None})
    def delete(self, request: Request, paper_id: int, citance_id: int) -> Response:
        """Remove a citance."""
        paper = paper_to_edit(api_user(request), paper_id)
        citances.remove(api_user(request), get_object_or_404(paper.citances, pk=citance_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


@tagged
class CitancesTable(APIView):
    permission_classes = [IsResearcher]

    @extend_schema(responses=FILE_RESPONSE)
    def get(self, request: Request, paper_id: int) -> FileResponse:
        """The citances and their matches as CSV."""
        return downloads.citances_table(paper_to_read(api_user(request), paper_id))


@tagged
class Sources(generics.ListAPIView):
    """Where the citances came from, with what was found in each source or why nothing was."""

    permission_classes = [IsResearcher]
    parser_classes = [MultiPartParser]
    serializer_class = shapes.CitanceSource

    def get_queryset(self) -> QuerySet[Source]:
        paper = paper_to_edit(api_user(self.request), self.kwargs["paper_id"])
        return paper.citance_sources.prefetch_related("citances")

    @extend_schema(request=shapes.NewCitanceSources, responses={202: shapes.CitationJob})
    def post(self, request: Request, paper_id: int) -> Response:
        """Import lists of citances, or search citing papers for them."""
        user = api_user(request)
        paper = paper_to_edit(user, paper_id)
        given = validated(shapes.NewCitanceSources, request.data)
        files = given.get("files", [])
        if given["kind"] == Source.Kind.LIST:
            return _accepted(sources.import_lists(user, paper, files))
        citing = [paper_to_read(user, pk) for pk in given.get("library_papers", [])]
        cited_as = given.get("cited_as", "")
        return _accepted(sources.search_citing_papers(user, paper, files, citing, cited_as))


@tagged
class OneSource(APIView):
    permission_classes = [IsResearcher]

    @extend_schema(responses={204: None})
    def delete(self, request: Request, paper_id: int, source_id: int) -> Response:
        """Remove a source with its citances."""
        paper = paper_to_edit(api_user(request), paper_id)
        citances.remove(api_user(request), get_object_or_404(paper.citance_sources, pk=source_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


@tagged
class Matching(APIView):
    permission_classes = [IsResearcher]

    @extend_schema(responses=shapes.CitationMatching)
    def get(self, request: Request, paper_id: int) -> Response:
        """The matcher and style, the latest job, and the citation summary."""
        paper = paper_to_read(api_user(request), paper_id)
        return Response(shapes.CitationMatching(matching.matching_of(paper)).data)

    @extend_schema(request=shapes.CitationMatching, responses={202: shapes.CitationJob})
    def put(self, request: Request, paper_id: int) -> Response:
        """Match and summarise again, with this matcher and style."""
        user = api_user(request)
        paper = paper_to_edit(user, paper_id)
        given = validated(shapes.CitationMatching, request.data)
        return _accepted(matching.choose(user, paper, given["matcher"], Style(given["style"])))
