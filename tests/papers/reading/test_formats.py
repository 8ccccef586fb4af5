import codecs
import re

import pytest

from papers.errors import InputError
from papers.reading import limits, read_bytes, read_file
from tests.papers.reading.samples import SAMPLES, TEXT_SAMPLES, sample, texts, zipped

FORMATS = {
    "moss.jats.xml": "jats",
    "moss.elsevier.xml": "elsevier-xml",
    "moss.tei.xml": "tei",
    "moss.json": "elsevier-json",
    "moss.docx": "docx",
    "moss.md": "markdown",
    "moss.txt": "text",
    "moss.wrapped.txt": "text",
}
SAVED_AS = {
    "utf-8 with a mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "decomposed accents": lambda text: text.replace("é", "e\u0301").encode(),
    "no-break spaces": lambda text: re.sub(r"(?<=[#•]) ", "\xa0", text).encode(),
    "mojibake": lambda text: text.encode().decode("cp1252").encode(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_paper_without_its_name(name):
    paper = read_bytes(sample(name))
    assert paper.source_format == FORMATS[name]
    assert paper.title == "How moss cools a roof"
    assert paper.authors == ("First Author", "Second Writer")
    assert paper.keywords == ("moss", "green roofs")
    assert paper.author_highlights == (
        "Moss cools a roof by 4.5 °C.",
        "Shade matters more than water.",
    )
    assert texts(paper.abstract) == [
        "We grew moss on the roof of a café.",
        "It cooled the roof by 4.5 °C.",
    ]
    assert [(s.heading, s.kind, s.level, len(s.sentences)) for s in paper.sections] == [
        ("1 Introduction", "introduction", 1, 2),
        ("2 Methods", "methods", 1, 0),
        ("2.1 Roofs", "methods", 2, 1),
        ("3 Conclusions", "conclusion", 1, 1),
    ]
    assert [sentence.plain for sentence in paper.body] == [
        "Roofs heat the cities that they cover.",
        "Unlike E. coli, moss can be seen from the street (Fig. 2).",
        "We followed Example et al. and measured the temperature of each roof at noon.",
        "Shade matters more than water.",
    ]
    assert [sentence.id for sentence in paper.sentences] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_links_its_markers_to_its_references(name):
    paper = read_bytes(sample(name))
    entries = {entry.id: (entry.surnames[0], entry.year) for entry in paper.references}
    assert [
        (sentence.text[marker.start : marker.end], *map(entries.get, marker.reference_ids))
        for sentence in paper.body
        for marker in sentence.citations
    ] == [("[1]", ("Sample", 2001)), ("[2]", ("Example", 2002))]
    assert paper.references[0].title == "The heat of cities"


@pytest.mark.parametrize("name", ["moss.jats.xml", "moss.elsevier.xml", "moss.tei.xml"])
def test_xml_gives_its_metadata(name):
    paper = read_bytes(sample(name))
    assert (paper.journal, paper.year, paper.doi) == ("Journal of Examples", 2020, "10.1234/moss.1")


def test_the_elsevier_corpus_gives_subject_codes():
    assert read_bytes(sample("moss.json")).subject_codes == ("2305", "1110")


@pytest.mark.parametrize("spelling", [rb'"\1"', rb"\1.0"])
def test_numbers_in_json_may_be_text_or_floats(spelling):
    data = re.sub(rb'(?<=": )(\d+)', spelling, sample("moss.json"))
    assert read_bytes(data) == read_bytes(sample("moss.json"))


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(name, way):
    assert read_bytes(SAVED_AS[way](sample(name).decode())) == read_bytes(sample(name))


@pytest.mark.parametrize("name", ["moss.txt", "moss.jats.xml"])
def test_windows_1252_is_read_whatever_the_file_declares(name):
    assert read_bytes(sample(name).decode().encode("cp1252")) == read_bytes(sample(name))


def test_a_paper_with_the_wrong_suffix_is_read_with_a_warning():
    paper = read_bytes(sample("moss.jats.xml"), "moss.PDF")
    assert paper.warnings[0] == "The file is named .pdf but was read as jats."


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.pdf", "empty"),
        (b"\xef\xbb\xbf \r\n", "a.txt", "empty"),
        (b"Access denied.", "a.pdf", "named .pdf but"),
        (b"<!DOCTYPE html><html><p>Sign in.</p></html>", "a.pdf", "web page"),
        (b"% draft\n\\documentclass{article}", "a.txt", "LaTeX"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a.docx", "encrypted Office"),
        (b"{\\rtf1 Moss.}", "a.docx", "RTF"),
        (b"\x89PNG\r\n\x1a\n", "a.pdf", "image"),
        (b"\x1f\x8b\x08", "a.xml.gz", "archive other than ZIP"),
        (bytes(range(256)) * 4, "a.txt", "binary"),
        (b"item,rater,score\n" + b"a,b,1\n" * 5, "a.txt", "table"),
        (b"<svg><g/></svg>", "a.xml", "<svg>"),
        (b'{"title": "Moss"}', "a.json", "no body_text"),
        (b'{"body_text": []}\n{"body_text": []}', "a.json", "several JSON records"),
        (b'{"a":' * 100_000, "a.json", "nested too deeply"),
        (b"<a>" * 5000 + b"</a>" * 5000, "a.xml", "nested too deeply"),
        (b"<article><front/><p></b></article>", "a.xml", "malformed at line 1"),
        (b"<article><front/></article>", "a.xml", "No abstract or body"),
        (b"<set>" + b"<article><front/></article>" * 2 + b"</set>", "a.xml", "2 articles"),
        (b"<response><coredata/></response>", "a.xml", "only its metadata"),
        (zipped({"mimetype": "odt"}), "a.odt", "other than DOCX"),
        (zipped({"a.txt": "Moss."}), "a.zip", "ZIP file where one paper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(data, name, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(data, name)


@pytest.mark.parametrize("name", ["moss.jats.xml", "moss.json", "moss.docx"])
def test_a_truncated_file_says_so(name):
    data = sample(name)
    for length in range(200, len(data) - 20, len(data) // 40):
        with pytest.raises(InputError, match="truncated"):
            read_bytes(data[:length])


def test_oversized_files_and_texts_are_refused(monkeypatch, tmp_path):
    (tmp_path / "moss.txt").write_bytes(sample("moss.txt"))
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 100)
    with pytest.raises(InputError, match="limit of 100 characters"):
        read_bytes(sample("moss.jats.xml"))
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        read_file(tmp_path / "moss.txt")


def test_a_paper_in_another_language_gets_a_warning():
    german = "Das Moos kühlt ein Dach im Sommer deutlich stärker als erwartet. " * 5
    assert any("English" in warning for warning in read_bytes(german.encode()).warnings)
    assert not any("English" in warning for warning in read_bytes(sample("moss.txt")).warnings)


def test_garbled_text_gets_a_warning():
    garbled = "T h e m o s s g r e w o n t h e r o o f. " * 20
    assert any("garbled" in warning for warning in read_bytes(garbled.encode()).warnings)
