"""The base of every endpoint that answers with a file."""

from typing import Any

from rest_framework.request import Request
from rest_framework.views import APIView


class FileView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that accepts only the file's own type would be refused for not taking JSON."""
        return super().perform_content_negotiation(request, force=True)
