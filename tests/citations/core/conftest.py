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


@pytest.fixture
def wordnet(tmp_path_factory):
    """Two senses of "bank", in WordNet's format."""
    folder = tmp_path_factory.mktemp("wordnet")
    for part in ("noun", "verb", "adj", "adv"):
        (folder / f"data.{part}").write_text("  1 a licence line\n")
        (folder / f"index.{part}").write_text("")
    (folder / "data.noun").write_text(
        "01 00 n 02 bank 0 money 0 000 | a gloss\n02 00 n 02 bank 0 river 0 000 | a gloss\n"
    )
    (folder / "index.noun").write_text(
        "bank n 2 1 @ 2 0 01 02\nmoney n 1 0 1 0 01\nriver n 1 0 1 0 02\n"
    )
    return folder
