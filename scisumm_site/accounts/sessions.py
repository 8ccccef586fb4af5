"""Django's database sessions and their users, found by compiled queries.

These two lookups begin every request, and were a quarter of the work of saving a rating.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from scisumm_site.accounts.models import User
from scisumm_site.statements import Hole, Instance, Rows

BACKEND = f"{__name__}.Backend"

_live_session = Rows(
    Session.objects.filter(
        session_key=Hole("key", CharField()), expire_date__gt=Hole("now", DateTimeField())
    ).values_list("session_data")
)
_active_user = Instance(User.objects.filter(pk=Hole("pk"), is_active=True))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        rows = _live_session(key=self.session_key, now=timezone.now())
        return self.decode(rows[0][0]) if rows else super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return _active_user(pk=user_id)
