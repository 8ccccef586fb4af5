"""arXiv's PDFs, at the rate that its terms set: https://info.arxiv.org/help/api/tou.html"""

from papers.errors import InputError
from papers.sources.http import Service

_SERVICE = Service(
    "arXiv", "https://export.arxiv.org", "SCISUMM_ARXIV_URL", interval=3, other_hosts=("arxiv.org",)
)


def pdf(arxiv_id: str) -> bytes:
    # While a PDF is still being made, a web page comes in its place.
    body = _SERVICE.get(f"pdf/{arxiv_id}", lambda body: body.startswith(b"%PDF-"))
    if body is None:
        raise InputError(f"arXiv has no PDF for {arxiv_id}: the id is wrong, or it was withdrawn.")
    return body
