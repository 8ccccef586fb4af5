"""What every API endpoint shares."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from scisumm_site.errors import as_refusal

FILE_RESPONSE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class Negotiation(DefaultContentNegotiation):
    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        """A client that accepts only a download's own type is not refused for not taking JSON."""
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except NotAcceptable:
            return renderers[0], renderers[0].media_type


def validated(shape: type[Serializer[Any]], data: Any, *, partial: bool = False) -> dict[str, Any]:
    serializer = shape(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # rest_framework.views loads the settings that name this module.
    from rest_framework.views import exception_handler

    if refusal := as_refusal(error):
        return Response({"detail": refusal.message}, status=refusal.status)
    return exception_handler(error, context)
