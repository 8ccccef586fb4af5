from evaluation.models import ReturnLink
from scisumm_site.accounts.services import create_guest
from tests.access.table import ADMIN, EVERYONE, SIGNED_IN, Route
from tests.evaluation.studies.building import Person, draft_study, running_study

RATER = {"annotator"}


def routes(cast):
    running, draft = running_study(cast.admin, papers=2), draft_study(cast.admin, papers=2)
    rater = Person(running, cast.annotator)
    study, source = [running.pk], [draft.pk, draft.sources.first().pk]
    item, number = [running.pk, rater.token], [running.pk, rater.rater.number]
    link = ReturnLink.objects.create(user=create_guest())
    read, write = {"get": ADMIN}, {"post": ADMIN}
    public = {"get": EVERYONE, "post": EVERYONE}
    tabs = ("papers", "systems", "rubric", "practice", "settings")
    moves = ("launch", "prepare", "pause", "resume", "close", "release-shares", "clone", "imports")
    return [
        Route("studies:list", read),
        Route("studies:new", read | write),
        Route("studies:paper_search", write),
        Route("studies:paper_search", write, [draft.pk]),
        Route("studies:file", read, [*study, "raters.csv"]),
        Route("api:study-file", read, [*study, "raters.csv"]),
        Route("api:study-labels", write, study, {"labels": {}}),
        Route("studies:person_data", read | write, [cast.annotator.pk]),
        Route("studies:person_export", read, [cast.annotator.pk]),
        Route("studies:study", read, study),
        Route("studies:study", read, [draft.pk]),
        Route("studies:live", read, study),
        Route("studies:preview", read, [*study, 1]),
        Route("studies:act", write, [*study, "pause"]),
        *(Route(f"studies:{tab}", read | write, [draft.pk]) for tab in tabs),
        Route("studies:remove_paper", write, source),
        Route("studies:import", write, [draft.pk]),
        Route("studies:add_rater", write, study),
        Route("studies:rater", read, number),
        Route("studies:act_on_rater", write, [*number, "exclude"], {"reason": "A trial"}),
        Route("rating:home", {"get": SIGNED_IN}),
        Route("rating:join", public, [running.join_token]),
        Route("rating:return", public, [link.token]),
        Route("rating:rate", {"get": RATER, "post": RATER}, study),
        Route("rating:answers", {"get": RATER}, study),
        Route("api:study-list", read | write),
        Route("api:study-detail", read | {"patch": ADMIN, "delete": ADMIN}, [draft.pk]),
        Route("api:study-papers", read | write, [draft.pk]),
        Route("api:study-remove-paper", {"delete": ADMIN}, source),
        Route("api:study-preview", read, [*study, 1]),
        Route("api:study-link", write | {"delete": ADMIN}, study),
        *(Route(f"api:study-{name}", read, study) for name in ("readiness", "progress", "ratings")),
        *(Route(f"api:study-{move}", write, study) for move in moves),
        Route("api:rater-list", read | write, study),
        Route("api:rater-detail", read | {"delete": ADMIN}, number),
        *(Route(f"api:rater-{name}", write, number) for name in ("exclude", "reinstate", "let-in")),
        Route("api:rater-data", read | {"delete": ADMIN}, [cast.annotator.pk]),
        Route("api:work-list", {"get": SIGNED_IN, "post": SIGNED_IN}),
        Route("api:work-detail", {"get": RATER}, study),
        Route("api:work-next", {"post": RATER}, study),
        Route("api:work-consent", {"post": RATER}, study),
        Route("api:work-history", {"get": RATER}, study),
        Route("api:work-turn", {"get": RATER}, [*study, 1]),
        Route("api:work-rating", {"post": RATER}, item, {"scores": {}}),
        Route("api:work-draft", {"put": RATER}, item, {"scores": {}}),
        Route("api:work-skip", {"post": RATER}, item, {"reason": "A trial"}),
    ]
