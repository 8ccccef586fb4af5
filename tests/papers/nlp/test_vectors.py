import gzip
import struct

import numpy as np
import pytest

from papers.errors import InputError
from papers.nlp.vectors import WordVectors, load_vectors

GLOVE = "cell 0.5 -1 2\ncafé 1 0 0.25\n".encode()
BINARY = (b"2 3\ncell " + struct.pack("<3f", 0.5, -1, 2) + "\ncafé ".encode()) + struct.pack(
    "<3f", 1, 0, 0.25
)
FILES = {
    "glove": GLOVE,
    "windows": b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b" \r\n") + b"\r\n",
    "tabs": GLOVE.replace(b" ", b"\t"),
    "cased": GLOVE.replace(b"cell", b"Cell") + b"CELL 9 9 9\n",
    "word2vec text": b"2 3\n" + GLOVE,
    "word2vec binary": BINARY,
    "gzipped binary": gzip.compress(BINARY),
    "gzipped text": gzip.compress(GLOVE),
}


def load(tmp_path, content, **options):
    (tmp_path / "vectors").write_bytes(content)
    return load_vectors(tmp_path / "vectors", **options)


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_vectors(tmp_path, name):
    vectors = load(tmp_path, FILES[name])
    assert vectors.words == ("cell", "café")
    assert vectors.matrix.tolist() == [[0.5, -1, 2], [1, 0, 0.25]]


def test_keep_and_limit(tmp_path):
    assert load(tmp_path, GLOVE, keep={"café"}).words == ("café",)
    assert load(tmp_path, GLOVE, limit=1).words == ("cell",)


def test_the_mean_ignores_unknown_words(tmp_path):
    vectors = load(tmp_path, GLOVE)
    assert vectors.mean(["cell", "café", "other"]).tolist() == [0.75, -0.5, 1.125]
    assert vectors.mean(["other"]).tolist() == [0, 0, 0]


def test_the_compact_format_keeps_vectors_to_within_a_level(tmp_path):
    matrix = np.array([[0.3, -1.27], [0, 0]], dtype=np.float32)
    WordVectors(("a", "b"), matrix).save(tmp_path / "compact")
    loaded = load_vectors(tmp_path / "compact")
    assert loaded.words == ("a", "b")
    assert loaded.matrix == pytest.approx(matrix, abs=0.005)


@pytest.mark.parametrize(
    "content",
    [b"", b"some plain words\n", GLOVE + b"short 1\n", BINARY[:-2], b"a nan 1\n", b"\x1f\x8bxx"],
)
def test_bad_files_are_named(tmp_path, content):
    with pytest.raises(InputError, match=r"^vectors "):
        load(tmp_path, content)


def test_a_damaged_gzip_file_is_named(tmp_path):
    packed = gzip.compress(GLOVE)
    with pytest.raises(InputError, match=r"^vectors "):
        load(tmp_path, packed[:10] + b"\xff" * 8 + packed[18:])
