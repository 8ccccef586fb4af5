from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from papers import access, downloads, exports
from papers.api import serializers as shapes
from papers.errors import InputError
from papers.models import Collection, Paper
from papers.services import library
from scisumm_site.accounts.access import IsResearcher, api_user
from scisumm_site.api import FILE_RESPONSE, validated


class CollectionViewSet(viewsets.ReadOnlyModelViewSet[Collection]):
    """Named sets of papers. `/papers/?collection=ID` lists one's papers."""

    permission_classes = [IsResearcher]
    serializer_class = shapes.CollectionSerializer
    queryset = Collection.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Collection]:
        visible = Collection.objects.visible_to(api_user(self.request))
        return visible.prefetch_related("owner", "shared_with")

    @extend_schema(request=shapes.CollectionChangesSerializer)
    def create(self, request: Request) -> Response:
        collection = Collection(owner=api_user(request))
        self._apply(collection, validated(shapes.CollectionChangesSerializer, request.data))
        return Response(self.get_serializer(collection).data, status.HTTP_201_CREATED)

    @extend_schema(request=shapes.CollectionChangesSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        collection = access.collection_to_edit(api_user(request), pk)
        changes = validated(shapes.CollectionChangesSerializer, request.data, partial=True)
        self._apply(collection, changes)
        return Response(self.get_serializer(collection).data)

    def destroy(self, request: Request, pk: int) -> Response:
        """Delete the collection. Its papers stay."""
        user = api_user(request)
        library.delete_collection(user, access.collection_to_edit(user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[shapes.ExportFormatSerializer], responses=FILE_RESPONSE)
    @action(detail=True)
    def highlights(self, request: Request, pk: int) -> FileResponse:
        """Every paper's highlights in one file: your own version, else the default system's."""
        collection = self.get_object()
        extension = validated(shapes.ExportFormatSerializer, request.query_params)["format"]
        summaries = exports.chosen_summaries(api_user(request), collection.papers.all())
        return downloads.highlights_file(summaries, collection, extension)

    @transaction.atomic
    def _apply(self, collection: Collection, changes: dict[str, Any]) -> None:
        user = api_user(self.request)
        library.save_collection(collection, changes.get("name", collection.name))
        if "shared_with" in changes:
            library.share(user, collection, changes["shared_with"])
        wanted = set(changes.get("add_papers", ()))
        papers = Paper.objects.visible_to(user).in_bulk(wanted)
        if unknown := wanted - set(papers):
            raise InputError(f"There is no paper {min(unknown)} in your library.")
        library.add_to_collection(user, collection, list(papers.values()))
        collection.papers.remove(*changes.get("remove_papers", ()))
