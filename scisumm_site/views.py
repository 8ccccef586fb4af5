"""The pages that belong to no app."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from scisumm_site.accounts.access import SignedInRequest, signed_in


@signed_in
def home(request: SignedInRequest) -> HttpResponse:
    if request.user.has_library:
        return redirect("papers:library")
    return redirect("rating:home")


@require_GET
def health(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"database": "unreachable"}, status=503)
    return JsonResponse({"database": "ok"})
