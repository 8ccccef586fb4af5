from scisumm_site.accounts.models import ApiToken, Invitation
from tests.access.table import ADMIN, EVERYONE, RESEARCHERS, SIGNED_IN, Route


def routes(cast):
    invitation = Invitation.objects.create(created_by=cast.admin, is_researcher=True)
    token = ApiToken.objects.create(user=cast.owner, name="script", digest="0")
    public = {"get": EVERYONE, "post": EVERYONE}
    signed_in = {"get": SIGNED_IN, "post": SIGNED_IN}
    admin = {"get": ADMIN, "post": ADMIN}
    return [
        Route("home", {"get": SIGNED_IN}),
        Route("example:tour", {"get": RESEARCHERS, "post": RESEARCHERS}),
        Route("example:remove", {"post": RESEARCHERS}),
        Route("health", {"get": EVERYONE}),
        Route("schema", {"get": EVERYONE}),
        Route("api_docs", {"get": EVERYONE}),
        Route("repairs_sign_in", public),
        Route("accounts:sign_in", public),
        Route("accounts:sign_out", {"post": EVERYONE}),
        Route("accounts:accept_invitation", public, [invitation.token]),
        Route("accounts:password_reset", public),
        Route("accounts:password_reset_confirm", public, ["MQ", "a-token"]),
        Route("accounts:account", signed_in),
        Route("accounts:change_password", signed_in),
        Route("accounts:change_email", signed_in),
        Route("accounts:revoke_token", {"post": {"owner"}}, [token.pk]),
        Route("accounts:people", admin),
        Route("accounts:person", admin, [cast.owner.pk]),
        Route("accounts:reset_link", {"post": ADMIN}, [cast.owner.pk]),
        Route("accounts:revoke_invitation", {"post": ADMIN}, [invitation.pk]),
        Route("accounts:audit_log", {"get": ADMIN}),
    ]
