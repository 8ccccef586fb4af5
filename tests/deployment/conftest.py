import pytest

from tests.deployment.compose import ComposedSite
from tests.deployment.people import NO_THROTTLE
from tests.requirements import require_program
from tests.services import Service


@pytest.fixture(scope="session")
def impatient():
    """Settings under which a test need not wait long for a recovery, and needs no network."""
    return NO_THROTTLE | {"SCISUMM_JOB_LEASE": 4, "HF_HUB_OFFLINE": 1}


@pytest.fixture(scope="module")
def unstarted_server(tmp_path_factory, impatient):
    require_program("redis-server")
    if not Service("postgres").is_installed:
        require_program("initdb")
    with ComposedSite(tmp_path_factory.mktemp("server"), **impatient) as site:
        yield site
