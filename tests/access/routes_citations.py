from citations.services.citances import add_pasted
from tests.access.table import OWNER, READERS, RESEARCHERS, Route
from tests.factories import make_paper


def routes(cast):
    paper = make_paper(cast.owner)
    paper.shared_with.add(cast.colleague)
    add_pasted(cast.owner, paper, "Shade cools pavement (Lime, 2020).")
    return paper_routes(paper)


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
        Route("api:citation_matchers", {"get": RESEARCHERS}),
        Route("api:citances", {"get": READERS, "post": OWNER}, of_paper),
        Route("api:citances_csv", {"get": READERS}, of_paper),
        Route("api:citance", {"delete": OWNER}, of_citance),
        Route("api:citance_sources", {"get": OWNER, "post": OWNER}, of_paper),
        Route("api:citance_source", {"delete": OWNER}, of_source),
        Route("api:citation_matching", {"get": READERS, "put": OWNER}, of_paper),
    ]
