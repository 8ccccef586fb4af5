"""API tokens in the Authorization header."""

from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from scisumm_site.accounts.models import ApiToken, User
from scisumm_site.accounts.services import token_digest


class TokenAuthentication(authentication.TokenAuthentication):
    """Unlike Django REST framework's own tokens, ours are hashed and a user may hold several."""

    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=token_digest(key)).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token


class BearerTokenScheme(TokenScheme):
    target_class = "scisumm_site.accounts.authentication.TokenAuthentication"
    priority = 1
