"""What tests and benchmarks run inside a live site, with `LiveSite.call`."""

from django.test import Client

from papers.models import Job
from scisumm_site.accounts.models import User
from scisumm_site.accounts.services import create_api_token


def add_admin(name="admin"):
    """Returns an API token and a session's cookie."""
    admin = User.objects.create_user(name, is_admin=True, is_researcher=True)
    browser = Client()
    browser.force_login(admin, backend="django.contrib.auth.backends.ModelBackend")
    return create_api_token(admin, "test"), browser.cookies["sessionid"].value


def move_jobs_to_long_queue():
    Job.objects.update(queue=Job.Queue.LONG)
