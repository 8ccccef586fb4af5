"""What the API says and takes about a linking project. Only admins see these."""

from rest_framework import serializers
from rest_framework.serializers import ModelSerializer, Serializer

from citations.api.work_shapes import LinkingAnswer
from citations.forms import MATCHER_CHOICES
from citations.linking.cases import Status
from citations.linking.forms import SETTINGS
from citations.models import Annotator, FrozenPaper, Project
from papers.api.serializers import DocumentSerializer
from scisumm_site.links import absolute_url


def ids() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=1000)


class LinkingProject(ModelSerializer[Project]):
    join_url = serializers.SerializerMethodField()

    class Meta:
        model = Project
        fields = ["id", *SETTINGS, "is_open", "matcher", "join_url"]
        read_only_fields = ["matcher"]

    def get_join_url(self, project: Project) -> str | None:
        return project.join_path and absolute_url(self.context["request"], project.join_path)


class NewLinkingProject(ModelSerializer[Project]):
    matcher = serializers.ChoiceField(MATCHER_CHOICES, required=False)
    papers = ids()
    annotators = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Usernames. Each gets every paper."
    )

    class Meta:
        model = Project
        fields = [*SETTINGS, "matcher", "papers", "annotators"]


class LinkingPaperIds(Serializer):
    papers = ids()


class LinkingUsernames(Serializer):
    annotators = serializers.ListField(child=serializers.CharField())


class LinkingPaper(ModelSerializer[FrozenPaper]):
    class Meta:
        model = FrozenPaper
        fields = ["id", "original", "title", "topic_id", "job", "used_matcher", "version", "note"]


class LinkingPaperText(LinkingPaper):
    document = DocumentSerializer()

    class Meta(LinkingPaper.Meta):
        fields = [*LinkingPaper.Meta.fields, "document"]


class LinkingAnnotator(ModelSerializer[Annotator]):
    pseudonym = serializers.CharField()
    name = serializers.CharField()

    class Meta:
        model = Annotator
        fields = ["number", "pseudonym", "name", "user", "papers"]


class LinkingAnnotation(LinkingAnswer):
    saw_suggestion = serializers.BooleanField()


class LinkingCaseFilter(Serializer):
    status = serializers.ChoiceField(Status.choices, required=False)


class LinkingCase(Serializer):
    paper = serializers.IntegerField(source="citance.paper_id")
    number = serializers.IntegerField(source="citance.number")
    text = serializers.CharField(source="citance.text")
    status = serializers.CharField(help_text=f"One of: {', '.join(Status.values)}.")
    annotations = serializers.DictField(child=LinkingAnnotation(), help_text="By pseudonym.")
    system = LinkingAnswer(source="citance.link", allow_null=True)
    ruling = LinkingAnswer(allow_null=True)
    gold = LinkingAnswer(allow_null=True)


class LinkingOverlap(Serializer):
    precision = serializers.FloatField()
    recall = serializers.FloatField()
    f1 = serializers.FloatField()


class LinkingScore(Serializer):
    name = serializers.CharField()
    compared = serializers.IntegerField(help_text="Pairs of answers. With none, the ratios are 0.")
    sentences = LinkingOverlap()
    facets = LinkingOverlap()


class FacetAlpha(Serializer):
    name = serializers.CharField()
    value = serializers.FloatField(source="alpha.value", allow_null=True)
    low = serializers.FloatField(source="alpha.low", allow_null=True)
    high = serializers.FloatField(source="alpha.high", allow_null=True)
    reason = serializers.CharField(source="alpha.reason")


class LinkingResults(Serializer):
    statuses = serializers.DictField(child=serializers.IntegerField())
    gold = serializers.IntegerField()
    answers = serializers.IntegerField()
    answers_with_suggestions = serializers.IntegerField()
    overall = LinkingScore()
    pairs = LinkingScore(many=True)
    facets = FacetAlpha(many=True)
    system = LinkingScore(many=True)
