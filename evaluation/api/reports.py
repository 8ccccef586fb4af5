from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.views import APIView

from evaluation.access import load_subject
from evaluation.downloads import report_file
from evaluation.models import Upload
from evaluation.reporting.planning import plan
from evaluation.services.reports import keeping
from papers.errors import InputError
from papers.models import Job
from scisumm_site.accounts.access import IsResearcher, api_user
from scisumm_site.api import FILE_RESPONSE, validated


class RatingUploadSerializer(serializers.ModelSerializer[Upload]):
    owner = serializers.CharField(source="owner.username", read_only=True)
    report = serializers.HyperlinkedIdentityField(view_name="api:upload-report")

    class Meta:
        model = Upload
        fields = ["id", "title", "scale", "baseline", "file_name", "owner", "created_at", "report"]
        read_only_fields = ["file_name"]


class NewRatingUploadSerializer(RatingUploadSerializer):
    file = serializers.FileField(write_only=True, max_length=255)

    class Meta(RatingUploadSerializer.Meta):
        fields = [*RatingUploadSerializer.Meta.fields, "file"]


class ReportQuerySerializer(serializers.Serializer[Any]):
    gap = serializers.FloatField(required=False, help_text="Adds the papers needed to detect it.")


class ReportSerializer(serializers.Serializer[Any]):
    report = serializers.DictField(help_text="What `scisumm agreement --json` prints.")
    files = serializers.DictField(child=serializers.URLField(), help_text="By name.")
    built_at = serializers.DateTimeField()
    is_current = serializers.BooleanField(help_text="False if ratings have changed since.")


class ReportInProgressSerializer(serializers.Serializer[Job]):
    job = serializers.IntegerField(source="pk")
    progress = serializers.FloatField(allow_null=True)
    message = serializers.CharField(allow_blank=True)


class _Uploads(generics.GenericAPIView[Upload]):
    permission_classes = [IsResearcher]
    queryset = Upload.objects.none()

    def get_queryset(self) -> QuerySet[Upload]:
        return Upload.objects.visible_to(api_user(self.request))


@extend_schema(tags=["reports"])
class UploadList(_Uploads, generics.ListCreateAPIView[Upload]):
    """Tables of ratings collected elsewhere. Each is private to its owner and the admins."""

    serializer_class = NewRatingUploadSerializer
    parser_classes = [MultiPartParser]

    def perform_create(self, serializer: serializers.BaseSerializer[Upload]) -> None:
        owner = api_user(self.request)
        serializer.instance = keeping.add_upload(owner, **serializer.validated_data)


@extend_schema(tags=["reports"])
class UploadDetail(_Uploads, generics.RetrieveUpdateDestroyAPIView[Upload]):
    """One table of ratings. Changing its scale or baseline rebuilds its report."""

    serializer_class = RatingUploadSerializer
    http_method_names = ["get", "patch", "delete", "head", "options"]

    def perform_update(self, serializer: serializers.BaseSerializer[Upload]) -> None:
        if serializer.instance:
            keeping.change_upload(serializer.instance, **serializer.validated_data)

    def perform_destroy(self, instance: Upload) -> None:
        keeping.delete_upload(api_user(self.request), instance)


class _OfReport(APIView):
    permission_classes = [IsResearcher]
    kind = ""

    def find(self, pk: int) -> keeping.Ready | Response:
        user = api_user(self.request)
        found = keeping.report_on(load_subject(user, self.kind, pk), user)
        if not isinstance(found, Job):
            return found
        if found.status == Job.Status.FAILED:
            raise InputError(f"Job {found.pk} failed. {found.message}")
        body = ReportInProgressSerializer(found).data
        return Response(body, status.HTTP_202_ACCEPTED, headers={"Retry-After": "1"})


class ReportDetail(_OfReport):
    @extend_schema(
        tags=["reports"],
        parameters=[ReportQuerySerializer],
        responses={200: ReportSerializer, 202: ReportInProgressSerializer},
    )
    def get(self, request: Request, pk: int) -> Response:
        """The report and its files. A long one answers 202 until it is built: ask again."""
        query = validated(ReportQuerySerializer, request.query_params)
        found = self.find(pk)
        if isinstance(found, Response):
            return found
        found.report["planning"] = plan(found.report, query.get("gap"))
        route = f"api:{self.kind}-report-file"
        files = {name: reverse(route, [pk, name], request=request) for name in found.files}
        return Response(ReportSerializer(vars(found) | {"files": files}).data)


class ReportFile(_OfReport):
    @extend_schema(
        tags=["reports"],
        responses={**FILE_RESPONSE, 202: ReportInProgressSerializer},
    )
    def get(self, request: Request, pk: int, name: str) -> HttpResponseBase:
        """One of the files that the report lists, such as ratings.csv or tables.tex."""
        found = self.find(pk)
        return found if isinstance(found, Response) else report_file(found, name)
