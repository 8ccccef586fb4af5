"""Whatever the bytes, a reader gives a sound Document or an InputError.

For a longer run, set FUZZ_EXAMPLES: it also frees the seed.
"""

import copy
import io
import json
import os
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from papers.document_json import document_from_json, document_to_json
from papers.errors import InputError
from papers.reading import read_bytes, unpack
from tests.papers.reading.samples import TEXT_SAMPLES, sample, zipped
from tests.papers.reading.test_clscisumm import DAMAGED

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 0))
fuzzed = settings(max_examples=EXAMPLES or 30, derandomize=not EXAMPLES)

WORD_XML = zipfile.ZipFile(io.BytesIO(sample("moss.docx"))).read("word/document.xml").decode()
SEEDS = {name: sample(name).decode() for name in TEXT_SAMPLES}
SEEDS |= {"cl-scisumm": DAMAGED, "word": WORD_XML}
SEEDS["pandoc"] = "---\ntitle: A\nauthor: [B]\nabstract: C d.\n---\n# E\n$x$ is [@f] g.\n"
AWKWARD = [
    *"\0\x01\x0c\x85\u2028\xad²⁻•►()[]<>&;:.,-\"'\\$#*| \n\t9İß",
    *("", "\\ud800", "\\u0000", "&#0;", "&#xD800;", "null", "9" * 5000, "[1-999]", "\n\n"),
    *("Highlights", "\nAbstract\n", "\nReferences\n", "Keywords:", "(Lee, 2001)", "et al."),
]
EDITS = st.lists(
    st.tuples(
        st.floats(0, 0.999), st.integers(0, 4), st.sampled_from(AWKWARD) | st.floats(0, 0.999)
    ),
    min_size=1,
    max_size=6,
)


def mutated(source, edits):
    """Replace a few tokens with an awkward string, or with a token from elsewhere."""
    tokens = re.findall(r"<[^<>]*>|\w+|\s+|.", source)
    for place, length, new in edits:
        start = int(place * len(tokens))
        tokens[start : start + length] = [
            new if isinstance(new, str) else tokens[int(new * len(tokens))]
        ]
    return "".join(tokens)


def check(data):
    try:
        paper = read_bytes(data)
    except InputError:
        return
    ids = [sentence.id for sentence in paper.sentences]
    assert 0 < len(ids) == len(set(ids))
    known = {reference.id for reference in paper.references}
    for sentence in paper.sentences:
        assert sentence.text == " ".join(sentence.text.split()) != ""
        for marker in sentence.citations:
            assert 0 <= marker.start < marker.end <= len(sentence.text)
            assert set(marker.reference_ids) <= known
    stored = json.dumps(document_to_json(paper), ensure_ascii=False).encode()  # no surrogate
    assert b"\\u0000" not in stored.replace(b"\\\\", b"")  # which PostgreSQL refuses
    assert document_from_json(json.loads(stored)) == paper


@pytest.mark.parametrize("seed", SEEDS)
@fuzzed
@given(edits=EDITS)
def test_edited_text(seed, edits):
    data = mutated(SEEDS[seed], edits).encode()
    check(zipped({"word/document.xml": data}) if seed == "word" else data)


@pytest.mark.parametrize("seed", [name for name in SEEDS if name.endswith("xml") or name == "word"])
@fuzzed
@given(
    moves=st.lists(st.tuples(st.integers(0, 999), st.integers(0, 999), st.booleans()), max_size=12)
)
def test_rearranged_xml(seed, moves):
    root = etree.fromstring(SEEDS[seed].encode(), etree.XMLParser(resolve_entities=False))
    for source, target, rename in moves:
        elements = list(root.iter("*"))[1:]
        element, other = (elements[place % len(elements)] for place in (source, target))
        if rename:
            element.tag = other.tag
        else:
            other.append(copy.deepcopy(element))
            element.clear()
    data = etree.tostring(root)
    check(zipped({"word/document.xml": data}) if seed == "word" else data)


@fuzzed
@given(st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=4))
def test_damaged_zips(edits):
    data = bytearray(zipped({"é.txt": "Moss grows.", "b.md": "# Moss\n\nIt grows."}))
    for place, byte in edits:
        data[int(place * len(data))] = byte
    for _, content in unpack(bytes(data)):
        if isinstance(content, bytes):
            check(content)


@fuzzed
@given(st.binary() | st.text().map(str.encode))
def test_anything(data):
    check(data)
