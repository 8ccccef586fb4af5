import pytest

from citations.services import matching
from citations.services.projects import create_project
from citations.values import Style
from papers.jobs import run_pending
from tests.citations.web.cited_papers import MATCHER, cite
from tests.factories import make_user


@pytest.fixture
def paper(paper):
    """Set to a matcher that needs no download."""
    matching.choose(paper.owner, paper, MATCHER, Style.HUMAN)
    run_pending()
    return paper


@pytest.fixture
def project(cast, paper):
    """Three citances of one paper, assigned to A1 (the cast's annotator) and A2."""
    people = [cast.annotator, make_user("second", is_annotator=True)]
    project = create_project(cast.admin, [cite(paper)], people, name="Trees", matcher=MATCHER)
    run_pending()
    return project
