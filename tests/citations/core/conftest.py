import io

import pytest
from django.core.management import call_command

from papers.nlp.encoder import EncoderUnavailableError


@pytest.fixture(autouse=True)
def _offline(monkeypatch):
    def unavailable(progress):
        raise EncoderUnavailableError

    monkeypatch.setattr("citations.systems.pipeline.load_encoder", unavailable)
    monkeypatch.setattr("citations.training.build.load_encoder", unavailable)


@pytest.fixture
def command():
    """Runs `scisumm citations`, and returns its standard output and error."""

    def run(*arguments, out=None):
        out, errors = out or io.StringIO(), io.StringIO()
        call_command("citations", *map(str, arguments), stdout=out, stderr=errors)
        return out.getvalue(), errors.getvalue()

    return run
