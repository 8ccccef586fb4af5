"""All that an admin's linking pages do."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, status
from rest_framework.mixins import ListModelMixin
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from citations import downloads
from citations.api import project_shapes as shapes
from citations.api.work_shapes import LinkingAnswer, as_answer
from citations.linking.access import numbered_citance, project_paper
from citations.linking.cases import cases_of
from citations.linking.forms import possible_annotators
from citations.linking.results import results_of
from citations.models import Annotator, FrozenPaper, Project
from citations.services import answers, projects
from papers.access import paper_to_read
from papers.errors import InputError
from scisumm_site.accounts.access import IsAdmin, api_user
from scisumm_site.accounts.models import User
from scisumm_site.api import FILE_RESPONSE, validated

NO_CONTENT = {status.HTTP_204_NO_CONTENT: None}


def _named_annotators(usernames: Iterable[str]) -> list[User]:
    users = list(possible_annotators().filter(username__in=usernames))
    if unknown := set(usernames) - {user.username for user in users}:
        raise InputError(f"No annotator has the username {', '.join(sorted(unknown))}.")
    return users


@extend_schema(tags=["linking projects"])
class ProjectView(generics.GenericAPIView):
    permission_classes = [IsAdmin]
    parser_classes = [JSONParser]  # In a form, a setting that is left out would be read as off.
    serializer_class: Any = shapes.LinkingProject

    @property
    def admin(self) -> User:
        return api_user(self.request)

    @property
    def project(self) -> Project:
        return get_object_or_404(Project, pk=self.kwargs["project_id"])

    def get_object(self) -> Project:
        """The framework calls this to answer OPTIONS."""
        return self.project

    def show(self, shown: object, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(shown).data, code)


class ProjectList(ListModelMixin, ProjectView):
    def get(self, request: Request, **_: int) -> Response:
        return self.list(request)


class Projects(ProjectList):
    """Projects in which annotators link citances to sentences."""

    queryset = Project.objects.all()

    @extend_schema(request=shapes.NewLinkingProject, responses={201: shapes.LinkingProject})
    def post(self, request: Request) -> Response:
        """Start a project with papers that have citances. It keeps its own copy of each."""
        given = validated(shapes.NewLinkingProject, request.data)
        given["papers"] = [paper_to_read(self.admin, pk) for pk in given["papers"]]
        given["annotators"] = _named_annotators(given.get("annotators", []))
        return self.show(projects.create_project(self.admin, **given), status.HTTP_201_CREATED)


class OneProject(ProjectView):
    def get(self, request: Request, project_id: int) -> Response:
        """A project's settings and invitation link."""
        return self.show(self.project)

    def patch(self, request: Request, project_id: int) -> Response:
        """Change its settings, or close it."""
        project, changes = (
            self.project,
            validated(shapes.LinkingProject, request.data, partial=True),
        )
        projects.change_settings(self.admin, project, **changes)
        return self.show(project)

    def delete(self, request: Request, project_id: int) -> Response:
        """Delete it with its answers. One with answers must be closed first."""
        projects.delete_project(self.admin, self.project)
        return Response(status=status.HTTP_204_NO_CONTENT)


class JoinLink(ProjectView):
    @extend_schema(request=None)
    def post(self, request: Request, project_id: int) -> Response:
        """Replace the invitation link."""
        projects.set_join_link(self.admin, self.project, is_active=True)
        return self.show(self.project)

    def delete(self, request: Request, project_id: int) -> Response:
        """Revoke it. People who have joined stay."""
        projects.set_join_link(self.admin, self.project, is_active=False)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Papers(ProjectList):
    """The project's copies of its papers."""

    serializer_class = shapes.LinkingPaper

    def get_queryset(self) -> QuerySet[FrozenPaper]:
        return self.project.papers.all()

    @extend_schema(request=shapes.LinkingPaperIds, responses=NO_CONTENT)
    def post(self, request: Request, project_id: int) -> Response:
        """Add papers of the library, assigned to nobody."""
        ids = validated(shapes.LinkingPaperIds, request.data)["papers"]
        projects.add_papers(self.admin, self.project, [paper_to_read(self.admin, pk) for pk in ids])
        return Response(status=status.HTTP_204_NO_CONTENT)


class OnePaper(ProjectView):
    serializer_class = shapes.LinkingPaperText

    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        """The text that annotators see."""
        return self.show(project_paper(project_id, paper_id))

    def delete(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Remove a paper that has no answers."""
        projects.remove_paper(self.admin, project_paper(project_id, paper_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Annotators(ProjectList):
    """The project's annotators and their papers."""

    serializer_class = shapes.LinkingAnnotator

    def get_queryset(self) -> QuerySet[Annotator]:
        return self.project.annotators.select_related("user").prefetch_related("papers")

    @extend_schema(request=shapes.LinkingUsernames, responses=NO_CONTENT)
    def post(self, request: Request, project_id: int) -> Response:
        """Add people who have the annotator role. Each gets every paper."""
        usernames = validated(shapes.LinkingUsernames, request.data)["annotators"]
        projects.add_annotators(self.admin, self.project, _named_annotators(usernames))
        return Response(status=status.HTTP_204_NO_CONTENT)


class OneAnnotator(ProjectView):
    serializer_class = shapes.LinkingAnnotator

    @extend_schema(request=shapes.LinkingPaperIds)
    def put(self, request: Request, project_id: int, number: int) -> Response:
        """Assign exactly these of the project's papers. Answers to others are kept."""
        annotator = get_object_or_404(self.project.annotators, number=number)
        paper_ids = validated(shapes.LinkingPaperIds, request.data)["papers"]
        projects.assign(self.admin, annotator, paper_ids)
        return self.show(annotator)


@extend_schema_view(get=extend_schema(parameters=[shapes.LinkingCaseFilter]))
class Cases(ProjectList):
    """Each citance with everyone's answers, the system's, any ruling and the gold."""

    serializer_class = shapes.LinkingCase

    def get_queryset(self) -> Any:
        wanted = validated(shapes.LinkingCaseFilter, self.request.query_params).get("status")
        return [case for case in cases_of(self.project) if not wanted or case.status == wanted]


class Ruling(ProjectView):
    serializer_class = LinkingAnswer

    def put(self, request: Request, project_id: int, paper_id: int, number: int) -> Response:
        """Settle a citance: this becomes its gold."""
        citance = numbered_citance(project_paper(project_id, paper_id), number)
        answer = as_answer(validated(LinkingAnswer, request.data))
        return self.show(answers.settle(self.admin, citance, answer))

    def delete(self, request: Request, project_id: int, paper_id: int, number: int) -> Response:
        """Withdraw the ruling."""
        citance = numbered_citance(project_paper(project_id, paper_id), number)
        answers.withdraw_ruling(self.admin, citance)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Results(ProjectView):
    serializer_class = shapes.LinkingResults

    def get(self, request: Request, project_id: int) -> Response:
        """The annotators' agreement, and the system's score against them."""
        return self.show(results_of(cases_of(self.project)))


class Gold(ProjectView):
    @extend_schema(responses=FILE_RESPONSE)
    def get(self, request: Request, project_id: int) -> FileResponse:
        """The gold, as a ZIP of CL-SciSumm topics."""
        return downloads.gold(self.admin, self.project)


class AnswersTable(ProjectView):
    @extend_schema(responses=FILE_RESPONSE)
    def get(self, request: Request, project_id: int) -> FileResponse:
        """Every answer, as CSV."""
        return downloads.answers_table(self.admin, self.project)
