"""What the API says and takes about a paper's citances."""

from rest_framework import serializers
from rest_framework.serializers import Serializer

from citations.forms import MATCHER_CHOICES, STYLE_CHOICES
from citations.models import Matching, Source
from citations.services import matching
from citations.values import Facet


def facets_field() -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField([facet.value for facet in Facet]))


class Matcher(Serializer):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    description = serializers.CharField()
    stand_ins = serializers.ListField(child=serializers.CharField())


class SentenceMatch(Serializer):
    sentence_id = serializers.IntegerField(source="sentence.id")
    text = serializers.CharField(source="sentence.text")
    confidence = serializers.FloatField()


class MatchedCitance(Serializer):
    id = serializers.IntegerField(source="citance.pk")
    text = serializers.CharField(source="citance.text")
    citing = serializers.CharField(source="citance.citing")
    marker = serializers.CharField(source="citance.marker")
    facets = facets_field()
    chosen = SentenceMatch(many=True, help_text="Empty until a job has matched the citance.")
    runners_up = SentenceMatch(many=True)


class NewCitance(Serializer):
    text = serializers.CharField()
    citing = serializers.CharField(required=False, allow_blank=True, max_length=1000)
    marker = serializers.CharField(required=False, allow_blank=True, max_length=1000)


class NewCitances(Serializer):
    citances = NewCitance(many=True, allow_empty=False)


class AddedCitances(Serializer):
    new = serializers.IntegerField()
    repeated = serializers.IntegerField(help_text="Those that the paper already had.")


class CitanceSource(serializers.ModelSerializer[Source]):
    notes = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Source
        fields = ["id", "kind", "name", "is_read", "citances", "repeated", "notes"]


class NewCitanceSources(Serializer):
    kind = serializers.ChoiceField(
        [Source.Kind.LIST.value, Source.Kind.CITING.value],
        help_text="`list`: tables, annotation files or zipped topics. `citing`: papers to search.",
    )
    files = serializers.ListField(child=serializers.FileField(), required=False)
    library_papers = serializers.ListField(
        child=serializers.IntegerField(), required=False, max_length=1000
    )
    cited_as = serializers.CharField(
        required=False, allow_blank=True, max_length=200, help_text="`Lee and Wu, 2010` or `[12]`."
    )


class ZippedTopics(Serializer):
    file = serializers.FileField()


class CitationJob(Serializer):
    job = serializers.IntegerField()


class CitationMatching(serializers.ModelSerializer[Matching]):
    matcher = serializers.ChoiceField(MATCHER_CHOICES)
    style = serializers.ChoiceField(STYLE_CHOICES)  # type: ignore[assignment]
    job = serializers.SerializerMethodField()
    summary = serializers.SerializerMethodField(help_text="Its sentences, once it is made.")

    class Meta:
        model = Matching
        fields = ["matcher", "style", "used_matcher", "version", "note", "job", "summary"]
        read_only_fields = ["used_matcher", "version", "note"]

    def get_job(self, chosen: Matching) -> int | None:
        job = matching.current_job(chosen.paper)
        return job.pk if job else None

    def get_summary(self, chosen: Matching) -> list[str] | None:
        summary = matching.summary_of(chosen)
        return summary.lines if summary else None
