"""ZIPs, folders, the guard and `scisumm parse`."""

import json
import multiprocessing
import os
import signal
import struct
import threading
import zipfile
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from papers.errors import InputError
from papers.reading import limits, read_bytes, read_guarded, unpack
from papers.reading.guard import GuardedReader
from tests.papers.reading.samples import sample, zipped

MOSS = sample("moss.txt")
SLOW = b"Moss grows [1] well. " * 450_000


def outcomes(data):
    return {name: str(x) if isinstance(x, InputError) else x for name, x in unpack(data, "all.zip")}


def test_a_zip_gives_its_papers_without_the_clutter():
    clutter = ["__MACOSX/._a.txt", "in/.DS_Store", "in/", "~$b.docx", "in/Thumbs.db"]
    papers = {"in/a.txt": MOSS, "b.docx": sample("moss.docx")}
    assert outcomes(zipped(dict.fromkeys(clutter, b"") | papers)) == papers


@pytest.mark.parametrize("name", ["moss.txt", "moss.docx"])
def test_a_single_paper_is_yielded_as_it_is(name):
    assert list(unpack(sample(name), name)) == [(name, sample(name))]


def test_a_bomb_is_refused_and_its_neighbour_read():
    found = outcomes(zipped({"bomb.txt": bytes(11_000_000), "a.txt": MOSS}))
    assert "ZIP bomb" in found["bomb.txt"]
    assert found["a.txt"] == MOSS


def test_many_small_bombs_are_one_large_one():
    assert "ZIP bomb" in outcomes(zipped({f"{n}.txt": bytes(10**6) for n in range(12)}))["all.zip"]


def test_names_written_by_macos_keep_their_accents():
    data = zipped({"cafXX.txt": MOSS}).replace(b"cafXX", "café".encode())
    assert outcomes(data) == {"café.txt": MOSS}


def test_a_bomb_inside_a_docx_is_refused():
    with pytest.raises(InputError, match="ZIP bomb"):
        read_bytes(zipped({"word/document.xml": b" " * 11_000_000}))


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [(8, b"\1", "encrypted"), (24, struct.pack("<I", 10), "damaged"), (16, b"crc!", "damaged")],
    ids=["password", "understated size", "checksum"],
)
def test_a_member_that_cannot_be_trusted_is_refused(offset, value, cause):
    data = bytearray(zipped({"a.txt": MOSS}))
    field = data.index(b"PK\1\2") + offset
    data[field : field + len(value)] = value
    assert cause in outcomes(bytes(data))["a.txt"]


def test_compression_that_cannot_be_bounded_is_refused():
    assert "compression" in outcomes(zipped({"a.txt": MOSS}, zipfile.ZIP_BZIP2))["a.txt"]


@pytest.mark.parametrize("limit", ["MAX_ZIP_MEMBERS", "MAX_UNPACKED_BYTES"])
def test_a_zip_over_a_limit_is_refused_whole(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    assert "limit" in outcomes(zipped({"a.txt": MOSS, "b.txt": MOSS}))["all.zip"]


def test_an_empty_zip_says_so():
    assert outcomes(zipped({})) == {"all.zip": "The ZIP file holds no papers."}


def test_the_guard_gives_what_the_reader_gives():
    assert read_guarded(sample("moss.jats.xml")) == read_bytes(sample("moss.jats.xml"))
    with pytest.raises(InputError, match="empty"):
        read_guarded(b"")


@pytest.mark.parametrize(
    ("caps", "data", "cause"),
    [
        ({"seconds": 1}, SLOW, "limit of 1 seconds"),
        ({"memory_bytes": 300 * limits.MEGABYTE}, b"<a>" + b"<b/>" * 4_000_000 + b"</a>", "300 MB"),
    ],
    ids=["time", "memory"],
)
def test_a_file_over_a_cap_costs_only_itself(caps, data, cause):
    reader = GuardedReader(**caps)
    with pytest.raises(InputError, match=cause):
        reader.read(data)
    assert reader.read(MOSS).title == "How moss cools a roof"
    reader.close()


def test_a_reader_that_never_answers_is_ended():
    reader = GuardedReader(wall_seconds=0.2)
    with pytest.raises(InputError, match="takes longer"):
        reader.read(SLOW)
    assert reader.pid is None


def test_a_crash_costs_only_that_file():
    reader = GuardedReader()
    reader.read(MOSS)
    threading.Timer(0.2, os.kill, (reader.pid, signal.SIGSEGV)).start()
    with pytest.raises(InputError, match="crashed"):
        reader.read(SLOW)
    assert reader.read(MOSS).title == "How moss cools a roof"
    reader.close()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_daemon_worker_gets_a_reader_of_its_own():
    expected = read_guarded(MOSS)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(read_guarded, (MOSS,)) == expected
    assert read_guarded(MOSS) == expected


def test_parse_prints_a_line_for_each_paper_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/manifest.tsv").write_text("not a paper")
    (tmp_path / "in/a.txt").write_bytes(MOSS)
    (tmp_path / "b.zip").write_bytes(zipped({"empty.pdf": b"", "c.md": sample("moss.md")}))
    out = StringIO()
    with pytest.raises(CommandError, match="2 of 4 files failed"):
        call_command("parse", "missing.pdf", "b.zip", "in", "--json", stdout=out)
    lines = [json.loads(line) for line in out.getvalue().splitlines()]
    assert [(line["file"], line.get("error")) for line in lines] == [
        ("missing.pdf", "The file cannot be opened: No such file or directory."),
        ("b.zip/empty.pdf", "The file is empty."),
        ("b.zip/c.md", None),
        ("in/a.txt", None),
    ]
    assert {"title", "abstract", "keywords", "author_highlights", "warnings"} <= lines[3].keys()
    assert lines[3]["sections"][-1] == {
        "heading": "3 Conclusions",
        "kind": "conclusion",
        "level": 1,
        "sentences": ["Shade matters more than water."],
    }


def test_parse_prints_for_people_too(tmp_path):
    (tmp_path / "a.txt").write_bytes(MOSS)
    out = StringIO()
    call_command("parse", str(tmp_path / "a.txt"), stdout=out)
    assert "3 Conclusions [conclusion]\n  Shade matters more than water.\n" in out.getvalue()
