import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from papers import systems
from papers.extract import Extract, Pick
from papers.jobs import run_pending


def _last_sentences(paper, options, progress):
    document = paper.document
    candidates = document.body if options.body_only else document.sentences
    picks = tuple(Pick(s.text, s.id) for s in candidates[-options.sentences :])
    return Extract("last", "1", picks, {sentence.id: sentence.id / 100 for sentence in candidates})


@pytest.fixture(autouse=True)
def registered_systems(monkeypatch):
    """Only a trivial system, so that these tests know what every summary holds."""
    registered = [systems.System("last", "Last", "The end.", "1", _last_sentences, is_default=True)]
    monkeypatch.setattr(systems, "_providers", [systems._providers[0], lambda: registered])
    return registered


@pytest.fixture
def owner(cast, client_of):
    return client_of(cast.owner)


@pytest.fixture
def upload(owner):
    """Uploads {name: bytes} as the owner, lets the jobs run, and returns the page seen first."""

    def send(files, url="/papers/add/"):
        uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
        response = owner.post(url, {"files": uploads}, follow=True)
        run_pending()
        return response.text

    return send
