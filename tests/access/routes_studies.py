from evaluation.models import ReturnLink, Study
from scisumm_site.accounts.services import create_guest
from tests.access.table import ADMIN, EVERYONE, SIGNED_IN, Route


def routes(cast):
    study = Study.objects.create(name="Study")
    link = ReturnLink.objects.create(user=create_guest())
    return [
        Route("studies:list", {"get": ADMIN}),
        Route("studies:study", {"get": ADMIN}, [study.pk]),
        Route("rating:home", {"get": SIGNED_IN}),
        Route("rating:return", {"get": EVERYONE, "post": EVERYONE}, [link.token]),
    ]
