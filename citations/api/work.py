"""All that an annotator's linking pages do."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from citations.api import work_shapes as shapes
from citations.linking.access import assigned_paper, numbered_citance
from citations.linking.work import papers_with_progress
from citations.models import Annotator, Project
from citations.services import answers, projects
from scisumm_site.accounts.access import api_user
from scisumm_site.api import validated

tagged = extend_schema(tags=["linking work"])


def _place(annotator: Annotator) -> dict[str, Any]:
    return {"project": annotator.project, "papers": papers_with_progress(annotator)}


@tagged
class Places(generics.ListAPIView):
    """Your linking projects, with the papers assigned to you."""

    serializer_class = shapes.LinkingPlace

    def get_queryset(self) -> Any:
        places = Annotator.objects.filter(user=api_user(self.request)).select_related("project")
        return [_place(annotator) for annotator in places.order_by("-pk")]

    @extend_schema(request=shapes.LinkingInvitation, responses={201: shapes.LinkingPlace})
    def post(self, request: Request) -> Response:
        """Join a project by its invitation."""
        token = validated(shapes.LinkingInvitation, request.data)["token"]
        annotator = projects.join(get_object_or_404(Project, join_token=token), api_user(request))
        return Response(shapes.LinkingPlace(_place(annotator)).data, status.HTTP_201_CREATED)


@tagged
class Paper(APIView):
    @extend_schema(responses=shapes.LinkingTask)
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        """An assigned paper's sentences and citances, with your answers and any suggestions."""
        annotator, paper = assigned_paper(api_user(request), project_id, paper_id)
        own = {each.citance_id: each for each in annotator.annotations.filter(citance__paper=paper)}
        citances = [
            {
                "citance": citance,
                "answer": own.get(citance.pk),
                "suggestion": answers.suggestion_for(annotator.project, citance),
            }
            for citance in paper.citances.all()
        ]
        return Response(shapes.LinkingTask({"paper": paper, "citances": citances}).data)


@tagged
class OwnAnswer(APIView):
    @extend_schema(request=shapes.LinkingAnswer, responses=shapes.LinkingAnswer)
    def put(self, request: Request, project_id: int, paper_id: int, number: int) -> Response:
        """Give or change your answer for a citance."""
        annotator, paper = assigned_paper(api_user(request), project_id, paper_id)
        answer = shapes.as_answer(validated(shapes.LinkingAnswer, request.data))
        saved = answers.save_answer(annotator, numbered_citance(paper, number), answer)
        return Response(shapes.LinkingAnswer(saved).data)
