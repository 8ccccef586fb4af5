import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.utils import timezone

from papers.errors import InputError
from scisumm_site.accounts import services
from scisumm_site.accounts.models import ApiToken, AuditEntry, Invitation, User
from scisumm_site.accounts.sessions import BACKEND
from tests.factories import PASSWORD, make_paper, make_user

pytestmark = pytest.mark.django_db


def sign_up(link, username):
    return Client().post(link, {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(username, password=PASSWORD, **headers):
    credentials = {"username": username, "password": password}
    return Client().post("/accounts/sign-in/", credentials, headers=headers).status_code


def test_the_first_admins_link_works_once():
    link = services.first_admin_invitation().get_absolute_url()
    assert services.first_admin_invitation().get_absolute_url() == link

    assert sign_up(link, "first").status_code == 302
    assert sign_up(link, "second").status_code == 404

    assert User.objects.get().role_names == ["researcher", "admin"]
    assert services.first_admin_invitation() is None


def test_an_invitation_gives_its_roles_and_is_logged(cast, client_of):
    client_of(cast.admin).post("/accounts/people/", {"note": "A student", "is_annotator": "on"})

    sign_up(Invitation.objects.get().get_absolute_url(), "student")

    student = User.objects.get(username="student")
    assert (student.role_names, student.is_staff) == (["annotator"], False)
    assert str(AuditEntry.objects.get()) == "admin invited A student"


def test_an_expired_invitation_is_refused(cast):
    yesterday = timezone.now() - timedelta(days=1)
    invitation = Invitation.objects.create(created_by=cast.admin, expires_at=yesterday)

    assert sign_up(invitation.get_absolute_url(), "late").status_code == 404


def test_the_last_admin_cannot_step_down(cast, client_of):
    page = client_of(cast.admin).post(f"/accounts/people/{cast.admin.pk}/", {"is_active": "on"})

    assert "needs one active admin" in page.text
    assert services.active_admins().count() == 1


def test_five_wrong_passwords_lock_one_account_whatever_address_is_claimed(cast):
    for attempt in range(5):
        sign_in("owner", "wrong", **{"X-Forwarded-For": f"192.0.2.{attempt}"})

    assert sign_in("owner") == 429
    assert sign_in("colleague") == 302


def test_a_new_password_ends_the_lockout(cast, monkeypatch):
    for _ in range(5):
        sign_in("admin", "forgotten")
        sign_in("owner", "forgotten")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a new phrase")

    call_command("changepassword", "admin")

    assert sign_in("admin", "a new phrase") == 302
    assert sign_in("owner") == 429


def test_trying_during_the_lockout_does_not_lengthen_it(cast):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    for _ in range(5):
        sign_in("owner", "wrong")
    wait(14)
    assert sign_in("owner") == 429
    wait(2)
    assert sign_in("owner") == 302


def set_password_by(link):
    client = Client()
    form = client.get(link, follow=True).redirect_chain[-1][0]
    client.post(form, {"new_password1": "a new phrase", "new_password2": "a new phrase"})


def test_an_admins_reset_link_sets_a_password_once(cast, client_of):
    link = (
        client_of(cast.admin)
        .post(f"/accounts/people/{cast.owner.pk}/reset-link/")
        .context["reset_link"]
    )

    set_password_by(link)

    assert sign_in("owner", "a new phrase") == 302
    assert "has been used" in Client().get(link).text


def test_reset_by_email_sends_one_message(cast, client, settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    User.objects.filter(username="owner").update(email="owner@example.org")

    for _ in range(3):
        client.post("/accounts/reset/", {"email": "owner@example.org"})

    [message] = mailoutbox
    set_password_by(re.search(r"http\S+", message.body)[0])
    assert sign_in("owner", "a new phrase") == 302


@pytest.mark.parametrize("ending", ["revoked", "account locked"])
def test_a_token_works_until(cast, client, client_of, ending):
    owner = client_of(cast.owner)
    secret = owner.post("/accounts/", {"name": "script"}).context["secret"]
    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/papers/", headers=headers).status_code == 200
    assert secret not in str(ApiToken.objects.values())

    if ending == "revoked":
        owner.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/")
    else:
        client_of(cast.admin).post(f"/accounts/people/{cast.owner.pk}/", {"is_researcher": "on"})

    assert client.get("/api/v1/papers/", headers=headers).status_code == 401


def test_the_api_is_throttled(cast, api_of, monkeypatch):
    monkeypatch.setattr("rest_framework.throttling.UserRateThrottle.get_rate", lambda _: "2/hour")

    statuses = [api_of(cast.owner).get("/api/v1/jobs/").status_code for _ in range(3)]

    assert statuses == [200, 200, 429]


@pytest.mark.parametrize("url", ["/collections/", "/api/v1/collections/"])
def test_a_post_without_the_csrf_token_is_refused(cast, url):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.owner, backend=BACKEND)

    assert client.post(url, {"name": "Forged"}).status_code == 403


def test_pages_forbid_inline_and_outside_scripts(client):
    policy = client.get("/accounts/sign-in/")["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_djangos_admin_is_closed_to_ordinary_admins(cast, client_of):
    assert client_of(cast.admin).get("/repairs/").status_code == 302


def test_another_admin_cannot_take_over_the_account_that_set_the_site_up(cast, client_of):
    founder = make_user("founder", is_admin=True, is_superuser=True, is_staff=True)
    admin, url = client_of(cast.admin), f"/accounts/people/{founder.pk}/"

    assert admin.post(f"{url}reset-link/").status_code == 400
    refusal = admin.post(url, {"email": "admin@example.org", "is_admin": "on", "is_active": "on"})

    assert "who set the site up" in refusal.text
    assert User.objects.get(pk=founder.pk).email == ""


def test_a_former_admin_keeps_nobody_elses_paper(cast, paper, client_of):
    former = make_user("former", is_admin=True, is_researcher=True)
    own = make_paper(former)
    former.collections.create(name="Kept").papers.set([paper, own])

    changed = {"is_researcher": "on", "is_active": "on"}
    client_of(cast.admin).post(f"/accounts/people/{former.pk}/", changed)

    assert client_of(former).get(paper.get_absolute_url()).status_code == 404
    assert list(former.collections.get().papers.all()) == [own]


def test_a_username_taken_at_the_last_moment_keeps_the_invitation(cast):
    invitation = Invitation.objects.create(created_by=cast.admin, is_researcher=True)

    with pytest.raises(InputError, match="taken that username"):
        services.accept_invitation(invitation, User(username="owner"))

    assert Invitation.objects.exists()


@pytest.mark.parametrize(("password", "email"), [(PASSWORD, "new@example.org"), ("guess", "")])
def test_changing_ones_email_takes_the_password(cast, client_of, password, email):
    typed = {"email": "new@example.org", "password": password}

    client_of(cast.owner).post("/accounts/email/", typed)

    assert User.objects.get(pk=cast.owner.pk).email == email


def test_an_admins_change_of_someones_email_is_logged(cast, client_of):
    changed = {"email": "admin@example.org", "is_researcher": "on", "is_active": "on"}

    client_of(cast.admin).post(f"/accounts/people/{cast.owner.pk}/", changed)

    assert "admin changed email address owner" in map(str, AuditEntry.objects.all())
