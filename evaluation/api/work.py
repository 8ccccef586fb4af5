"""A rater's own endpoints. The rating page uses these too."""

import uuid
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evaluation.access import own_rater
from evaluation.api.rubric import RubricSerializer
from evaluation.models import Assignment, Rater, Study
from evaluation.selectors import screens
from evaluation.services import joining, rating
from scisumm_site.accounts.access import api_user
from scisumm_site.api import validated

SCREEN = {200: resolve_type_hint(screens.Screen)}
LONGEST_COMMENT = 5000


class BriefingSerializer(serializers.ModelSerializer[Rater]):
    title = serializers.CharField(source="study.public_title")
    status = serializers.CharField(source="study.status")
    instructions = serializers.CharField(source="study.instructions")
    consent = serializers.CharField(source="study.consent")
    rubric = RubricSerializer(source="study.rubric")

    class Meta:
        model = Rater
        fields = ["study", "title", "status", "instructions", "consent", "rubric"]


class JoinSerializer(serializers.Serializer[Any]):
    token = serializers.SlugField(help_text="The last part of the join link.")
    consents = serializers.BooleanField(default=False)


class AnswerSerializer(serializers.Serializer[Any]):
    scores = serializers.DictField(child=serializers.IntegerField(), help_text="By dimension.")
    comment = serializers.CharField(default="", allow_blank=True, max_length=LONGEST_COMMENT)
    seconds = serializers.FloatField(required=False, min_value=0, max_value=10**7)


class RatingSerializer(AnswerSerializer):
    key = serializers.UUIDField(required=False, help_text="Repeat it when you repeat a request.")


class DraftSerializer(AnswerSerializer):
    revision = serializers.IntegerField(default=0, help_text="The item's, when it was loaded.")


class SkipSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=LONGEST_COMMENT)


class TurnSerializer(serializers.ModelSerializer[Assignment]):
    title = serializers.CharField(source="item.source.title")

    class Meta:
        model = Assignment
        fields = ["number", "title", "state", "scores", "comment"]


class WorkViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Any]):
    """The studies in which you are a rater, by study id."""

    queryset = Rater.objects.none()
    serializer_class = BriefingSerializer
    lookup_field = "study_id"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Rater]:
        raters = api_user(self.request).raters.select_related("study").order_by("-pk")
        return raters.exclude(study__status=Study.Status.DRAFT)

    @extend_schema(request=JoinSerializer)
    def create(self, request: Request) -> Response:
        """Join a study with the token of its link."""
        given = validated(JoinSerializer, request.data)
        study = get_object_or_404(Study, join_token=given["token"])
        rater = joining.join(study, api_user(request), consents=given["consents"])
        return Response(self.get_serializer(rater).data, status.HTTP_201_CREATED)

    @extend_schema(request=None, responses=SCREEN)
    @action(detail=True, methods=["post"])
    def next(self, request: Request, study_id: int) -> Response:
        """The summary to rate now. It stays the same until you rate or skip it."""
        return Response(rating.current(api_user(request), study_id))

    @extend_schema(request=None, responses=SCREEN)
    @action(detail=True, methods=["post"])
    def consent(self, request: Request, study_id: int) -> Response:
        """Agree to the study's consent text."""
        return Response(rating.give_consent(api_user(request), study_id))

    @extend_schema(request=RatingSerializer, responses=SCREEN)
    @action(detail=True, methods=["post"], url_path="items/<uuid:item_id>/rating")
    def rating(self, request: Request, study_id: int, item_id: uuid.UUID) -> Response:
        """Save or revise a rating, and get the next summary."""
        answer = rating.Answer(**validated(RatingSerializer, request.data))
        return Response(rating.submit(api_user(request), study_id, item_id, answer))

    @extend_schema(request=DraftSerializer, responses={204: None})
    @action(detail=True, methods=["put"], url_path="items/<uuid:item_id>/draft")
    def draft(self, request: Request, study_id: int, item_id: uuid.UUID) -> Response:
        """Keep an unfinished answer."""
        given = validated(DraftSerializer, request.data)
        revision = given.pop("revision")
        rating.save_draft(api_user(request), study_id, item_id, rating.Answer(**given), revision)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=SkipSerializer, responses=SCREEN)
    @action(detail=True, methods=["post"], url_path="items/<uuid:item_id>/skip")
    def skip(self, request: Request, study_id: int, item_id: uuid.UUID) -> Response:
        """Pass a summary on to another rater, and get the next."""
        reason = validated(SkipSerializer, request.data)["reason"]
        return Response(rating.skip(api_user(request), study_id, item_id, reason))

    @extend_schema(responses=TurnSerializer(many=True))
    @action(detail=True)
    def history(self, request: Request, study_id: int) -> Response:
        """What you have been shown, the latest first."""
        turns = self.paginate_queryset(screens.history(own_rater(api_user(request), study_id)))
        return self.get_paginated_response(TurnSerializer(turns, many=True).data)

    @extend_schema(operation_id="work_turn", responses={200: resolve_type_hint(screens.Page)})
    @action(detail=True, url_path="history/<int:number>")
    def turn(self, request: Request, study_id: int, number: int) -> Response:
        """One summary that you have been shown, with your answer."""
        rater = own_rater(api_user(request), study_id)
        assignment = get_object_or_404(screens.with_texts(rater.assignments.all()), number=number)
        return Response(screens.page(rater.study, assignment))
