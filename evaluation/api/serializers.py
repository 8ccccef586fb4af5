"""The shapes that an admin's study endpoints take and give."""

from typing import Any

from rest_framework import serializers

from evaluation.api.rubric import AdminRubricSerializer, ExerciseSerializer
from evaluation.design.rubric import MAX_SCORE
from evaluation.forms.setup import SETTINGS
from evaluation.models import Assignment, Item, Revision, Source, Study, StudySystem
from scisumm_site.links import absolute_url

LARGEST_ID = 2**63 - 1


def an_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_ID, **options)


def names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=100), **options)


class StudySystemSerializer(serializers.ModelSerializer[StudySystem]):
    class Meta:
        model = StudySystem
        fields = ["name", "label", "version", "is_imported", "is_baseline"]


class StudySerializer(serializers.ModelSerializer[Study]):
    status = serializers.CharField(help_text="draft, running, paused or closed.")
    ratings_counted = serializers.IntegerField(source="counted")
    ratings_wanted = serializers.IntegerField()

    class Meta:
        model = Study
        fields = [
            *("id", "name", "status", "is_simulated", "created_at", "launched_at"),
            *("raters_joined", "ratings_counted", "ratings_wanted"),
        ]


class StudyDetailSerializer(StudySerializer):
    rubric = AdminRubricSerializer()
    practice = ExerciseSerializer(many=True)
    systems = StudySystemSerializer(many=True)
    job = serializers.IntegerField(
        source="preparation_id", allow_null=True, help_text="Makes the summaries. Launch after it."
    )
    join_url = serializers.SerializerMethodField()

    class Meta(StudySerializer.Meta):
        fields = [
            *StudySerializer.Meta.fields,
            *SETTINGS[1:],
            *("rubric", "practice", "systems", "selection_note", "job", "join_url"),
        ]

    def get_join_url(self, study: Study) -> str | None:
        return study.join_path and absolute_url(self.context["request"], study.join_path)


class StudyChangesSerializer(serializers.ModelSerializer[Study]):
    rubric = AdminRubricSerializer(required=False)
    practice = ExerciseSerializer(many=True, required=False)
    systems = names(required=False, help_text="SciSumm's own, and any imported ones to keep.")
    baseline = serializers.CharField(required=False, allow_blank=True)

    class Meta:
        model = Study
        fields = [*SETTINGS, "rubric", "practice", "systems", "baseline"]


class LabelsSerializer(serializers.Serializer[Any]):
    labels = serializers.DictField(
        child=serializers.CharField(max_length=200), help_text="By system name."
    )


class SampleSerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField(min_value=1)
    seed = serializers.IntegerField(default=0)


class PaperChoiceSerializer(serializers.Serializer[Any]):
    """Papers by id; or a collection, whole or sampled; or a sample of the library."""

    papers = serializers.ListField(child=an_id(), default=list, max_length=20_000)
    collection = an_id(required=False)
    sample = SampleSerializer(required=False, help_text="Stratified by discipline.")
    with_highlights = serializers.BooleanField(default=False)


class NewStudySerializer(PaperChoiceSerializer, StudyChangesSerializer):
    preset = serializers.ChoiceField(
        ["paper"], required=False, help_text="The paper's design. Other fields override it."
    )

    class Meta(StudyChangesSerializer.Meta):
        fields = [
            *StudyChangesSerializer.Meta.fields,
            *("papers", "collection", "sample", "with_highlights", "preset", "is_simulated"),
        ]


class LaunchSerializer(serializers.Serializer[Any]):
    keep_incomplete = serializers.BooleanField(
        default=False, help_text="Keep papers that lack some system's summary."
    )


class ReadinessQuerySerializer(LaunchSerializer):
    gap = serializers.FloatField(
        required=False, min_value=0.01, max_value=MAX_SCORE, help_text="Adds the papers it needs."
    )


class ImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(max_length=255)
    preview = serializers.BooleanField(default=False, help_text="Check it, and change nothing.")


class WorkloadSerializer(serializers.Serializer[Any]):
    papers = serializers.IntegerField()
    summaries = serializers.IntegerField()
    ratings = serializers.IntegerField()
    raters = serializers.IntegerField()
    summaries_each = serializers.IntegerField()
    minutes_each = serializers.IntegerField()


class GapSerializer(serializers.Serializer[Any]):
    system = serializers.CharField()
    problem = serializers.CharField()
    papers = serializers.IntegerField()


class PapersNeededSerializer(serializers.Serializer[Any]):
    gap = serializers.FloatField()
    papers = serializers.IntegerField()


class ReadinessSerializer(serializers.Serializer[Any]):
    is_prepared = serializers.BooleanField()
    obstacles = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())
    gaps = GapSerializer(many=True)
    workload = WorkloadSerializer()
    papers_needed = PapersNeededSerializer(many=True)


class StudyProgressSerializer(serializers.Serializer[Any]):
    wanted = serializers.IntegerField()
    counted = serializers.IntegerField()
    held = serializers.IntegerField(help_text="Dealt to a rater and not yet rated.")
    kept = serializers.IntegerField(help_text="Planned for a rater and not yet dealt.")
    unassigned = serializers.IntegerField()
    uncounted = serializers.IntegerField(help_text="Late, replaced or excluded.")
    skipped = serializers.IntegerField()


class StudyItemSerializer(serializers.ModelSerializer[Item]):
    system = serializers.CharField(source="system.name")

    class Meta:
        model = Item
        fields = ["system", "lines", "problem", "was_trained_on"]


class StudySourceSerializer(serializers.ModelSerializer[Source]):
    item = serializers.CharField(source="key")
    summaries = StudyItemSerializer(source="items", many=True)

    class Meta:
        model = Source
        fields = ["id", "item", "paper", "title", "discipline", "summaries"]


class RaterSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="rater.number")
    pseudonym = serializers.CharField(source="rater.pseudonym")
    name = serializers.CharField(source="rater.name")
    user = serializers.IntegerField(source="rater.user_id")
    status = serializers.CharField()
    rated = serializers.IntegerField(source="rater.rated")
    practice_score = serializers.IntegerField(source="rater.practice_score", allow_null=True)
    checks_answered = serializers.IntegerField(source="rater.checks_answered")
    checks_failed = serializers.IntegerField(source="rater.checks_failed")
    longest_run = serializers.IntegerField(source="rater.longest_run")
    median_seconds = serializers.FloatField(allow_null=True)
    flat_share = serializers.FloatField(allow_null=True)
    distance = serializers.FloatField(allow_null=True)
    flags = serializers.ListField(child=serializers.CharField())
    unblinded = serializers.CharField()
    exclusion_reason = serializers.CharField(source="rater.exclusion_reason")


class NewRaterSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()


class ExclusionSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=500)


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    scores = serializers.DictField(child=serializers.IntegerField())

    class Meta:
        model = Revision
        fields = ["scores", "comment", "seconds", "created_at"]


class StudyRatingSerializer(serializers.ModelSerializer[Assignment]):
    item = serializers.CharField(source="item.source.key")
    system = serializers.CharField(source="item.system.name", allow_null=True)
    kind = serializers.CharField(source="item.kind")
    rater = serializers.CharField(source="rater.pseudonym")
    scores = serializers.DictField(child=serializers.IntegerField())
    history = RevisionSerializer(source="revisions", many=True)

    class Meta:
        model = Assignment
        fields = [
            *("item", "system", "kind", "rater", "state", "standing"),
            *("scores", "comment", "skip_reason", "seconds", "history"),
        ]


class RatingFilterSerializer(serializers.Serializer[Any]):
    rater = serializers.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, help_text="3 for R3."
    )
    counted = serializers.BooleanField(default=False, help_text="Only what the statistics use.")
