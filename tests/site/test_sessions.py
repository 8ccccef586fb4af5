from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from scisumm_site.accounts.models import User


def is_signed_in(client):
    return client.get("/papers/").status_code == 200


def test_a_session_ends_when_it_expires(cast, client_of):
    client = client_of(cast.owner)
    assert is_signed_in(client)
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert not is_signed_in(client)


def test_locking_one_account_ends_only_its_sessions(cast, client_of):
    owner, colleague = client_of(cast.owner), client_of(cast.colleague)
    assert is_signed_in(owner)
    User.objects.filter(pk=cast.owner.pk).update(is_active=False)
    assert (is_signed_in(owner), is_signed_in(colleague)) == (False, True)
