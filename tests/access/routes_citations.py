from citations.services.citances import add_pasted
from citations.services.projects import create_project
from tests.access.table import ADMIN, EVERYONE, OWNER, READERS, RESEARCHERS, SIGNED_IN, Route
from tests.factories import make_paper


def routes(cast):
    paper = make_paper(cast.owner)
    paper.shared_with.add(cast.colleague)
    add_pasted(cast.owner, paper, "Shade cools pavement (Lime, 2020).")
    project = create_project(cast.admin, [paper], [cast.annotator], name="Trees")
    return paper_routes(paper) + linking_routes(project)


def paper_routes(paper):
    citance = paper.citances.get()
    of_paper, of_citance = [paper.pk], [paper.pk, citance.pk]
    of_source = [paper.pk, citance.source_id]
    return [
        Route("citations:paper", {"get": READERS}, of_paper),
        Route("citations:download", {"get": READERS}, of_paper),
        Route("citations:match", {"post": OWNER}, of_paper),
        Route("citations:add", {"get": OWNER, "post": OWNER}, of_paper),
        Route("citations:library_choices", {"get": OWNER}, of_paper),
        Route("citations:remove_citance", {"post": OWNER}, of_citance),
        Route("citations:remove_source", {"post": OWNER}, of_source),
        Route("citation_topics", {"get": RESEARCHERS, "post": RESEARCHERS}),
        Route("api:citation_topics", {"post": RESEARCHERS}),
        Route("api:citation_matchers", {"get": RESEARCHERS}),
        Route("api:citances", {"get": READERS, "post": OWNER}, of_paper),
        Route("api:citances_csv", {"get": READERS}, of_paper),
        Route("api:citance", {"delete": OWNER}, of_citance),
        Route("api:citance_sources", {"get": OWNER, "post": OWNER}, of_paper),
        Route("api:citance_source", {"delete": OWNER}, of_source),
        Route("api:citation_matching", {"get": READERS, "put": OWNER}, of_paper),
    ]


def linking_routes(project):
    of_project = [project.pk]
    of_paper = [project.pk, project.papers.get().pk]
    of_citance = [*of_paper, 1]
    assigned = {"annotator"}
    invitation = {"token": project.join_token}

    def admins(*methods):
        return dict.fromkeys(methods, ADMIN)

    return [
        Route("linking:list", admins("get")),
        Route("linking:new", admins("get", "post")),
        Route("linking:paper_choices", admins("get")),
        *(
            Route(f"linking:{name}", admins("get"), of_project)
            for name in ("project", "results", "citances", "gold", "answers")
        ),
        *(
            Route(f"linking:{name}", admins("post"), of_project)
            for name in ("delete", "join_link", "add_papers", "add_annotators", "assign")
        ),
        Route("linking:settings", admins("get", "post"), of_project),
        Route("linking:remove_paper", admins("post"), of_paper),
        Route("linking:settle", admins("get", "post"), of_citance),
        Route("linking:withdraw", admins("post"), of_citance),
        Route("linking:join", {"get": EVERYONE, "post": EVERYONE}, [project.join_token]),
        Route("linking:work", {"get": assigned}, of_project),
        Route("linking:link", {"get": assigned, "post": assigned}, of_citance),
        Route("api:linking_projects", admins("get", "post")),
        Route("api:linking_project", admins("get", "patch", "delete"), of_project),
        Route("api:linking_join_link", admins("post", "delete"), of_project),
        Route("api:linking_papers", admins("get", "post"), of_project),
        Route("api:linking_paper", admins("get", "delete"), of_paper),
        Route("api:linking_ruling", admins("put", "delete"), of_citance),
        Route("api:linking_annotators", admins("get", "post"), of_project),
        Route("api:linking_annotator", admins("put"), [project.pk, 1]),
        *(
            Route(f"api:linking_{name}", admins("get"), of_project)
            for name in ("citances", "results", "gold", "answers")
        ),
        Route("api:linking_work", {"get": SIGNED_IN, "post": SIGNED_IN}, data=invitation),
        Route("api:linking_task", {"get": assigned}, of_paper),
        Route("api:linking_answer", {"put": assigned}, of_citance),
    ]
