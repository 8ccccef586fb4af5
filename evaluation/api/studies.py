"""An admin's endpoints for setting a study up and running it."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.access import study_to_manage
from evaluation.api import serializers as shapes
from evaluation.design.imports import MAX_BYTES
from evaluation.design.rubric import Rubric
from evaluation.downloads import study_file
from evaluation.models import Study
from evaluation.selectors import dashboard, screens
from evaluation.selectors.readiness import Readiness
from evaluation.services import drafts, importing, joining, lifecycle
from papers.errors import InputError
from papers.models import Collection
from scisumm_site.accounts.access import IsAdmin, api_user
from scisumm_site.accounts.models import User
from scisumm_site.api import FILE_RESPONSE, validated

_CHOICE_OF_PAPERS = ("papers", "collection", "sample", "with_highlights")
_bodiless = extend_schema(request=None)


@extend_schema_view(list=extend_schema(responses=shapes.StudySerializer(many=True)))
class StudyViewSet(viewsets.ReadOnlyModelViewSet[Any]):
    """Blind rating studies."""

    permission_classes = [IsAdmin]
    parser_classes = [JSONParser]  # In a form, a setting that is left out would be read as off.
    queryset = Study.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Study]:
        return dashboard.studies_with_progress()

    def get_serializer_class(self) -> type[shapes.StudySerializer]:
        return shapes.StudySerializer if self.action == "list" else shapes.StudyDetailSerializer

    @extend_schema(request=shapes.NewStudySerializer)
    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Make a draft. Its `job` makes the missing summaries; launch when that is done."""
        given = validated(shapes.NewStudySerializer, request.data)
        if given.pop("preset", None):
            given = drafts.PAPER_DESIGN | {"systems": drafts.preset_systems()} | given
            if not given["papers"]:
                sample = {"sample": {"size": drafts.PAPER_DESIGN_SIZE}}
                given = sample | given | {"with_highlights": True}
        paper_ids, note = _chosen_papers(None, given)
        systems, baseline = given.pop("systems", []), given.pop("baseline", None)
        study = drafts.create_study(
            api_user(request), paper_ids=paper_ids, selection_note=note, **_settings(given)
        )
        drafts.set_systems(api_user(request), study, systems, baseline)
        return self._show(study, status.HTTP_201_CREATED)

    @extend_schema(request=shapes.StudyChangesSerializer)
    @transaction.atomic
    def partial_update(self, request: Request, pk: int) -> Response:
        """After launch, only the name, cap, lease and completion codes can change."""
        user, study = self._load(pk)
        # Not `partial`, which would let a rubric leave out its own parts.
        whole = {"name": study.name, **request.data} if type(request.data) is dict else request.data
        given = validated(shapes.StudyChangesSerializer, whole)
        if given.keys() & {"systems", "baseline"}:
            present = list(study.systems.values_list("name", flat=True))
            drafts.set_systems(
                user, study, given.pop("systems", present), given.pop("baseline", None)
            )
        return self._show(drafts.update_study(user, study, _settings(given)))

    def destroy(self, request: Request, pk: int) -> Response:
        """Only a draft or a simulated study can be deleted."""
        drafts.delete_study(*self._load(pk))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=shapes.StudySourceSerializer(many=True))
    @action(detail=True)
    def papers(self, request: Request, pk: int) -> Response:
        """The study's texts, each with its summaries."""
        page = self.paginate_queryset(dashboard.sources_with_summaries(self._load(pk)[1]))
        return self.get_paginated_response(shapes.StudySourceSerializer(page, many=True).data)

    @extend_schema(request=shapes.PaperChoiceSerializer)
    @papers.mapping.post
    def add_papers(self, request: Request, pk: int) -> Response:
        user, study = self._load(pk)
        given = validated(shapes.PaperChoiceSerializer, request.data)
        drafts.add_papers(user, study, *_chosen_papers(study, given))
        return self._show(study)

    @action(detail=True, methods=["delete"], url_path="papers/<int:source_id>")
    def remove_paper(self, request: Request, pk: int, source_id: int) -> Response:
        drafts.remove_source(self._load(pk)[1], source_id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(
        request=shapes.ImportSerializer, responses={200: resolve_type_hint(importing.Preview)}
    )
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def imports(self, request: Request, pk: int) -> Response:
        """Import summaries, and their source texts if any, from CSV, XLSX or JSON Lines."""
        user, study = self._load(pk)
        given = validated(shapes.ImportSerializer, request.data)
        data, name = given["file"].read(MAX_BYTES + 1), given["file"].name
        if given["preview"]:
            return Response(importing.preview(study, data, name))
        return Response(importing.import_summaries(user, study, data, name))

    @extend_schema(
        parameters=[shapes.ReadinessQuerySerializer], responses=shapes.ReadinessSerializer
    )
    @action(detail=True)
    def readiness(self, request: Request, pk: int) -> Response:
        """A draft's workload, missing summaries, warnings, and what stands in the way of launch."""
        given = validated(shapes.ReadinessQuerySerializer, request.query_params)
        study = self._load(pk)[1]
        if not study.is_draft:
            raise InputError("This study has been launched. Ask for its progress instead.")
        return Response(shapes.ReadinessSerializer(Readiness(study, **given)).data)

    @extend_schema(responses={200: resolve_type_hint(screens.Screen)})
    @action(detail=True, url_path="preview/<int:number>")
    def preview(self, request: Request, pk: int, number: int) -> Response:
        """What a rater would be sent for one of the summaries."""
        return Response(screens.preview(self._load(pk)[1], number))

    @extend_schema(responses=shapes.StudyProgressSerializer)
    @action(detail=True)
    def progress(self, request: Request, pk: int) -> Response:
        progress = dashboard.study_progress(self._load(pk)[1])
        return Response(shapes.StudyProgressSerializer(progress).data)

    @extend_schema(
        parameters=[shapes.RatingFilterSerializer],
        responses=shapes.StudyRatingSerializer(many=True),
    )
    @action(detail=True)
    def ratings(self, request: Request, pk: int) -> Response:
        """Every answer and skip with its history, including practice, checks and late ones."""
        given = validated(shapes.RatingFilterSerializer, request.query_params)
        study = self._load(pk)[1]
        answers = study.assignments.filter(state__in=["rated", "skipped"])
        if given["counted"]:
            answers = answers.counted()
        if "rater" in given:
            answers = answers.filter(rater__in=study.raters.filter(number=given["rater"]))
        # Paging over bare ids keeps the last page as quick as the first.
        ids = self.paginate_queryset(answers.order_by("pk").values_list("pk", flat=True)) or []
        page = dashboard.with_details(answers.model.objects.filter(pk__in=ids)).order_by("pk")
        rows = shapes.StudyRatingSerializer(page.prefetch_related("revisions"), many=True)
        return self.get_paginated_response(rows.data)

    @extend_schema(request=shapes.LabelsSerializer)
    @action(detail=True, methods=["post"])
    def labels(self, request: Request, pk: int) -> Response:
        """Change what the report calls its systems."""
        user, study = self._load(pk)
        drafts.relabel_systems(user, study, **validated(shapes.LabelsSerializer, request.data))
        return self._show(study)

    @extend_schema(request=shapes.LaunchSerializer)
    @action(detail=True, methods=["post"])
    def launch(self, request: Request, pk: int) -> Response:
        """Freeze the texts, rubric and rules, and open the study to raters."""
        given = validated(shapes.LaunchSerializer, request.data)
        return self._show(lifecycle.launch(*self._load(pk), **given))

    @_bodiless
    @action(detail=True, methods=["post"])
    def prepare(self, request: Request, pk: int) -> Response:
        """Bring a draft up to date after a paper has changed, and retry failed summaries."""
        return self._after(drafts.prepare_again, pk)

    @_bodiless
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: int) -> Response:
        return self._after(lifecycle.pause, pk)

    @_bodiless
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: int) -> Response:
        return self._after(lifecycle.resume, pk)

    @_bodiless
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: int) -> Response:
        return self._after(lifecycle.close, pk)

    @_bodiless
    @action(detail=True, methods=["post"], url_path="release-shares")
    def release_shares(self, request: Request, pk: int) -> Response:
        """Stop keeping work for planned raters who have not come."""
        return self._after(lifecycle.release_shares, pk)

    @extend_schema(request=None, responses={201: shapes.StudyDetailSerializer})
    @action(detail=True, methods=["post"])
    def clone(self, request: Request, pk: int) -> Response:
        return self._show(drafts.clone_study(*self._load(pk)), status.HTTP_201_CREATED)

    @extend_schema(request=None, responses=shapes.StudyDetailSerializer)
    @action(detail=True, methods=["post", "delete"])
    def link(self, request: Request, pk: int) -> Response:
        """POST replaces the join link and DELETE revokes it. Those who have joined stay."""
        user, study = self._load(pk)
        joining.set_link(user, study, is_active=request.method == "POST")
        return self._show(study)

    def _load(self, pk: int) -> tuple[User, Study]:
        user = api_user(self.request)
        return user, study_to_manage(user, pk)

    def _after(self, service: Callable[[User, Study], object], pk: int) -> Response:
        user, study = self._load(pk)
        service(user, study)
        return self._show(study)

    def _show(self, study: Study, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=study.pk)).data, code)


class StudyFile(APIView):
    permission_classes = [IsAdmin]

    @extend_schema(responses=FILE_RESPONSE)
    def get(self, request: Request, pk: int, name: str) -> HttpResponseBase:
        """One of texts.jsonl, summaries.csv, answers.csv and raters.csv."""
        user = api_user(request)
        return study_file(user, study_to_manage(user, pk), name)


def _chosen_papers(study: Study | None, given: dict[str, Any]) -> tuple[list[int], str]:
    if "collection" not in given and "sample" not in given:
        return drafts.chosen_by_hand(given["papers"])
    if given["papers"]:
        raise InputError("Give either papers, or a collection or sample.")
    collection = (
        get_object_or_404(Collection, pk=given["collection"]) if "collection" in given else None
    )
    return drafts.choose_papers(
        study, collection, with_highlights=given["with_highlights"], **given.get("sample", {})
    )


def _settings(given: dict[str, Any]) -> dict[str, Any]:
    settings = {name: value for name, value in given.items() if name not in _CHOICE_OF_PAPERS}
    if "rubric" in settings:
        settings["stored_rubric"] = Rubric.from_json(settings.pop("rubric")).to_json()
    return settings
