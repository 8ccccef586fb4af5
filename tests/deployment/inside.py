"""What tests and benchmarks run inside a live site, with `LiveSite.call`."""

import hashlib
import json
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from papers.models import Job
from scisumm_site.accounts.models import User
from scisumm_site.accounts.services import create_api_token
from scisumm_site.accounts.sessions import BACKEND
from tests.access.test_every_route import TABLES, routes_in
from tests.factories import Cast, make_user


def add_admin():
    """Returns an API token and a session's cookie."""
    admin = User.objects.create_user("admin", is_admin=True, is_researcher=True, is_annotator=True)
    return create_api_token(admin, "test"), _browser_of(admin).cookies["sessionid"].value


def _browser_of(user):
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(user, backend=BACKEND)
    return browser


def count_queries(paths):
    browser, counts = _browser_of(User.objects.get(username="admin")), []
    for path in paths:
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200, path
        counts.append(len(queries))
    return counts


def move_jobs_to_long_queue():
    Job.objects.update(queue=Job.Queue.LONG)


def fill_every_app():
    """Rows of every app, from the access tables. One admin owns and rates all of them.

    Returns that admin's credentials, and each route's name, path and methods.
    """
    credentials = add_admin()
    admin = User.objects.get()
    others = (make_user(name, is_researcher=True) for name in ("colleague", "outsider"))
    cast = Cast(admin, *others, annotator=admin, admin=admin)
    routes = [route for table in TABLES for route in routes_in(table, cast)]
    return credentials, [(route.name, route.path, list(route.methods)) for route in routes]


def digest_of_everything():
    """A hash of each table and of the stored files, the same on either database."""

    def digest(value):
        text = json.dumps(value, sort_keys=True, default=_as_text)
        return hashlib.sha256(text.encode()).hexdigest()

    digests = {
        model._meta.label: digest(sorted(map(digest, model._base_manager.values())))
        for model in apps.get_models(include_auto_created=True)
    }
    files = filter(Path.is_file, settings.MEDIA_ROOT.rglob("*"))
    contents = {str(path.relative_to(settings.MEDIA_ROOT)): path.read_bytes() for path in files}
    return digests | {"files": digest(contents)}


def _as_text(value):
    return value.hex() if isinstance(value, bytes | memoryview) else str(value)
