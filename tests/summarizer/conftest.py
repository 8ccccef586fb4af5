import random

import pytest

from summarizer.learning.corpus import Corpus
from tests.summarizer.corpus_fixture import WORDS, write_papers


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return write_papers(tmp_path_factory.mktemp("corpus") / "papers", 12)


@pytest.fixture(scope="session")
def corpus(folder):
    return Corpus(folder, folder.parent / "work")


@pytest.fixture(scope="session")
def glove(folder):
    draw, path = random.Random(0), folder.parent / "glove.vec"
    words = [*WORDS, "we", "found", "samples"]
    lines = (" ".join([word, *(f"{draw.gauss(0, 1):.3f}" for _ in range(8))]) for word in words)
    path.write_text("\n".join(lines))
    return path
