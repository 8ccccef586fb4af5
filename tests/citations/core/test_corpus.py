import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citations.corpus import read_citances, read_topic, topic_files, topic_folders, write_topic
from citations.values import Answer, Citance, Facet, Record, Style
from papers.errors import InputError
from tests.citations.core.samples import PAPER, TOPIC, sentences
from tests.shared_data import SHARED, needs_shared

ANNOTATION = (
    "Citance Number: 7 | Reference Article:  A.xml | Citing Article:  B.txt | "
    "Citation Marker: 2009.0 | Citation Text: "
    '<S sid ="3" ssid = "1">P(a|b) is\nDoe&amp;apos;s café.</S><S sid ="4">It is < 40.</S | '
    "Reference Offset: {offsets} | Reference Text: x | Discourse Facet: {facets} | Annotator: A |"
)


def annotation(offsets="['1']", facets="Method_Citation"):
    return ANNOTATION.format(offsets=offsets, facets=facets)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_annotation_keeps_pipes_and_line_breaks_inside_values(encoding, newline):
    text = f"{annotation()}\n\n{annotation()}\n".replace("\n", newline)
    read = read_citances(text.encode(encoding), "a.ann.txt")
    citance = Citance("P(a|b) is Doe's café. It is < 40.", "B", "2009", "7")
    assert read.records == (Record(citance, Answer((1,), (Facet.METHOD,), "A")),) * 2
    assert read.problems == ()


@pytest.mark.parametrize(
    ("spelling", "facets"),
    [
        ("Method citation", [Facet.METHOD]),
        ("Method_CItation", [Facet.METHOD]),
        ("['Aim_Citation', 'Results_Citation']", [Facet.AIM, Facet.RESULT]),
        ("hypothesis; Implication", [Facet.HYPOTHESIS, Facet.IMPLICATION]),
    ],
)
def test_facet_spellings(spelling, facets):
    read = read_citances(annotation(facets=spelling).encode(), "a")
    assert (list(read.records[0].answer.facets), read.problems) == (facets, ())


@pytest.mark.parametrize(
    ("damage", "ids", "problem"),
    [
        ({"offsets": "['32' '33']"}, (32, 33), "was read as 32, 33"),
        ({"offsets": "17'"}, (17,), "was read as 17"),
        ({"offsets": "['?']"}, None, "name no sentence"),
        ({"offsets": "NA"}, None, "has no answer"),
        ({"facets": "Banana"}, (1,), "“Banana” is not a facet"),
        ({"facets": ""}, (1,), "has no facet"),
    ],
)
def test_damaged_record_is_kept_and_reported(damage, ids, problem):
    read = read_citances(f"{annotation()}\n{annotation(**damage)}".encode(), "a.txt")
    answer = read.records[1].answer
    assert (answer and answer.sentence_ids) == ids
    (reported,) = read.problems
    assert reported.startswith("a.txt, record 2: ")
    assert problem in reported


def test_table_prefers_clean_text_and_reports_a_row_without_any():
    data = (
        b"Citing Article,Citation Text,Citation Text Clean,Reference Offset,Reference Citation,,,\n"
        b"B,raw,\"clean\x02\ntext\",\"'5','17'\",Aim_Citation,,,\n"
        b"C,NA,NA,NA,NA,,,\n"
        b"D,only raw,,,,,,\n"
    )
    read = read_citances(data, "a.csv")
    assert read.records == (
        Record(Citance("clean text", "B"), Answer((5, 17), (Facet.AIM,))),
        Record(Citance("only raw", "D")),
    )
    assert read.problems == ("a.csv, row 3: it has no citance text, so it was left out.",)


def test_scisummnet_json():
    data = json.dumps([{"citance_No": 2, "citing_paper_id": "B", "clean_text": "Text."}])
    assert read_citances(data.encode(), "a").records == (Record(Citance("Text.", "B", "", "2")),)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (b"a,b\n1,2\n", "No column"), (b"text\nNA\n", "no citance")]
)
def test_file_without_citances_names_the_cause(data, cause):
    with pytest.raises(InputError, match=f"a.csv: .*{cause}"):
        read_citances(data, "a.csv")


@given(
    st.lists(
        st.sampled_from(
            [
                "word",
                "é",
                "中",
                "|",
                "| Annotator:",
                '"',
                "&",
                "&amp;",
                "&copy;",
                "<S>",
                "</S>",
                "<",
            ]
        ),
        min_size=1,
    ).map(" ".join)
)
def test_any_citance_text_survives_the_gold_format(text):
    record = Record(Citance(text, text, text, "1"), Answer((1, 2), (Facet.AIM, Facet.RESULT), text))
    files = topic_files(replace(TOPIC, records=(record,)))
    assert read_citances(files["bees/annotation/bees.ann.txt"], "a").records == (record,)


@pytest.mark.parametrize("first_id", [0, 1, 500])
def test_written_topic_reads_back(tmp_path, first_id):
    paper = replace(PAPER, abstract=sentences(['Honey & wax are "sweet" at p < 0.05.'], first_id))
    records = (*TOPIC.records, Record(Citance("Not yet annotated.", "other", "", "4")))
    topic = replace(TOPIC, document=paper, records=records, summaries={Style.HUMAN: "Bees fly."})
    write_topic(topic, tmp_path)
    (folder,) = topic_folders(tmp_path)
    read = read_topic(folder)
    assert (read.records, read.summaries, read.problems) == (records, topic.summaries, ())
    assert read.document.title == paper.title
    assert {s.id: s.text for s in read.document.sentences} == {
        s.id: s.text for s in paper.sentences
    }


def test_topic_id_cannot_leave_the_corpus():
    with pytest.raises(InputError, match="cannot name a topic"):
        topic_files(replace(TOPIC, id="../bees"))


def test_summaries_are_found_under_odd_names_and_lose_their_tags(tmp_path):
    write_topic(TOPIC, tmp_path)
    folder = tmp_path / "bees/summary"
    folder.mkdir()
    (folder / "ants_abstract.txt").write_text("A stray copy.")
    (folder / "bees.abstract.xml").write_text('<S sid ="1">Ours.</S>')
    (folder / "beez.human.summary.txt").write_text("Mistyped.")
    (folder / "bees.summary.xml").write_text("Cited.")
    (folder / "._bees.human").write_bytes(b"\0\5")
    assert read_topic(tmp_path / "bees").summaries == {
        Style.ABSTRACT: "Ours.",
        Style.HUMAN: "Mistyped.",
        Style.COMMUNITY: "Cited.",
    }


def test_answer_outside_the_paper_is_reported(tmp_path):
    write_topic(replace(TOPIC, records=(Record(Citance("A."), Answer((0, 999))),)), tmp_path)
    problems = " ".join(read_topic(tmp_path / "bees").problems)
    assert "names the title" in problems
    assert "a missing sentence, 999" in problems


@needs_shared
@pytest.mark.parametrize(("part", "papers", "citances"), [("train", 40, 753), ("test", 20, 339)])
def test_every_real_topic_loads(part, papers, citances):
    topics = list(map(read_topic, topic_folders(SHARED / "data/cl-scisumm" / part)))
    records = [record for topic in topics for record in topic.records]
    assert (len(topics), len(records)) == (papers, citances)
    assert {bool(record.answer) for record in records} == {part == "train"}
    assert {len(topic.summaries) for topic in topics} == {3 if part == "train" else 0}
