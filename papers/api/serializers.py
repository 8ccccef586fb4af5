"""The shapes that the papers API takes and gives."""

from typing import Any

from rest_framework import serializers

from papers.comparison import rouge_against_authors
from papers.exports import WRITERS
from papers.extract import DEFAULT_SENTENCES
from papers.models import Collection, Job, Paper, Summary
from papers.services.intake import READ_JOB
from papers.services.library import find_duplicates
from papers.services.summaries import MAX_SENTENCES

LARGEST_ID = 2**63 - 1


def strings(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=5000), **options)


def usernames() -> serializers.SlugRelatedField[Any]:
    return serializers.SlugRelatedField(slug_field="username", many=True, read_only=True)


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "label", "paper", "status", "progress", "message", "result"]


class PaperSerializer(serializers.ModelSerializer[Paper]):
    owner = serializers.CharField(source="owner.username")
    error = serializers.SerializerMethodField(help_text="Why the file could not be read.")

    class Meta:
        model = Paper
        fields = [
            *("id", "title", "byline", "doi", "discipline", "file_name", "owner", "created_at"),
            *("is_ready", "error", "has_author_highlights", "has_warnings"),
        ]

    def get_error(self, paper: Paper) -> str:
        failed = (job for job in paper.jobs.all() if job.status == Job.Status.FAILED)
        return next((job.message for job in failed if job.kind == READ_JOB), "")


class PaperDetailSerializer(PaperSerializer):
    shared_with = usernames()
    duplicate_of = serializers.SerializerMethodField(
        help_text="An earlier paper with the same DOI or title."
    )

    class Meta(PaperSerializer.Meta):
        fields = [*PaperSerializer.Meta.fields, "shared_with", "duplicate_of"]

    def get_duplicate_of(self, paper: Paper) -> int | None:
        earlier = find_duplicates(self.context["request"].user, [paper]).get(paper.pk)
        return earlier.pk if earlier else None


class SentenceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField()


class SectionSerializer(serializers.Serializer[Any]):
    heading = serializers.CharField()
    kind = serializers.CharField()
    sentences = SentenceSerializer(many=True)


class DocumentSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    abstract = SentenceSerializer(many=True)
    sections = SectionSerializer(many=True)
    keywords = strings()
    subject_codes = strings()
    author_highlights = strings()
    warnings = strings()


class AddPapersSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        default=list,
        help_text="Papers or ZIPs.",
    )
    identifiers = strings(default=list, max_length=1000, help_text="PMCIDs, DOIs or arXiv ids.")
    text = serializers.CharField(default="", allow_blank=True, help_text="A paper as plain text.")
    collection = serializers.IntegerField(required=False)


class ReceiptSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    paper = serializers.IntegerField(source="paper.pk", allow_null=True)
    job = serializers.IntegerField(source="job.pk", allow_null=True)
    is_duplicate = serializers.BooleanField()
    error = serializers.CharField(allow_blank=True)


class AddedSerializer(serializers.Serializer[Any]):
    receipts = ReceiptSerializer(many=True)


class PaperChangesSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(required=False, allow_blank=True, max_length=2000)
    abstract = serializers.CharField(required=False, allow_blank=True, max_length=100_000)
    keywords = strings(required=False)
    subject_codes = strings(required=False)
    author_highlights = strings(required=False)
    shared_with = strings(required=False, help_text="Usernames.")


class PaperFilterSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, help_text="Words to search for.")
    collection = serializers.IntegerField(required=False)


class CollectionSerializer(serializers.ModelSerializer[Collection]):
    owner = serializers.CharField(source="owner.username")
    shared_with = usernames()

    class Meta:
        model = Collection
        fields = ["id", "name", "owner", "shared_with"]


class CollectionChangesSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    shared_with = strings(required=False, help_text="Usernames.")
    add_papers = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_ID), required=False
    )
    remove_papers = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_ID), required=False
    )


class PickSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=5000)
    sentence_id = serializers.IntegerField(allow_null=True, default=None)
    section = serializers.CharField(read_only=True)
    score = serializers.FloatField(read_only=True, allow_null=True)


class SummarySerializer(serializers.ModelSerializer[Summary]):
    picks = PickSerializer(many=True)
    is_own_version = serializers.BooleanField()

    class Meta:
        model = Summary
        fields = [
            *("id", "paper", "system", "version", "sentences", "body_only"),
            *("is_own_version", "note", "picks"),
        ]


class SummaryDetailSerializer(SummarySerializer):
    scores = serializers.DictField(child=serializers.FloatField(), help_text="By sentence id.")
    rouge = serializers.SerializerMethodField(help_text="F1 against the author highlights.")

    class Meta(SummarySerializer.Meta):
        fields = [*SummarySerializer.Meta.fields, "scores", "rouge"]

    def get_rouge(self, summary: Summary) -> dict[str, float] | None:
        return rouge_against_authors(summary, summary.paper.document.author_highlights)


class SummaryRequestSerializer(serializers.Serializer[Any]):
    system = serializers.CharField(required=False, help_text="The default system if left out.")
    sentences = serializers.IntegerField(
        default=DEFAULT_SENTENCES, min_value=1, max_value=MAX_SENTENCES
    )
    body_only = serializers.BooleanField(default=False)


class OwnVersionSerializer(serializers.Serializer[Any]):
    picks = PickSerializer(many=True)


class SummaryFilterSerializer(serializers.Serializer[Any]):
    paper = serializers.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)
    system = serializers.CharField(required=False)


class JobFilterSerializer(serializers.Serializer[Any]):
    paper = serializers.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)
    status = serializers.ChoiceField(Job.Status.choices, required=False)


class ExportFormatSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(WRITERS), default="json")


class SystemSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    description = serializers.CharField()
    version = serializers.CharField()
    is_default = serializers.BooleanField()
    takes_options = serializers.BooleanField()
