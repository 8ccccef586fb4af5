"""An admin's endpoints about raters and their data."""

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.access import rater_to_manage, study_to_manage
from evaluation.api import serializers as shapes
from evaluation.models import Rater
from evaluation.selectors import dashboard
from evaluation.services import joining, privacy, quality
from papers.errors import InputError
from scisumm_site.accounts.access import IsAdmin, api_user
from scisumm_site.accounts.models import User
from scisumm_site.api import Pagination, validated


class RaterPagination(Pagination):
    page_size = dashboard.RATERS_A_PAGE
    max_page_size = 100


class RaterViewSet(viewsets.GenericViewSet[Rater]):
    """A study's raters with the dashboard's figures, by number: 3 for R3."""

    permission_classes = [IsAdmin]
    queryset = Rater.objects.none()
    serializer_class = shapes.RaterSerializer
    pagination_class = RaterPagination
    lookup_field = "number"
    lookup_value_converter = "int"

    def list(self, request: Request, study_id: int) -> Response:
        study = study_to_manage(api_user(request), study_id)
        raters = self.paginate_queryset(study.raters.select_related("user")) or []
        rows = dashboard.rater_quality(study, raters)
        return self.get_paginated_response(self.get_serializer(rows, many=True).data)

    @extend_schema(request=shapes.NewRaterSerializer)
    def create(self, request: Request, study_id: int) -> Response:
        """Add someone who has an account."""
        study = study_to_manage(api_user(request), study_id)
        username = validated(shapes.NewRaterSerializer, request.data)["username"]
        user = User.objects.filter(username=username, is_guest=False, is_active=True).first()
        if user is None:
            raise InputError(f"There is no account named {username!r}.")
        rater = joining.add_rater(api_user(request), study, user)
        return self._show(rater, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, study_id: int, number: int) -> Response:
        return self._show(self._rater())

    def destroy(self, request: Request, study_id: int, number: int) -> Response:
        """Take someone off a draft."""
        joining.remove_rater(api_user(request), self._rater())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=shapes.ExclusionSerializer)
    @action(detail=True, methods=["post"])
    def exclude(self, request: Request, study_id: int, number: int) -> Response:
        """Their ratings stay but stop counting, and their seats reopen."""
        reason = validated(shapes.ExclusionSerializer, request.data)["reason"]
        quality.exclude(api_user(request), self._rater(), reason)
        return self._show(self._rater())

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reinstate(self, request: Request, study_id: int, number: int) -> Response:
        """Undo an exclusion."""
        quality.reinstate(api_user(request), self._rater())
        return self._show(self._rater())

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="let-in")
    def let_in(self, request: Request, study_id: int, number: int) -> Response:
        """Admit a rater who failed the practice round."""
        quality.let_in(api_user(request), self._rater())
        return self._show(self._rater())

    def _rater(self) -> Rater:
        return rater_to_manage(api_user(self.request), **self.kwargs)

    def _show(self, rater: Rater, code: int = status.HTTP_200_OK) -> Response:
        (row,) = dashboard.rater_quality(rater.study, [rater])
        return Response(self.get_serializer(row).data, code)


class RaterDataView(APIView):
    permission_classes = [IsAdmin]

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, user_id: int) -> Response:
        """All that one person has given as a rater, in any study."""
        person = get_object_or_404(User, pk=user_id)
        return Response(privacy.export_person(api_user(request), person))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, user_id: int) -> Response:
        """Erase it for good, with the account if it is a guest's. Their seats reopen."""
        privacy.erase_person(api_user(request), get_object_or_404(User, pk=user_id))
        return Response(status=status.HTTP_204_NO_CONTENT)
