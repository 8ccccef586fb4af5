"""What every API endpoint shares."""

from typing import Any

from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response

from scisumm_site.errors import as_refusal


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # rest_framework.views loads the settings that name this module.
    from rest_framework.views import exception_handler

    if refusal := as_refusal(error):
        return Response({"detail": refusal.message}, status=refusal.status)
    return exception_handler(error, context)
