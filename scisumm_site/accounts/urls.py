from django.contrib.auth.views import LogoutView
from django.urls import path

from scisumm_site.accounts.access import account_required
from scisumm_site.accounts.views import own_account, people

app_name = "accounts"
urlpatterns = [
    path("", own_account.account, name="account"),
    path("sign-in/", own_account.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("join/<slug:token>/", own_account.accept_invitation, name="accept_invitation"),
    path(
        "password/", account_required(own_account.ChangePassword.as_view()), name="change_password"
    ),
    path("email/", own_account.change_email, name="change_email"),
    path("reset/", own_account.RequestPasswordReset.as_view(), name="password_reset"),
    path(
        "reset/<slug:uidb64>/<slug:token>/",
        own_account.ConfirmPasswordReset.as_view(),
        name="password_reset_confirm",
    ),
    path("tokens/<int:token_id>/revoke/", own_account.revoke_token, name="revoke_token"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/", people.person, name="person"),
    path("people/<int:user_id>/reset-link/", people.reset_link, name="reset_link"),
    path(
        "invitations/<int:invitation_id>/revoke/",
        people.revoke_invitation,
        name="revoke_invitation",
    ),
    path("audit-log/", people.audit_log, name="audit_log"),
]
