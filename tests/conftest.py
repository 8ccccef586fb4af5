import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings
from rest_framework.test import APIClient

from scisumm_site.accounts.sessions import BACKEND
from tests.factories import make_cast, make_paper

pytest_plugins = ["tests.browser.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _forget_throttles():
    cache.clear()


@pytest.fixture
def cast(db):
    return make_cast()


@pytest.fixture
def paper(cast):
    """The owner's paper, shared with the colleague."""
    paper = make_paper(cast.owner)
    paper.shared_with.add(cast.colleague)
    return paper


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user, backend=BACKEND)
        return client

    return signed_in


@pytest.fixture
def api_of():
    def authenticated(user):
        client = APIClient()
        client.force_authenticate(user)
        return client

    return authenticated
