import csv
import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError

from citations.corpus import write_topic
from citations.systems import link_citances, models_version, summarize
from citations.systems.files import SHIPPED
from citations.systems.models import Models
from citations.values import Answer, Facet, Record
from tests.citations.core.samples import CITANCES, PAPER, TOPIC, RandomEncoder, topics

TEST_INPUT = (
    "Citance Number,Reference Article,Citing Article,Citation Marker Offset,Citation Marker,"
    "Citation Offset,Citation Text,Citation Text Clean,Reference Offset,Reference Text,"
    "Reference Citation\n"
    '4,bees,A,0,2020,0,"raw, é",Doe (2020) stained pollen grains with fuchsin.,,,\n'
    "9,bees,A,0,2020,0,raw,Winter survival improved significantly to 84%,,,\n"
)


def corpus_of(folder, some_topics):
    for topic in some_topics:
        write_topic(topic, folder / "corpus")
    return folder / "corpus"


def test_run_fills_in_the_last_three_columns(command, tmp_path):
    corpus = corpus_of(tmp_path, [TOPIC])
    (corpus / "bees/annotation/bees.ann.txt").unlink()
    (corpus / "bees/annotation/bees.csv").write_text(TEST_INPUT, "utf-8")
    out, errors = command("run", corpus, "--out", tmp_path / "run", "--json")
    assert json.loads(out)["matcher"] == "ranker-offline"
    assert "could not be downloaded" in errors
    header, *rows = csv.reader(io.StringIO((tmp_path / "run/Task1/bees.csv").read_text("utf-8")))
    given_header, *given = csv.reader(io.StringIO(TEST_INPUT))
    assert header == [*given_header[:-1], "Discourse Facet"]
    assert [row[:8] for row in rows] == [row[:8] for row in given]
    assert [row[8].split(",")[0] for row in rows] == ["'23'", "'31'"]
    assert rows[0][9].startswith('<S sid="23">Pollen grains were stained')
    assert [row[10] for row in rows] == ["Method_Citation", "Result_Citation"]


def test_run_answers_as_the_library_does_and_can_be_scored(command, tmp_path):
    corpus, run = corpus_of(tmp_path, topics(1)), tmp_path / "run"
    command("run", corpus, "--out", run, "--matcher", "modified-jaccard", "--style", "community")
    lines = (run / "Task2/B20-1000.txt").read_text().splitlines()
    assert lines == [pick.text for pick in summarize(PAPER, CITANCES, "community").picks]
    out, errors = command("score", corpus, run, "--json")
    assert json.loads(out)["1A"]["micro"] == pytest.approx({"p": 0.5, "r": 1, "f1": 2 / 3})
    assert "not the official ones" in errors
    (tmp_path / "stop.txt").write_text("the\n")
    out, errors = command("score", corpus, run, "--stop-words", tmp_path / "stop.txt")
    assert "0.667" in out
    assert errors == ""


def test_run_goes_on_past_a_broken_topic(command, tmp_path):
    corpus, out = corpus_of(tmp_path, topics(2)), io.StringIO()
    (corpus / "B20-1000/annotation/B20-1000.ann.txt").write_text("")
    with pytest.raises(CommandError, match="1 of 2"):
        command("run", corpus, "--out", tmp_path / "run", "--json", out=out)
    broken, whole = map(json.loads, out.getvalue().splitlines())
    assert broken["error"] == "B20-1000.ann.txt: The file is empty."
    assert whole["citances"] == 3


def test_training_on_one_exported_paper_learns_its_answers(command, tmp_path):
    records = tuple(Record(citance, Answer((42,), (Facet.HYPOTHESIS,))) for citance in CITANCES)
    corpus, out = corpus_of(tmp_path, [replace(TOPIC, records=records)]), tmp_path / "models"
    _, errors = command("train", corpus, "--out", out)
    assert all(words in errors for words in ("so few", "summarisers are unchanged", "encoder"))
    linking = link_citances(PAPER, CITANCES, models=Models(out))
    assert {(link.sentence_ids[0], *link.facets) for link in linking.links} == {
        (42, Facet.HYPOTHESIS)
    }
    assert linking.version != models_version()


def test_training_is_repeatable_and_the_variable_selects_its_models(command, tmp_path, monkeypatch):
    corpus = corpus_of(tmp_path, topics(2))
    first, second = (command("train", corpus, "--out", tmp_path / n, "--json")[0] for n in "ab")
    monkeypatch.setenv("SCISUMM_CITATION_MODELS", str(tmp_path / "a"))
    extract = summarize(PAPER, CITANCES)
    assert extract.version == json.loads(first)["version"] == json.loads(second)["version"]
    assert (tmp_path / "a/summary.model").is_file()


def test_validate_reports_every_task_beside_its_baseline(command, tmp_path):
    corpus = corpus_of(tmp_path, topics(4))
    result = json.loads(command("validate", corpus, "--json")[0])
    assert result["matchers"]["modified-jaccard"]["f1"] == pytest.approx(2 / 3)
    assert result["facets"]["always Method"]["accuracy"] == pytest.approx(2 / 3)
    names = [row["summarizer"] for row in result["summaries"]]
    assert names[:2] == ["first 250 words", "the abstract"]
    assert sum(name.startswith("lastus") for name in names) == 9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "absent", "--out", "run"], "not a folder"),
        (["run", ".", "--out", "run"], "holds no topic"),
        (["run", "corpus", "--out", "run", "--models", "absent"], "not a folder of citation"),
        (["run", "corpus", "--out", "run", "--acl-vectors", "absent"], "No such file"),
        (["score", "corpus", "."], "no answers or summaries"),
        (["train", "corpus", "--out", "models"], "annotated citances is 0"),
        (["train", "corpus", "corpus/../corpus", "--out", "models"], "2 topics are called bees"),
        (["validate", "corpus"], "needs 4"),
        (["compare", "corpus"], "need 10 papers"),
    ],
)
def test_bad_input_names_its_cause(command, tmp_path, monkeypatch, arguments, cause):
    corpus_of(tmp_path, [replace(TOPIC, records=tuple(map(Record, CITANCES)))])
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=cause):
        command(*arguments)


def test_shipped_files_fit_their_budget():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 25_000_000


def test_background_corpus_rebuilds_every_shipped_file(command, tmp_path, monkeypatch, wordnet):
    pytest.importorskip("gensim")
    monkeypatch.setattr("citations.training.vectors.load_encoder", lambda progress: RandomEncoder())
    corpus, out = corpus_of(tmp_path, topics(1)), tmp_path / "models"
    background = corpus_of(tmp_path / "background", topics(21))
    (background / "B20-1020/Reference_XML/B20-1020.xml").write_text("<PAPER></PAPER>")
    options = ["--background", background, "--wordnet", wordnet]
    _, errors = command("train", corpus, "--out", out, *options)
    assert "B20-1020.xml" in errors
    shipped = {path.name for path in SHIPPED.iterdir() if path.suffix in (".model", ".vectors")}
    assert {path.name for path in out.iterdir()} == shipped - {"ranker.model"}
    links = link_citances(PAPER, CITANCES, "vote", models=Models(out)).links
    assert 23 in links[1].sentence_ids
