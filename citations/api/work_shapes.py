"""What the API says to an annotator. No shape here has a place for another person's answer."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import Serializer

from citations.api.paper_shapes import facets_field
from citations.values import Answer, Facet
from papers.api.serializers import SectionSerializer, SentenceSerializer


class LinkingAnswer(Serializer):
    """Both lists are empty when no sentence fits."""

    sentence_ids = serializers.ListField(child=serializers.IntegerField())
    facets = facets_field()


def as_answer(given: dict[str, Any]) -> Answer:
    return Answer(tuple(given["sentence_ids"]), tuple(map(Facet, given["facets"])))


class LinkingInvitation(Serializer):
    token = serializers.CharField(help_text="The last part of the invitation link.")


class AssignedPaper(Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    done = serializers.IntegerField()
    total = serializers.IntegerField()


class LinkingPlace(Serializer):
    project = serializers.IntegerField(source="project.pk")
    name = serializers.CharField(source="project.name")
    instructions = serializers.CharField(source="project.instructions")
    is_open = serializers.BooleanField(source="project.is_open")
    papers = AssignedPaper(many=True)


class AssignedCitance(Serializer):
    number = serializers.IntegerField(source="citance.number")
    text = serializers.CharField(source="citance.text")
    citing = serializers.CharField(source="citance.citing")
    marker = serializers.CharField(source="citance.marker")
    answer = LinkingAnswer(allow_null=True)
    suggestion = LinkingAnswer(allow_null=True)


class LinkingTask(Serializer):
    title = serializers.CharField(source="paper.title")
    abstract = SentenceSerializer(source="paper.document.abstract", many=True)
    sections = SectionSerializer(source="paper.document.sections", many=True)
    citances = AssignedCitance(many=True)
